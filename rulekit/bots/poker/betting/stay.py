"""Staying or folding when all choose at once, and a loser pays."""

from math import comb

import numpy as np

from rulekit.bots.poker.betting.matchup import Matchup, RangePlan
from rulekit.bots.poker.betting.spot import Spot
from rulekit.bots.poker.ranges.equity import against_all, best_part, top_of
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.compute.arrays import Floats
from rulekit.rules.variant import Variant
from rulekit.steps.showdown import Showdown

_HALVINGS = 10


def loss_at_showdown(variant: Variant, spot: Spot) -> float:
    """What a seat pays if it stays and loses."""
    showdown = variant.rule_of(Showdown)
    if showdown is None or showdown.losers_pay is None:
        return 0.0
    price = spot.pot if isinstance(showdown.losers_pay, str) else float(showdown.losers_pay)
    most = price if showdown.max_loss is None else float(showdown.max_loss)
    return min(price, most, spot.reaches[spot.seat])


def staying_plan(spot: Spot, matchup: Matchup, loss: float, style: Style = SOUND) -> RangePlan:
    """
    Stay with the hands that gain by it, if the others stay with the same share of theirs.

    What a loser pays is carried, and so is a pot that nobody stays for. Each player has an equal claim on both, which
    leaves the plain test: a hand stays if its chance of taking the pot is above the loss over the pot and the loss.
    """
    needed = loss / ((spot.pot + loss) or 1) * style.price
    fewest = 0.0
    most = 1.0
    for _ in range(_HALVINGS):
        share = (fewest + most) / 2
        chance = _chance_of_the_pot(spot, matchup, share)
        if matchup.weights @ (chance >= needed) > share:
            fewest = share
        else:
            most = share
    never = np.zeros(len(chance))
    stays = best_part(chance, matchup.weights, share) if loss else never + 1
    return RangePlan(stays, never, never, chance, share=share if loss else 1.0)


def _chance_of_the_pot(spot: Spot, matchup: Matchup, share: float) -> Floats:
    """Each hand's chance of the pot, unopposed or not, if each opponent stays with a share of their best hands."""
    rivals = len(spot.rivals)
    each = [matchup.profiles[rival] @ top_of(matchup.ranges[rival], share) for rival in spot.rivals]
    against_one = np.mean(each, axis=0) if each else matchup.standing
    chance = np.zeros(len(against_one))
    for staying in range(rivals + 1):
        likelihood = comb(rivals, staying) * share**staying * (1 - share) ** (rivals - staying)
        chance += likelihood * against_all([against_one] * staying, matchup.steadiness)
    return chance
