"""Where cards and chips lie."""

from collections.abc import Container, Sequence
from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact, whole

EVERYONE: Final = -1
"""Who has seen a face-up card. Any other such set of seats has the bit of each seat's number."""

NOBODY: Final = 0
"""Who has seen a card that was dealt blind."""

ONLY: Final = {None: NOBODY} | {seat: 1 << seat for seat in range(64)}
"""The set of just one seat; for None, of nobody."""

BOARD_PLACE: Final = "board:"
"""How the place of a board's cards begins. The board's name follows."""

_NOTHING: Final[dict[str, Any]] = {}


@mypyc_attr(serializable=True, acyclic=True)
class Zone:
    """Some cards that lie together: a hand or a board. A field is replaced, never changed, so copies share it."""

    __slots__ = ("cards", "down", "is_blind", "marks", "owner", "seen", "stake", "stakes")

    owner: int | None
    """The seat that holds it and sees it, if any does."""
    cards: tuple[Card, ...]
    """The cards, in the order in which they came."""
    seen: tuple[int, ...]
    """For each card, who knows that it is here."""
    down: int
    """How many of them are face down."""
    is_blind: bool
    """Whether it is a hand with cards that nobody has looked at yet."""
    stakes: dict[str, Exact]
    """The chips that ride on these cards, by name."""
    stake: Exact
    """All of those."""
    marks: dict[str, Any]
    """What steps have noted of it. Everyone sees these."""

    def __init__(self, owner: int | None = None) -> None:
        self.owner = owner
        self.cards = ()
        self.seen = ()
        self.down = 0
        self.is_blind = False
        self.stake = 0
        self.stakes = _NOTHING
        self.marks = _NOTHING

    def add(self, cards: tuple[Card, ...], down: int = 0, also: int | None = None) -> None:
        """Take cards. The first `down` are face down, and seen only by the owner and `also` by that seat."""
        self.cards += cards
        if down:
            self.seen += (ONLY[self.owner] | ONLY[also],) * down
            self.down += down
        if len(cards) > down:
            self.seen += (EVERYONE,) * (len(cards) - down)

    def add_unseen(self, cards: tuple[Card, ...], seen_by: int) -> None:
        """Take face-down cards that the owner does not see, though a set of other seats may."""
        self.cards += cards
        self.seen += (seen_by,) * len(cards)
        self.down += len(cards)
        self.is_blind = NOBODY in self.seen

    def look(self) -> tuple[Card, ...]:
        """Let the owner see the cards that nobody has, and give those."""
        cards = tuple([self.cards[place] for place, who in enumerate(self.seen) if who == NOBODY])
        self.seen = tuple([ONLY[self.owner] if who == NOBODY else who for who in self.seen])
        self.is_blind = False
        return cards

    def places_seen_by(self, seat: int) -> tuple[int, ...]:
        """The places of the cards that a seat knows."""
        return tuple([place for place, who in enumerate(self.seen) if who & ONLY[seat]])

    def outward_places(self) -> list[int]:
        """The places of a hand's cards that other seats see, and its owner does not."""
        return [place for place, who in enumerate(self.seen) if who != NOBODY and not who & ONLY[self.owner]]

    def remove(self, cards: Sequence[Card], also: int | None = None) -> tuple[tuple[Card, ...], int]:
        """Give up cards, as the seat `also` watches. Returns them, the face-down ones first, and how many those are."""
        held = list(self.cards)
        seen = list(self.seen)
        down: list[Card] = []
        up: list[Card] = []
        for card in cards:
            at = held.index(card)
            (up if seen.pop(at) == EVERYONE else down).append(held.pop(at))
        # The others do not see which face-down cards went, so they no longer know which are left.
        watching = ONLY[self.owner] | ONLY[also]
        self.seen = tuple([who & watching if down and who != EVERYONE else who for who in seen])
        self.cards = tuple(held)
        self.down -= len(down)
        return (*down, *up), len(down)

    def facing(self, down: bool) -> tuple[Card, ...]:
        """The cards that are face down, or those that are face up."""
        if not self.down:
            return () if down else self.cards
        if self.down == len(self.cards):
            return self.cards if down else ()
        return tuple([card for card, seen in zip(self.cards, self.seen, strict=True) if (seen != EVERYONE) == down])

    def turn_up(self, cards: Sequence[Card] | None = None) -> None:
        """Let everyone see some of its face-down cards, where they lie; by default all."""
        if cards is None:
            self.seen = (EVERYONE,) * len(self.cards)
            self.down = 0
            self.is_blind = False
            return
        seen = list(self.seen)
        for card in cards:
            # Of two alike it is the one that more have seen, or they would learn that there is another.
            places = [at for at, held in enumerate(self.cards) if held == card and seen[at] != EVERYONE]
            seen[max(places, key=lambda at: seen[at].bit_count())] = EVERYONE
        self.seen = tuple(seen)
        self.down -= len(cards)

    def let_see(self, seat: int, cards: Sequence[Card]) -> None:
        """Let one seat see some of its face-down cards, where they lie."""
        seen = list(self.seen)
        hidden = [place for place, who in enumerate(seen) if who != EVERYONE]
        # Of two alike it is the one that the seat has seen before, or it would learn that there is another.
        hidden.sort(key=lambda place: not seen[place] & ONLY[seat])
        for card in cards:
            place = next(place for place in hidden if self.cards[place] == card)
            hidden.remove(place)
            seen[place] |= ONLY[seat]
        self.seen = tuple(seen)

    def back(self, name: str, amount: Exact) -> None:
        """Add chips to one of the stakes that ride on it."""
        self.stakes = {**self.stakes, name: self.stakes.get(name, 0) + amount}
        self.stake = whole(self.stake + amount)

    def take_back(self, names: Container[str]) -> None:
        """Take these stakes off it."""
        self.stakes = {name: amount for name, amount in self.stakes.items() if name not in names}
        self.stake = whole(sum(self.stakes.values()))

    def copy(self) -> "Zone":
        """An independent copy."""
        twin = Zone.__new__(Zone)
        twin.owner = self.owner
        twin.cards = self.cards
        twin.seen = self.seen
        twin.down = self.down
        twin.is_blind = self.is_blind
        twin.stakes = self.stakes
        twin.stake = self.stake
        twin.marks = self.marks
        return twin

    def hide_from(self, eyes: int) -> None:
        """Put `??` in place of each face-down card that none of these seats has seen."""
        cards = list(self.cards)
        for at, seen in enumerate(self.seen):
            if seen != EVERYONE and not seen & eyes:
                cards[at] = UNKNOWN
        self.cards = tuple(cards)


@mypyc_attr(serializable=True, acyclic=True)
class Seat:
    """One player's chips and cards."""

    __slots__ = ("hands", "out", "stack", "stakes")

    stack: Exact
    """The chips behind."""
    stakes: dict[str, Exact]
    """The chips that the seat has put up, by name, apart from those that ride on one hand."""
    hands: list[Zone]
    """Its hands: one, unless a step has made more."""
    out: bool
    """Whether it takes no more part in the round."""

    def __init__(self, stack: Exact, hands: list[Zone]) -> None:
        self.stack = stack
        self.stakes = {}
        self.hands = hands
        self.out = False

    def stake(self, name: str, amount: Exact) -> None:
        """Move chips from the stack to a stake; a negative amount moves them back."""
        stack = self.stack - amount
        stake = self.stakes.get(name, 0) + amount
        if type(amount) is not int:
            stack = whole(stack)
            stake = whole(stake)
        self.stack = stack
        self.stakes[name] = stake

    def copy(self) -> "Seat":
        """An independent copy."""
        twin = Seat.__new__(Seat)
        twin.stack = self.stack
        twin.stakes = self.stakes.copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.out = self.out
        return twin
