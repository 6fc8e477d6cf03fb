"""
What the play so far says of each seat's hand.

A round is replayed from the events that everyone has seen. At each choice, a holding becomes as much more or less
likely as the strategy is to make that choice with it. So every seat arrives at the same reading, and it can be cached.
"""

from copy import copy
from typing import Any, NamedTuple

import numpy as np

from rulekit.bots.poker.betting.brag import BragTurn, brag_plan
from rulekit.bots.poker.betting.chips import Chips
from rulekit.bots.poker.betting.matchup import Matchup, RangePlan, Response
from rulekit.bots.poker.betting.spot import Spot, skips_the_bring_in, spot_at
from rulekit.bots.poker.betting.stay import loss_at_showdown, staying_plan
from rulekit.bots.poker.betting.strategy import betting_plan
from rulekit.bots.poker.ranges.equity import as_parts
from rulekit.bots.poker.ranges.following import SeenCards
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers
from rulekit.bots.poker.ranges.street import Street, street_of
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.core.events import Event
from rulekit.engine.view import View, known_state
from rulekit.rules.variant import Variant
from rulekit.steps.brag import Brag

# At each choice an opponent is given this chance of having made it whatever they hold.
_DOUBT = 0.1
# It is more for a first bet of less than the pot, since that is how most pots are stolen.
_DOUBT_OF_A_BET = 0.17
_GREAT_SIZE = 0.9
# Beyond that, an opponent is expected to make only this part of the strategy's bluffs: in a bet, and in a later
# raise that is fixed, and so can drive few hands out.
_BLUFFS_EXPECTED = 0.5
# A check or a call that the strategy never makes is read as this likely with any hand that it would not raise.
_STRAY_CALL = 0.03
_MOST_READINGS = 2000


class Situation(NamedTuple):
    """A choice of whether to go on."""

    spot: Spot
    """The chips."""
    place: int
    """The place of the step, or of the one after which the rest of the cards come."""
    brag: BragTurn | None = None
    """What more there is to it at brag."""
    loss: float | None = None
    """Where all stay or fold at once, what a loser pays."""


class OwnHand(NamedTuple):
    """What a seat knows of the cards beyond what everyone does."""

    hidden: Numbers
    """Its face-down cards."""
    gone: Numbers
    """The cards that it knows it will not be dealt, such as its discards."""


class RoundReading:
    """One point of a round, as everyone reads it. It never changes once it is made."""

    variant: Variant
    """The rules."""
    chips: Chips
    """The betting."""
    cards: SeenCards
    """The cards, with each seat's range."""
    told: dict[int, float]
    """For each seat whose last choice in this betting round was a raise, the part of its range that raises so."""

    def __init__(self, variant: Variant, chips: Chips, cards: SeenCards) -> None:
        self.variant = variant
        self.chips = chips
        self.cards = cards
        self.told = {}
        self._later: dict[tuple[Any, ...], RoundReading] = {}
        self._plans: dict[Situation, RangePlan] = {}

    def after(self, fields: tuple[Any, ...]) -> "RoundReading":
        """The reading once the event with these fields has happened."""
        if fields not in self._later:
            self._later[fields] = self._following(Event._make(fields))
            _READINGS.count += 1
        return self._later[fields]

    def street(self, place: int) -> Street:
        """The street of a decision at a place."""
        return street_of(self.variant, self.cards.scene(place))

    def sound_plan(self, decision: Situation) -> RangePlan:
        """What sound play does with each holding. It is kept, and so has none of the figures that say why."""
        if decision not in self._plans:
            plan = self.plan(decision, self.matchup(decision))
            self._plans[decision] = RangePlan(plan.calls, plan.value, plan.bluffs, worth=np.zeros(0))
        return self._plans[decision]

    def plan(self, decision: Situation, matchup: Matchup, style: Style = SOUND) -> RangePlan:
        """The plan of whichever strategy is for a decision."""
        if decision.brag:
            return brag_plan(decision.spot, matchup, decision.brag, style)
        if decision.loss is not None:
            return staying_plan(decision.spot, matchup, decision.loss, style)
        return betting_plan(decision.spot, matchup, style)

    def matchup(self, decision: Situation, own: OwnHand | None = None) -> Matchup:
        """The range of the seat that decides against the others'. Its `own` hand, if that is given, is added last."""
        spot = decision.spot
        street = self.street(decision.place)
        held = self.cards.ranges
        holdings = held[spot.seat].holdings
        lists = {rival: held[rival].holdings for rival in spot.rivals}
        prospects = street.prospects(holdings, set(lists.values()))
        weights = as_parts(self.cards.played[spot.seat] * street.alive[holdings])
        may_raise = None if spot.price else self.cards.openers(spot.seat, decision.place)
        if own:
            prospects = prospects.joined(street.own_prospects(holdings, own.hidden, own.gone, set(lists.values())))
            weights = np.append(weights, 0)
            # Whether the seat's own hand may open is in its options, and so in its spot.
            may_raise = None if may_raise is None else np.append(may_raise, True)
        return Matchup(
            weights=weights,
            standing=prospects.standing,
            steadiness=prospects.steadiness,
            profiles={rival: prospects.profiles[lists[rival]] for rival in lists},
            ranges={rival: street.by_grade(lists[rival], held[rival].weights) for rival in lists},
            unread={rival: street.by_grade(lists[rival]) for rival in lists},
            upset=street.upset,
            may_raise=may_raise,
        )

    def brag_decision(self, seat: int, place: int, least: float) -> Situation:
        """The decision of a seat that has seen its cards, and whose least bet is given."""
        step = self.variant.steps[place]
        spot = spot_at(self.variant, self.chips, seat, place)
        can_show = sum(self.chips.stacks[other] > 0 for other in self.chips.live) == 2
        cost = least * step.show_price if can_show and isinstance(step, Brag) else least
        turn = BragTurn(can_show, self.cards.blind.issuperset(spot.rivals))
        return Situation(spot._replace(cost=min(cost, self.chips.stacks[seat])), place, turn)

    def staying_decision(self, seat: int, place: int) -> Situation:
        """The decision of a seat that must stay or fold."""
        spot = spot_at(self.variant, self.chips, seat, place)
        return Situation(spot, place, loss=loss_at_showdown(self.variant, spot))

    def paying_decision(self, seat: int, place: int, price: float) -> Situation:
        """The decision of a seat that must pay a price or fold."""
        spot = spot_at(self.variant, self.chips, seat, place)
        return Situation(spot._replace(cost=price, raise_to=0, last_raise=None), place)

    def _following(self, event: Event) -> "RoundReading":
        after = copy(self)
        after._later = {}
        after._plans = {}
        if choice := self._choice(event):
            after._narrow(*choice, self.sound_plan(choice[0]))
        after.chips = self.chips.after(event)
        after.cards = after.cards.after(event, after.chips.live, after.chips.place)
        if after.chips.to_speak is None:
            after.told = {}
        return after

    def _choice(self, event: Event) -> tuple[Situation, Response] | None:
        """The decision that an event settles and what was chosen, if that says anything of a hand that is still in."""
        seat = event.seat
        if seat is None or seat in self.cards.blind or self.cards.has_outward or len(self.chips.live) < 2:
            return None
        amount = float(event.amount or 0)
        if event.kind == "stay":
            return self.staying_decision(seat, self._next_place("stay")), Response.CALL
        if event.kind == "pay":
            return self.paying_decision(seat, self._next_place("pay-or-fold"), amount), Response.CALL
        place = self.chips.betting_place
        if place is None or event.kind not in ("check", "call", "raise"):
            return None
        if skips_the_bring_in(self.variant, self.chips, place):
            return None
        if event.adds:
            least = min(amount, 2 * self.chips.stake)
            decision = self.brag_decision(seat, place, least)
            is_a_raise = amount > least or (decision.brag is not None and decision.brag.can_show)
            return decision, Response.RAISE if is_a_raise else Response.CALL
        spot = spot_at(self.variant, self.chips, seat, place)
        if event.kind == "raise":
            return Situation(spot._replace(raise_to=amount), place), Response.RAISE
        return Situation(spot, place), Response.CALL

    def _next_place(self, tag: str) -> int:
        """The place of the next step with a tag; or if a trigger must be playing it, the place before the next bet."""
        steps = self.variant.steps
        next_bet = self.chips.betting_place
        places = range(self.chips.place + 1, len(steps) - 1 if next_bet is None else next_bet)
        return next((place for place in places if steps[place].tag == tag), max(0, places.stop - 1))

    def _narrow(self, decision: Situation, move: Response, plan: RangePlan) -> None:
        chances = plan.chances
        spot = decision.spot
        seat = spot.seat
        street = self.street(decision.place)
        held = self.cards.ranges[seat]
        alive = street.alive[held.holdings]
        likelihood = chances[move] + (_STRAY_CALL * (1 - 0.7 * chances[Response.RAISE]) if move is Response.CALL else 0)
        before = as_parts(held.weights * alive)
        if not before @ likelihood > 0:
            # No hand would raise so. The best are the likeliest to.
            likelihood = street.prospects(held.holdings, set()).standing ** 8
        is_usual_bet = move is Response.RAISE and not spot.cost and spot.raise_to - spot.bet <= _GREAT_SIZE * spot.pot
        doubt = _DOUBT_OF_A_BET if is_usual_bet else _DOUBT
        expected = likelihood
        if move is Response.RAISE and (not spot.price or (spot.is_fixed and not spot.is_first_round)):
            expected = likelihood - (1 - _BLUFFS_EXPECTED) * plan.bluffs
        read = (1 - doubt) * as_parts(before * expected) + doubt * before
        played = as_parts(self.cards.played[seat] * alive * likelihood) + 0.01 * read
        self.cards = self.cards.with_weights(seat, read, played)
        self.told = {other: part for other, part in self.told.items() if other != seat}
        if move is Response.RAISE:
            self.told[seat] = float(before @ expected)


class _Readings:
    """The first reading of each recent round, from which all the later ones hang. All go when they grow too many."""

    def __init__(self) -> None:
        self.count = 0
        self._first: dict[tuple[object, ...], RoundReading] = {}

    def of(self, view: View) -> RoundReading:
        if self.count > _MOST_READINGS:
            self.count = 0
            self._first = {}
        variant = view.variant
        state = known_state(view)
        key = (variant.derived(Numbering), state.start, state.carried, view.seen)
        reading = self._first.get(key)
        if reading is None:
            chips = Chips(variant, state.start, state.carried)
            reading = self._first[key] = RoundReading(variant, chips, SeenCards(variant, chips.live, view.seen))
        # These are the events as an onlooker has them. Only outward cards are news that every other seat shares.
        for fields in view.events if reading.cards.has_outward else state.events:
            reading = reading.after(fields)
        return reading


_READINGS = _Readings()


def reading_of(view: View) -> RoundReading:
    """The reading of the round so far."""
    return _READINGS.of(view)
