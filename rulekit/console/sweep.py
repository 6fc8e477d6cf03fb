"""`--sweep`: one variant under each of some values of its attributes."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Protocol

import typer

from rulekit.console.edits import split_change
from rulekit.errors import VariantError
from rulekit.rules.variant import Variant

MOST_SWEPT = 200
"""The most settings that one command may go through."""

_RUN = re.compile(r"(\d{1,9})((?::| to | for )\d{1,9}|) *(\.\.|-|–) *(\d{1,9})\2")
_NUMBERS = re.compile(r"[\d:./ ]+")


class Loader(Protocol):
    """Loads one variant, with some attributes set."""

    def __call__(self, *, changes: Mapping[str, object]) -> Variant:
        """The variant with these changes. Raises `VariantError` if it does not take them."""


def settings(load: Loader, sweeps: Sequence[str], changes: Mapping[str, str]) -> list[dict[str, str]]:
    """Each way to give one value to every attribute that is swept. With no sweep there is one, which sets nothing."""
    values: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, equals, listed = (part.strip() for part in split_change(sweep))
        words = [word.strip() for word in re.split("[,;]", listed) if word.strip()]
        if not equals or "." not in key or not words:
            raise _refusal(f"write ELEMENT.ATTRIBUTE=VALUE,VALUE, such as deck.copies=1,2,6, not {sweep!r:.80}")
        if key.casefold() in (other.strip().casefold() for other in (*values, *changes)):
            raise _refusal(f"{key!r:.80} is given twice; list all of its values in one --sweep")
        _check(len(words))
        values[key] = [value for word in words for value in _values(load, key, word, changes)]
    _check(prod(map(len, values.values())))
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def _values(load: Loader, key: str, word: str, changes: Mapping[str, str]) -> list[str]:
    """A value; or those of `1..8` or `6:1..9:1`, and of `1-8` or `1 2 6` where the attribute takes no such value."""
    run = _RUN.fullmatch(word)
    several = run or (" " in word and _NUMBERS.fullmatch(word))
    if not several or (not (run and run[3] == "..") and _loads(load, {**changes, key: word})):
        return [word]
    if not run:
        return word.split()
    first = int(run[1])
    last = int(run[4])
    _check(abs(last - first) + 1)
    return [f"{each}{run[2]}" for each in (range(first, last + 1) if first <= last else range(first, last - 1, -1))]


def _loads(load: Loader, changes: Mapping[str, str]) -> bool:
    try:
        load(changes=changes)
    except VariantError:
        return False
    return True


def _check(count: int) -> None:
    if count > MOST_SWEPT:
        raise _refusal(f"that is {count:,} settings, and the most is {MOST_SWEPT}")


def _refusal(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--sweep")
