"""How cards, chips and totals become the numbers of an observation."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import mypyc_attr

from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant

GREATEST: Final = 1e6
"""No number of an observation is greater; one that would be is cut to this. None is below 0."""


@mypyc_attr(serializable=True)
class Scales:
    """The units in which one variant is observed. Use it through `variant.derived`."""

    places: dict[str, int]
    """Where each distinct card is counted in a part that holds cards."""
    stack: Exact
    """What chips are divided by."""
    target: Exact
    """What totals are divided by."""

    def __init__(self, variant: Variant) -> None:
        self.places = {card: place for place, card in enumerate(dict.fromkeys(variant.deck.pack))}
        self.stack = variant.table.stack
        self.target = _unit_of_totals(variant)

    def counts(self, cards: Iterable[str]) -> list[float]:
        """How many there are of each distinct card. Hidden cards are not counted."""
        counts = [0.0] * len(self.places)
        for card in cards:
            if card in self.places:
                counts[self.places[card]] += 1
        return counts


def scaled(amount: Exact, unit: Exact) -> float:
    """An amount in some unit, kept within the bounds of an observation."""
    if amount <= 0:
        return 0.0
    number = float(amount / unit)
    return number if number < GREATEST else GREATEST


def _unit_of_totals(variant: Variant) -> Exact:
    """What totals are divided by. Plain sums have no limit, so for them it is the greatest worth of a card."""
    points = variant.points
    if not points:
        return 1
    return max(points.worths(card)[0] for card in variant.deck.pack) if points.is_plain else points.limit
