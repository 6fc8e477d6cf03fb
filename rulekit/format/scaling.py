"""A game at other stakes."""

from collections.abc import Callable
from dataclasses import Field, fields, replace
from fractions import Fraction
from typing import Any, TypeVar

from rulekit.rules.base import Rule
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.prices import CardPrices
from rulekit.rules.schedule import Level
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.steps.ante import Ante
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.wager import Staking

_R = TypeVar("_R", bound=Rule)
_CHIP_TYPES = ("amount", "amounts", "price", "card-prices")
# Of the attributes that are any number above 0, these are chips. The others are totals, multiples and the chip itself.
_CHIP_FIELDS = ("stack", "size", "min_raise", "max_raise", "min", "max")


def scaled(variant: Variant, times: Exact) -> Variant:
    """A variant with its stack and every ante, blind, bet, wager and price multiplied. The chip stays as it is."""
    if times == 1:
        return variant
    return _with_stakes(variant, lambda stake: whole(stake * times))


def at_level(variant: Variant, level: Level | None, times: Exact) -> Variant:
    """
    A game at the stakes of a schedule.

    @param variant The game, which is for a pot if there is a level.
    @param level The blinds and the ante that it is to have; None to go by its own.
    @param times What those are multiplied by.
    @return The game. Under a level its other stakes keep their proportion, rounded down to whole chips.
    """
    if level is None:
        return scaled(variant, times)
    blinds = tuple([whole(blind * times) for blind in level.blinds])
    ante = whole(level.ante * times)
    growth = _growth(variant, blinds, ante)
    chip = variant.table.chip

    def grown(stake: Exact) -> Exact:
        return whole(max(1, stake * growth // chip) * chip) if stake else 0

    variant = _with_stakes(variant, grown)
    steps = list(variant.play.steps)
    if own := variant.rule_of(Blinds):
        # A third blind of the game's own is a straddle, which stays.
        straddles = own.amounts[2:] if len(blinds) == 2 else ()
        steps[steps.index(own)] = replace(own, amounts=blinds + straddles)
    if ante or own:
        steps = _with_ante(steps, ante)
    return _with_steps(variant, steps)


def _growth(variant: Variant, blinds: tuple[Exact, ...], ante: Exact) -> Fraction:
    """By how much a level multiplies a game's stakes. Where there are no blinds, the first bet is as a big blind."""
    own_blinds = variant.rule_of(Blinds)
    first_bet = variant.rule_of(Bet)
    own_big = own_blinds.big if own_blinds else None
    own_bet = first_bet.terms(variant).size if first_bet else None
    own_ante = largest_ante(variant)
    if blinds:
        return Fraction(Blinds(amounts=blinds).big, own_big or own_bet or own_ante or variant.table.chip)
    return Fraction(ante, own_ante or own_bet or variant.table.chip)


def largest_ante(variant: Variant) -> Exact:
    """The most that a seat pays as a game's first ante; 0 if it has none."""
    ante = variant.rule_of(Ante)
    return max(ante.amounts or [ante.amount or 0]) if ante else 0


def _with_ante(steps: list[StepRule], amount: Exact) -> list[StepRule]:
    """Some steps with their first ante changed to an amount, or taken out if that is 0, or else put in front."""
    own = next((step for step in steps if isinstance(step, Ante)), None)
    if own is None:
        return [Ante(amount=amount), *steps] if amount else steps
    at = steps.index(own)
    if not amount:
        return steps[:at] + steps[at + 1 :]
    if own.amounts and any(own.amounts):
        # An ante that only some seats pay, such as the big blind's, stays with those seats.
        changed = replace(own, amounts=tuple([amount if paid else 0 for paid in own.amounts]))
    else:
        changed = replace(own, amount=amount, amounts=None)
    return [*steps[:at], changed, *steps[at + 1 :]]


def _with_steps(variant: Variant, steps: list[StepRule]) -> Variant:
    return replace(variant, play=replace(variant.play, steps=tuple(steps)))


def _with_stakes(variant: Variant, change: Callable[[Exact], Exact]) -> Variant:
    steps = list(variant.play.steps)
    # A least bet that is left out grows with the blinds. Where it is one chip, it must be spelt out to grow.
    for at, step in enumerate(steps):
        if isinstance(step, Bet) and step.terms(variant).size == variant.table.chip:
            steps[at] = replace(step, size=step.terms(variant).size)
        elif isinstance(step, Staking) and not getattr(step, "times", None):
            steps[at] = replace(step, min=step.min or variant.table.chip)
    return _changed(_with_steps(variant, steps), change)


def odd_stake(variant: Variant) -> Exact | None:
    """The first of a game's antes, blinds, bets, wagers and prices that cannot be made of its chips."""
    rules = [rule for rule in variant.walk() if rule is not variant.table]
    values = [getattr(rule, own.name) for rule in rules for own in fields(rule) if _is_chips(own)]
    stakes = [one for value in values for one in _amounts(value)]
    return next((one for one in stakes if one and not isinstance(one, str) and one % variant.table.chip), None)


def _amounts(value: Any) -> tuple[Any, ...]:
    """The numbers of chips in an attribute's value."""
    if isinstance(value, CardPrices):
        return () if value.in_wagers else value.amounts
    return value if isinstance(value, tuple) else (value,)


def _changed(rule: _R, change: Callable[[Exact], Exact]) -> _R:
    changes: dict[str, Any] = {}
    for own in fields(rule):
        value = getattr(rule, own.name)
        if value is None or isinstance(value, str):
            continue
        if "children" in own.metadata:
            many = isinstance(value, tuple)
            changes[own.name] = tuple([_changed(one, change) for one in value]) if many else _changed(value, change)
        elif isinstance(value, CardPrices):
            changes[own.name] = value if value.in_wagers else CardPrices(tuple(map(change, value.amounts)))
        elif _is_chips(own):
            many = isinstance(value, tuple)
            changes[own.name] = tuple(map(change, value)) if many else change(value)
    return replace(rule, **changes)


def _is_chips(own: Field[Any]) -> bool:
    kind = own.metadata.get("type")
    return bool(kind and (kind.name in _CHIP_TYPES or (kind.name == "positive" and own.name in _CHIP_FIELDS)))
