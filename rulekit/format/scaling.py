"""A game at other stakes."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from rulekit.rules.base import Rule
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.steps.wager import Staking

_R = TypeVar("_R", bound=Rule)
_CHIP_TYPES = ("amount", "amounts", "price")
# Of the attributes that are any number above 0, these are chips. The others are totals, multiples and the chip itself.
_CHIP_FIELDS = ("stack", "size", "min_raise", "max_raise", "min", "max")


def scaled(variant: Variant, times: Exact) -> Variant:
    """A variant with its stack and every ante, blind, bet, wager and price multiplied. The chip stays as it is."""
    if times == 1:
        return variant
    steps = list(variant.steps)
    # A least bet that is left out may be one chip, and so must be spelt out to grow.
    for at, step in enumerate(steps):
        if isinstance(step, Bet):
            steps[at] = replace(step, size=step.terms(variant).size)
        elif isinstance(step, Staking) and not getattr(step, "times", None):
            steps[at] = replace(step, min=step.min or variant.table.chip)
    return _scaled(replace(variant, play=replace(variant.play, steps=tuple(steps))), times)


def _scaled(rule: _R, times: Exact) -> _R:
    changes: dict[str, Any] = {}
    for own in fields(rule):
        value, kind = getattr(rule, own.name), own.metadata.get("type")
        if value is None or isinstance(value, str):
            continue
        if "children" in own.metadata:
            many = isinstance(value, tuple)
            changes[own.name] = tuple([_scaled(child, times) for child in value]) if many else _scaled(value, times)
        elif kind and (kind.name in _CHIP_TYPES or (kind.name == "positive" and own.name in _CHIP_FIELDS)):
            changes[own.name] = tuple([whole(one * times) for one in value]) if kind.item else whole(value * times)
    return replace(rule, **changes)
