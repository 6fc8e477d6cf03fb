"""The `<pay-or-fold>` step."""

from typing import Any

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import END_ROUND, Next
from rulekit.core.state import Round
from rulekit.core.step import SeatBySeat
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.numbers import Exact, chips_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.steps.chips import check_chips
from rulekit.steps.pot import all_chips, award_deserted_pots, collect_bets, fold, log_paid
from rulekit.steps.registry import register


@register
@rule_class
class PayOrFold(SeatBySeat):
    """
    Each player pays a price to stay in, or folds.

    The price is dead money. A short stack pays what it has, and a player who is all in is not asked.
    """

    tag = "pay-or-fold"
    family = "pot"
    actions = (ActionKind("pay", passive=True), ActionKind("fold"))
    lines = {"pay": "{who} pays {amount} to stay in{note}"}
    price: Exact | str = attribute("price", "An amount, or pot for every chip that has been put in so far.")

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        price = all_chips(state) if isinstance(self.price, str) else self.price
        cost = whole(min(price, state.seats[seat].stack))
        return (Option("pay", cost=cost), Option("fold")) if cost else ()

    def may_ask(self, state: Round) -> bool:
        return any(state.seats[seat].stack for seat in state.live)

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        if option.cost:
            state.pay(seat, option.cost)
            log_paid(state, "pay", seat, option.cost)
            return self.after(seat, state)
        award_deserted_pots(state, [other for other in state.live if other != seat])
        fold(state, seat)
        if len(state.live) > 1:
            return self.after(seat, state)
        collect_bets(state)
        return END_ROUND

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        check_chips(variant, self, "price", [None if isinstance(self.price, str) else self.price], report)

    def describe(self, variant: Variant) -> list[str]:
        return [f"Each player {self.deed(variant)}."]

    def deed(self, variant: Variant) -> str:
        price = "match the pot" if isinstance(self.price, str) else f"pay {chips_text(self.price)}"
        return f"must {price} or fold"
