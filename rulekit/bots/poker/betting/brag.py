"""
Betting with no calls, for a player who has seen their cards.

To `CALL` is to pay for a show where one is offered, and otherwise to put in the least. To `RAISE` is to bet on in place
of a show, or else to put in double.
"""

from typing import NamedTuple

import numpy as np

from rulekit.bots.poker.betting.matchup import Matchup, RangePlan
from rulekit.bots.poker.betting.spot import Spot
from rulekit.bots.poker.ranges.equity import best_part, ramp
from rulekit.bots.poker.styles import SOUND, Style

TO_DOUBLE = 0.85
"""The chance of winning at which a hand puts in double."""

# The chance that a hand needs to bet on in place of a show. A blind opponent answers each chip with only half of one.
_TO_BET_ON = 0.66
_TO_BET_ON_AGAINST_BLIND = 0.76
# Among three or more there is no show, so staying means paying again. That takes this part of an even chance.
_OF_AN_EVEN_CHANCE = 0.8
_BLUFFS = 0.15
_CLOSE = 0.03


class BragTurn(NamedTuple):
    """What a seat faces at brag, besides its spot, whose cost is that of the show or else of the least bet."""

    can_show: bool
    """Whether it may pay for a show."""
    against_blind: bool
    """Whether every opponent is still blind."""

    def needed(self, spot: Spot) -> float:
        """The chance of winning that it takes to stay in."""
        return spot.needed if self.can_show else max(spot.needed, _OF_AN_EVEN_CHANCE / (1 + len(spot.rivals)))


def brag_plan(spot: Spot, matchup: Matchup, turn: BragTurn, style: Style = SOUND) -> RangePlan:
    """What to do with each hand."""
    chance = matchup.against(spot.rivals)
    if matchup.known_chance is not None:
        chance[-1] = matchup.known_chance
    needed = turn.needed(spot) * style.price
    stays = ramp(chance - needed, _CLOSE)
    # Enough hands go on that an opponent who bets whatever they hold gains nothing.
    share = 0.0 if turn.against_blind else (1 - 1.5 * spot.needed) / len(spot.rivals)
    beats_a_bluff = matchup.against(spot.rivals, matchup.unread) > needed
    stays = np.maximum(stays, best_part(chance, matchup.weights, share) * beats_a_bluff)

    if not turn.can_show:
        to_raise = TO_DOUBLE ** len(spot.rivals)
    else:
        to_raise = _TO_BET_ON_AGAINST_BLIND if turn.against_blind else _TO_BET_ON
    value = ramp(chance - to_raise * style.value, _CLOSE) * stays
    wanted = float(matchup.weights @ value) * _BLUFFS * style.bluffs if turn.can_show else 0
    folds = (1 - stays) / 2
    bluffs = folds * best_part(chance, matchup.weights * folds, wanted)
    return RangePlan(stays - value, value, bluffs, chance, is_strong=value, share=share)
