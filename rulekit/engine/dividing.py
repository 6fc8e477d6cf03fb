"""Dividing chips or money in proportion, with nothing left over."""

from collections.abc import Sequence
from fractions import Fraction

from rulekit.rules.numbers import Exact, whole


def in_proportion(total: Exact, weights: Sequence[Exact], unit: Exact) -> list[Exact]:
    """
    Divide an amount as nearly in proportion as whole units allow.

    @param total The amount.
    @param weights What each is due, in any measure. At least one is above 0.
    @param unit The smallest chip or coin. The odd ones go to those who lost most by rounding, the earlier first.
    @return Each one's part. They add up to the total.
    """
    all_weights = sum(weights)
    due = [Fraction(total * weight, all_weights) for weight in weights]
    parts: list[Exact] = [one // unit * unit for one in due]
    left = total - sum(parts)
    for at in sorted(range(len(due)), key=lambda at: parts[at] - due[at]):
        odd = min(unit, left)
        parts[at] += odd
        left -= odd
    return [whole(part) for part in parts]
