"""Amounts as players say them: `20`, `3x`, `pot`, `half`, `3bb` and `all in`."""

import re
from fractions import Fraction

from rulekit.core.actions import Option
from rulekit.display.options import adds, big_blind, in_betting_round
from rulekit.engine.view import View, known_state
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.rules.numbers import Exact, whole

ALL_IN = re.compile(r"(go )?all([ -]?in)?|shove|jam")
"""The words for putting in every chip."""

_POT_SIZES = {
    "pot": re.compile(r"(the |full )?pot"),
    "half-pot": re.compile(r"half|(half|1/2|½)[ -]?(the )?pot"),
}
_BIG_BLINDS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?) ?(?:bbs?|big blinds?)")
_TIMES = re.compile(r"([0-9]{1,9}) ?[x×]")


def is_pot_size(typed: str) -> bool:
    """Whether some words give an amount by the pot."""
    return any(words.fullmatch(typed) for words in _POT_SIZES.values())


def all_in_amount(option: Option, view: View) -> Exact:
    """The amount of an option that would put the seat to act all in."""
    own = view.seats[view.to_act or 0]
    return own.stack + own.bet if view.variant.for_pot and not adds(option) else own.stack


def amount_meant(typed: str, option: Option, view: View) -> Exact | float | str:
    """The amount that some words mean for an option. What is no amount comes back as it is, for `checked` to refuse."""
    if ALL_IN.fullmatch(typed):
        return all_in_amount(option, view)
    if (times := _TIMES.fullmatch(typed)) and adds(option):
        return int(times[1]) * (option.step or 1)
    if blinds := _BIG_BLINDS.fullmatch(typed):
        return _in_big_blinds(Fraction(blinds[1]), option, view)
    for size, words in _POT_SIZES.items():
        if words.fullmatch(typed):
            return _by_the_pot(size, option, view)
    return typed_amount(typed)


def _in_big_blinds(blinds: Fraction, option: Option, view: View) -> Exact:
    """So many big blinds, down to a whole chip."""
    blind = big_blind(view)
    if not blind:
        raise IllegalAction("this game has no big blind")
    chip = option.step or 1
    return whole(blinds * blind // chip * chip)


def _by_the_pot(size: str, option: Option, view: View) -> Exact:
    """A bet or raise by the pot as it would be after a call, or else the nearest amount that is allowed."""
    if not in_betting_round(view):
        raise IllegalAction("this amount does not go by a pot")
    state = known_state(view)
    amount = state.step.sizes(state, view.to_act or 0, option)[size]
    return max(option.min or 0, min(amount, option.max or 0))
