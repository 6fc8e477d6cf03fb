"""Chances against ranges, from the profiles of a street. A range here is just its weight in each grade."""

from collections.abc import Sequence

import numpy as np

from rulekit.compute.arrays import Floats

_TINY = 1e-12


def as_parts(weights: Floats) -> Floats:
    """Weights scaled to add up to 1, unless all are 0."""
    parts: Floats = weights / (weights.sum() or 1)
    return parts


def against_all(chances: Sequence[Floats], steadiness: Floats) -> Floats:
    """
    Each hand's chance against several opponents at once, from its chance against each of them.

    That is more than their product, since the cards that beat one opponent tend to beat the next. If the part of all
    hands that a hand ends up beating has a beta distribution, then each opponent beaten raises the next chance so.
    """
    together = np.ones(len(steadiness))
    for beaten, chance in enumerate(sorted(chances, key=np.sum)):
        together *= (chance * steadiness + beaten) / (steadiness + beaten)
    return together


def best_of(ranges: Floats) -> Floats:
    """By opponent and grade, the chance that the best hand of several ranges is that opponent's, and of that grade."""
    if len(ranges) == 1:
        return ranges
    up_to = np.cumsum(ranges, axis=1)
    best = np.diff(up_to.prod(axis=0), prepend=0)
    claims = ranges / (up_to + _TINY)
    found: Floats = best * claims / (claims.sum(axis=0) + _TINY)
    return found


def top_of(ranges: Floats, part: float) -> Floats:
    """The strongest part of a range, or of the result of `best_of`, scaled to add up to 1."""
    by_grade = ranges if ranges.ndim == 1 else ranges.sum(axis=0)
    above = by_grade.sum() - np.cumsum(by_grade)
    kept = ranges * np.minimum(np.maximum(part - above, 0) / (by_grade + _TINY), 1)
    top: Floats = kept / (kept.sum() + _TINY)
    return top


def best_part(merits: Floats, weights: Floats, amount: float) -> Floats:
    """
    For each hand, how much of it is among the best by some merit, which have so much weight between them.

    That is 1 above the last hand that is needed and 0 below it. Hands that tie with it are each taken in part.
    """
    if amount <= 0:
        return np.zeros(len(merits))
    order = np.argsort(-merits)
    last = int(np.cumsum(weights[order]).searchsorted(amount))
    if last == len(order):
        return np.ones(len(merits))
    above = merits > merits[order[last]]
    tied = merits == merits[order[last]]
    parts: Floats = above + tied * min(1.0, max(0.0, amount - weights @ above) / (weights @ tied + _TINY))
    return parts


def ramp(lead: Floats, width: float) -> Floats:
    """From 0 to 1 as a lead rises through 0, over a width. Close decisions are thereby mixed."""
    parts: Floats = np.minimum(np.maximum(lead / width + 0.5, 0), 1)
    return parts
