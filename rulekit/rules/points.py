"""Scoring by total: the target, and what each card is worth."""

from dataclasses import dataclass, field

from rulekit.rules.base import Rule, children
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact


@dataclass(frozen=True, kw_only=True)
class Value(Rule):
    """What some cards are worth."""

    tag = "value"
    cards: tuple[str, ...]
    """Ranks, or single cards."""
    worth: tuple[Exact, ...]
    """Their worth; several are alternatives."""


@dataclass(frozen=True, kw_only=True)
class Points(Rule):
    """How a hand's total is counted."""

    tag = "points"
    target: Exact = 21
    """The highest total that is not bust."""
    values: tuple[Value, ...] = field(default=(), metadata=children(Value))
    """The worths that differ from a numeral's own number."""

    def worths(self, card: Card) -> tuple[Exact, ...]:
        """What a card may count as, highest first; nothing if the file gives it no worth."""
        for name in (card, card.rank):
            for value in self.values:
                if name in value.cards:
                    return tuple(sorted(set(value.worth), reverse=True))
        number = "10" if card.rank == "T" else card.rank
        return (int(number),) if number.isdecimal() and int(number) else ()
