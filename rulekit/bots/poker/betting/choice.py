"""The chance of each action for the hand that a seat really holds."""

from math import floor
from typing import NamedTuple

import numpy as np

from rulekit.bots.poker.betting.brag import TO_DOUBLE
from rulekit.bots.poker.betting.history import OwnHand, RoundReading, Situation
from rulekit.bots.poker.betting.matchup import Matchup, RangePlan, Response
from rulekit.bots.poker.betting.spot import Spot, spot_at
from rulekit.bots.poker.betting.strategy import defence_of_raise
from rulekit.bots.poker.ranges.numbering import Numbering
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.core.actions import Action, Option
from rulekit.core.redeal import out_of_play
from rulekit.engine.view import View, known_state
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.numbers import Exact, whole
from rulekit.steps.bounty import Bounty
from rulekit.steps.brag import Brag

_STAYING_IN = ("check", "call", "pay", "stay", "show", "raise")
# An action that is less likely than this is never taken.
_NEGLIGIBLE = 0.02
# A hand has about this part of its chance left once a raise is called.
_WHEN_CALLED = 0.8


class Weighed(NamedTuple):
    """A decision, with all that went into it. The seat's own hand is the last of the matchup and of the plan."""

    decision: Situation
    """What the seat faces."""
    matchup: Matchup
    """The ranges."""
    plan: RangePlan
    """What it does with each hand."""
    bounty: float
    """What it collects besides the pot if it wins."""
    moves: list[float]
    """By `Response`, the chance that it makes it."""


class OwnTurn:
    """The turn of a seat that can see its hand, and must fold, stay in or raise."""

    view: View
    """The seat's view."""
    reading: RoundReading
    """The round so far."""
    decision: Situation
    """What the seat faces."""
    own: OwnHand
    """Its cards."""

    def __init__(self, view: View, seat: int, reading: RoundReading) -> None:
        self.view = view
        self.reading = reading
        self._seat = seat
        self._options = {option.name: option for option in view.options}
        self._raise_to: Exact | None = None
        self.decision = self._decision()
        self.own = self._own_hand()

    def chances(self, style: Style) -> dict[Action, float]:
        """The chance of each action that a player of some style takes."""
        reading = self.reading
        holdings = reading.cards.ranges[self._seat].holdings
        row = reading.street(self.decision.place).row_of(holdings, self.own.hidden)
        if row is not None and style == SOUND and not self.decision.brag and not self._bounty():
            # The others will read this choice by the same plan, so it is made only once.
            return self.actions(reading.sound_plan(self.decision).chances[:, row].tolist())
        weighed = self.weighed(style)
        return self.actions(weighed.moves, weighed.plan)

    def weighed(self, style: Style = SOUND, known_chance: float | None = None) -> Weighed:
        """Make the plan for the seat's range and its own hand, whose chance may be known better already."""
        matchup = self.reading.matchup(self.decision, self.own)._replace(known_chance=known_chance)
        plan = self.reading.plan(self.decision, matchup, style)
        moves = plan.chances[:, -1].tolist()
        if (bounty := self._bounty()) and not self.decision.brag:
            moves = _with_bounty(self.decision.spot, matchup, plan, bounty) or moves
        return Weighed(self.decision, matchup, plan, bounty, moves)

    def actions(self, moves: list[float], plan: RangePlan | None = None) -> dict[Action, float]:
        """The actions that some chances of each `Response` stand for."""
        chances: dict[Action, float] = {}
        total = sum(chance for chance in moves if chance >= _NEGLIGIBLE)
        for move in Response:
            if moves[move] >= _NEGLIGIBLE:
                action = self.action(move, plan)
                chances[action] = chances.get(action, 0) + moves[move] / total
        return chances

    def action(self, move: Response, plan: RangePlan | None = None) -> Action:
        """The action that makes a move. At brag, the plan says whether the hand is good enough to put in double."""
        options = self._options
        if move is Response.FOLD and "fold" in options:
            return Action("fold")
        if move is Response.RAISE and self.decision.brag:
            doubles = not self.decision.brag.can_show or (plan is not None and plan.worth[-1] >= TO_DOUBLE)
            return Action("raise", options["raise"].max if doubles else options["raise"].min)
        if move is Response.RAISE and self._raise_to is not None:
            return Action("raise", self._raise_to)
        staying = next(options[name] for name in _STAYING_IN if name in options)
        return Action(staying.name, staying.min)

    def _decision(self) -> Situation:
        reading = self.reading
        options = self._options
        place = self.view.step
        if "stay" in options:
            return reading.staying_decision(self._seat, place)
        if "pay" in options:
            return reading.paying_decision(self._seat, place, float(options["pay"].cost or 0))
        if isinstance(known_state(self.view).step, Brag):
            return reading.brag_decision(self._seat, place, float(options["raise"].min or 0))
        spot = spot_at(self.view.variant, reading.chips, self._seat, place)
        if "raise" in options:
            self._raise_to = nearest_amount(options["raise"], spot.raise_to)
        return Situation(spot._replace(raise_to=float(self._raise_to or 0)), place)

    def _own_hand(self) -> OwnHand:
        state = known_state(self.view)
        numbering = self.view.variant.derived(Numbering)
        seen = self.reading.cards.open.dead
        hidden = numbering.of(state.hand(self._seat).facing(down=True), seen)
        if not any(event[0] == "discard" for event in state.events):
            return OwnHand(hidden, ())
        discards = [card for card in out_of_play(state) if card != UNKNOWN]
        return OwnHand(hidden, numbering.of(discards, hidden))

    def _bounty(self) -> float:
        cards = known_state(self.view).hand(self._seat).cards
        amount = sum(bounty.amount for bounty in self.view.variant.rules_of(Bounty) if bounty.is_held(cards))
        stacks = self.reading.chips.stacks
        return sum(min(float(amount), stack) for seat, stack in enumerate(stacks) if seat != self._seat)


def nearest_amount(option: Option, wanted: float) -> Exact:
    """The amount that an option allows which is nearest to the one that is wanted."""
    least = option.min or 0
    most = option.max or 0
    step = option.step or 1
    if wanted >= most - step / 2:
        return most
    return whole(min(most, least + step * max(0, floor((wanted - least) / step + 0.5))))


def _with_bounty(spot: Spot, matchup: Matchup, plan: RangePlan, bounty: float) -> list[float] | None:
    """The chances of each move for a hand that wins a bounty too; None if that changes nothing."""
    worth = float(plan.worth[-1])
    prize = spot.pot + bounty
    gains = [0.0, worth * (prize + spot.cost) - spot.cost]
    if spot.raise_to and spot.callers:
        met = defence_of_raise(spot, matchup.upset)
        called = worth * _WHEN_CALLED if plan.called is None else float(plan.called[-1])
        risk = min(spot.raise_to, spot.depth) - spot.bet
        gains.append((1 - met) * prize + met * (called * (prize + 2 * risk - spot.cost) - risk))
    best = int(np.argmax(gains))
    if best <= int(np.argmax(plan.chances[:, -1])):
        return None
    return [float(move == best) for move in Response]
