"""Conditions on a hand played against a dealer, and the pay rows that use them."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from rulekit.rules.base import Rule
from rulekit.rules.numbers import Exact, Range


@dataclass(frozen=True, kw_only=True)
class Conditional(Rule):
    """A rule that applies only when all of its conditions hold. None is no condition."""

    total: Range | None = None
    """The hand's total."""
    soft: bool | None = None
    """Whether the hand also has a lower total."""
    count: Range | None = None
    """The number of cards."""
    holding: tuple[str, ...] | None = None
    """Exactly these ranks or cards, in any order."""
    pair: bool | None = None
    """Whether there are several cards, all of one rank."""
    suited: bool | None = None
    """Whether the cards are all of one suit."""
    suit: str | None = None
    """The letter or name of the suit of every card."""
    same_color: bool | None = None
    """Whether the cards are all of one colour."""
    category: tuple[str, ...] | None = None
    """Any of these categories of hand."""
    blackjack: bool | None = None
    """Whether the hand is a blackjack."""
    after_split: bool | None = None
    """Whether the hand came from a split."""
    doubled: bool | None = None
    """Whether the hand's stake was doubled."""
    dealer_up: tuple[str, ...] | None = None
    """Ranks or cards, any of which is the dealer's first up card."""

    @cached_property
    def conditions(self) -> dict[str, Any]:
        """The conditions that are given, by field name, apart from those on the dealer's final hand."""
        given = {field.name: getattr(self, field.name) for field in fields(Conditional) if field.name != "name"}
        return {name: value for name, value in given.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Pay(Conditional):
    """A row of a pay table. The first row that matches applies."""

    tag = "pay"
    dealer_total: Range | None = None
    """The dealer's final total."""
    dealer_count: Range | None = None
    """The number of cards in the dealer's final hand."""
    dealer_blackjack: bool | None = None
    """Whether the dealer has a blackjack."""
    odds: Exact
    """What each staked chip wins: 0 is a push and -1 a loss."""
