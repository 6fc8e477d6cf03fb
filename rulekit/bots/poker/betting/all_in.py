"""
Moving all in during the first betting round, which is a game small enough to solve on the spot.

The hands are taken by grade. The raiser and the callers each reply in turn to the other's average play so far, which
is fictitious play, and comes near to an equilibrium. At most one opponent is taken to call.
"""

import numpy as np

from rulekit.bots.poker.betting.matchup import Matchup, RangePlan
from rulekit.bots.poker.betting.spot import Spot
from rulekit.bots.poker.ranges.equity import best_part, ramp
from rulekit.bots.poker.ranges.street import GRADES
from rulekit.bots.poker.styles import Style
from rulekit.compute.arrays import Floats

_REPLIES = 40
# The hands of one grade differ by about this much in their chance, so near the price a part of them call.
_WITHIN_A_GRADE = 0.03
_TINY = 1e-9


def shoves(spot: Spot, matchup: Matchup, worth: Floats, stays: Floats, style: Style) -> RangePlan:
    """Which hands move all in. The others call if they `stay`, unless the stacks are too short for that."""
    game = _AllIn(spot, matchup)
    may_call = not spot.is_short or not spot.cost or style.limps
    otherwise = np.maximum(0, worth * (spot.pot + spot.cost) - spot.cost) * may_call

    # By grade, the weight of each of its hands as a part of the grade's.
    in_grade = (matchup.grades == np.arange(GRADES)[:, None]) * (matchup.weights + _TINY)
    weights = in_grade.sum(axis=1)
    in_grade /= weights[:, None] + _TINY**2
    by_grade = in_grade @ game.profiles
    otherwise_by_grade = in_grade @ otherwise

    shoving = np.ones(GRADES)
    calling = game.calls(by_grade, weights)
    for reply in range(_REPLIES):
        # Later replies count for more, so the first guess is soon forgotten.
        step = 2 / (reply + 3)
        gains, _ = game.gains(by_grade, calling)
        shoving += step * (ramp(gains - otherwise_by_grade, spot.pot / 8) - shoving)
        calling += step * (game.calls(by_grade, weights * shoving) - calling)

    gains, called = game.gains(game.profiles, calling)
    share = float(weights @ shoving) * style.hands
    raises = best_part(gains - otherwise, matchup.weights, share)
    # A hand that is a clear favourite when it is called never folds.
    raises = np.maximum(raises, (called > 0.6) * (gains > otherwise))
    return RangePlan((1 - raises) * stays * may_call, raises, np.zeros(len(worth)), worth, called, raises)


class _AllIn:
    """The chips and the ranges. The first axis of each array is the opponent."""

    def __init__(self, spot: Spot, matchup: Matchup) -> None:
        self.profiles = np.array([matchup.profiles[rival] for rival in spot.rivals])
        self._ranges = np.array([matchup.ranges[rival] for rival in spot.rivals])
        levels = np.minimum([spot.reaches[rival] for rival in spot.rivals], spot.depth)
        calls = np.maximum(0, levels - [spot.bets[rival] for rival in spot.rivals])
        self._pot = spot.pot
        self._risks = np.maximum(levels - spot.bet, spot.cost)
        self._final_pots = spot.pot + self._risks + calls
        self._prices = calls / self._final_pots

    def calls(self, by_grade: Floats, shoved: Floats) -> Floats:
        """By opponent and grade, the part that has the price to call, given the weight of each grade that is shoved."""
        chances = 1 - (shoved / (shoved.sum() + _TINY)) @ by_grade
        return ramp(chances - self._prices[:, None], _WITHIN_A_GRADE)

    def gains(self, profiles: Floats, calling: Floats) -> tuple[Floats, Floats]:
        """What moving in wins with each of some profiles, and their chance if it is called."""
        held = self._ranges * calling
        calls = held.sum(axis=1)
        all_fold = float(np.prod(1 - calls))
        chances = np.einsum("ohg,og->oh", profiles, held) / (calls[:, None] + _TINY)
        is_the_caller = calls / (calls.sum() + _TINY)
        if_called = (is_the_caller * self._final_pots) @ chances - is_the_caller @ self._risks
        return all_fold * self._pot + (1 - all_fold) * if_called, is_the_caller @ chances
