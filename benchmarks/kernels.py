"""The tuned paths, on one core, once their kernels are compiled."""

import rulekit
from benchmarks.engine import gymnasium_blackjack
from benchmarks.timing import Line, rates, versus

_CASINO = rulekit.load("casino")
_HOLDEM = rulekit.load("holdem")
_HANDS = ("Ah Kh", "Qs Qd")
_ENOUGH_TO_COMPILE = 30_000_000


def simulate(seconds: float) -> list[Line]:
    """The whole of `simulate casino`, against Gymnasium's simpler game."""
    measured = rates({"rulekit": rulekit_casino, "Gymnasium": gymnasium_blackjack}, seconds)
    return [versus("`simulate casino`, tuned path", "rounds", measured, "Gymnasium", 1000)]


def count(seconds: float) -> list[Line]:
    """The whole of `count casino`, with a spread and indices, against `simulate casino`."""
    measured = rates({"rulekit": rulekit_count, "`simulate`": rulekit_casino}, seconds)
    return [versus("`count casino`, tuned path", "rounds", measured, "`simulate`", 0.334)]


def equity(seconds: float) -> list[Line]:
    """Two known hold'em hands before the flop, by sampling."""
    ours, theirs = rulekit_equity(_ENOUGH_TO_COMPILE), eval7_equity(1_000_000)
    if abs(ours - theirs) > 0.005:
        raise SystemExit(f"the work is not the same: rulekit finds an equity of {ours}, and eval7 of {theirs}")
    measured = rates({"rulekit": rulekit_equity, "eval7": eval7_equity}, seconds)
    return [versus("Sampled hold'em equity, tuned path", "deals", measured, "eval7", 2)]


def rulekit_casino(rounds: int) -> float | None:
    """The house edge, from so many rounds."""
    result = rulekit.simulate(_CASINO, rounds, seed=1, workers=1)
    if result.path != "tuned":
        raise SystemExit(f"the tuned path did not run: {result.reason}")
    return result.house_edge


def rulekit_count(rounds: int) -> float | None:
    """Hi-Lo's win rate, from so many rounds."""
    result = rulekit.count(_CASINO, "hi-lo", (1, 12), rounds, seed=1, workers=1)
    if result.path != "tuned":
        raise SystemExit(f"the tuned path did not run: {result.reason}")
    return result.win_rate


def rulekit_equity(deals: int) -> float:
    """The first hand's equity, from so many deals."""
    result = rulekit.equity(_HOLDEM, _HANDS, samples=deals, seed=1, workers=1)
    if deals >= _ENOUGH_TO_COMPILE and result.path != "tuned":
        raise SystemExit("the tuned path did not run: install the [fast] extra")
    return result.players[0].equity


def eval7_equity(deals: int) -> float:
    """The same in eval7, whose loop is compiled."""
    import eval7

    hero, villain = ([eval7.Card(card) for card in hand.split()] for hand in _HANDS)
    return eval7.py_hand_vs_range_monte_carlo(hero, [(tuple(villain), 1.0)], [], deals)
