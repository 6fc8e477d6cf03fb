"""One seat's range set against the others', and the plan that a strategy makes for it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rulekit.bots.poker.betting.spot import Pots
from rulekit.bots.poker.ranges.equity import against_all
from rulekit.bots.poker.ranges.street import GRADE_EDGES, Profiles
from rulekit.compute.arrays import Bools, Floats, Indices


class Response(IntEnum):
    """The kinds of action in a plan."""

    FOLD = 0
    CALL = 1
    """Staying in as cheaply as the rules allow, as by a check."""
    RAISE = 2


class Matchup(NamedTuple):
    """The hands that a seat could hold, and what they are up against. Arrays are by hand unless they say otherwise."""

    weights: Floats
    """How likely the seat's own play so far makes the hand. They add up to 1."""
    standing: Floats
    """Its standing on the street."""
    steadiness: Floats
    """Its steadiness on the street."""
    profiles: dict[int, Profiles]
    """Its profile against each opponent."""
    ranges: dict[int, Floats]
    """For each opponent, by grade, how likely their play makes it."""
    unread: dict[int, Floats]
    """For each opponent, by grade, how likely it would be if their play meant nothing."""
    upset: float
    """The street's chance of an upset."""
    may_raise: Bools | None = None
    """Whether the rules let the hand raise, where they do not let every hand."""
    known_chance: float | None = None
    """A better estimate of the last hand's chance against those who have matched the bet, if there is one."""

    @property
    def grades(self) -> Indices:
        """The grade of each hand."""
        return np.digitize(self.standing, GRADE_EDGES[1:-1], right=True)

    def against(self, rivals: Iterable[int], ranges: dict[int, Floats] | None = None) -> Floats:
        """Each hand's chance against some opponents at once, who hold their usual ranges or else these."""
        held = ranges or self.ranges
        return against_all([self.profiles[rival] @ held[rival] for rival in rivals], self.steadiness)

    def part_of(self, pots: Pots, ranges: dict[int, Floats] | None = None) -> Floats:
        """The part of some pots that each hand takes, if all who contest them reach the showdown."""
        parts: Floats = np.sum([part * self.against(rivals, ranges) for part, rivals in pots], axis=0)
        return parts


class RangePlan(NamedTuple):
    """What a seat does with each hand that it could hold, and why. Arrays are by hand."""

    calls: Floats
    """The chance that it stays in without raising."""
    value: Floats
    """The chance that it raises because the hand is good."""
    bluffs: Floats
    """The chance that it raises as a bluff."""
    worth: Floats
    """The hand's chance of winning, less what later betting and the players behind take from it."""
    called: Floats | None = None
    """Its chance if a raise is called, where a raise was weighed."""
    is_strong: Floats | None = None
    """How surely it is good enough to raise, whether or not it then does."""
    share: float = 0.0
    """The part of the seat's hands that it opens with, or that it must defend with, where a share decides."""

    @property
    def chances(self) -> Floats:
        """By `Response` and hand, the chance of making it."""
        raises = self.value + self.bluffs
        return np.array([np.maximum(0, 1 - self.calls - raises), self.calls, raises])
