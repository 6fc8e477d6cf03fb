"""Cards as numbers, so that many hands fit in one array."""

from collections.abc import Collection, Iterable
from hashlib import blake2b
from typing import TypeAlias

import numpy as np

from rulekit.compute.arrays import Bools, Indices
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant

Numbers: TypeAlias = tuple[int, ...]
"""Some cards, by their numbers."""

# A larger shoe deals much as one of this size does.
_MOST_CARDS = 416


class Numbering:
    """Gives each card of the shoe a number, so two copies of a card have two. Use it through `variant.derived`."""

    cards: tuple[Card, ...]
    """The card of each number."""
    size: int
    """How many cards there are."""
    blank: int
    """The number for a place in a hand that holds no card."""
    wild: dict[str, int]
    """The numbers that stand in for a card that play has made `any` card, or the `bug`."""
    ranks: Indices
    """By number, the place of the card's rank among the deck's. A number with no rank has one past the last."""

    def __init__(self, variant: Variant) -> None:
        deck = variant.deck
        most_copies = max(1, _MOST_CARDS // len(deck.pack))
        self.cards = deck.pack * min(deck.copies or most_copies, most_copies)
        self.size = len(self.cards)
        self.blank = self.size
        self.wild = {"any": self.size + 1, "bug": self.size + 2}
        places = {rank: place for place, rank in enumerate(deck.ranks)}
        no_rank = len(places)
        self.ranks = np.array([places.get(card.rank, no_rank) for card in self.cards] + [no_rank] * 3)
        self._copies: dict[Card, list[int]] = {}
        for number, card in enumerate(self.cards):
            self._copies.setdefault(card, []).append(number)

    def of(self, cards: Iterable[Card], taken: Collection[int] = ()) -> Numbers:
        """The numbers of some cards. Each is the first copy that is not `taken`, if any is free."""
        numbers: list[int] = []
        for card in cards:
            copies = self._copies[card]
            numbers.append(next((copy for copy in copies if copy not in taken and copy not in numbers), copies[0]))
        return tuple(numbers)

    def marked(self, numbers: Iterable[int]) -> Bools:
        """By number, whether it is one of these."""
        marks = np.zeros(len(self.ranks), bool)
        marks[list(numbers)] = True
        return marks

    def others(self, numbers: Iterable[int]) -> Indices:
        """All the cards but these."""
        return np.flatnonzero(~self.marked(numbers)[: self.size])


def generator_for(*facts: object) -> np.random.Generator:
    """Random numbers that depend only on some facts, so that a result is the same whether or not it was cached."""
    return np.random.default_rng(int.from_bytes(blake2b(repr(facts).encode(), digest_size=8).digest()))
