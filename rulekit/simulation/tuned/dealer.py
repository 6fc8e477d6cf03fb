"""The dealer's hand as a graph."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rulekit.rules.cards import Card
from rulekit.rules.dealer_steps import Dealer, Peek
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import dealer_draws
from rulekit.simulation.tuned.order import Untuned
from rulekit.simulation.tuned.players import LONGEST_HAND

_MOST_STATES = 3000


class DealerState(NamedTuple):
    """One of some dealer's hands that all play and settle alike."""

    cards: tuple[Card, ...]
    """The hand."""
    by_card: tuple[int, ...]
    """The number of the state after each class of card; none if the dealer stands."""


class DealerGraph:
    """Every hand that the dealer can reach."""

    states: list[DealerState]
    """The states, by number."""

    def __init__(self, variant: Variant, cards: Sequence[Card]) -> None:
        self._cards, self._counting = cards, variant.derived(Counting)
        self._rule, self._peeks = variant.step_of(Dealer), variant.step_of(Peek) is not None
        self._numbers: dict[Hashable, int] = {}
        self.states = []

    def start(self, dealt: tuple[Card, ...]) -> tuple[int, bool]:
        """The state of the cards first dealt, and whether the round goes on after any peek."""
        goes_on = not (self._peeks and self._counting.is_blackjack(dealt))
        return self._state(dealt, goes_on), goes_on

    def _state(self, cards: tuple[Card, ...], plays: bool = True) -> int:
        tally = self._counting.tally(cards)
        key = tally.sums, len(cards), plays
        if key not in self._numbers:
            if len(self.states) > _MOST_STATES or len(cards) > LONGEST_HAND:
                raise Untuned("the dealer has too many different hands for tables")
            draws = plays and self._rule is not None and dealer_draws(self._rule, tally, len(cards))
            by_card = tuple([self._state((*cards, card)) for card in self._cards]) if draws else ()
            self._numbers[key] = len(self.states)
            self.states.append(DealerState(cards, by_card))
        return self._numbers[key]
