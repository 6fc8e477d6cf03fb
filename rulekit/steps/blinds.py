"""The `<blinds>` step."""

from dataclasses import dataclass
from typing import Final

from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.base import attribute
from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Exact, number_text
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.scoring.betting import NO_BIDS, Bids, forced_bets
from rulekit.steps.chips import check_chips
from rulekit.steps.pot import BIDS, IN_FRONT, log_paid
from rulekit.steps.registry import register

OPENER: Final = "opener"
"""The note of the seat that opens the next betting round, if it goes by position."""


@register
@dataclass(frozen=True, kw_only=True)
class Blinds(Step):
    """Live bets. The next betting round opens left of the last blind, and the largest counts as its first full bet."""

    tag = "blinds"
    family = "pot"
    lines = {"blind": "{who} posts a blind of {amount}{note}"}
    amounts: tuple[Exact, ...] = attribute(
        "amounts", "The blinds from seat 0; a third is a straddle. With two seats the first two swap."
    )

    def begin(self, state: Round) -> Next:
        price = state.notes.get(BIDS, NO_BIDS).price
        for number, blind in forced_bets(self.amounts, len(state.seats)):
            seat = state.seats[number]
            if seat.stack and not seat.out:
                seat.stake(IN_FRONT, paid := min(blind, seat.stack))
                log_paid(state, "blind", number, paid)
            # A short blind does not lower the price.
            price = max(price, blind, seat.stakes.get(IN_FRONT, 0))
            state.notes[OPENER] = number + 1
        state.notes[BIDS] = packed(Bids, (price, price, 0, 0, ()))
        return DONE

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        check_chips(variant, self, "amounts", self.amounts, report)
        betting = [step for step in variant.steps if step.tag in ("blinds", "bet")]
        if betting[-1] is self and report.sound("play", "bet"):
            report.error(self, "blinds open a betting round; put a `<bet/>` after them, or use `<ante>`")

    def describe(self, variant: Variant) -> list[str]:
        return [f"From the button's left, the players post blinds of {listed(map(number_text, self.amounts), 'and')}."]
