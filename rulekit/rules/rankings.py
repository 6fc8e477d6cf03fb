"""Scoring by pattern: rankings as a file writes them, and with every default filled in."""

from dataclasses import dataclass, replace

from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.values import CATEGORIES, keywords

FLUSHES = frozenset({"royal-flush", "straight-flush", "flush"})
"""The categories that take a full hand of one suit."""

RUNS_AND_FLUSHES = FLUSHES | {"straight"}
"""The categories that take a full hand and are not made of equal ranks."""

FOURS = frozenset({"four-flush", "four-straight"})
"""The categories that are made of four cards of a suit, or four in a row."""

ONLY_IF_LISTED = FOURS | {"royal-flush"}
"""The categories that no built-in ranking has."""

BUILT_IN = ("high", "ace-to-five", "deuce-to-seven", "badugi", "longest-flush")
"""The rankings that a file need not define."""


@rule_class
class Ranking(Rule):
    """
    Scoring by pattern.

    Built in: high, ace-to-five, deuce-to-seven, badugi and longest-flush. A ranking with no name replaces high.
    """

    tag = "ranking"
    like: str | None = attribute(
        "label",
        "The built-in or earlier ranking to start from. By default it is the ranking of the same name, or else high."
        " This is the only way to make a longest-flush ranking of your own.",
        None,
    )
    size: int | None = attribute(
        "positive-count",
        "The cards in a hand. A hand with fewer cards than this cannot be a straight or a flush.",
        None,
    )
    order: tuple[str, ...] | None = attribute("ranks", "The ranks, lowest first. By default the deck's.", None)
    best: str | None = attribute(keywords("best", "high", "low"), "Whether the highest or the lowest hand wins.", None)
    categories: tuple[str, ...] | None = attribute(
        "categories",
        "The categories that count, highest first. A four-flush is four cards of a suit, and a four-straight is four"
        " in a row. They count only if listed, and are compared by those four cards first. List royal-flush only to"
        " set it apart from the other straight flushes.",
        None,
    )
    wheel: bool | str | None = attribute(
        keywords("wheel", "true", "false", "top", "second"),
        "Whether the top rank can also play low in a straight, as in A-2-3-4-5. That straight is the lowest, unless"
        " top makes it the highest or second the next to highest. Of the built-in rankings, only high allows it.",
        None,
    )
    best_trips: str | None = attribute("rank", "The rank whose three of a kind beats all others, as at brag.", None)


@rule_class
class Wild(Rule):
    """
    Cards that stand for whichever card is best, which may differ for each share of the pot.

    A wild card can make five of a kind, but cannot repeat a card within a flush. Give one of `cards`, `follows`,
    `board` and `lowest`; the last three are for games for a pot.
    """

    tag = "wild"
    cards: tuple[str, ...] = attribute("cards", "Ranks, or single cards.", ("joker",))
    as_: str = attribute(
        keywords("wildness", "any", "bug"),
        "What they stand for: any card, or the bug, which is an ace or whatever completes a straight or flush.",
        "any",
    )
    follows: tuple[str, ...] | None = attribute(
        "cards",
        "When one of these cards is dealt face up, the rank of the next up card becomes wild, in place of any"
        " earlier rank.",
        None,
    )
    board: str | None = attribute("label", "Every rank that lies on this board is wild.", None)
    lowest: str | None = attribute(
        keywords("lowest-card", "down"), "In each hand, the rank of its lowest down card is wild.", None
    )

    @property
    def fixed(self) -> tuple[str, ...]:
        """The ranks and cards that it makes wild for the whole round."""
        return () if self.follows or self.board or self.lowest else self.cards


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
    longest: bool = False
    """Whether only the cards of one suit count, and more of them beat fewer. Two or more are a `flush`."""
    wheel_place: str | None = None
    """Where the wheel ranks among the straights: `top`, `second`, or None for the bottom."""
    best_trips: int | None = None
    """The place in `order` of the rank whose three of a kind beats all others, if one does."""


def hand_orders(rankings: tuple[Ranking, ...], ranks: tuple[str, ...]) -> dict[str, HandOrder]:
    """Every ranking of a file by name, the built-in ones included, for a deck of these ranks."""
    ace_low = tuple(sorted(ranks, key=lambda rank: rank != "A"))
    usual = tuple(category for category in CATEGORIES if category not in ONLY_IF_LISTED)
    sets_only = tuple(category for category in usual if category not in RUNS_AND_FLUSHES)
    orders = {
        "high": HandOrder(5, ranks, False, usual, wheel=True),
        "ace-to-five": HandOrder(5, ace_low, True, sets_only),
        "deuce-to-seven": HandOrder(5, ranks, True, usual),
        "badugi": HandOrder(4, ace_low, True, ("high-card",), distinct=True),
        "longest-flush": HandOrder(7, ranks, False, ("flush", "high-card"), longest=True),
    }
    for ranking in rankings:
        name = (ranking.name or "high").casefold()
        base = orders[(ranking.like or default_like(name)).casefold()]
        orders[name] = _changed(base, ranking)
    return orders


def default_like(name: str) -> str:
    """The ranking that one of this name starts from, if it does not say. Only `like` can ask for the longest flush."""
    return name if name in BUILT_IN and name != "longest-flush" else "high"


def _changed(base: HandOrder, ranking: Ranking) -> HandOrder:
    """A ranking, with what it leaves out taken from the one that it is like."""
    categories = ranking.categories or base.categories
    order = ranking.order or base.order
    best_trips = ranking.best_trips
    if best_trips is None and base.best_trips is not None:
        best_trips = base.order[base.best_trips]
    if ranking.wheel is not None:
        place = ranking.wheel if isinstance(ranking.wheel, str) else None
        base = replace(base, wheel=bool(ranking.wheel), wheel_place=place)
    return replace(
        base,
        size=ranking.size or base.size,
        order=order,
        low=base.low if ranking.best is None else ranking.best == "low",
        categories=(*(category for category in categories if category != "high-card"), "high-card"),
        best_trips=order.index(best_trips) if best_trips in order else None,
    )
