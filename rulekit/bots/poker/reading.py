"""A rough reading of each opponent's hand, which is enough for the samplers that choose cards."""

from dataclasses import dataclass, field

from rulekit.engine.view import View
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact

# What each action adds to `Opponent.picks`. A raise adds its size as a part of the pot too, up to `_BIG_RAISE`.
_RAISE = 0.8
_CALL = 0.5
_DISCARD = 0.5
_BIG_RAISE = 1.5
# What it adds to pay a price of the whole pot to stay in.
_PAY = 1.0
_MOST_PICKS = 6.0
# How much of the evidence outlasts a check, and a new card.
_AFTER_CHECK = 0.7
_AFTER_CARD = 0.6
_CHANGES_OF_CARDS = ("deal", "discard", "buy", "decline", "pass")


@dataclass
class Opponent:
    """A player who is still in."""

    seat: int
    """Their seat."""
    up: tuple[Card, ...]
    """The cards that can be seen."""
    hidden: int
    """How many cannot."""
    picks: float = 1.0
    """The hidden cards are taken to be the best of this many random holdings."""
    draws: list[tuple[int, float]] = field(default_factory=list)
    """For each draw so far, the cards replaced, and `picks` as it stood before."""


def read_opponents(view: View) -> list[Opponent]:
    """The players who are still in, but for the view's own."""
    opponents = {
        number: Opponent(number, seat.hands[0].cards, seat.hands[0].hidden)
        for number, seat in enumerate(view.seats)
        if not seat.out and number != view.seat
    }
    events = view.events
    raises = 0
    betting = False
    pot: Exact = 0
    bets: dict[int | None, Exact] = {}
    for number, event in enumerate(events):
        kind = event.kind
        amount = event.amount or 0
        opponent = None if event.seat is None else opponents.get(event.seat)
        if kind in ("ante", "dead-blind", "buy", "discard"):
            pot += amount
        elif kind == "pay":
            if opponent:
                size = float(amount / (pot or amount))
                opponent.picks = min(_MOST_PICKS, opponent.picks + _PAY * min(size, _BIG_RAISE))
            pot += amount
        elif kind in ("blind", "bring-in", "call"):
            pot += amount
            bets[event.seat] = bets.get(event.seat, 0) + amount
        elif kind == "raise":
            price = max(bets.values(), default=0)
            bet = bets.get(event.seat, 0)
            if opponent:
                size = float((amount - price) / ((pot + price - bet) or amount))
                opponent.picks = min(_MOST_PICKS, opponent.picks + _RAISE + min(max(0, size), _BIG_RAISE))
            pot += amount - bet
            bets[event.seat] = amount
            raises += 1
        if kind in ("check", "call", "raise"):
            betting = True
        elif betting and kind in (*_CHANGES_OF_CARDS, "expose", "declare", "pay"):
            # The betting round is over.
            bets = {}
            raises = 0
            betting = False
            if kind in _CHANGES_OF_CARDS:
                for other in opponents.values():
                    _fade(other, _AFTER_CARD)
        if opponent is None:
            continue
        if kind == "call" and raises:
            opponent.picks = min(_MOST_PICKS, opponent.picks + _CALL)
        elif kind == "check":
            _fade(opponent, _AFTER_CHECK)
        elif kind == "discard":
            following = [later for later in events[number + 1 : number + 3] if later.kind != "shuffle"][:1]
            if not event.cards or any(later.kind == "deal" and later.seat == event.seat for later in following):
                opponent.draws.append((len(event.cards), opponent.picks))
                opponent.picks = 1.0
            else:
                opponent.picks = min(_MOST_PICKS, opponent.picks + _DISCARD)
    return list(opponents.values())


def _fade(opponent: Opponent, part: float) -> None:
    opponent.picks = 1 + (opponent.picks - 1) * part
