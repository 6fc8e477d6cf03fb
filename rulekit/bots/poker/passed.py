"""What a seat can work out from the cards that have been passed and discarded."""

from collections import Counter
from typing import NamedTuple

from rulekit.engine.view import View
from rulekit.rules.cards import UNKNOWN, Card

# What comes in place of a passed card was another player's worst, so a pass improves a hand less than its size says.
_PASS_WORTH = 2 / 3


class Passes(NamedTuple):
    """What the events say of the other seats' down cards."""

    untraced: dict[int, list[Card]]
    """The cards that the seat passed to each, and has lost sight of. Their taker holds them or has let them go."""
    heirs: dict[int, int]
    """For each taker who has since passed down cards to another opponent, that opponent."""
    shed: Counter[int]
    """For each seat, roughly how many more cards than it holds it has had the pick of."""


def read_passes(view: View) -> Passes:
    """Follow the cards that a view's seat has passed face down."""
    passes, events = Passes({}, {}, Counter()), view.events
    untraced, heirs, shed = passes
    # The cards are received in the order in which they were passed.
    givers = [event.seat for event in events if event.kind == "pass"]
    takers = iter([event.seat for event in events if event.kind == "receive"])
    for at, event in enumerate(events):
        seat, kind, down = event.seat, event.kind, event.cards[: event.down]
        if kind == "shuffle":
            untraced.clear()
        if seat is None:
            continue
        if kind == "pass":
            shed[seat] += round(len(down) * _PASS_WORTH)
            if (taker := next(takers)) != view.seat and taker is not None and down and untraced.get(seat):
                heirs[seat] = taker
        elif kind == "discard":
            drawn = any(later.kind == "deal" and later.seat == seat for later in events[at + 1 : at + 2])
            shed[seat] += len(down) if untraced.get(seat) or not drawn else 0
        elif kind == "fold" and seat in heirs:
            untraced.pop(seat, None)
        if kind == "receive" and givers.pop(0) == view.seat:
            untraced.setdefault(seat, []).extend(down)
        elif kind == "expose" or (kind == "receive" and seat == view.seat) or kind == "fold":
            _found(untraced, event.cards if kind == "expose" else down)
    for seat, cards in untraced.items():
        hand = view.seats[seat].hands[0]
        faces = zip(hand.layout, hand.face_down, strict=True)
        _found({seat: cards}, tuple([card for card, down in faces if down and card != UNKNOWN]))
    return passes


def _found(untraced: dict[int, list[Card]], seen: tuple[Card, ...]) -> None:
    for card in seen:
        if holder := next((cards for cards in untraced.values() if card in cards), None):
            holder.remove(card)
