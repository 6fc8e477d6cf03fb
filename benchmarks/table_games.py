"""The casino's table games: solving each from nothing, the first hint, and the kernel's rounds."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from os import environ

import rulekit
from benchmarks.commands import Cost, cost
from benchmarks.timing import Line, figure, rates, versus
from rulekit.runs.bets import further_bets

_BLACKJACKS = ("early-surrender", "zappit", "double-attack")
# The games with an exact edge, each with the most seconds that it may take.
_MOST_SECONDS = {
    **dict.fromkeys(("baccarat", "dragon-tiger", "war"), 2),
    "three-card-poker": 2.8,
    "jacks-or-better": 2.2,
    "double-double-bonus": 2.2,
    "deuces-wild-video": 3.4,
    "joker-poker": 2.7,
    "let-it-ride": 3.3,
    "mississippi-stud": 5.6,
    "caribbean-stud": 13,
    "casino-holdem": 35,
    "ultimate-holdem": 35,
    **dict.fromkeys(("red-dog", "baccarat-side-bets", "three-card-bonus"), 10),
    "criss-cross": 20,
    **dict.fromkeys(("andar-bahar", *_BLACKJACKS), 10),
}
_ESTIMATED = ("high-card-flush", "pai-gow")
_GAMES = (*_MOST_SECONDS, *_ESTIMATED, "free-bet", "switch")
_MOST_MEGABYTES, _MOST_WAIT, _LEAST_ROUNDS = 2000, 2, 1e6
# The games whose rules name their own cards or set a hand. Each has a line of its own, and a lower target.
_WITH_MORE_TO_JUDGE = ("red-dog", "baccarat-side-bets", "three-card-bonus", "criss-cross", "andar-bahar", "pai-gow")
_LEAST_ROUNDS_WITH_MORE_TO_JUDGE = 5e5
_MOST_ESTIMATE_SECONDS = 60
_MOST_ERROR = 0.0005

# The hint at one decision of a round, which is the first that the process gives. It prints nothing if there is none.
_ONE_HINT = """
import sys, time, rulekit
game = rulekit.Game(rulekit.load(sys.argv[1]), seed=5)
for _ in range(int(sys.argv[2])):
    if not game.over:
        option = min(game.options, key=lambda option: option.name != "check")
        game.act(option, option.only and option.only[0])
if not game.over:
    began = time.perf_counter()
    rulekit.hint(game.view(0))
    print(time.perf_counter() - began)
"""


def table_edges(seconds: float) -> list[Line]:
    """`rulekit edge` with an empty cache, side bets and start-up included: the median of three runs."""
    lines = []
    cost(sys.executable, "-m", "rulekit", "edge", "war")
    for name, most in _MOST_SECONDS.items():
        took, megabytes = sorted(_edge(name) for _ in range(3))[1]
        ours, met = f"{figure(took)} s, {figure(megabytes)} MB", took <= most and megabytes <= _MOST_MEGABYTES
        lines.append(Line(f"`rulekit edge {name}`", ours, "", "", f"at most {most} s and {_MOST_MEGABYTES} MB", met))
    return lines


def estimates(seconds: float) -> list[Line]:
    """`rulekit edge` with an empty cache in each game that is too large to solve: the time to its usual error."""
    lines = []
    for name in _ESTIMATED:
        call = sys.executable, "-m", "rulekit", "edge", name
        with tempfile.TemporaryDirectory() as home:
            took, megabytes = cost(*call, RULEKIT_HOME=home)
            from_the_cache = subprocess.check_output([*call, "--json"], env=environ | {"RULEKIT_HOME": home})
        error = json.loads(from_the_cache)["stderr"]
        work = f"`rulekit edge {name}`, an estimate to {100 * error:.3f} points"
        target = f"at most {100 * _MOST_ERROR} points in {_MOST_ESTIMATE_SECONDS} s"
        met = error <= _MOST_ERROR and took <= _MOST_ESTIMATE_SECONDS and megabytes <= _MOST_MEGABYTES
        lines.append(Line(work, f"{figure(took)} s, {figure(megabytes)} MB", "", "", target, met))
    return lines


def table_hints(seconds: float) -> list[Line]:
    """Each decision of one round of each game, as the first hint of a new process with an empty cache."""
    waits: list[tuple[float, str]] = []
    for name in _GAMES:
        for decision in range(sys.maxsize):
            with tempfile.TemporaryDirectory() as home:
                call = sys.executable, "-c", _ONE_HINT, name, str(decision)
                if not (took := subprocess.check_output(call, env=environ | {"RULEKIT_HOME": home})):
                    break
            waits.append((float(took), name))
    (usual, _), (worst, name) = sorted(waits)[len(waits) // 2], max(waits)
    ours = f"median {figure(usual)} s, slowest {figure(worst)} s in `{name}`"
    return [Line("The first hint in a casino game", ours, "", "", f"at most {_MOST_WAIT} s", worst <= _MOST_WAIT)]


def table_rounds(seconds: float) -> list[Line]:
    """`simulate` for one seat, once the game is solved: the fastest game, the slowest, and each with more to judge."""
    from benchmarks.engine import gymnasium_blackjack

    games = {name: partial(_simulate, rulekit.load(name)) for name in _GAMES if name not in _WITH_MORE_TO_JUDGE}
    for simulate in games.values():
        # The kernel asks the rules about each class of hand when it first meets one.
        simulate(1_000_000)
    measured = rates({**games, "Gymnasium": gymnasium_blackjack}, seconds)
    lines = []
    for pick, word in ((max, "fastest"), (min, "slowest")):
        name = pick(games, key=measured.__getitem__)
        line = versus(
            f"`simulate {name}`, the {word} casino game", "rounds", measured | {"rulekit": measured[name]}, "Gymnasium"
        )
        lines.append(line._replace(target="at least a million rounds/s", met=measured[name] >= _LEAST_ROUNDS))
    return lines + [_slowest_bet(name, seconds) for name in _WITH_MORE_TO_JUDGE]


def _slowest_bet(name: str, seconds: float) -> Line:
    """A game's rounds with no further bet, or with whichever one makes them slowest."""
    variant = rulekit.load(name)
    runs = {f"`simulate {name}`": partial(_simulate, variant)}
    for bet in further_bets(variant):
        runs[f'`simulate {name} --bet "{bet.label}"`'] = partial(_simulate, variant, bet=bet.label)
    for simulate in runs.values():
        simulate(1_000_000)
    measured = rates(runs, seconds)
    slowest = min(runs, key=measured.__getitem__)
    met = measured[slowest] >= _LEAST_ROUNDS_WITH_MORE_TO_JUDGE
    return Line(slowest, f"{figure(measured[slowest])} rounds/s", "", "", "at least half a million rounds/s", met)


def _edge(name: str) -> Cost:
    with tempfile.TemporaryDirectory() as home:
        return cost(sys.executable, "-m", "rulekit", "edge", name, RULEKIT_HOME=home)


def _simulate(variant: rulekit.Variant, rounds: int, bet: str | None = None) -> None:
    if (result := rulekit.simulate(variant, rounds, bet=bet, seed=1, workers=1)).path != "tuned":
        raise SystemExit(f"the tuned path did not run: {result.reason}")
