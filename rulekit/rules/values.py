"""The types of an attribute's value: what each accepts, and how it goes from text to exact data and back."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from rulekit.rules.cards import tidy_name
from rulekit.rules.numbers import Exact, Range, WithStake, exact, number_text, odds_text, whole
from rulekit.rules.prices import read_prices

CATEGORIES = (
    "royal-flush",
    "five-of-a-kind",
    "straight-flush",
    "four-of-a-kind",
    "full-house",
    "flush",
    "straight",
    "three-of-a-kind",
    "two-pair",
    "four-flush",
    "four-straight",
    "pair",
    "high-card",
)
"""Every category of hand, from highest to lowest in the usual order of the rankings that list it."""

OR_BETTER = "+"
"""What follows a category that a condition asks for, to take in the better ones too."""

RESULTS = ("win", "tie", "lose")
"""How a hand can compare with the one that it plays against."""

COLORS = (
    *("black", "red", "green", "blue", "orange", "purple", "yellow", "gold"),
    *("brown", "pink", "teal", "cyan", "magenta", "gray", "silver", "white"),
)
"""The colours that a suit may name."""


class ValueType(NamedTuple):
    """A type of value, in the terms of XML Schema."""

    name: str
    """Its name."""
    doc: str
    """What it accepts, in words."""
    base: str = "xs:token"
    """The type that it narrows."""
    facets: tuple[tuple[str, str], ...] = ()
    """How it narrows it."""
    choices: tuple[str, ...] = ()
    """Its keywords, or those of its items, if it is made of keywords."""
    item: str | None = None
    """The type of its items, if it is a list."""

    @property
    def pattern(self) -> str | None:
        """The regular expression that its tidy values match, where it has one that Python reads alike."""
        return next((value for facet, value in self.facets if facet == "pattern" and "\\p" not in value), None)


def keywords(name: str, *choices: str) -> ValueType:
    """The type of a value that is one of some words."""
    return ValueType(name, f"{', '.join(choices[:-1])} or {choices[-1]}.".removeprefix(" or "), choices=choices)


def _matching(name: str, doc: str, pattern: str) -> ValueType:
    return ValueType(name, doc, facets=(("pattern", pattern),))


_NUMBER = r"[0-9]+(\.[0-9]+)?"
_ABOVE_ZERO = r"0*[1-9][0-9]*(\.[0-9]+)?|0+\.0*[1-9][0-9]*"
_RANK = r"[\p{L}0-9]+"
_CARD = f"{_RANK}[a-z]"
_HAND = f"({'|'.join(CATEGORIES)})( {_RANK})*|{_CARD}( {_CARD})*"
_RATIO = "[1-9][0-9]*:[1-9][0-9]*"
_ODDS = "[1-9][0-9]*(:| for )[1-9][0-9]*"
_TYPES = (
    ValueType("version", "The number 1.", "xs:positiveInteger", choices=("1",)),
    ValueType("label", "A short text.", facets=(("minLength", "1"),)),
    keywords("flag", "true", "false"),
    ValueType("count", "A whole number, 0 or more.", "xs:nonNegativeInteger"),
    ValueType("positive-count", "A whole number, 1 or more.", "xs:positiveInteger"),
    ValueType("amount", "A number, 0 or more, such as 2 or 0.5.", "xs:decimal", (("minInclusive", "0"),)),
    ValueType("positive", "A number above 0, such as 2 or 0.5.", "xs:decimal", (("minExclusive", "0"),)),
    ValueType("part", "A number above 0 and at most 1, such as 0.75.", "positive", (("maxInclusive", "1"),)),
    ValueType("amounts", "Numbers, 0 or more, such as 1 2.", item="amount"),
    ValueType("positives", "Numbers above 0, such as 11 1.", item="positive"),
    ValueType("worths", "Numbers, 0 or more, such as 11 1.", item="amount"),
    _matching("range", "A range, such as 3, 9-11 or 6+.", rf"{_NUMBER}(\+|-{_NUMBER})?"),
    _matching("count-range", "A range of whole numbers, such as 3, 2-4 or 6+.", r"[0-9]+(\+|-[0-9]+)?"),
    _matching("odds", "Odds, such as 3:2.", _ODDS),
    _matching("payout", "Odds such as 3:2 or 800 for 1, or push, lose or lose 1:2.", f"{_ODDS}|push|lose( {_RATIO})?"),
    _matching(
        "card-prices",
        "Chips, such as 2, or first wagers, such as 1x, or a list of either, such as 1x 2x 3x.",
        f"{_NUMBER}( {_NUMBER})*|{_NUMBER}x( {_NUMBER}x)*",
    ),
    _matching("price", "A number above 0, or pot.", f"{_NUMBER}|pot"),
    ValueType("names", "Names, such as row centre. A space in a name is written as a hyphen.", item="label"),
    _matching(
        "places",
        "Places whose cards are taken together, such as hand dealer, with / between alternatives. A place is hand,"
        " dealer, dealer-up, board, or the name of a board or of a deal, with hyphens for spaces.",
        "[^ /]+( (/ )?[^ /]+)*",
    ),
    _matching("target", "A number above 0, such as 21 or 7.5, or none.", f"{_ABOVE_ZERO}|none"),
    _matching("copies", "A whole number, 1 or more, or unlimited.", "[1-9][0-9]*|unlimited"),
    _matching("rank", "A rank, such as 8, T or K.", _RANK),
    _matching("rank-range", "A rank, or those from one to another, such as J-A.", f"{_RANK}(-{_RANK})?"),
    ValueType("ranks", "Ranks, such as 7 8 9 or J-A.", item="rank-range"),
    ValueType("cards", "Ranks or cards, such as J Q K, 2-7, As or joker.", item="rank-range"),
    _matching("letter", "One letter from a to z.", "[a-z]"),
    ValueType("symbol", "A sign or an emoji.", "label", (("maxLength", "12"),)),
    _matching("color", f"{', '.join(COLORS)}, or #rrggbb.", "|".join([*COLORS, "#[0-9a-f]{6}"])),
    ValueType("category", "A category of hand.", choices=CATEGORIES),
    ValueType("categories", "Categories of hand, such as flush straight pair.", choices=CATEGORIES, item="category"),
    _matching("category-range", "A category, or with + that or better.", rf"({'|'.join(CATEGORIES)})\+?"),
    ValueType(
        "category-ranges",
        "Categories of hand, such as flush pair, or straight+ for a straight or better.",
        choices=CATEGORIES,
        item="category-range",
    ),
    _matching(
        "hand",
        "A category and its leading ranks, such as pair 4 or high-card A K, or cards, such as 9h 3h 2h.",
        _HAND,
    ),
    _matching("qualifier", "A hand, such as pair 9, or for a low hand a rank, such as 8.", f"{_HAND}|{_RANK}"),
    keywords("result", *RESULTS),
    ValueType("results", "Any of win, tie and lose.", choices=RESULTS, item="result"),
)

TYPES = {kind.name: kind for kind in _TYPES}
"""The types that any element may use, by name."""


def _range(text: str) -> Range:
    match = re.fullmatch(r"([\d.]+)(?:(\+)|-([\d.]+))?", text)
    if not match:
        raise ValueError(text)
    return Range(exact(match[1]), None if match[2] else exact(match[3] or match[1]))


def _odds(text: str) -> Exact:
    if text in ("push", "lose"):
        return 0 if text == "push" else -1
    if " for " in text:
        return WithStake(Fraction(*map(int, text.split(" for "))) - 1)
    won, staked = text.removeprefix("lose ").split(":")
    return whole(Fraction(exact(won), exact(staked)) * (-1 if text.startswith("lose") else 1))


_CODECS: dict[str, tuple[Callable[[str], Any], Callable[[Any], str]]] = {
    **dict.fromkeys(("version", "count", "positive-count", "amount", "positive", "part"), (exact, number_text)),
    **dict.fromkeys(("range", "count-range"), (_range, str)),
    **dict.fromkeys(("odds", "payout"), (_odds, odds_text)),
    "flag": ({"true": True, "false": False}.__getitem__, lambda flag: str(flag).lower()),
    "wheel": (lambda text: {"true": True, "false": False}.get(text, text), lambda place: str(place).lower()),
    "copies": (lambda text: None if text == "unlimited" else int(text), lambda n: "unlimited" if n is None else str(n)),
    **dict.fromkeys(("rank", "rank-range"), (tidy_name, str)),
    "places": (
        lambda text: tuple(tuple(places.split()) for places in text.split("/")),
        lambda alternatives: " / ".join(map(" ".join, alternatives)),
    ),
    "price": (lambda text: text if text == "pot" else exact(text), lambda n: n if n == "pot" else number_text(n)),
    "target": (lambda text: None if text == "none" else exact(text), lambda n: "none" if n is None else number_text(n)),
    "card-prices": (read_prices, str),
    "hand": (lambda text: tuple(text.split()), " ".join),
}


def read_value(kind: ValueType, text: str) -> Any:
    """The data that a valid attribute's text means."""
    read = _CODECS.get(kind.item or kind.name, (str, str))[0]
    return tuple(map(read, text.split())) if kind.item else read(" ".join(text.split()))


def write_value(kind: ValueType, value: Any) -> str:
    """The tidy text of an attribute's data."""
    write = _CODECS.get(kind.item or kind.name, (str, str))[1]
    return " ".join(map(write, value)) if kind.item else write(value)
