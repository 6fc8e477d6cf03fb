"""
Simple ways to bet, each of a few lines. They differ only in the betting, and all draw and declare sensibly.

None leaves anything to chance. Where the limit is fixed, plans that differ only in their sizes play alike.
"""

from collections.abc import Callable
from functools import partial

from benchmarks.league.spot import ALL_IN, LEAST, Spot
from rulekit import Action, View

_FAIR = 0.55
_GOOD = 0.8
_STRONG = 0.9
_BEST = 0.95


class Plan:
    """A bot that bets by a rule."""

    def __init__(self, rule: Callable[[Spot], Action]) -> None:
        self._rule = rule

    def choose(self, view: View) -> Action:
        """Its action in a view."""
        return self.choose_at(Spot(view))

    def choose_at(self, spot: Spot) -> Action:
        """Its action in a spot, which several plans may share."""
        return self._rule(spot) if spot.is_betting else spot.sensible_choice


def steal(size: float, spot: Spot) -> Action:
    """Bets whenever nobody has, and goes on only with a good hand."""
    if not spot.raises:
        return spot.bet(size)
    return _play_good_hands(spot)


def pot_until_raised(spot: Spot) -> Action:
    """Bets the pot until it is raised, and never looks at its cards."""
    return spot.give_up() if spot.raises else spot.bet(1)


def bet_when_checked_to(spot: Spot) -> Action:
    """Calls one bet with a fair hand, and bets with anything once another has passed up the chance."""
    if spot.checked_to:
        return spot.bet(0.66)
    if not spot.raises:
        return spot.call()
    if spot.raises == 1 and spot.rank > _FAIR and spot.price < 0.35:
        return spot.call()
    return _play_good_hands(spot)


def check_raise(spot: Spot) -> Action:
    """Never bets first, and raises the first bet of every later round with anything."""
    if not spot.raises:
        return spot.call()
    if spot.raises > 1:
        return _play_good_hands(spot)
    if spot.is_first_round:
        return spot.call_if(spot.rank > _FAIR)
    return spot.bet(0.75)


def best_hands(spot: Spot) -> Action:
    """Waits for the best hands, and bets the pot with them."""
    if spot.rank > _BEST or (spot.rank > _STRONG and spot.raises < 2):
        return spot.bet(1)
    return spot.call_if(not spot.is_first_round and spot.rank > _GOOD)


def chart(spot: Spot) -> Action:
    """Tight and aggressive: opens by position, follows its raise with a bet, bets good hands, and draws at a price."""
    if spot.is_first_round:
        if not spot.raises:
            opens = {0: 0.3, 1: 0.6, 2: 0.42, 3: 0.28, 4: 0.22}.get(spot.behind, 0.17)
            return spot.bet(0.75) if spot.rank > 1 - opens else spot.give_up()
        if spot.rank > 1 - 0.07 / spot.raises:
            return spot.bet(1)
        calls = 0.13 if spot.behind else 0.5
        if spot.price > 0.42:
            calls = 0.08
        return spot.call_if(spot.rank > 1 - calls / spot.raises**1.5)
    if not spot.raises:
        bets = spot.may_follow_through or spot.rank > 0.65 or spot.reading.chance > 0.6
        return spot.bet(0.66) if bets else spot.call()
    if spot.rank > _BEST:
        return spot.bet(0.75)
    return spot.call_if(_has_the_price(spot))


def value_bet(spot: Spot) -> Action:
    """Never bluffs: bets more than the pot with a good hand, and otherwise calls at the right price."""
    if spot.rank > (_BEST if spot.raises else _GOOD):
        return spot.bet(1.5)
    return spot.call_if(_has_the_price(spot))


def all_in_or_steal(spot: Spot) -> Action:
    """All in with the best hands, and steals with the rest."""
    if spot.rank > _BEST:
        return spot.bet(ALL_IN)
    return spot.give_up() if spot.raises else spot.bet(0.75)


def re_raise_once(spot: Spot) -> Action:
    """Bets or re-raises with anything, once in each round, and then goes on only with a good hand."""
    if spot.raises < 2:
        return spot.bet(0.75)
    return _play_good_hands(spot)


def always_raise(spot: Spot) -> Action:
    """Raises by the pot whenever it may."""
    return spot.bet(1)


def call_down(spot: Spot) -> Action:
    """Never bets, and calls to the end with any hand that may beat a bluff."""
    return spot.call_if(not spot.raises or spot.rank > 0.4)


def _play_good_hands(spot: Spot) -> Action:
    if spot.rank > _BEST:
        return spot.bet(1)
    return spot.call_if(spot.rank > _GOOD or (spot.price < 0.2 and _has_the_price(spot)))


def _has_the_price(spot: Spot) -> bool:
    """Whether a call pays, if each bet and raise stands for one more hand to beat."""
    return not spot.owed or spot.reading.chance ** (1 + spot.raises) > spot.price


PLANS = {
    "steal-least": Plan(partial(steal, LEAST)),
    "steal-half-pot": Plan(partial(steal, 0.5)),
    "steal-pot": Plan(partial(steal, 1)),
    "steal-all-in": Plan(partial(steal, ALL_IN)),
    "pot-until-raised": Plan(pot_until_raised),
    "bet-when-checked-to": Plan(bet_when_checked_to),
    "check-raise": Plan(check_raise),
    "best-hands": Plan(best_hands),
    "chart": Plan(chart),
    "value-bet": Plan(value_bet),
    "all-in-or-steal": Plan(all_in_or_steal),
    "re-raise-once": Plan(re_raise_once),
    "always-raise": Plan(always_raise),
    "call-down": Plan(call_down),
}
"""The plans of the league, by name."""
