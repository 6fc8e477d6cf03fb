"""A pot that outlives its round."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from rulekit.core.events import Event
from rulekit.core.state import Round
from rulekit.core.step import Line
from rulekit.rules.numbers import Exact, whole
from rulekit.scoring.pots import Pot
from rulekit.steps.pot import IN_POT, all_chips, log_paid

UNOPENED: Final = "unopened"
"""The note that nobody opened a betting round which had to be opened."""

DESERTED: Final = "deserted"
"""The note of the last seats in, once all of them have folded together."""

_SOURCES: Final = "carried from"


def _carry_line(event: Event) -> str:
    if event.text:
        return "The pot of {amount} is carried to the next round, as {text}"
    return "A pot of {amount} is carried to the next round"


LINES: dict[str, Line] = {
    "carried": "The pot starts with {amount}, carried over",
    "carry": _carry_line,
    "match": "{who} pays {amount} to the next pot{note}",
    "take-back": "{who} takes back {amount}, as nobody has won and a player is all in",
}
"""The words for the events of a carried pot."""


class Sources(NamedTuple):
    """Whose chips make up the pot that a round leaves for the next."""

    earlier: Exact
    """The part that was carried into this round too: as a rule all of that, or nothing."""
    by_seat: tuple[Exact, ...]
    """The part that each seat paid in this round."""


def carried_on(state: Round) -> Exact:
    """The chips that go on to the next round. There are none until this one is over."""
    return state.middle if state.waiting is None and state.variant.for_pot else 0


def sources_of(state: Round) -> Sources:
    """Whose chips a finished round leaves for the next. They add up to `carried_on`."""
    sources: Sources = state.notes.get(_SOURCES) or Sources(0, (0,) * len(state.seats))
    return sources


def paid_into_each(state: Round, pots: Sequence[Pot]) -> list[list[Exact]]:
    """What each seat has paid into each of a round's pots, before any is paid out."""
    live_chips = [seat.stakes.get(IN_POT, 0) for seat in state.seats]
    dead_money = [max(0, -payoff - live_chips[seat]) for seat, payoff in enumerate(state.payoffs())]
    found: list[list[Exact]] = []
    below: Exact = 0
    for pot in pots:
        level = max(live_chips) if pot is pots[-1] else min([live_chips[seat] for seat in pot.seats])
        paid = [max(0, min(chips, level) - below) for chips in live_chips]
        # Dead money is in the main pot, and at brag in side pots that hold nothing else.
        if not found or not any(paid):
            paid = [chips + dead_money[seat] for seat, chips in enumerate(paid)]
        found.append(paid)
        below = max(below, level)
    return found


def carry_whole_pot(state: Round, contenders: Sequence[int], reason: str) -> None:
    """Leave every chip for the next round, given the seats that were the last to be in."""
    paid = [max(0, -payoff) for payoff in state.payoffs()]
    amount = all_chips(state)
    for player in state.seats:
        player.stakes.clear()
    state.middle = 0
    earlier = min(state.carried, amount) if any(paid) else amount
    _carry(state, Sources(earlier, _in_proportion(amount - earlier, paid)), contenders, reason)


def carry_unclaimed(
    state: Round, pots: Sequence[Pot], paid: Sequence[Sequence[Exact]], unclaimed: Mapping[int, Exact]
) -> None:
    """
    Leave the chips that nobody qualifies for to the next round.

    @param state The round, whose other chips have been paid out.
    @param pots Its pots.
    @param paid What each seat `paid_into_each`.
    @param unclaimed The chips that are left of some of the pots, by number.
    """
    earlier: Exact = 0
    by_seat: list[Exact] = [0] * len(state.seats)
    for number, amount in unclaimed.items():
        if not any(paid[number]):
            earlier += amount
            continue
        old_chips = min(state.carried, amount) if number == 0 and amount == pots[0].amount else 0
        earlier += old_chips
        for seat, chips in enumerate(_in_proportion(amount - old_chips, paid[number])):
            by_seat[seat] = whole(by_seat[seat] + chips)
    _carry(state, Sources(whole(earlier), tuple(by_seat)), pots[min(unclaimed)].seats, "nobody qualifies")


def _in_proportion(amount: Exact, weights: Sequence[Exact]) -> tuple[Exact, ...]:
    part = Fraction(amount, sum(weights) or 1)
    return tuple([whole(weight * part) for weight in weights])


def _carry(state: Round, sources: Sources, contenders: Sequence[int], reason: str) -> None:
    """Carry chips that nobody has won. That puts nobody out: the stake of a contender who is all in is called off."""
    by_seat = list(sources.by_seat)
    chip = state.variant.table.chip
    called_off = max([by_seat[seat] for seat in contenders if not state.seats[seat].stack], default=0)
    for seat in contenders:
        own = min(by_seat[seat], called_off)
        back = whole(own - own % chip or own)
        if back:
            by_seat[seat] = whole(by_seat[seat] - back)
            state.seats[seat].stack = whole(state.seats[seat].stack + back)
            state.log("take-back", seat, back)
    amount = whole(sources.earlier + sum(by_seat))
    if amount:
        state.middle = amount
        state.notes[_SOURCES] = Sources(sources.earlier, tuple(by_seat))
        state.log("carry", amount=amount, text=reason)


def match_pot(state: Round, owed: dict[int, Exact]) -> None:
    """Have some seats pay into the next round's pot, each as far as its stack goes."""
    earlier, before = sources_of(state)
    by_seat = list(before)
    for seat, price in owed.items():
        paid = min(price, state.seats[seat].stack)
        if paid:
            state.pay(seat, paid)
            log_paid(state, "match", seat, paid)
            by_seat[seat] = whole(by_seat[seat] + paid)
    if tuple(by_seat) != before:
        state.notes[_SOURCES] = Sources(earlier, tuple(by_seat))
        state.log("carry", amount=state.middle)
