"""Cards, and the words that name them."""

from collections.abc import Iterable

_RANK_WORDS = {"Ace": "A", "King": "K", "Queen": "Q", "Jack": "J", "Ten": "T", "10": "T"}


class Card(str):
    """A card. It is its own text: a rank and a suit letter (`As`), `joker`, or `??` when it is not known."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        """The rank, such as `A`, `T` or `7`. A joker's is `joker`."""
        return str(self) if self == "joker" else self[:-1]

    @property
    def suit(self) -> str:
        """The suit's letter. A joker has none."""
        return "" if self == "joker" else self[-1]

    def among(self, names: Iterable[str]) -> bool:
        """Whether one of the names is this card or its rank."""
        rank = self.rank
        return any(name in (self, rank) for name in names)


JOKER = Card("joker")
"""The joker."""

UNKNOWN = Card("??")
"""Stands for a card that is face down, or that a history did not record."""


def tidy_name(word: str) -> str:
    """The one spelling of a rank or a card: `ace` is `A`, `10` is `T`, and `10D` is `Td`."""
    word = word.capitalize()
    if word == "Joker":
        return "joker"
    if len(word) == 3 and word.startswith("10") and word[2].isalpha():
        return "T" + word[2]
    return _RANK_WORDS.get(word, word)
