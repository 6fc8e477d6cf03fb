"""Scoring by total: the target, and what each card is worth."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from rulekit.rules import limits
from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact
from rulekit.rules.values import keywords

# A worth has at most twelve digits, so no hand comes near this.
_OUT_OF_REACH = 10**30


@rule_class
class Value(Rule):
    """What some cards are worth. A numbered card that is given no value is worth its number, and T is worth 10."""

    tag = "value"
    cards: tuple[str, ...] = attribute("cards", "Ranks, or single cards. A single card overrides its rank.")
    worth: tuple[Exact, ...] = attribute(
        "worths", "What each is worth. Several numbers are alternatives, as 11 and 1 are for an ace."
    )


@rule_class
class Points(Rule):
    """
    Scoring by total.

    A hand counts as the highest total that it can make without passing the target. It is soft if it could also count
    lower. A blackjack is a hand whose first two cards make the target, unless it came from a split. With no target, a
    hand has the best total that it can make.
    """

    tag = "points"
    target: Exact | None = attribute(
        "target",
        "The highest total that is not bust. With none, totals are plain sums: no bust, no blackjack.",
        21,
    )
    modulo: Exact | None = attribute(
        "positive", "Totals wrap at this number, as at baccarat. There is then no target, bust or blackjack.", None
    )
    best: str = attribute(
        keywords("best", "high", "low"),
        "Whether the higher or the lower total wins. The lower can win only where no total is bust.",
        "high",
    )
    values: tuple[Value, ...] = children(Value, ())
    """The worths that differ from a numeral's own number."""

    @property
    def limit(self) -> Exact:
        """The target; or with none a number that no total reaches, such as the one at which totals wrap."""
        return self.modulo or self.target or _OUT_OF_REACH

    @property
    def can_bust(self) -> bool:
        """Whether there is a target, and so busts and blackjacks."""
        return self.target is not None and not self.modulo

    @property
    def is_plain(self) -> bool:
        """Whether a total is a plain sum, which neither busts nor wraps."""
        return self.target is None and not self.modulo

    @property
    def low_wins(self) -> bool:
        """Whether the lower of two totals is the better."""
        return self.best == "low"

    def lead(self, total: Exact, other: Exact) -> Exact:
        """By how many points one total beats another, where neither is bust. It is below 0 for the worse total."""
        return other - total if self.low_wins else total - other

    def is_within_reach(self, total: Exact, pack: Iterable[Card]) -> bool:
        """Whether a total is at most `limits.TARGET` times the least worth above 0."""
        return all(total <= limits.TARGET * worth for card in set(pack) for worth in self.worths(card) if worth)

    def most_cards_to(self, total: Exact, pack: Iterable[Card]) -> int:
        """How many cards it may take to reach a total. If one may count as 0, it is taken to be `limits.TARGET`."""
        least = min(worth for card in set(pack) for worth in self.worths(card) or (0,))
        return ceil(Fraction(total) / least) if least else limits.TARGET

    def worths(self, card: Card) -> tuple[Exact, ...]:
        """What a card may count as, highest first; nothing if the file gives it no worth."""
        for name in (card, card.rank):
            for value in self.values:
                if name in value.cards:
                    return tuple(sorted(set(value.worth), reverse=True))
        number = "10" if card.rank == "T" else card.rank
        return (int(number),) if number.isdecimal() and int(number) else ()
