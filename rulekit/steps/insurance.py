"""The `<insurance>` step."""

from collections.abc import Sequence
from typing import Any

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import SeatBySeat, Step
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, half, odds_text
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.scoring.scorer import Scorer
from rulekit.steps.hands import SURRENDERED, dealer_hand
from rulekit.steps.paytable import DealerBet, Verdict
from rulekit.steps.places import DEALER
from rulekit.steps.registry import register
from rulekit.steps.stakes import Stakes, main_stake
from rulekit.steps.turn import Turn

_STAKE = "insurance"


@register
@rule_class
class Insurance(SeatBySeat, DealerBet):
    """
    Offered when the dealer's up card has several worths, as an ace does, and could make a blackjack.

    It costs half the stake.
    """

    tag = "insurance"
    once = True
    paid_last = True
    before = ("peek", "turn", "dealer")
    why_before = "it is a bet on a hole card that nobody has seen"
    actions = (ActionKind("insure"), ActionKind("decline", passive=True))
    lines = {"insure": "{who} takes insurance for {amount}"}
    pays: Exact = attribute("odds", "What insurance pays when the dealer has a blackjack.", 2)

    def begin(self, state: Round) -> Next:
        offered = insurable(state.variant.derived(Scorer), state.zone(DEALER).facing(down=False))
        return self.after(-1, state) if offered else DONE

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        player = state.seats[seat]
        cost = half(sum([main_stake(hand) for hand in player.hands if SURRENDERED not in hand.marks]))
        offer = Option("insure", cost=cost), Option("decline", label="insurance")
        return offer if 0 < cost <= player.stack - state.variant.derived(Stakes).kept_back(state, seat) else ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        if option.cost:
            state.seats[seat].stake(_STAKE, option.cost)
        state.log(option.name, seat, option.cost, name="insurance")
        return self.after(seat, state)

    def verdict(self, dealer_blackjack: bool) -> Verdict:
        """How the bet ends."""
        return Verdict(self.pays, "dealer blackjack") if dealer_blackjack else Verdict(-1, "no dealer blackjack")

    def waits(self, state: Round, seat: int) -> bool:
        scorer = state.variant.derived(Scorer)
        return _STAKE in state.seats[seat].stakes and scorer.may_become_blackjack(state.zone(DEALER).cards)

    def settle(self, state: Round, seat: int) -> Exact:
        stake = state.seats[seat].stakes.pop(_STAKE, 0)
        if not stake:
            return 0
        verdict = self.verdict(dealer_hand(state).blackjack)
        net = verdict.net(stake, 0)
        state.log("settle-insurance", seat, net, name="insurance", text=verdict.reason, result=verdict.result)
        return stake + net

    def follows(self, variant: Variant, earlier: Sequence[Step]) -> Step | None:
        # An early raise or surrender shows nothing of the hole card.
        telling = [step for step in earlier if not isinstance(step, Turn) or step.deals_cards]
        return super().follows(variant, telling)

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not report.sound(*DEALING):
            return
        if not before.dealer_up and variant.dealt[-1].dealer_up:
            report.error(self, "insurance is offered under the dealer's up card; move it after that `<deal>`")
        elif before.dealer_up != 1:
            report.warn(self, f"insurance needs one dealer up card, not {before.dealer_up}, so it is never offered")

    def describe(self, variant: Variant) -> list[str]:
        offer = "Under an up card that has several worths and could make a blackjack, insurance is offered"
        return [f"{offer} for half the wager. It pays {odds_text(self.pays)} if the dealer has a blackjack."]


def insurable(scorer: Scorer, up_cards: Sequence[Card]) -> bool:
    """Whether insurance is offered: the dealer shows one card, which has several worths and could make a blackjack."""
    return len(up_cards) == 1 and len(scorer.worths[up_cards[0]]) > 1 and scorer.may_become_blackjack(up_cards)
