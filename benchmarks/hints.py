"""How long a player waits for a hint."""

import statistics
import time

import rulekit
from benchmarks.timing import Line

_GAMES = (
    ("casino", 1, 0.1),
    ("holdem", 6, 0.2),
    ("five-card-draw", 2, 0.5),
    ("omaha-hi-lo", 9, 2.0),
    ("baseball", 6, 1.5),
    ("anaconda", 7, 1.5),
)


def hints(seconds: float) -> list[Line]:
    """Hints at every decision of some rounds. The first, which builds tables, is left out."""
    lines = []
    for name, seats, most in _GAMES:
        variant, waits, seed = rulekit.load(name), [], 0
        while sum(waits[1:]) < seconds / 2:
            game, seed = rulekit.Game(variant, seats, seed=seed), seed + 1
            while not game.over:
                began = time.process_time()
                action = rulekit.hint(game.view(game.to_act)).action
                waits.append(time.process_time() - began)
                game.act(action)
        usual, worst = statistics.median(waits[1:]), max(waits[1:])
        ours = f"median {usual * 1000:.0f} ms, slowest {worst * 1000:.0f} ms"
        lines.append(Line(f"A hint in `{name}`", ours, "", "", f"at most {most * 1000:.0f} ms", worst <= most))
    return lines
