"""Solving small games for two."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import rulekit
from benchmarks.commands import cost
from benchmarks.timing import Line, figure

_TARGET, _LEAST_RATIO, _LOOK_EVERY = 0.001, 10, 10
_MOST_SECONDS, _MOST_MEGABYTES, _LEAST_SETS = 120, 2000, 100_000

# Leduc with thirteen ranks, in two suits that count, and up to seven raises a round.
_LARGE = {
    "deck.ranks": "2 3 4 5 6 7 8 9 T J Q K A",
    "ranking.categories": "straight-flush pair straight flush high-card",
    "betting.raises": "7",
    "table.stack": "1000",
}
_SOLVE_LARGE = """
import json, pathlib, sys, rulekit
solution = rulekit.solve(rulekit.load("leduc", changes=json.loads(sys.argv[1])), 0.01)
pathlib.Path(sys.argv[2]).write_text(json.dumps(solution.to_json()))
"""


def solve(seconds: float) -> list[Line]:
    """Leduc from its file to an exploitability of 0.001, against OpenSpiel's CFR+; and a game of 100,000 sets."""
    rulekit.solve(rulekit.load("kuhn"))
    ours, theirs = sorted(_ours() for _ in range(3))[1], _open_spiel()
    leduc = Line(
        f"Leduc to an exploitability of {_TARGET}",
        f"{figure(ours)} s",
        f"OpenSpiel's C++ CFR+, {figure(theirs)} s",
        f"{figure(theirs / ours)}×",
        f"at least {_LEAST_RATIO}×",
        theirs / ours >= _LEAST_RATIO,
    )
    return [leduc, _large()]


def _ours() -> float:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, RULEKIT_HOME=home):
        began = time.process_time()
        if rulekit.solve(rulekit.load("leduc"), _TARGET).exploitability > _TARGET:
            raise SystemExit("Leduc was not solved")
        return time.process_time() - began


def _open_spiel() -> float:
    """Its time leaves out the best replies that say when to stop, which rulekit's includes."""
    import pyspiel

    began, game = time.process_time(), pyspiel.load_game("leduc_poker")
    solver, looking = pyspiel.CFRPlusSolver(game), 0.0
    while True:
        for _ in range(_LOOK_EVERY):
            solver.evaluate_and_update_policy()
        stopped = time.process_time()
        if pyspiel.exploitability(game, solver.average_policy()) <= _TARGET:
            return stopped - began - looking
        looking += time.process_time() - stopped


def _large() -> Line:
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "figures.json")
        took, megabytes = cost(sys.executable, "-c", _SOLVE_LARGE, json.dumps(_LARGE), str(file), RULEKIT_HOME=home)
        found = json.loads(file.read_text(encoding="utf-8"))
    sets, part = found["information_sets"], found["exploitability"] / found["first_pot"]
    return Line(
        f"A game of {sets:,} information sets to 0.5% of the first pot",
        f"{figure(took)} s, {figure(megabytes)} MB",
        target=f"at most {_MOST_SECONDS} s and {_MOST_MEGABYTES} MB",
        met=sets >= _LEAST_SETS and part <= 0.005 and took <= _MOST_SECONDS and megabytes <= _MOST_MEGABYTES,
    )
