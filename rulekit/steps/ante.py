"""The `<ante>` step."""

from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.scoring.betting import forced_bets
from rulekit.steps.blinds import posts_of
from rulekit.steps.chips import check_chips
from rulekit.steps.pot import IN_POT, log_paid
from rulekit.steps.registry import register


@register
@rule_class
class Ante(Step):
    """
    Chips paid into the pot.

    A player who can pay only part of the ante wins only that much of each other ante, unless the antes are dead.
    """

    tag = "ante"
    family = "pot"
    lines = {"ante": "{who} antes {amount}{note}"}
    amount: Exact | None = attribute("amount", "What every seat pays.", None)
    amounts: tuple[Exact, ...] | None = attribute(
        "amounts", "What each seat pays, from seat 0, as dead money. With two seats the first two swap.", None
    )
    dead: bool = attribute(
        "flag", "Whether the antes all go to the main pot, even if a player could pay only part.", False
    )

    def begin(self, state: Round) -> Next:
        seats = len(state.seats)
        if self.amounts:
            # A big blind's ante stays with the big blind.
            antes = forced_bets(self.amounts, seats, posts_of(state).dead_small)
        else:
            antes = forced_bets((self.amount or 0,) * seats, seats)
        for number, ante in sorted(antes):
            seat = state.seats[number]
            if number in state.players() and (amount := min(ante, seat.stack)):
                if self.dead or self.amounts:
                    state.pay(number, amount)
                else:
                    seat.stake(IN_POT, amount)
                log_paid(state, "ante", number, amount)
        return DONE

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self.amount is None and self.amounts is None and report.sound("ante"):
            report.error(self, '`<ante>` needs `amount="1"` for every seat, or `amounts="0 2"` by seat', "amount")
        elif self.amount is not None and self.amounts:
            report.warn(self, "`amounts` takes the place of `amount`; remove one", "amount")
        check_chips(variant, self, "amounts" if self.amounts else "amount", self.amounts or [self.amount], report)

    def describe(self, variant: Variant) -> list[str]:
        if self.amounts is None:
            dead = ", as dead money" if self.dead else ""
            return [f"Each player antes {chips_text(self.amount or 0)}{dead}."]
        amounts = listed(map(chips_text, self.amounts), "and")
        return [f"From the button's left, the players ante {amounts}, as dead money."]
