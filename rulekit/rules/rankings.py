"""Scoring by pattern: rankings as a file writes them, and with every default filled in."""

from dataclasses import dataclass, replace

from rulekit.rules.base import Rule

CATEGORIES = (
    "five-of-a-kind",
    "straight-flush",
    "four-of-a-kind",
    "full-house",
    "flush",
    "straight",
    "three-of-a-kind",
    "two-pair",
    "pair",
    "high-card",
)
"""Every category of hand, in the usual order from highest to lowest."""

RUNS_AND_FLUSHES = frozenset({"straight-flush", "flush", "straight"})
"""The categories that take a full hand and are not made of equal ranks."""

BUILT_IN = ("high", "ace-to-five", "deuce-to-seven", "badugi")
"""The rankings that a file need not define."""


@dataclass(frozen=True, kw_only=True)
class Ranking(Rule):
    """A ranking as the file gives it. What it leaves out comes from the one that it is `like`."""

    tag = "ranking"
    like: str | None = None
    """A built-in or earlier ranking. By default the built-in one of the same name, or else `high`."""
    size: int | None = None
    """The cards in a hand."""
    order: tuple[str, ...] | None = None
    """The ranks, lowest first."""
    best: str | None = None
    """`high` or `low`."""
    categories: tuple[str, ...] | None = None
    """The categories that count, highest first."""
    wheel: bool | None = None
    """Whether the top rank also plays below the lowest in a straight."""


@dataclass(frozen=True, kw_only=True)
class Wild(Rule):
    """Cards that stand for others."""

    tag = "wild"
    cards: tuple[str, ...] = ("joker",)
    """Ranks, or single cards."""
    as_: str = "any"
    """`any` card, or the `bug`: an ace, or whatever completes a straight or flush."""


@dataclass(frozen=True)
class HandOrder:
    """A ranking with nothing left out."""

    size: int
    """The cards in a hand."""
    order: tuple[str, ...]
    """The ranks, lowest first."""
    low: bool
    """Whether the lowest hand wins."""
    categories: tuple[str, ...]
    """The categories that count, highest first, ending with `high-card`."""
    wheel: bool = False
    """Whether the top rank also plays below the lowest in a straight."""
    distinct: bool = False
    """Whether only cards of different ranks and suits count, and more of them beat fewer, as in badugi."""


def hand_orders(rankings: tuple[Ranking, ...], ranks: tuple[str, ...]) -> dict[str, HandOrder]:
    """Every ranking of a file by name, the built-in ones included, for a deck of these ranks."""
    ace_low = tuple(sorted(ranks, key=lambda rank: rank != "A"))
    sets_only = tuple(category for category in CATEGORIES if category not in RUNS_AND_FLUSHES)
    orders = {
        "high": HandOrder(5, ranks, False, CATEGORIES, wheel=True),
        "ace-to-five": HandOrder(5, ace_low, True, sets_only),
        "deuce-to-seven": HandOrder(5, ranks, True, CATEGORIES),
        "badugi": HandOrder(4, ace_low, True, ("high-card",), distinct=True),
    }
    for ranking in rankings:
        name = (ranking.name or "high").casefold()
        base = orders[ranking.like.casefold()] if ranking.like else orders.get(name, orders["high"])
        categories = ranking.categories or base.categories
        orders[name] = replace(
            base,
            size=ranking.size or base.size,
            order=ranking.order or base.order,
            low=base.low if ranking.best is None else ranking.best == "low",
            categories=(*(category for category in categories if category != "high-card"), "high-card"),
            wheel=base.wheel if ranking.wheel is None else ranking.wheel,
        )
    return orders
