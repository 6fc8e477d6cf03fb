"""What one seat may know of a round. Hidden cards leave the engine nowhere else."""

from functools import cached_property
from typing import Any, NamedTuple

from rulekit.engine.actions import Option
from rulekit.engine.chance import Chance
from rulekit.engine.events import Event
from rulekit.engine.shoe import Shoe
from rulekit.engine.state import Hand, Round, Seat
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import Exact, json_number, whole
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.pots import Pot

_NO_CARDS = Shoe(Deck(ranks=()), Chance(0))


class HandView(NamedTuple):
    """A player's hand, the dealer's or a board, as one seat sees it."""

    cards: tuple[Card, ...]
    """The cards that can be seen."""
    layout: tuple[Card, ...]
    """Every card in the order dealt, with `??` for those that cannot."""
    face_down: tuple[bool, ...]
    """For each card of the layout, whether it is hidden from the other seats."""
    total: Exact | None
    """The total of the cards that can be seen, in a game of points."""
    soft: bool
    """Whether they also make a lower total."""
    bust: bool
    """Whether they pass the target."""
    blackjack: bool
    """Whether the hand is seen to be a blackjack."""
    stake: Exact
    """The chips on the hand, against a dealer."""
    after_split: bool
    """Whether it came from a split."""
    doubled: bool
    """Whether its stake was doubled."""
    one_card: bool
    """Whether it came from a `one-card` split."""
    drawn: bool
    """Whether it has taken a card by hitting or doubling."""
    surrendered: bool
    """Whether it was given up."""
    first_up: Card | None
    """The first card dealt face up; the dealer's is the up card."""
    name: str
    """A board's name."""

    @property
    def hidden(self) -> int:
        """How many cards cannot be seen."""
        return len(self.layout) - len(self.cards)


class SeatView(NamedTuple):
    """A player, as one seat sees them."""

    stack: Exact
    """The chips behind."""
    bet: Exact
    """The chips in front: this betting round's bet, or every stake against the dealer."""
    paid: Exact
    """The live chips already in the pot."""
    out: bool
    """Whether the player has folded or sits the round out."""
    hands: tuple[HandView, ...]
    """One hand, or several after a split."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that can be seen, of all the hands."""
        return tuple(card for hand in self.hands for card in hand.cards)


class View:
    """One moment of a round, as a seat or an onlooker sees it. It holds no hidden card, and it never changes."""

    variant: Variant
    """The rules."""
    seat: int | None
    """Whose view it is; None for an onlooker's."""
    to_act: int | None
    """The seat that must choose; None when the round is over."""
    hand: int
    """Which hand of that seat is in play."""
    step: int
    """Where the round is in `variant.steps`."""
    options: tuple[Option, ...]
    """What this seat may do; nothing unless it is its turn."""

    def __init__(self, variant: Variant, state: Round, seat: int | None) -> None:
        self.variant, self.seat = variant, seat
        self.to_act, self.hand, self.step = state.to_act, state.hand, state.step
        self.options = state.options if seat == state.to_act else ()
        self._state = known = state.copy(_NO_CARDS)
        known.options = self.options
        known.events = [event.seen_by(seat) if event.down else event for event in state.events]
        for owner, hand in known.hands():
            if hand.down and (owner is None or owner != seat):
                hand.cards = tuple([UNKNOWN if hand.down >> at & 1 else card for at, card in enumerate(hand.cards)])

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self.to_act is None

    @cached_property
    def seats(self) -> tuple[SeatView, ...]:
        """Every player."""
        return tuple(map(self._seat, self._state.seats))

    @cached_property
    def dealer(self) -> HandView | None:
        """The dealer's hand; None in a game for a pot."""
        return None if self.variant.for_pot else self._hand(self._state.dealer)

    @cached_property
    def boards(self) -> tuple[HandView, ...]:
        """Every board of the game, dealt to yet or not."""
        return tuple(self._hand(self._state.boards.get(name) or Hand(), name) for name in self.variant.boards)

    @cached_property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and the side pots, without the bets still in front of the players."""
        return tuple(self._state.pots()) if self.variant.for_pot else ()

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What has happened so far."""
        return tuple(self._state.events)

    @property
    def payoffs(self) -> tuple[Exact, ...]:
        """Each seat's net chips since the round began."""
        return tuple(whole(seat.stack - start) for seat, start in zip(self.seats, self._state.start, strict=True))

    def to_json(self) -> dict[str, Any]:
        """The view as data that `json.dumps` accepts. The variant is given by its title."""
        return {"variant": self.variant.title} | {name: _plain(getattr(self, name)) for name in _SHOWN}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and all(getattr(self, n) == getattr(other, n) for n in ("variant", *_SHOWN))

    def __hash__(self) -> int:
        return hash((self.seat, self.events))

    def __repr__(self) -> str:
        return f"View({self.variant.title!r}, {', '.join(f'{name}={getattr(self, name)!r}' for name in _SHOWN)})"

    def _seat(self, seat: Seat) -> SeatView:
        return SeatView(seat.stack, seat.bet, seat.paid, seat.out, tuple(map(self._hand, seat.hands)))

    def _hand(self, hand: Hand, name: str = "") -> HandView:
        layout = hand.cards
        cards = tuple([card for card in layout if card != UNKNOWN])
        total, soft, bust, blackjack = None, False, False, False
        if self.variant.points and cards:
            counting = self.variant.derived(Counting)
            tally = counting.tally(cards)
            total, soft, bust = tally.total, tally.soft, tally.bust
            blackjack = cards == layout and counting.is_blackjack(cards, hand.after_split)
        down = tuple([bool(hand.down >> at & 1) for at in range(len(layout))])
        flags = hand.after_split, hand.doubled, hand.one_card, hand.drawn, hand.surrendered
        return HandView(cards, layout, down, total, soft, bust, blackjack, hand.stake, *flags, hand.first_up, name)


_SHOWN = ("seat", "to_act", "over", "hand", "step", "options", "seats", "dealer", "boards", "pots", "payoffs", "events")


def known_state(view: View) -> Round:
    """The engine's own state behind a view, with `??` for every hidden card. Copy it before changing it."""
    return view._state


def _plain(value: Any) -> Any:
    if isinstance(value, Event | Option):
        return value.to_json()
    if isinstance(value, HandView | SeatView | Pot):
        return {name: _plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, str):
        return str(value)
    return value if value is None or isinstance(value, bool) else json_number(value)
