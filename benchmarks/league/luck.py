"""
How much the cards that came during a hand were worth to a seat.

Each time cards are dealt, a seat's luck is the pot times the change in its part of a showdown, with every hand known.
On average that is zero, whatever the players do and however roughly the showdown is modelled, because the part before
is the mean of the parts after. So it can be taken off a result without bias. Once all are in, that leaves the expected
value in place of the run-out.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from benchmarks.league.showdowns import Holding, Layout, layout_of, pot_parts, showdowns, with_later_deals
from rulekit import Variant
from rulekit.core.next import Take
from rulekit.core.state import Round
from rulekit.core.zones import BOARD_PLACE
from rulekit.rules.cards import Card
from rulekit.steps.deal import Deal
from rulekit.steps.second_run import RUN_TWICE

_LEAST_SAMPLES = 10
_MOST_SAMPLES = 200


class Position(NamedTuple):
    """All that decides each hand's part of a showdown."""

    layout: Layout
    """The hands that are still in, and the boards."""
    unseen: tuple[Card, ...]
    """The cards that may yet come, in order."""


class Street(NamedTuple):
    """Some cards that were dealt while a seat was in the hand."""

    before: Position
    """The position before they came."""
    after: Position
    """The position with them."""
    hand: int
    """Which of the positions' hands is the seat's."""
    pot: float
    """The chips in the pot."""
    all_in: bool
    """Whether the betting was over for good."""


class Luck(NamedTuple):
    """What the cards of a hand were worth to a seat, in chips."""

    with_betting: float
    """The worth of the cards that came with betting still to follow."""
    all_in: float
    """The worth of the cards that came once all were in."""


def street_of(state: Round, take: Take, unseen: Sequence[Card], cards: Sequence[Card], seat: int) -> Street | None:
    """
    The street that some cards make, just before they are handed out.

    There is none if too few cards are left to reach a showdown, or if the board is run twice.

    @param unseen The cards from which they were taken, with any that were burnt.
    """
    if RUN_TWICE in state.notes:
        return None
    # A deal that was put off until the showdown still has its own place among the steps.
    now = next((at for at, step in enumerate(state.variant.steps) if step is state.step), state.place)
    before = after = with_later_deals(layout_of(state, state.live), state.variant, now)
    face_down = state.step.face_down * len(take.places) if isinstance(state.step, Deal) else take.cards
    for number, (place, card) in enumerate(zip(cycle(take.places), cards)):
        if number < face_down:
            before = _joined(before, state.live, place, Holding(more_down=1))
            after = _joined(after, state.live, place, Holding(down=(card,)))
        else:
            before = _joined(before, state.live, place, Holding(more_up=1))
            after = _joined(after, state.live, place, Holding(up=(card,)))
    if before.unknown > len(unseen):
        return None
    left = sorted(unseen)
    earlier = Position(before, tuple(left))
    for card in cards:
        left.remove(card)
    all_in = sum(state.seats[other].stack > 0 for other in state.live) < 2
    return Street(earlier, Position(after, tuple(left)), state.live.index(seat), -float(sum(state.payoffs())), all_in)


def luck_of(variant: Variant, hands: Sequence[Sequence[Street]], unit: float, rng: Random) -> list[Luck]:
    """
    The luck of each of some hands, given its streets. Hands of one deal meet the same positions, and share the work.

    @param unit The chips at stake that earn a position one more sampled showdown.
    """
    at_stake: dict[Position, float] = defaultdict(float)
    for streets in hands:
        for position, chips in _stakes(streets).items():
            at_stake[position] = max(at_stake[position], abs(chips))
    parts = {position: _mean_parts(variant, position, chips / unit, rng) for position, chips in at_stake.items()}
    lucks = []
    for streets in hands:
        with_betting = 0.0
        all_in = 0.0
        for street in streets:
            worth = street.pot * (parts[street.after][street.hand] - parts[street.before][street.hand])
            if street.all_in:
                all_in += worth
            else:
                with_betting += worth
        lucks.append(Luck(with_betting, all_in))
    return lucks


def _stakes(streets: Sequence[Street]) -> dict[Position, float]:
    """The chips by which each position's error counts. One street's end is the next one's start, so most cancel."""
    stakes: dict[Position, float] = defaultdict(float)
    for street in streets:
        stakes[street.after] += street.pot
        stakes[street.before] -= street.pot
    return stakes


def _mean_parts(variant: Variant, position: Position, units: float, rng: Random) -> list[float]:
    samples = min(_MOST_SAMPLES, _LEAST_SAMPLES + int(units)) if position.layout.unknown else 1
    deals = islice(showdowns(variant, position.layout, position.unseen, rng), samples)
    return [sum(parts) / samples for parts in zip(*map(pot_parts, deals), strict=True)]


def _joined(layout: Layout, seats: Sequence[int], place: int | str, more: Holding) -> Layout:
    """A layout with more cards in a seat's hand or on a board."""

    def add(holding: Holding) -> Holding:
        grown = holding.expecting(more.more_down, more.more_up)
        return Holding(holding.down + more.down, holding.up + more.up, grown.more_down, grown.more_up)

    if isinstance(place, str):
        name = place.removeprefix(BOARD_PLACE)
        boards = dict(layout.boards)
        boards[name] = add(boards.get(name, Holding()))
        return Layout(layout.hands, tuple(boards.items()), layout.wild)
    hands = [add(hand) if seat == place else hand for seat, hand in zip(seats, layout.hands, strict=True)]
    return Layout(tuple(hands), layout.boards, layout.wild)
