"""Where a game's cards come from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

from rulekit.rules.cards import Card

Place: TypeAlias = int | str
"""Where a card goes: a seat's number, `dealer`, `burn`, or `board:` and a board's name."""


class CardSource(ABC):
    """A shoe, or a recorded history. Only a history has a use for the members that are not abstract."""

    __slots__ = ()

    free_folds = False
    """Whether a player may fold with nothing to call."""
    late_posts: tuple[int, ...] = ()
    """The seats whose blind only buys them into the game, and so has no bearing on who opens."""

    @abstractmethod
    def take(self, count: int, places: Sequence[Place]) -> tuple[Card, ...]:
        """So many cards, meant for the places in turn, round and round; fewer if no more are undealt."""

    @abstractmethod
    def discard(self, cards: Iterable[Card]) -> None:
        """Take back cards that are out of play."""

    @abstractmethod
    def reshuffle(self) -> bool:
        """Shuffle the discards back, and say whether there were any."""

    @abstractmethod
    def has_cards(self) -> bool:
        """Whether a card can be dealt, from the discards if need be."""

    @abstractmethod
    def copy(self) -> Self:
        """A source that goes on with the same cards."""

    def opener(self) -> int | None:
        """The seat that is recorded as the next to act, for when unknown up cards leave the opener in doubt."""
        return None

    def reveal(self, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
        """A hand that comes to the showdown with unknown cards, with those named where the source has learnt them."""
        return cards

    def mucks(self) -> Sequence[int]:
        """The seats that give up at the showdown, in the order in which they do."""
        return ()
