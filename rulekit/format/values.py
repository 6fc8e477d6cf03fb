"""Attribute values: from text to exact data, and back to the one tidy spelling."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rulekit.format.schema import ValueType
from rulekit.rules.cards import tidy_name
from rulekit.rules.numbers import Exact, Range, exact, number_text, odds_text, whole


def _range(text: str) -> Range:
    match = re.fullmatch(r"([\d.]+)(?:(\+)|-([\d.]+))?", text)
    if not match:
        raise ValueError(text)
    return Range(exact(match[1]), None if match[2] else exact(match[3] or match[1]))


def _odds(text: str) -> Exact:
    if text in ("push", "lose"):
        return 0 if text == "push" else -1
    won, staked = text.split(":")
    return whole(Fraction(exact(won), exact(staked)))


_CODECS: dict[str, tuple[Callable[[str], Any], Callable[[Any], str]]] = {
    **dict.fromkeys(("version", "count", "positive-count", "amount", "positive", "part"), (exact, number_text)),
    **dict.fromkeys(("range", "count-range"), (_range, str)),
    **dict.fromkeys(("odds", "payout"), (_odds, odds_text)),
    "flag": ({"true": True, "false": False}.__getitem__, lambda flag: str(flag).lower()),
    "copies": (lambda text: None if text == "unlimited" else int(text), lambda n: "unlimited" if n is None else str(n)),
    "rank": (tidy_name, str),
}


def read_value(kind: ValueType, text: str) -> Any:
    """The data that a valid attribute's text means."""
    read = _CODECS.get(kind.item or kind.name, (str, str))[0]
    return tuple(map(read, text.split())) if kind.item else read(" ".join(text.split()))


def write_value(kind: ValueType, value: Any) -> str:
    """The tidy text of an attribute's data."""
    write = _CODECS.get(kind.item or kind.name, (str, str))[1]
    return " ".join(map(write, value)) if kind.item else write(value)
