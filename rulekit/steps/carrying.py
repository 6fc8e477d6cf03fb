"""A pot that outlives its round."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from rulekit.core.events import Event
from rulekit.core.state import Round
from rulekit.core.step import Line
from rulekit.rules.numbers import Exact, whole
from rulekit.scoring.pots import Pot
from rulekit.steps.pot import all_chips, log_paid

UNOPENED: Final = "unopened"
"""The note that nobody opened a betting round which had to be opened."""

_SOURCES: Final = "carried from"


def _carry_line(event: Event) -> str:
    if event.text:
        return "The pot of {amount} is carried to the next round, as {text}"
    return "A pot of {amount} is carried to the next round"


LINES: dict[str, Line] = {
    "carried": "The pot starts with {amount}, carried over",
    "carry": _carry_line,
    "match": "{who} pays {amount} to the next pot{note}",
    "take-back": "{who} has no other chips, and takes back {amount}",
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


def paid_in(state: Round) -> list[Exact]:
    """What each seat has put in, as long as no pot has been paid out."""
    return [max(0, -payoff) for payoff in state.payoffs()]


def carry_whole_pot(state: Round, reason: str) -> None:
    """Leave every chip for the next round. Nobody has lost, so a player who is all in takes their own back."""
    left = all_chips(state)
    for seat in state.live:
        if not state.seats[seat].stack:
            own = min(state.start[seat], whole(left - state.carried))
            state.seats[seat].stack = own
            left = whole(left - own)
            state.log("take-back", seat, own)
    for player in state.seats:
        player.stakes.clear()
    state.middle = 0
    _carry(state, left, state.carried, paid_in(state), reason)


def carry_unclaimed(state: Round, pots: Sequence[Pot], unclaimed: Mapping[int, Exact], paid: Sequence[Exact]) -> None:
    """
    Leave the chips that nobody qualifies for to the next round.

    @param state The round, whose other chips have been paid out.
    @param pots Its pots.
    @param unclaimed The chips that are left of some of those, by number.
    @param paid What each seat had put in.
    """
    first = min(unclaimed)
    earlier = state.carried if unclaimed.get(0) == pots[0].amount else 0
    # A side pot holds only what was paid beyond the short stacks.
    covered = max([paid[seat] for seat in pots[0].seats if seat not in pots[first].seats], default=0)
    beyond = [max(0, chips - covered) for chips in paid]
    _carry(state, whole(sum(unclaimed.values())), earlier, beyond if any(beyond) else paid, "nobody qualifies")


def _carry(state: Round, amount: Exact, earlier: Exact, paid: Sequence[Exact], reason: str) -> None:
    """Carry an amount. What is not from `earlier` rounds is the seats', in proportion to what they `paid`."""
    if not amount:
        return
    if not any(paid):
        earlier = amount
    part = Fraction(amount - earlier, sum(paid) or 1)
    state.middle = whole(state.middle + amount)
    state.notes[_SOURCES] = Sources(earlier, tuple([whole(chips * part) for chips in paid]))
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
