"""What a round is worth to each seat, when it is played by itself."""

from fractions import Fraction

from rulekit.core.state import Round
from rulekit.steps.carrying import carried_on


def rewards(state: Round) -> list[float]:
    """
    Each seat's net chips in a finished round, with an equal part of a carried pot counted as its own.

    Nobody has an advantage in rounds that are yet to be dealt, so that is what such a pot is worth. The part of a pot
    that the round began with is taken off in the same way, and the rewards of a game for a pot always add up to 0.
    """
    growth = carried_on(state) - state.carried
    part = Fraction(growth, len(state.seats)) if growth else 0
    return [float(net + part) for net in state.payoffs()]
