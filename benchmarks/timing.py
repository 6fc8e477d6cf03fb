"""Timing that treats rulekit and its peers alike."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

Work: TypeAlias = Callable[[int], object]
"""Does so many units of work: hands, rounds or deals."""

_TURNS = 5


class Line(NamedTuple):
    """One line of the table."""

    work: str
    """What was measured."""
    ours: str
    """The figure for rulekit."""
    peer: str = ""
    """What it is compared with, and that figure."""
    ratio: str = ""
    """The comparison."""
    target: str = ""
    """What the comparison, or else the figure, should reach."""
    met: bool | None = None
    """Whether it does; None where there is no target."""


def rates(contestants: Mapping[str, Work], seconds: float) -> dict[str, float]:
    """
    Each contestant's units of work per second of this process's CPU time.

    They take turns, so that a change in the machine's load falls on all alike, and the median turn counts.

    @param contestants The work, by name.
    @param seconds About how long each contestant runs in all, warming up aside.
    """
    sizes = {name: _size(work, seconds / _TURNS) for name, work in contestants.items()}
    turns = [{name: sizes[name] / _cpu(work, sizes[name]) for name, work in contestants.items()} for _ in range(_TURNS)]
    return {name: statistics.median(turn[name] for turn in turns) for name in contestants}


def versus(work: str, unit: str, measured: Mapping[str, float], peer: str, least: float | None = None) -> Line:
    """The line that compares the rate of `rulekit` with a peer's, which it should be at least `least` times."""
    ratio = measured["rulekit"] / measured[peer]
    return Line(
        work,
        f"{figure(measured['rulekit'])} {unit}/s",
        f"{peer}, {figure(measured[peer])}",
        f"{figure(ratio)}×",
        "" if least is None else f"at least {least:,g}×",
        None if least is None else ratio >= least,
    )


def figure(number: float) -> str:
    """A number to three significant digits, which is as many as a timing has."""
    rounded = float(f"{number:.3g}")
    return f"{rounded / 1e6:g} million" if rounded >= 1e6 else f"{rounded:,g}"


def _cpu(work: Work, units: int) -> float:
    start = time.process_time()
    work(units)
    return max(time.process_time() - start, 1e-9)


def _size(work: Work, seconds: float) -> int:
    # The first call imports, compiles and fills caches.
    work(2)
    units = 2
    # One slow call may be a pause, and turns that were sized by it would measure little but the cost of starting.
    while (took := min(_cpu(work, units), _cpu(work, units))) < seconds / 4:
        units *= 4
    return max(2, round(units * seconds / took))
