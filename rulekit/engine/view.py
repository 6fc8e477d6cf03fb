"""What one seat may know of a round. Hidden cards leave the engine nowhere else."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from mypy_extensions import mypyc_attr

from rulekit.core.actions import Option
from rulekit.core.events import Event
from rulekit.core.next import Ask
from rulekit.core.state import Round
from rulekit.core.zones import EVERYONE, Seat, Zone
from rulekit.engine.owing import owed_by
from rulekit.engine.wilds import wild_now
from rulekit.errors import RulekitError
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.compiling import Given, packed
from rulekit.rules.numbers import Exact, chips_text, json_number, whole
from rulekit.rules.variant import Variant
from rulekit.scoring.pots import Pot
from rulekit.scoring.scorer import Scorer
from rulekit.steps.carrying import carried_on
from rulekit.steps.hands import DISCARDS, FOLDED, SETTLED, SURRENDERED, holding
from rulekit.steps.places import DEALER, UP_CARD, boards_on_table
from rulekit.steps.pot import IN_POT, all_chips, pots
from rulekit.steps.stakes import FREE
from rulekit.upward import as_html, view_as_text


class HandView(NamedTuple):
    """A player's hand, the dealer's or a board, as one seat sees it."""

    cards: tuple[Card, ...]
    """The cards that can be seen."""
    layout: tuple[Card, ...]
    """Every card in the order dealt, with `??` for those that cannot."""
    face_down: tuple[bool, ...]
    """For each card of the layout, whether it is not face up for all to see."""
    total: Exact | None
    """The total of the cards that can be seen, in a game of points."""
    soft: bool
    """Whether they also make a worse total."""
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
    """Whether it was given up for part of its stake."""
    first_up: Card | None
    """The dealer's up card: the first that the deal turned up. None in other hands."""
    name: str
    """A board's name."""
    raised: bool = False
    """Whether a raise was made on it, against a dealer."""
    switched: bool = False
    """Whether it has swapped a card with the seat's other hand."""
    folded: bool = False
    """Whether it was given up for all its stakes, against a dealer."""
    free: Exact = 0
    """The part of `stake` that the house put up."""
    replaced: bool = False
    """Whether it has given up its first cards for new ones."""
    discards: tuple[Card, ...] = ()
    """Those first cards. The hands of a split keep those of the hand that they came from."""
    blind: bool = False
    """Whether it holds cards that its owner may look at, and has not."""

    @property
    def hidden(self) -> int:
        """How many cards cannot be seen."""
        return len(self.layout) - len(self.cards)

    def __repr__(self) -> str:
        parts = [" ".join(self.layout) or "no cards"]
        if self.total is not None:
            parts.append(f"{'soft' if self.soft else 'total'} {chips_text(self.total)}")
        if self.stake:
            parts.append(f"stake {chips_text(self.stake)}")
        return f"<HandView {self.name + ': ' if self.name else ''}{', '.join(parts)}>"


class SeatView(NamedTuple):
    """A player, as one seat sees them."""

    stack: Exact
    """The chips behind."""
    bet: Exact
    """The chips in front: this betting round's bet, or every stake against the dealer."""
    paid: Exact
    """The live chips already in the pot."""
    out: bool
    """Whether the player has folded, has no stake left or sits the round out."""
    hands: tuple[HandView, ...]
    """One hand, or several after a split."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that can be seen, of all the hands."""
        return tuple(card for hand in self.hands for card in hand.cards)

    def __repr__(self) -> str:
        hands = " / ".join([" ".join(hand.layout) or "no cards" for hand in self.hands])
        chips = f"stack {chips_text(self.stack)}, bet {chips_text(self.bet)}"
        return f"<SeatView {hands}, {chips}{', out' if self.out else ''}>"


@mypyc_attr(serializable=True, weakrefs=True)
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

    def __init__(self, state: Round, seat: Given[int | None]) -> None:
        self.variant = state.variant
        self.seat = None if seat is None else _checked_seat(seat, len(state.seats))
        self._state = state.as_seen_by(self.seat)
        ask = self._state.waiting
        self.to_act, self.options, self.hand = (
            (ask.seat, ask.options, ask.hand) if isinstance(ask, Ask) else (None, (), 0)
        )
        self.step = state.place
        self._seats: tuple[SeatView, ...] = ()
        self._events: tuple[Event, ...] = ()

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self._state.waiting is None

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """Every player."""
        if not self._seats:
            self._seats = tuple(map(self._seat_view, self._state.seats))
        return self._seats

    @property
    def dealer(self) -> HandView | None:
        """The dealer's hand; None in a game for a pot."""
        if self.variant.for_pot:
            return None
        return self._hand_view(self._state.shared.get(DEALER) or Zone(), self._state.notes.get(UP_CARD))

    @property
    def boards(self) -> tuple[HandView, ...]:
        """Every board of the game, dealt to yet or not; and any that a short deck or a second run has called for."""
        return tuple([self._hand_view(zone, name=name) for name, zone in boards_on_table(self._state).items()])

    @property
    def wild(self) -> tuple[str, ...]:
        """The ranks and single cards that are wild now in this seat's hand; for an onlooker, in every hand."""
        return tuple(wild_now(self._state, self.seat))

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards that this seat saw in earlier rounds, and that have not been shuffled back since."""
        earlier = self._state.earlier
        return earlier.seen_by(self.seat) if earlier else ()

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and the side pots, without the bets still in front of the players."""
        return tuple(pots(self._state)) if self.variant.for_pot and not self.over else ()

    @property
    def pot(self) -> Exact:
        """Every chip in the pot, with the bets in front of the players. 0 against a dealer, and once it is paid out."""
        return whole(all_chips(self._state)) if self.variant.for_pot and not self.over else 0

    @property
    def to_call(self) -> Exact:
        """The chips that this seat must add to stay in a pot, as far as its stack goes. 0 if it could check."""
        return 0 if self.seat is None else owed_by(self._state, self.seat)

    @property
    def carried(self) -> Exact:
        """The chips that stay in the pot for the next round. There are none until this one is over."""
        return carried_on(self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened so far."""
        self._events = self._events or self._state.history()
        return self._events

    @property
    def payoffs(self) -> tuple[Exact, ...]:
        """Each seat's net chips since the round began."""
        return tuple(self._state.payoffs())

    def text(self, names: Given[Sequence[str] | None] = None) -> str:
        """The table in plain text, with these names for the seats. `str(view)` is the same with their numbers."""
        return view_as_text(self, names)

    def to_json(self) -> dict[str, Any]:
        """The view as data that `json.dumps` accepts. The variant is given by its title."""
        return {"variant": self.variant.title} | {name: _plain(getattr(self, name)) for name in _SHOWN}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and all(getattr(self, n) == getattr(other, n) for n in ("variant", *_SHOWN))

    def __hash__(self) -> int:
        return hash((self.seat, self.events))

    def __repr__(self) -> str:
        whose = "an onlooker" if self.seat is None else f"seat {self.seat}"
        status = "over" if self.over else "a card to come"
        if self.to_act is not None:
            status = f"seat {self.to_act} to act"
        return f"<View of {self.variant.title} for {whose}: {status}>"

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return as_html(self)

    def _seat_view(self, seat: Seat) -> SeatView:
        paid = seat.stakes.get(IN_POT, 0)
        bet = sum(seat.stakes.values()) - paid if seat.stakes else 0
        hands = []
        all_folded = True
        for hand in seat.hands:
            hands.append(self._hand_view(hand))
            if SETTLED not in hand.marks:
                bet += hand.stake - hand.stakes.get(FREE, 0)
            if FOLDED not in hand.marks:
                all_folded = False
        return packed(SeatView, (seat.stack, whole(bet), paid, seat.out or all_folded, tuple(hands)))

    def _hand_view(self, zone: Zone, first_up: Card | None = None, name: str = "") -> HandView:
        layout = cards = zone.cards
        marks = zone.marks
        face_down = (False,) * len(layout)
        if zone.down:
            cards = tuple([card for card in layout if card != UNKNOWN])
            face_down = tuple([seen != EVERYONE for seen in zone.seen])
        total = None
        soft = False
        bust = False
        blackjack = False
        if cards and self.variant.points:
            scorer = self.variant.derived(Scorer)
            tally = scorer.tally(cards)
            total = tally.total
            soft = tally.soft
            bust = tally.bust
            blackjack = total == scorer.target and cards == layout and scorer.has_blackjack(holding(zone))
        return packed(HandView, (
            cards, layout, face_down, total, soft, bust, blackjack, zone.stake,
            "after_split" in marks, "doubled" in marks, "one_card" in marks, "drawn" in marks,
            SURRENDERED in marks and FOLDED not in marks, first_up, name,
            "raised" in marks, "switched" in marks, FOLDED in marks, zone.stakes.get(FREE, 0),
            "replaced" in marks, marks.get(DISCARDS, ()), zone.is_blind,
        ))  # fmt: skip


_SHOWN = (
    "seat",
    "to_act",
    "over",
    "hand",
    "step",
    "options",
    "seats",
    "dealer",
    "boards",
    "wild",
    "seen",
    "pot",
    "pots",
    "to_call",
    "carried",
    "payoffs",
    "events",
)


def _checked_seat(seat: Any, seats: int) -> int:
    if type(seat) is int and 0 <= seat < seats:
        return seat
    if seat not in range(seats):
        raise RulekitError(f"there is no seat {seat!r:.40}; the seats are 0 to {seats - 1}")
    return int(seat)


def known_state(view: View) -> Round:
    """The engine's state behind a view, with `??` for every hidden card. It must not be changed."""
    return view._state


def view_text(view: View, known: dict[Event | SeatView, str]) -> str:
    """`to_json` as text. The text of each seat and event is kept in `known`, since a round's views share most."""

    def text(part: Event | SeatView) -> str:
        return known.get(part) or known.setdefault(part, json.dumps(_plain(part), separators=(",", ":")))

    lists = {"seats": ",".join(map(text, view.seats)), "events": ",".join(map(text, view.events))}
    rest = {"variant": view.variant.title} | {name: _plain(getattr(view, name)) for name in _SHOWN if name not in lists}
    return '{{"seats":[{seats}],"events":[{events}],'.format(**lists) + json.dumps(rest, separators=(",", ":"))[1:]


def _plain(value: Any) -> Any:
    if value is None or type(value) in (bool, int):
        return value
    if isinstance(value, Event | Option):
        return value.to_json()
    if isinstance(value, HandView | SeatView | Pot):
        return {name: _plain(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, str):
        return str(value)
    return json_number(value)
