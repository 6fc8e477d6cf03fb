"""A challenger's winnings and their standard error, from the outcomes of its deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.league.deals import Outcome

_LEAST_TO_FIT = 100


class Estimate(NamedTuple):
    """Winnings in 100 hands, in the game's unit."""

    mean: float
    """The estimate."""
    error: float
    """Its standard error."""

    def __str__(self) -> str:
        return f"{self.mean:+.1f} ± {self.error:.1f}"


def plain_estimate(outcomes: Sequence[Outcome]) -> Estimate:
    """The estimate from the chips that were won, with no luck taken off."""
    return _estimate(np.array([outcome.won for outcome in outcomes]))


def estimate(outcomes: Sequence[Outcome]) -> Estimate:
    """
    The estimate with the luck of the cards taken off.

    A card that comes before more betting is worth some multiple of its effect on the pot. That multiple is fitted on
    every other deal and used on the rest, and the other way round, so that the fit brings no bias.
    """
    won, luck, luck_all_in = np.array(outcomes, dtype=float).T
    results = won - luck_all_in
    even = _multiple(results[0::2], luck[0::2])
    odd = _multiple(results[1::2], luck[1::2])
    results[0::2] -= odd * luck[0::2]
    results[1::2] -= even * luck[1::2]
    return _estimate(results)


def _multiple(results: NDArray[np.float64], luck: NDArray[np.float64]) -> float:
    if len(luck) < _LEAST_TO_FIT or luck.var() < 1e-12:
        return 1.0
    return float(np.clip(np.cov(results, luck)[0, 1] / luck.var(ddof=1), 0, 3))


def _estimate(results: NDArray[np.float64]) -> Estimate:
    return Estimate(100 * float(results.mean()), 100 * float(results.std(ddof=1)) / len(results) ** 0.5)
