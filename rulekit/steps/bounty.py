"""The `<bounty>` of a showdown."""

from collections.abc import Sequence

from rulekit.core.state import Round
from rulekit.core.step import Line
from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, chips_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING
from rulekit.rules.variant import Variant
from rulekit.rules.words import cards_text, counted, titled
from rulekit.scoring.keys import Missing
from rulekit.steps.chips import check_chips
from rulekit.steps.pot import log_paid

LINES: dict[str, Line] = {
    "pay-bounty": "{who} pays a bounty of {amount}{note}",
    "bounty": "{who} collects {amount} in bounties for winning with {text}",
}
"""The words for the events of a bounty."""


@rule_class
class Bounty(Rule):
    """
    A prize for winning the whole main pot while holding certain cards.

    The winner shows them, and collects from everyone else who was dealt in.
    """

    tag = "bounty"
    holding: tuple[str, ...] = attribute("cards", "The ranks or cards, which must be among the winner's own.")
    amount: Exact = attribute("amount", "What each other player pays, as far as their stack goes.")

    def is_held(self, cards: Sequence[Card]) -> bool:
        """Whether a hand has the cards."""
        return not Missing(self.holding).of(tuple(cards))

    def collect(self, state: Round, winner: int) -> None:
        """Pay the seat that has taken the main pot, if it has the cards."""
        hand = state.hand(winner)
        if not self.is_held(hand.cards):
            return
        state.show(hand)
        collected: Exact = 0
        for seat, player in enumerate(state.seats):
            paid = min(self.amount, player.stack)
            if seat != winner and paid:
                player.stack = whole(player.stack - paid)
                collected = whole(collected + paid)
                log_paid(state, "pay-bounty", seat, paid)
        if collected:
            state.seats[winner].stack = whole(state.seats[winner].stack + collected)
            state.log("bounty", winner, collected, name=self.name or "", text=cards_text(self.holding, "and"))

    def check(self, variant: Variant, report: Report) -> None:
        """Report a bounty that can never be paid."""
        most = max([out.most for out in variant.dealt])
        if report.was_sound(*DEALING) and len(self.holding) > most:
            message = f"a player holds at most {counted(most, 'card')}, so this bounty is never paid"
            report.warn(self, f"{message}; name fewer", "holding")
        check_chips(variant, self, "amount", [self.amount], report)

    def describe(self) -> str:
        """The bounty in a sentence."""
        winner = f"Whoever alone takes the main pot while holding {cards_text(self.holding, 'and')}"
        collects = f"collects {chips_text(self.amount)} from each other player who was dealt in"
        return titled(self.name, f"{winner} shows the hand, and {collects}.")
