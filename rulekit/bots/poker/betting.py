"""Whether to fold, call or raise, and by how much."""

from fractions import Fraction
from math import log2
from random import Random

from rulekit.bots.advice import Hint
from rulekit.bots.poker.deals import Deals, Plan
from rulekit.bots.poker.spot import Spot
from rulekit.bots.sampling import chance_and_error
from rulekit.engine.actions import Action, Option
from rulekit.rules.numbers import Exact, number_text, whole

_HINT_DEALS, _BATCH = 2000, 6
# In play, close choices cost little either way, so few deals are spent on them unless much of the stack is at risk.
_PLAY_DEALS, _SURE = 24, 1.3
_CAREFUL_DEALS, _CAREFUL_SURE, _MUCH = 150, 2.0, Fraction(1, 4)
# Chances against one opponent; `_against` gives their like against more.
_TO_BET, _EACH_RAISE, _TO_RAISE_AT_MOST, _VERY_STRONG = 0.57, 0.05, 0.8, 0.8
_LIVELY, _HOPELESS = 0.42, 0.3
# With more betting to come, a hand does not always reach the showdown that its chance assumes.
_REALISED = 0.88
_SIZES = (Fraction(1, 2), Fraction(2, 3), Fraction(3, 4), Fraction(1))
_BLUFFS = 0.6


def choose_bet(spot: Spot, rng: Random, thorough: bool) -> Hint:
    """Sample the chance of winning, and act on it. Unless `thorough`, sampling stops once the choice is clear."""
    options = {option.name: option for option in spot.view.options}
    count, raising = len(spot.opponents), options.get("raise")
    to_call = _chance_to_call(spot)
    to_raise = max(to_call, _against(count, min(_TO_BET + _EACH_RAISE * spot.raises, _TO_RAISE_AT_MOST)))
    amount = _amount(spot, raising, rng.choice(_SIZES)) if raising else 0
    bluffing = raising is not None and rng.random() < _bluff_rate(spot, amount)
    marks = [to_raise] * bool(raising) + [to_call] * bool(spot.cost)
    deals, plans, results = Deals(spot, rng), [Plan(spot.hole)], []
    me = spot.view.seats[spot.seat]
    careful = max(spot.cost, amount - me.bet) >= _MUCH * (me.stack + me.bet + me.paid)
    most, sure = (_CAREFUL_DEALS, _CAREFUL_SURE) if careful else (_PLAY_DEALS * (count + 1), _SURE)
    for number in deals.allowance(_HINT_DEALS if thorough else most):
        results += deals.showdown(plans)
        if not thorough and number % _BATCH == 0:
            win, error = chance_and_error(results)
            if all(abs(win - mark) > sure * error for mark in marks):
                break
    win, error = chance_and_error(results)

    field = f"against {count} opponent{'s' * (count > 1)}"
    if any(opponent.picks > 1 for opponent in spot.opponents):
        field += ", allowing for the strength shown"
    odds = f"It costs {number_text(spot.cost)} to call for a pot of {number_text(whole(spot.pot))}"
    odds += f", which{', if others call too,' * bool(spot.unpaid)} takes a chance of about {to_call:.0%}"
    if raising and win >= to_raise:
        if win >= _against(count, _VERY_STRONG):
            amount = _amount(spot, raising, _SIZES[-1])
        action = Action("raise", amount)
        reason = f"Your hand is ahead: {field}, a chance above {to_raise:.0%} is worth building the pot."
    elif bluffing and (win >= _against(count, _LIVELY) if spot.more_betting else win < _against(count, _HOPELESS)):
        action = Action("raise", amount)
        outlook = "can still improve" if spot.more_betting else "will seldom win a showdown"
        reason = f"A bluff, made only now and then: nobody has shown strength, and your hand {outlook}."
    elif not spot.cost:
        action = Action("check" if "check" in options else "bring-in")
        reason = f"Stay in as cheaply as you can: {field}, a bet takes a chance above {to_raise:.0%}."
        reason = reason if raising else "You may not raise."
    elif win >= to_call:
        action, reason = Action("call"), f"{odds}. You have that {field}{', but too little to raise' * bool(raising)}."
    else:
        action, reason = Action("fold"), f"{odds}. You have less {field}."
    return Hint(action, win, error, reason, samples=len(results))


def _against(opponents: int, chance: float) -> float:
    # The power that takes an even chance against one to an even chance against them all.
    return float(chance ** log2(opponents + 1))


def _chance_to_call(spot: Spot) -> float:
    if not spot.cost:
        return 0.0
    # The chance is sampled against everyone still in, so their calls count too: fewer of them, after a big raise.
    staying = 1 - 0.4 * min(1.0, float(spot.cost / spot.pot)) if spot.raises and spot.pot else 1.0
    odds = float(spot.cost / (spot.pot + spot.cost + spot.unpaid * Fraction(staying)))
    seats = spot.view.seats
    all_in = seats[spot.seat].stack == spot.cost or not any(seats[other.seat].stack for other in spot.opponents)
    return odds / _REALISED if spot.more_betting and not all_in else odds


def _bluff_rate(spot: Spot, amount: Exact) -> float:
    seats = spot.view.seats
    if spot.raises or any(other.raised or not seats[other.seat].stack for other in spot.opponents):
        return 0.0
    # A larger bet lays a caller worse odds, and so can carry more bluffs.
    bet = amount - seats[spot.seat].bet
    return _BLUFFS * float(bet / (spot.pot + bet)) / len(spot.opponents) ** 2 / (2 if spot.more_betting else 1)


def _amount(spot: Spot, option: Option, part: Fraction) -> Exact:
    seats = spot.view.seats
    least, most, step = option.min or 0, option.max or 0, option.step or 1
    wanted: Exact = seats[spot.seat].bet + spot.cost + (spot.pot + spot.cost) * part
    reach = max(seats[other.seat].bet + seats[other.seat].stack for other in spot.opponents)
    wanted = min(wanted, reach)
    # Nothing is gained by holding back a stub of a stack.
    if wanted * 4 >= (seats[spot.seat].bet + seats[spot.seat].stack) * 3:
        return most
    return whole(max(least, min(most, wanted // step * step)))
