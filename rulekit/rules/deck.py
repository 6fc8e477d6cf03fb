"""The deck: its ranks, suits and copies, and how its cards are read from text."""

import re
from collections.abc import Iterable
from functools import cached_property

from rulekit.errors import CardError
from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.cards import JOKER, UNKNOWN, Card, tidy_name
from rulekit.rules.numbers import Exact


@rule_class
class Suit(Rule):
    """One suit. The suits given, lowest first, replace clubs, diamonds, hearts and spades."""

    tag = "suit"
    letter: str = attribute("letter", "The letter that stands for the suit in a card.")
    symbol: str | None = attribute("symbol", "What is drawn on its cards, in place of the letter.", None)
    color: str = attribute("color", "Its colour.", "black")


STANDARD_SUITS = (
    Suit(name="clubs", letter="c", symbol="♣"),
    Suit(name="diamonds", letter="d", symbol="♦", color="red"),
    Suit(name="hearts", letter="h", symbol="♥", color="red"),
    Suit(name="spades", letter="s", symbol="♠"),
)
"""The suits of a deck that names none, lowest first."""

STANDARD_RANKS = tuple("23456789TJQKA")
"""The ranks of a deck that names none, lowest first."""


@rule_class
class Deck(Rule):
    """The cards. By default one 52-card deck, shuffled before every round."""

    tag = "deck"
    copies: int | None = attribute(
        "copies", "How many decks are shuffled together. With unlimited, every draw is independent.", 1
    )
    ranks: tuple[str, ...] = attribute("ranks", "The ranks, lowest first.", STANDARD_RANKS)
    jokers: int = attribute(
        "count",
        "The jokers in each deck. In a game for a pot they are wild, unless a rule for wild cards makes them the bug.",
        0,
    )
    penetration: Exact | None = attribute(
        "part",
        "The fraction of the shoe that is dealt before it is shuffled. By default it is shuffled every round.",
        None,
    )
    suits: tuple[Suit, ...] = children(Suit, STANDARD_SUITS)
    """The suits, lowest first."""

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """The cards of one deck, by rank and then by suit, with the jokers last."""
        return (*(Card(rank + suit.letter) for rank in self.ranks for suit in self.suits), *[JOKER] * self.jokers)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards of the whole shoe; of one deck if it is unlimited."""
        return self.pack * (self.copies or 1)

    def suit(self, word: str) -> Suit | None:
        """The suit with this letter or name, if there is one."""
        word = word.casefold()
        return next((suit for suit in self.suits if word in (suit.letter, (suit.name or suit.letter).casefold())), None)

    def read(self, cards: str | Iterable[str], *, unknown: bool = False) -> tuple[Card, ...]:
        """
        The cards that a text names, such as `As Kd`, `AsKd` or `10♦, joker`.

        @param cards A text, or several.
        @param unknown Whether `??` is allowed.
        @return The cards in the order given. Raises `CardError` for anything that is not a card of this deck.
        """
        names = self.read_names(cards)
        for name in names:
            if not isinstance(name, Card):
                raise CardError(f"{name} is a rank; name a card, such as {name}{self.suits[-1].letter}")
            if name == UNKNOWN and not unknown:
                raise CardError("every card must be known here, so ?? is not allowed")
        return tuple(map(Card, names))

    def read_names(self, cards: str | Iterable[str]) -> tuple[str, ...]:
        """Like `read`, but `??` is allowed and a bare rank comes back as a plain string."""
        try:
            text = cards if isinstance(cards, str) else " ".join(cards)
        except TypeError:
            raise CardError(f'cards are written as text, such as "As Kd", not as {cards!r:.60}') from None
        names: list[str] = []
        for word in re.findall(r"[^\s,;]+", text.replace("\ufe0f", "")):
            rank = tidy_name(word)
            names += [rank] if rank in self.ranks else self._run_together(word)
        return tuple(names)

    def _run_together(self, word: str) -> list[Card]:
        spellings = self._spellings
        found = []
        at = 0
        lower = word.lower()
        longest = max(map(len, spellings))
        while at < len(lower):
            spelling = next((s for n in range(longest, 1, -1) if (s := lower[at : at + n]) in spellings), None)
            if spelling is None:
                raise CardError(
                    f"{word[at:]!r:.40} is not a card of this deck, which has the ranks {' '.join(self.ranks)}"
                    f" and the suits {' '.join(suit.letter for suit in self.suits)}"
                )
            found.append(spellings[spelling])
            at += len(spelling)
        return found

    @cached_property
    def _spellings(self) -> dict[str, Card]:
        spellings = {"??": UNKNOWN, "joker": JOKER} if self.jokers else {"??": UNKNOWN}
        marks = [((suit.symbol or suit.letter).replace("\ufe0f", ""), suit) for suit in self.suits]
        # Letters come last, so that a symbol which is another suit's letter cannot take its place.
        for mark, suit in marks + [(suit.letter, suit) for suit in self.suits]:
            for rank in self.ranks:
                for written in (rank, "10") if rank == "T" else (rank,):
                    spellings[(written + mark).lower()] = Card(rank + suit.letter)
        return spellings


PACK = ("deck.ranks", "deck.jokers", "suit.letter")
"""The parts of a file that say which cards there are."""
