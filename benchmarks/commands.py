"""Whole commands, by the clock on the wall and with start-up included. These rows need a machine that is idle."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from benchmarks.timing import Line, figure

_RULEKIT = (sys.executable, "-m", "rulekit")
_LONG_RUN = 200_000_000
_ENGINE_RUN = 8000

# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
_MEASURE = """
import json, os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(json.dumps([time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6]))
sys.exit(os.waitstatus_to_exitcode(status))
"""


# Every command, the peer's too, runs from bytecode, as it does after an ordinary install.
_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = os.environ | {"PYTHONPYCACHEPREFIX": _BYTECODE.name, "PYTHONDONTWRITEBYTECODE": ""}


class Cost(NamedTuple):
    """What a command took."""

    seconds: float
    """Its time on the wall."""
    megabytes: float
    """Its peak resident memory."""


def workers(seconds: float) -> list[Line]:
    """A long run on two workers against one, on each path: the median of three turns each."""
    lines = []
    for path, call, rounds in _runs(seconds):
        turns = [[_simulate(call, rounds, count).seconds for count in (1, 2)] for _ in range(3)]
        one, two = map(statistics.median, zip(*turns, strict=True))
        work = f"Two workers, {figure(rounds)} rounds of {path}"
        cells = f"{figure(two)} s", f"one worker, {figure(one)} s", f"{figure(one / two)}×"
        lines.append(Line(work, *cells, "at least 1.7×", one / two >= 1.7))
    return lines


def growth(seconds: float) -> list[Line]:
    """Time and peak memory at ten times the rounds. The time of a run of one round is taken off both."""
    lines = []
    for path, call, rounds in _runs(seconds / 2):
        start_up = statistics.median(_simulate(call, 1, 1).seconds for _ in range(3))
        short, long = sorted(_simulate(call, rounds // 10, 1) for _ in range(3))[1], _simulate(call, rounds, 1)
        work, tenth = f"{figure(rounds)} rounds of {path}", "a tenth of the rounds"
        less, more = max(short.seconds - start_up, 1e-3), long.seconds - start_up
        cells = f"{figure(more)} s", f"{tenth}, {figure(less)} s", f"{figure(more / less)}×"
        lines.append(Line(f"Time, {work}", *cells, "at most 12×", more / less <= 12))
        grown = long.megabytes / short.megabytes
        cells = f"{figure(long.megabytes)} MB", f"{tenth}, {figure(short.megabytes)} MB", f"{grown:.2f}×"
        lines.append(Line(f"Peak memory, {work}", *cells, "at most 1.05×", grown <= 1.05))
    return lines


def edge(seconds: float) -> list[Line]:
    """`rulekit edge`, the median of three runs."""
    lines = []
    for name, most in (("casino", 3), ("house", 1)):
        took, megabytes = sorted(cost(*_RULEKIT, "edge", name) for _ in range(3))[1]
        ours, met = f"{figure(took)} s, {figure(megabytes)} MB", took <= most and megabytes < 500
        lines.append(Line(f"`rulekit edge {name}`", ours, "", "", f"at most {most} s and 500 MB", met))
    return lines


def removal(seconds: float) -> list[Line]:
    """The effects of removal of `casino` against its edge alone, the median of three runs."""
    plain = (*_RULEKIT, "edge", "casino")
    pairs = [(cost(*plain, "--removal").seconds, cost(*plain).seconds) for _ in range(3)]
    ours, alone = map(statistics.median, zip(*pairs, strict=True))
    cells = f"{figure(ours)} s", f"without it, {figure(alone)} s", f"{figure(ours / alone)}× the time"
    return [Line("`rulekit edge casino --removal`", *cells, "at most 8×", ours <= 8 * alone)]


def start(seconds: float) -> list[Line]:
    """The time until `rulekit play` asks its first question, against that of importing PokerKit."""
    pairs = [(_first_prompt(), cost(sys.executable, "-c", "import pokerkit").seconds) for _ in range(7)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    cells = f"{figure(ours)} s", f"`import pokerkit`, {figure(theirs)} s", f"{figure(ours / theirs)}× the time"
    return [Line("`rulekit play`, to the first prompt", *cells)]


def _runs(seconds: float) -> list[tuple[str, str, int]]:
    runs = [
        ("`casino`, tuned", "casino", round(_LONG_RUN * seconds)),
        ("six-seat `holdem`, engine", "holdem --seats 6 --bots caller,random", round(_ENGINE_RUN * seconds)),
    ]
    # Compiling and building the tables is no part of any row.
    for _, call, _ in runs:
        _simulate(call, 1, 2)
    return runs


def _simulate(call: str, rounds: int, count: int) -> Cost:
    return cost(*_RULEKIT, "simulate", *call.split(), f"--rounds={rounds}", f"--workers={count}", "--seed=1")


def cost(*command: str, **variables: str) -> Cost:
    """Run a command, with some more variables in its environment."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *command], capture_output=True, text=True, env=_ENVIRONMENT | variables
    )
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Cost(*json.loads(done.stdout))


def _first_prompt() -> float:
    began, shown = time.perf_counter(), b""
    with subprocess.Popen([*_RULEKIT, "play"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_ENVIRONMENT) as game:
        # A prompt is the only output that does not end its line.
        while not shown.endswith((b": ", b"? ", b"> ")):
            if not (more := os.read(game.stdout.fileno(), 65536)):
                raise SystemExit("rulekit play ended before it asked anything")
            shown += more
        took = time.perf_counter() - began
        game.communicate(b"")
    return took
