"""
Counting how many hands each hand beats, without comparing every pair.

The strengths that occur are put in order, within each group of runouts whose hands may be compared. Each has an odd
rung of the ladder, and the even rung below it is for any other hand that falls between it and the one before. A running
count up the ladder then says what a hand on any rung beats.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekit.compute.arrays import Bools, Indices, Ints

Counts: TypeAlias = NDArray[np.float32]
"""Numbers of hands, or parts of them. They are narrow, since there are many."""

# Up to so many possible keys, or so many for each hand, marking those that occur is quicker than sorting.
_MOST_MARKED = 2_000_000
_MARKS_A_HAND = 24


class Tally(NamedTuple):
    """Where some hands are on a ladder. The last axis of each count is the grade."""

    beaten: Counts
    """By rung, how many of its group's hands it beats. A tie counts as half."""
    hands: Counts
    """By group, how many hands there are."""


class Ladder:
    """The strengths of one share, in order."""

    rungs: list[Indices]
    """For each array of strengths that it was made from, their rungs."""

    def __init__(self, strengths: list[Ints], groups: Indices) -> None:
        """Each array of `strengths` is by runout and hand, and `groups` is a column with the group of each runout."""
        # A key is a group and a strength in one number. Each group has a step below all hands, and one above them.
        self._top = max(int(found.max()) for found in strengths) + 2
        self._starts = groups * (self._top + 1)
        bottoms = np.unique(self._starts)
        keys = [self._starts + found for found in strengths]
        every = [bottoms, bottoms + self._top, *[some.ravel() for some in keys]]
        possible_keys = int(bottoms[-1]) + self._top + 1
        if possible_keys <= max(_MOST_MARKED, _MARKS_A_HAND * sum(map(len, every))):
            occurs = np.zeros(possible_keys, bool)
            for some in every:
                occurs[some] = True
            self._keys = np.flatnonzero(occurs)
            rung_of_key = np.empty(possible_keys, np.int32)
            rung_of_key[self._keys] = 2 * np.arange(len(self._keys)) + 1
            self.rungs = [rung_of_key.take(some).astype(np.intp) for some in keys]
        else:
            self._keys = np.unique(np.concatenate(every))
            self.rungs = [2 * self._keys.searchsorted(some) + 1 for some in keys]
        self._bottoms = self._keys.searchsorted(bottoms)

    def find(self, strengths: Ints) -> Indices:
        """The rungs of some more strengths, by runout and hand."""
        keys = self._starts + np.minimum(strengths.astype(np.int64), self._top - 1)
        rungs: Indices = self._keys.searchsorted(keys, "left") + self._keys.searchsorted(keys, "right")
        return rungs

    def tally(self, rungs: Indices, counted: Bools, grades: Indices | int, width: int) -> Tally:
        """Count the hands on some rungs by their grades, of which there are `width`."""
        steps = len(self._keys)
        places = (rungs >> 1) * width + grades
        at_step = np.bincount(places[counted], minlength=steps * width).astype(np.float32).reshape(steps, width)
        hands = np.add.reduceat(at_step, self._bottoms)
        # Taking each group's hands off at its top step makes the running count start again with the next group.
        at_step[np.append(self._bottoms[1:], steps) - 1] -= hands
        below = np.cumsum(at_step, axis=0) - at_step
        return Tally(np.stack([below, below + at_step / 2], axis=1).reshape(2 * steps, width), hands)

    def parts_beaten(self, counted: list[Bools]) -> Counts:
        """By rung, the part that it beats of its group's hands, of those that the ladder was made from and count."""
        tally = self.tally(np.hstack(self.rungs), np.hstack(counted), 0, 1)
        rungs_in_group = 2 * np.diff(self._bottoms, append=len(self._keys))
        parts: Counts = tally.beaten[:, 0] / np.repeat(np.maximum(1, tally.hands[:, 0]), rungs_in_group)
        return parts
