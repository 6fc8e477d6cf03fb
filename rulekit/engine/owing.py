"""The price of staying in a round for a pot."""

from rulekit.core.next import Ask
from rulekit.core.state import Round
from rulekit.rules.numbers import Exact, whole
from rulekit.steps.brag import Brag
from rulekit.steps.pot import BIDS, IN_FRONT

_WAYS_TO_STAY = ("call", "bring-in", "pay")


def owed_by(state: Round, seat: int) -> Exact:
    """The least that a seat must add to stay in as things stand, as far as its stack goes."""
    player = state.seats[seat]
    waiting = state.waiting
    if not state.variant.for_pot or not isinstance(waiting, Ask) or player.out:
        return 0
    if isinstance(state.step, Brag):
        return min(player.stack, state.step.least_bet(state, seat))
    if waiting.seat == seat:
        return next((option.cost or 0 for option in waiting.options if option.name in _WAYS_TO_STAY), 0)
    if BIDS not in state.notes:
        return 0
    behind = state.notes[BIDS].price - player.stakes.get(IN_FRONT, 0)
    return whole(max(0, min(player.stack, behind)))
