"""
How a sound player bets with each hand of a range. It is both how `strong` plays and what it expects of others.

- It **calls** if a hand is worth the price against the raiser's range. It also goes on with the best part of its own
  range, whatever that raiser's play says, so that a bluff with any cards gains nothing.
- It **raises for value** with hands that are ahead of those which would call. It keeps some back, so that a check or a
  call is not always weak.
- It **bluffs** in proportion to those, by the size of the bet, with the hands that lose least by it.
- It **opens** a share of its hands that goes by how many players are left.
"""

import numpy as np

from rulekit.bots.poker.betting.all_in import shoves
from rulekit.bots.poker.betting.chips import LastRaise
from rulekit.bots.poker.betting.matchup import Matchup, RangePlan
from rulekit.bots.poker.betting.spot import Spot
from rulekit.bots.poker.ranges.equity import best_of, best_part, ramp, top_of
from rulekit.bots.poker.ranges.street import GRADE_EDGES
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.compute.arrays import Floats

# The width, in chances of winning, of the band in which a close decision is mixed.
_CLOSE = 0.02
# Later chips go in against the better part of a range. At full exposure, that part has this weight in a hand's worth.
_BETTER_PART = 0.3
_WEIGHT_OF_BETTER = 0.5
# At full exposure a hand is also driven out of this part of the pots that it is behind in, by its position.
_DRIVEN_OUT = {True: 0.04, None: 0.08, False: 0.11}
# Before any raise has thinned the ranges, chances lie close together, and a hand's standing says more of how it will
# play. The best hand gains half of this at full exposure, and the worst loses as much.
_FOR_STANDING = 0.1
# At full exposure, a bluff that is called is driven out of this part of the pots that it would have won by luck.
_LUCK_LOST = 0.4
# A hand that is defended for the sake of the range must have this part of the price, at least against any cards.
_NEARLY = 0.8
# With no fixed limit, most players bluff too seldom to be paid off in full. So a later bet gets only this part of the
# defence, unless it is so small a part of the pot that it is cheap to call, or so many pots that little is to spare.
_OF_THE_DEFENCE = 0.83
_SMALL_BET = 0.55
_OVERBET = 1.5
# The chance when called that a hand needs: to bet or raise a fixed amount, and otherwise.
_TO_RAISE_FIXED = 0.51
_TO_RAISE = 0.54
# Most players fold more than they should, so a raise is weighed against only this part of the hands that should call.
_CALLED_LESS = 0.9
# The first round's re-raise needs less, since it shuts others out and takes the lead for the rounds to come.
_TO_RERAISE = 0.47
# With no fixed limit it builds a large pot, so it is made for value with at most this part of a range.
_MOST_RERAISES = 0.15
# The part of the good hands that do not raise at once: before the last raiser has acted, before the one opponent
# has, and otherwise.
_CHECK_TO_THE_RAISER = 0.6
_CHECK_TO_ONE = 0.35
_SLOW_PLAY = 0.2
# Most players give up too often once they have checked, and to an early fixed bet. That takes so many times the bluffs.
_MORE_BLUFFS = 1.6
# With each round to come a bluff has more ways to win, so there may be this part more of them.
_BLUFFS_A_ROUND = 0.6
# Nobody folds when their last chips are less than this part of the pot.
_COMMITTED = 0.1
# No hand bluffs more often than this.
_BLUFF_CHANCE = 0.7
# A hand with so many times an even chance has too much to show down, and beats too much of what would call.
_TOO_GOOD_TO_BLUFF = 1.12
# With one opponent left, and position on them, this part of all hands opens. With more it is divided by their number.
_OPENS = 0.85
_OPENS_OUT_OF_POSITION = 0.45
# Where a hand may call instead, so many times that share go on, and this much more for each player who has called.
_LIMPS = 1.35
_MORE_LIMPS = 0.08
_MOST_PLAYED = 0.85
# An opening raise is usually to at most so many blinds. Past the second number it is weighed as any other raise is.
_USUAL_OPENING = 3.5
_LARGEST_OPENING = 5


def betting_plan(spot: Spot, matchup: Matchup, style: Style = SOUND) -> RangePlan:
    """What to do with each hand in a betting round, or at a price to stay in."""
    chance = matchup.part_of(spot.pots)
    if matchup.known_chance is not None:
        chance[-1] = matchup.known_chance
    worth = _worth(spot, matchup, chance)
    stays, defended = _stays(spot, matchup, chance, worth, style)
    never = np.zeros(len(worth))
    if not spot.raise_to or not spot.callers:
        return RangePlan(stays, never, never, worth, share=defended)

    if spot.is_first_round and spot.raise_to >= spot.depth and spot.price:
        plan = shoves(spot, matchup, worth, stays, style)._replace(share=defended)
    elif spot.is_unopened and spot.raise_to <= _LARGEST_OPENING * spot.price:
        plan = _opening(spot, matchup, worth, stays, style)
    else:
        plan = _raising(spot, matchup, chance, worth, stays, style)._replace(share=defended)
    if matchup.may_raise is None:
        return plan
    allowed = matchup.may_raise
    return plan._replace(
        calls=np.where(allowed, plan.calls, stays), value=plan.value * allowed, bluffs=plan.bluffs * allowed
    )


def defence(spot: Spot, upset: float, pot: float, risk: float, call: float, *, could_check: bool) -> float:
    """
    How often a raise must be met for a hand that is only bluffing to gain nothing by it.

    @param spot The spot of the raiser or of a defender.
    @param upset The chance that such a hand wins after all.
    @param pot What the raise wins if all fold.
    @param risk The chips that it puts in.
    @param call The chips that a caller puts in.
    @param could_check Whether the hand could have kept its chance for nothing.
    @return The chance that somebody must go on.
    """
    # A hand that could have checked had its luck already, so that is no gain of the bluff's.
    lucky = 0 if could_check else upset * (1 - _LUCK_LOST * spot.exposure)
    swing = pot + risk - lucky * (pot + risk + call)
    return min(0.95, max(0.02, pot / swing)) if swing > 0 else 0.95


def defence_of_raise(spot: Spot, upset: float) -> float:
    """How often the raise that a seat would make must be met."""
    amount = min(spot.raise_to, spot.depth)
    call = amount - max(spot.bets[rival] for rival in spot.callers)
    return defence(spot, upset, spot.pot, amount - spot.bet, call, could_check=not spot.cost)


def opening_rank(spot: Spot, matchup: Matchup) -> Floats:
    """For each hand, the part of an opponent's hands that it stands above, as a geometric mean over the opponents."""
    best_rival = best_of(np.array([matchup.ranges[rival] for rival in spot.rivals])).sum(axis=0)
    up_to = np.append(0, np.cumsum(best_rival)) ** (1 / len(spot.rivals))
    ranks: Floats = np.interp(matchup.standing, GRADE_EDGES, up_to)
    return ranks


def _worth(spot: Spot, matchup: Matchup, chance: Floats) -> Floats:
    """Each hand's chance, less what it will lose to the later betting and to the players who have yet to call."""
    worth = chance
    if spot.exposure:
        better = {rival: top_of(matchup.ranges[rival], _BETTER_PART) for rival in spot.matched}
        weight = _WEIGHT_OF_BETTER * spot.exposure / max(1, len(spot.matched))
        worth = (1 - weight) * chance + weight * matchup.part_of(spot.pots, better)
        worth = worth - spot.exposure * _DRIVEN_OUT[spot.position] * (1 - worth) / max(1, len(spot.matched))
        if spot.is_first_round and spot.raises < 2:
            worth = worth + _FOR_STANDING * spot.exposure * (matchup.standing - 0.5)

    waiting = [rival for rival in spot.rivals if rival not in spot.matched]
    if not waiting or not spot.matched:
        return worth
    # A player behind is taken to come in with any hand that is as good as the middle of what is in already.
    in_already = best_of(np.array([matchup.ranges[rival] for rival in spot.matched])).sum(axis=0)
    is_good = np.cumsum(in_already) >= (0.5 if spot.raises else 0.75)
    # Their call makes the pot larger, but over a first raise they will often raise again.
    larger_pot = 1 if spot.is_first_round and spot.raises else 1 + spot.cost / ((spot.pot + spot.cost) or 1)
    for rival in waiting:
        comes_in = matchup.ranges[rival] * is_good
        worth = worth * np.minimum(1, 1 - comes_in.sum() + larger_pot * (matchup.profiles[rival] @ comes_in))
    return worth


def _stays(spot: Spot, matchup: Matchup, chance: Floats, worth: Floats, style: Style) -> tuple[Floats, float]:
    """The chance that each hand does not fold, and the part of the range that is defended whatever it is worth."""
    if not spot.cost:
        return np.ones(len(worth)), 0.0
    needed = spot.needed * style.price
    stays = ramp(worth - needed, _CLOSE)
    raised = spot.last_raise
    if raised is None or spot.matched != (raised.seat,) or spot.later_price:
        return stays, 0.0

    risk = spot.bet + spot.cost - raised.before
    by_all = defence(spot, matchup.upset, raised.pot, risk, spot.cost, could_check=raised.could_check)
    share = 1 - (1 - by_all) ** _part_of_the_defence(spot, raised)
    # A range that is far behind cannot stop every bluff, and loses more by trying.
    unread = matchup.part_of(spot.pots, matchup.unread)
    share *= min(1.0, 0.62 + float(matchup.weights @ unread)) / max(1.0, style.price) ** 2
    is_a_later_bet = raised.could_check and not spot.is_first_round
    if is_a_later_bet and not spot.is_fixed and _SMALL_BET < risk / (raised.pot or risk) <= _OVERBET:
        share *= _OF_THE_DEFENCE
    beats_a_bluff = ramp(np.maximum(unread, chance) - _NEARLY * needed, _CLOSE)
    return np.maximum(stays, best_part(worth, matchup.weights, share) * beats_a_bluff), share


def _part_of_the_defence(spot: Spot, raised: LastRaise) -> float:
    """How much of the task of stopping a bluff falls to a seat. Most is for the last to speak."""
    if len(spot.rivals) > 1:
        return 0.0 if spot.is_first_round else 1 / raised.defenders
    return 1.0 if spot.raises > 1 else float(raised.defenders**-0.5)


def _opening(spot: Spot, matchup: Matchup, worth: Floats, stays: Floats, style: Style) -> RangePlan:
    """Raise the hands that are likely enough to be the best at the table. Call only at a discount, or behind a call."""
    rivals = len(spot.rivals)
    share = _OPENS / rivals if spot.position or rivals > 1 else _OPENS_OUT_OF_POSITION
    # Antes make the pot worth more, and a large raise risks more.
    share *= (spot.pot / spot.price / (0.5 + len(spot.matched))) ** 0.35
    share *= min(1.0, _USUAL_OPENING * spot.price / spot.raise_to)
    share *= 0.75 ** (len(spot.matched) - 1)
    share = min(0.95, share * style.hands)

    rank = opening_rank(spot, matchup)
    is_strong = ramp(rank - (1 - share), _CLOSE / 2)
    calls = np.zeros(len(worth))
    opens = is_strong
    if style.limps:
        calls = stays
    elif spot.bet or len(spot.matched) > 1 or spot.has_bring_in:
        # A call may yet be raised, so it takes more than the price.
        played = min(_MOST_PLAYED, share * _LIMPS + _MORE_LIMPS * (len(spot.matched) - 1))
        calls = stays * ramp(rank - (1 - played), _CLOSE)
        if rivals == 1 and not spot.position:
            opens = is_strong * (1 - _SLOW_PLAY)
    calls = np.maximum(calls, is_strong) - opens
    return RangePlan(calls, opens, np.zeros(len(worth)), worth, is_strong=is_strong, share=share)


def _raising(spot: Spot, matchup: Matchup, chance: Floats, worth: Floats, stays: Floats, style: Style) -> RangePlan:
    """Raise the hands that are ahead when they are called, and some bluffs with them."""
    callers = spot.callers
    met = defence_of_raise(spot, matchup.upset)
    calling = top_of(best_of(np.array([matchup.ranges[rival] for rival in callers])), met * _CALLED_LESS)
    called = np.sum([matchup.profiles[rival] @ held for rival, held in zip(callers, calling, strict=True)], axis=0)
    is_strong = ramp(called - _chance_to_raise(spot) * style.value, 2 * _CLOSE) * stays
    if spot.is_first_round and spot.raises and not spot.is_fixed and spot.rounds_left > 1:
        is_strong = is_strong * best_part(called, matchup.weights, _MOST_RERAISES * style.hands)
    value = is_strong * (1 - _slow_play(spot, matchup.upset))

    # With no cards to come, a bluff is made with the hands that could not win in any other way.
    merit = _merit_as_a_bluff(spot, met, called, chance, worth) if matchup.upset else -chance
    candidates = (1 - is_strong) * (chance * (1 + len(spot.matched)) < _TOO_GOOD_TO_BLUFF) * _BLUFF_CHANCE
    wanted = float(matchup.weights @ value) * _bluffs_for_each_value_hand(spot, matchup.upset) * style.bluffs
    bluffs = candidates * best_part(merit, matchup.weights * candidates, wanted)
    calls = np.maximum(0, stays - value) * (1 - bluffs)
    return RangePlan(np.minimum(calls, 1 - value - bluffs), value, bluffs, worth, called, is_strong)


def _merit_as_a_bluff(spot: Spot, met: float, called: Floats, chance: Floats, worth: Floats) -> Floats:
    """What each hand gets back from a bluff that is met so often, less what it gives up by not checking or calling."""
    if spot.is_first_round and spot.price:
        # A first re-raise is often called, and then wants a hand that plays well.
        return called - 0.3 * chance
    pot = spot.pot + spot.cost
    when_called = pot + 2 * (min(spot.raise_to, spot.depth) - spot.price)
    otherwise = np.maximum(0, worth * pot - spot.cost) if spot.cost else chance * pot
    return met * called * when_called - otherwise


def _chance_to_raise(spot: Spot) -> float:
    """The chance when called that a raise needs. It is above a half where a raise may be raised, or called twice."""
    if spot.is_first_round and spot.raises == 1 and spot.rounds_left > 1:
        needed = _TO_RERAISE
    else:
        needed = _TO_RAISE_FIXED if spot.is_fixed else _TO_RAISE
    return needed + 0.01 * min(3, len(spot.matched) - 1)


def _slow_play(spot: Spot, upset: float) -> float:
    """The part of the hands that are good enough to raise which check or call instead."""
    if not spot.cost and not spot.price and spot.aggressor in spot.behind and spot.position is not None and upset:
        return _CHECK_TO_THE_RAISER
    is_closing = not spot.behind and not spot.rounds_left
    if is_closing or (spot.is_first_round and spot.price) or not (spot.exposure or spot.behind):
        return 0.0
    if not spot.cost and len(spot.behind) == len(spot.rivals) == 1 and not spot.is_fixed:
        return _CHECK_TO_ONE
    # A fixed bet that is missed cannot be made up for later.
    return _SLOW_PLAY if (spot.behind or spot.cost) and not spot.is_fixed else _SLOW_PLAY / 2


def _bluffs_for_each_value_hand(spot: Spot, upset: float) -> float:
    if len(spot.callers) < len(spot.rivals):
        # A player who is all in cannot be bluffed.
        return 0.0
    amount = min(spot.raise_to, spot.depth)
    call = amount - spot.price
    # With this many, a hand that beats only a bluff breaks even by calling.
    even = call / (spot.pot + amount - spot.bet)
    if amount >= spot.depth and even < _COMMITTED:
        return 0.0
    # A bet of more than the pot is taken to have fewer. Any bluffs beyond those are met by the defence of the range.
    even *= min(1.0, (spot.pot + spot.cost) / call) ** 0.6 if call > 0 else 0
    later = 1 + _BLUFFS_A_ROUND * min(2, spot.rounds_left) if upset and amount < spot.depth else 1
    if spot.is_first_round and spot.price:
        # Here a bluff is seldom believed: the raise comes before any card that could have changed the lead.
        later = min(later, 1.2)
    meets_weakness = not spot.price and (not spot.behind or (spot.is_fixed and upset > 0))
    return float((_MORE_BLUFFS if meets_weakness else 1) * even * later / max(1, len(spot.matched)) ** 1.5)
