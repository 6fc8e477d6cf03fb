"""Which hands need not be shown at a showdown."""

from collections.abc import Mapping, Sequence

from rulekit.core.state import Round
from rulekit.scoring.pots import Pot
from rulekit.scoring.referee import Claim, strength_of
from rulekit.steps.all_in import were_turned_up
from rulekit.steps.declare import declarations
from rulekit.steps.pot import FIRST_TO_SHOW, clockwise, pots


def order_of_showing(state: Round) -> tuple[int, ...]:
    """The seats that are still in, from the last to bet or raise in the last betting round, or else its opener."""
    return clockwise(state, state.notes.get(FIRST_TO_SHOW, 0))


def may_muck(state: Round, seat: int, own: Sequence[Claim | None], shown: Mapping[int, Sequence[Claim | None]]) -> bool:
    """Whether a seat's claims can win nothing against those that are `shown`. One that is all in always shows."""
    hand = state.hand(seat)
    if not state.seats[seat].stack or not hand.down or were_turned_up(state):
        return False
    # Nobody throws away cards that they have not seen.
    if len(hand.places_seen_by(seat)) < len(hand.cards):
        return False
    contested = [pot for pot in pots(state) if seat in pot.seats and len(pot.seats) > 1]
    return all(_is_beaten(state, seat, own, shown, pot) for pot in contested)


def _is_beaten(
    state: Round, seat: int, own: Sequence[Claim | None], shown: Mapping[int, Sequence[Claim | None]], pot: Pot
) -> bool:
    declared = declarations(state)
    every_share = range(len(own))
    # One who declared several shares may yet forfeit them all, so that hand beats nobody for certain.
    rivals = [other for other in shown if other in pot.seats and len(declared.get(other, ())) < 2]
    to_beat = [0] * len(own)
    for other in rivals:
        for share in declared.get(other, every_share):
            to_beat[share] = max(to_beat[share], strength_of(shown[other][share]))
    # Until somebody qualifies, every hand may have a part of the pot.
    if not any(to_beat):
        return False
    beaten = [not own[share] or strength_of(own[share]) < to_beat[share] for share in declared.get(seat, every_share)]
    # One loss forfeits a declaration of several shares, but such a hand may still be the undoing of another like it.
    declaring_several = [other for other in pot.seats if len(declared.get(other, ())) > 1]
    return any(beaten) if declaring_several == [seat] else all(beaten)
