"""Amounts as players say them: `20`, `by 20`, `3x`, `pot`, `3/4 pot`, `3bb`, `min`, `max` and `all in`."""

import re
from fractions import Fraction

from rulekit.core.actions import Option
from rulekit.display.options import adds, big_blind, in_betting_round
from rulekit.engine.view import View, known_state
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.rules.numbers import Exact, whole
from rulekit.steps.pot import raise_by_pot

ALL_IN = re.compile(r"(go )?all([ -]?in)?|shove|jam")
"""The words for putting in every chip."""

LIMIT = re.compile(r"(?:the )?(min|max)(?:imum)?(?:[ -]?(?:raise|bet))?")
"""The words for the least or the most that is allowed."""

_WHOLE_POT = re.compile(r"(the |full )?pot")
_HALF_POT = re.compile(r"half|(half|½)[ -]?(the )?pot")
_PART_OF_POT = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,4}|/[1-9][0-9]?)?) ?([%x×]?)[ -]?(?:of )?(?:the )?pot")
_UNIT = re.compile(r"(?<=[0-9]) ?(chips?|\$)$")
_BIG_BLINDS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?) ?(?:bbs?|big blinds?)")
_TIMES = re.compile(r"([0-9]{1,9}) ?[x×]")


def is_size(typed: str) -> bool:
    """Whether some words give an amount by the pot or by the limits."""
    return _part_of_pot(typed) is not None or bool(LIMIT.fullmatch(typed))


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
    if limit := LIMIT.fullmatch(typed):
        return (option.min if limit[1] == "min" else option.max) or 0
    if (part := _part_of_pot(typed)) is not None:
        return _by_the_pot(part, option, view)
    number = _UNIT.sub("", typed)
    if number.startswith("by ") and option.name == "raise":
        return _raised_by(number.removeprefix("by "), view)
    return typed_amount(number)


def _part_of_pot(typed: str) -> Fraction | None:
    """How much of the pot some words mean; None if they do not go by the pot."""
    if _WHOLE_POT.fullmatch(typed):
        return Fraction(1)
    if _HALF_POT.fullmatch(typed):
        return Fraction(1, 2)
    part = _PART_OF_POT.fullmatch(typed)
    # With a bare whole number, `20 pot` may as well mean 20 chips.
    if not part or (part[1].isdecimal() and not part[2]):
        return None
    return Fraction(part[1]) / (100 if part[2] == "%" else 1)


def _raised_by(typed: str, view: View) -> Exact | float | str:
    """The amount of a raise that puts so many chips on top of the highest bet."""
    chips = typed_amount(typed.removeprefix("$"))
    if isinstance(chips, str | float) or not in_betting_round(view):
        return chips
    return whole(max(seat.bet for seat in view.seats) + chips)


def _in_big_blinds(blinds: Fraction, option: Option, view: View) -> Exact:
    """So many big blinds, down to a whole chip."""
    blind = big_blind(view)
    if not blind:
        raise IllegalAction("this game has no big blind")
    chip = option.step or 1
    return whole(blinds * blind // chip * chip)


def _by_the_pot(part: Fraction, option: Option, view: View) -> Exact:
    """A bet or raise by a part of the pot as it would be after a call, or else the nearest that is allowed."""
    if not in_betting_round(view):
        raise IllegalAction("this amount does not go by a pot")
    amount = raise_by_pot(known_state(view), view.to_act or 0, part, option.step or 1)
    return max(option.min or 0, min(amount, option.max or 0))
