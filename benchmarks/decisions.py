"""How long `strong` and a hint take in games for a pot, each measured in a fresh process that has no Numba."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

import rulekit
from benchmarks.timing import Line, figure
from rulekit.format.catalog import shipped

_MEDIAN_SECONDS = 0.020
_FIRST_SECONDS = 2.0


def decisions(seconds: float) -> list[Line]:
    """Every decision of some rounds of hold'em in which `strong` has all the seats."""
    lines = []
    for seats in (2, 6):
        waits = _in_fresh_process("strong", "holdem", seats, seconds)
        usual = statistics.median(waits)
        ours = f"median {figure(usual * 1000)} ms, mean {figure(statistics.fmean(waits) * 1000)} ms"
        work = f"A decision of `strong` in `holdem` at {seats} seats"
        lines.append(Line(work, ours, "", "", f"at most {_MEDIAN_SECONDS * 1000:g} ms", usual <= _MEDIAN_SECONDS))
    return lines


def first_decisions(seconds: float) -> list[Line]:
    """The first decision and the first hint in every shipped game for a pot."""
    return [first_decision(name) for name in shipped() if rulekit.load(name).for_pot]


def first_decision(name: str) -> Line:
    """The first decision and the first hint in one game, at the slower of its smallest and largest tables."""
    seats = rulekit.load(name).seats
    slowest = {}
    for adviser in ("strong", "hint"):
        slowest[adviser] = max(_in_fresh_process(adviser, name, count, 0)[0] for count in {seats[0], seats[-1]})
    ours = f"decision {figure(slowest['strong'])} s, hint {figure(slowest['hint'])} s"
    met = max(slowest.values()) <= _FIRST_SECONDS
    return Line(f"The first decision and hint in `{name}`", ours, "", "", f"at most {_FIRST_SECONDS:g} s", met)


def _in_fresh_process(adviser: str, name: str, seats: int, seconds: float) -> list[float]:
    """What `_waits` gives with nothing yet in memory or in the disk cache."""
    # The child finds the same rulekit as this process, and importing Numba fails there, as in the base install.
    program = (
        f"import sys; sys.path[:] = {sys.path!r}; sys.modules['numba'] = None\n"
        "from benchmarks.decisions import _waits\n"
        f"print(_waits({adviser!r}, {name!r}, {seats}, {seconds}))"
    )
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"RULEKIT_HOME": home, "RULEKIT_NO_FAST": "1"}
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=variables)
    if done.returncode:
        raise SystemExit(f"timing {adviser} in {name} failed:\n{done.stderr}")
    return list(json.loads(done.stdout))


def _waits(adviser: str, name: str, seats: int, seconds: float) -> list[float]:
    """The CPU time of each decision for about so long, and of one at least. The first includes making the bot."""
    variant = rulekit.load(name)
    bot = None
    waits: list[float] = []
    game = rulekit.Game(variant, seats, seed=0)
    while not waits or sum(waits[1:]) < seconds:
        if game.over:
            game = rulekit.Game(variant, seats, seed=len(waits))
        view = game.view(game.to_act)
        began = time.process_time()
        if adviser == "hint":
            action = rulekit.hint(view).action
        else:
            bot = bot or rulekit.make_bot(adviser, seed=1)
            action = bot.choose(view)
        waits.append(time.process_time() - began)
        game.act(action)
    return waits
