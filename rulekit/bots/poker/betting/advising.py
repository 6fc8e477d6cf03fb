"""The way in to `betting`: the chance of each action, and the hint."""

from random import Random

import numpy as np

from rulekit.bots.advice import Hint
from rulekit.bots.poker.betting.choice import OwnTurn
from rulekit.bots.poker.betting.history import RoundReading, reading_of
from rulekit.bots.poker.betting.matchup import Response
from rulekit.bots.poker.betting.outward import outward_choice
from rulekit.bots.poker.betting.reasons import Reasons, price_in_words
from rulekit.bots.poker.betting.routine import routine_choice
from rulekit.bots.poker.betting.spot import pots_contested, spot_at
from rulekit.bots.poker.ranges.holdings import evenly
from rulekit.bots.poker.ranges.showdowns import Showdowns
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.compute.arrays import Floats
from rulekit.compute.sampling import chance_and_error
from rulekit.core.actions import Action
from rulekit.engine.view import View, known_state
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.words import listed

# A hint speaks of a mix only among actions that are at least this likely.
_WORTH_SAYING = 0.1


def betting_chances(view: View, seat: int, style: Style) -> dict[Action, float]:
    """The chance of each action that a player of some style takes."""
    reading = reading_of(view)
    if routine := routine_choice(view, seat, reading):
        return {routine[0]: 1.0}
    if _cannot_see_own_hand(view, seat):
        return outward_choice(view, seat, reading, style).chances
    return OwnTurn(view, seat, reading).chances(style)


def betting_hint(view: View, seat: int, rng: Random) -> Hint:
    """An action of sound play, as a rule the likeliest, with its reason and the chance of winning."""
    reading = reading_of(view)
    routine = routine_choice(view, seat, reading)
    if _cannot_see_own_hand(view, seat) or not reading.cards.ranges[seat].holdings.cards.size:
        if routine:
            return Hint(routine[0], None, 0.0, routine[1])
        if _cannot_see_own_hand(view, seat):
            return _outward_hint(view, seat, reading)
    if routine and routine[0].name == "run-twice":
        return Hint(routine[0], None, 0.0, routine[1])

    turn = OwnTurn(view, seat, reading)
    spot = turn.decision.spot
    showdowns = _showdowns(turn, rng)
    cost = spot_at(view.variant, reading.chips, seat, view.step).cost
    won = showdowns.parts_won(seat, pots_contested(reading.chips, seat, spot.rivals, cost))
    if routine:
        return _with_chance(routine[0], routine[1], won)
    chance = float(showdowns.parts_won(seat, spot.pots).mean())
    weighed = turn.weighed(known_chance=chance)
    reasons = Reasons(turn, weighed, chance)
    move = Response(int(np.argmax(weighed.moves)))
    mix = _mix(turn.actions(weighed.moves, weighed.plan))
    if weighed.moves[Response.RAISE] >= _WORTH_SAYING and reasons.is_hard_bluff():
        # Such a bluff is always mixed with a quieter move, which gains about as much and is easier to learn from.
        move = max((Response.CALL, Response.FOLD), key=weighed.moves.__getitem__)
        mix = " Play is mixed here: to stay hard to read, a sound player sometimes bluffs instead."
    return _with_chance(turn.action(move, weighed.plan), reasons.of(move) + mix, won)


def _cannot_see_own_hand(view: View, seat: int) -> bool:
    return UNKNOWN in known_state(view).hand(seat).cards


def _showdowns(turn: OwnTurn, rng: Random) -> Showdowns:
    """Deals of the seat's own hand against the others' ranges."""
    reading = turn.reading
    spot = turn.decision.spot
    holdings = reading.cards.ranges[spot.seat].holdings
    ranges = {spot.seat: evenly(holdings.with_hidden(np.array([turn.own.hidden], np.intp)))}
    ranges |= {rival: reading.cards.ranges[rival] for rival in spot.rivals}
    scene = reading.cards.scene(turn.decision.place)
    return Showdowns(reading.variant, scene, ranges, turn.own.gone, np.random.default_rng(rng.getrandbits(64)))


def _outward_hint(view: View, seat: int, reading: RoundReading) -> Hint:
    choice = outward_choice(view, seat, reading, SOUND)
    action = max(choice.chances, key=choice.chances.__getitem__)
    read = ", and by what their play says of yours" if choice.has_read else ""
    sentences = [
        f"You cannot see your own hand. By the cards that the others show{read}, you win about {choice.won.mean():.0%}."
    ]
    if action.name == "raise":
        sentences.append("That is far enough ahead to put more chips in.")
    elif choice.spot.cost:
        sentences.append(price_in_words(choice.spot))
    elif choice.is_bluff:
        sentences.append("That is too little to bet for value, though they cannot see how good their hand is.")
    else:
        sentences.append("That is too little to bet, since they will go on mostly when your cards look weak.")
    return _with_chance(action, " ".join(sentences) + _mix(choice.chances), choice.won)


def _with_chance(action: Action, reason: str, won: Floats) -> Hint:
    chance, error = chance_and_error(won.tolist())
    return Hint(action, chance, error, reason, samples=len(won), is_read=True)


def _mix(chances: dict[Action, float]) -> str:
    """A sentence to add where sound play does not always do the same."""
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    often = [action for action in ranked if chances[action] >= _WORTH_SAYING]
    if len(often) < 2:
        return ""
    total = sum(chances[action] for action in often)
    tenths = [round(10 * chances[action] / total) for action in often]
    tenths[0] += 10 - sum(tenths)
    can_check = any(action.name == "check" for action in chances)
    verbs = ["bet" if action.name == "raise" and can_check else action.name for action in often]
    parts = [f"{verb} {tenth / 10:.0%}" for verb, tenth in zip(verbs, tenths, strict=True)]
    return f" Play is mixed here: {listed(parts, 'and')} of the time."
