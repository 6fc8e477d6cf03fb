"""
Betting on cards that only the others can see.

Their play is then news of the seat's own hand: a player who sees nothing strong bets, and one who does gives up.
"""

from math import log2
from typing import NamedTuple

import numpy as np

from rulekit.bots.poker.betting.choice import nearest_amount
from rulekit.bots.poker.betting.history import RoundReading
from rulekit.bots.poker.betting.spot import Spot, spot_at
from rulekit.bots.poker.betting.stay import loss_at_showdown
from rulekit.bots.poker.ranges.equity import ramp
from rulekit.bots.poker.ranges.holdings import WeightedRange
from rulekit.bots.poker.ranges.numbering import Numbering, generator_for
from rulekit.bots.poker.ranges.showdowns import Showdowns
from rulekit.bots.poker.styles import Style
from rulekit.compute.arrays import Floats
from rulekit.core.actions import Action, least_action
from rulekit.engine.view import View, known_state
from rulekit.rules.cards import UNKNOWN

# The chance against one opponent that it takes to bet, and to raise. Below the last, a hand sometimes bluffs.
_TO_BET = 0.6
_TO_RAISE = 0.68
_HOPELESS = 0.25
_BLUFF_CHANCE = 0.4
# An opponent is taken to bet with this part of what they could see, to raise with this part of that, and so on.
_BETS = 0.42
_FOLDS = 0.25
# Any choice is taken to be at least this likely, whatever they see.
_DOUBT = 0.18


class OutwardChoice(NamedTuple):
    """A decision on a hand that its owner cannot see."""

    spot: Spot
    """What the seat faces."""
    won: Floats
    """The part of the pot that it took in each sampled deal."""
    has_read: bool
    """Whether any opponent's play went into those."""
    is_bluff: bool
    """Whether a raise would be a bluff."""
    chances: dict[Action, float]
    """The chance of each action."""


def outward_choice(view: View, seat: int, reading: RoundReading, style: Style) -> OutwardChoice:
    """Sample the seat's chance, given what the others show and have done, and act on it."""
    options = {option.name: option for option in view.options}
    spot = spot_at(view.variant, reading.chips, seat, view.step)
    staying = next(options[name] for name in ("check", "call", "pay", "stay", "show", "raise") if name in options)
    cost = loss_at_showdown(view.variant, spot) if staying.name == "stay" else staying.cost or staying.min or 0
    spot = spot._replace(cost=float(cost))

    likelihood = _likelihood_of_their_play(view, spot, reading)
    ranges = {seat: _own_range(view, seat, reading, likelihood)}
    ranges |= {rival: reading.cards.ranges[rival] for rival in spot.rivals}
    scene = reading.cards.scene(view.step)
    won = Showdowns(view.variant, scene, ranges, (), generator_for(scene)).parts_won(seat, [(1.0, spot.rivals)])

    # The power takes an even chance against one opponent to an even chance against so many.
    power = log2(1 + max(1, len(spot.rivals)))
    chance = float(won.mean())
    chances = {least_action(staying) if chance >= spot.needed * style.price else Action("fold"): 1.0}
    is_bluff = not spot.cost and len(spot.rivals) == 1 and chance < _HOPELESS
    if "raise" in options:
        raising = Action("raise", nearest_amount(options["raise"], spot.raise_to))
        if chance >= ((_TO_RAISE if spot.cost else _TO_BET) * style.value) ** power:
            chances = {raising: 1.0}
        elif is_bluff:
            bluffs = min(0.9, _BLUFF_CHANCE * style.bluffs)
            chances = {least_action(staying): 1 - bluffs, raising: bluffs}
    return OutwardChoice(spot, won, bool(np.ptp(likelihood)), is_bluff, chances)


def _own_range(view: View, seat: int, reading: RoundReading, weights: Floats) -> WeightedRange:
    """The seat's range, with any face-down cards that it can see put into every holding."""
    holdings = reading.cards.ranges[seat].holdings
    numbering = view.variant.derived(Numbering)
    down = known_state(view).hand(seat).facing(down=True)
    places = [place for place, card in enumerate(down) if card != UNKNOWN]
    known = numbering.of([down[place] for place in places], reading.cards.open.dead)
    hidden = holdings.hidden.copy()
    hidden[:, places] = known
    is_possible = numbering.marked(known)[hidden].sum(axis=1) == len(known)
    return WeightedRange(holdings.with_hidden(hidden), weights * is_possible)


def _likelihood_of_their_play(view: View, spot: Spot, reading: RoundReading) -> Floats:
    """For each holding that the seat could have, how likely the opponents were to play as they have."""
    street = reading.street(view.step)
    standings = {seat: street.prospects(reading.cards.ranges[seat].holdings, set()).standing for seat in spot.rivals}
    own = street.prospects(reading.cards.ranges[spot.seat].holdings, set()).standing
    likelihood = np.ones(len(own))
    raises = 0
    for event in view.events:
        if event.seat in standings and event.kind in ("check", "call", "raise"):
            others = [float(found.mean()) for seat, found in standings.items() if seat != event.seat]
            # The part of all tables at which that opponent would have seen a stronger hand than here.
            luck = 1 - np.maximum(own, max(others, default=0)) ** len(spot.rivals)
            would_raise = ramp(luck - (1 - _BETS ** (raises + 1)), 0.15)
            would_stay = ramp(luck - _FOLDS, 0.15) if event.kind == "call" else 1
            likelihood *= _DOUBT + (would_raise if event.kind == "raise" else would_stay * (1 - would_raise))
            likelihood /= likelihood.max()
        if event.kind == "raise":
            raises += 1
        elif event.kind == "deal":
            raises = 0
    return likelihood
