"""How widely the results of the first wager vary."""

from collections.abc import Mapping
from typing import NamedTuple


class Swings(NamedTuple):
    """The figures of a round that its mean result does not give, in first wagers."""

    standard_deviation: float
    """That of the net result."""
    hit_rate: float
    """The chance of a net win."""
    total_stake: float
    """The mean of all that the player puts up: the wager, and each double, split and raise that is not free."""
    stderrs: Mapping[str, float] = {}
    """The standard error of each of those that is an estimate, by its name."""
