"""Rounds of one bet at a time, played by the kernels of `simulate`."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np

from rulekit.analysis import jit
from rulekit.analysis.coverage import is_table_game
from rulekit.analysis.progress import in_parts, report_progress
from rulekit.maths.bets import Offer
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.simulation.counting.on_kernels import table_game_of
from rulekit.simulation.run import make_plan, simulate
from rulekit.simulation.table_games.dealing import Dealing, least_wager
from rulekit.simulation.tuned.choice import check_tunable, tuned_job
from rulekit.simulation.tuned.order import Untuned

_AT_ONCE = 1_000_000
_ENOUGH_WAGERS = 100


def as_calculated(variant: Variant) -> Variant:
    """The same game with no cut card, and with chips enough."""
    stack = max(variant.table.stack, _ENOUGH_WAGERS * least_wager(variant))
    same = replace(variant, deck=replace(variant.deck, penetration=None), table=replace(variant.table, stack=stack))
    return variant if same == variant else same


def kernel_nets(variant: Variant, offer: Offer, rounds: int, seed: int) -> Counter[Exact] | None:
    """
    How often a bet ends with each net result; None if no kernel plays it.

    The kernel of totals keeps only sums, so all of its rounds are put down to their mean.
    """
    plan, step = make_plan(variant, rounds, None, None, False, seed), variant.steps.index(offer)
    if variant.seats[0] > 1 or (step and not is_table_game(variant)):
        return None
    try:
        check_tunable(plan)
        if is_table_game(variant):
            return _at_a_table(variant, step, rounds, f"{seed}/{step}")
        tuned_job(plan)
    except Untuned:
        return None
    return _of_totals(variant, rounds, seed) if jit.ready() else None


def _of_totals(variant: Variant, rounds: int, seed: int) -> Counter[Exact]:
    result = simulate(
        variant, rounds, seed=seed, workers=1, progress=lambda done: report_progress("simulated rounds", done / rounds)
    )
    if result.interrupted:
        raise KeyboardInterrupt
    return Counter({-Fraction(result.house_edge or 0): result.rounds})


def _at_a_table(variant: Variant, step: int, rounds: int, seed: str) -> Counter[Exact]:
    played, side = table_game_of(variant, step)
    dealing, found = Dealing(played, 1, seed, [0] * len(variant.deck.pack), side), Counter[Exact]()
    for start in in_parts(range(0, rounds, _AT_ONCE), "simulated rounds"):
        nets, times = np.unique(dealing.noted(min(_AT_ONCE, rounds - start))[0], return_counts=True)
        for net, count in zip(nets.tolist(), times.tolist(), strict=True):
            found[whole(Fraction(net).limit_denominator(10**6))] += count
    return found
