"""The edge of each bet of a table game."""

from itertools import product

import numpy as np

from rulekit.analysis.coverage import cards_needed
from rulekit.analysis.edge.house import Edge
from rulekit.analysis.edge.part_dealt import Gone, require_enough
from rulekit.analysis.edge.side_bets import SideBetEdge, SideBetRow
from rulekit.analysis.table_games.arrays import Floats
from rulekit.analysis.table_games.cache import Results
from rulekit.analysis.table_games.effort import Effort
from rulekit.analysis.table_games.problem import Problem, main_problem
from rulekit.analysis.table_games.purse import OPEN, Figures, Purse, Purses
from rulekit.analysis.table_games.solver import Solver, Watcher
from rulekit.analysis.table_games.spots import Spots
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.steps.settle import Settle
from rulekit.steps.side_bet import SideBet
from rulekit.steps.wager import Staking, Wager

SHORT_STACK = "A seat's chips may not cover every <raise>, which is left out."
"""The note on figures that take the stack to be large enough."""


def table_edge(variant: Variant, gone: Gone = ()) -> Edge:
    """What `house_edge` gives."""
    others = {bet.label: bet_edge(variant, bet, gone=gone) for bet in other_bets(variant)}
    return Edge(0.0 - first_wager_value(variant, gone=gone), stack_notes(variant), others, gone)


def other_bets(variant: Variant) -> list[Wager | SideBet]:
    """The bets that a seat may add to its first wager."""
    bets = variant.rules_of(Staking)[1:]
    return [bet for bet in bets if isinstance(bet, SideBet) or (isinstance(bet, Wager) and bet.on)]


def stack_notes(variant: Variant) -> tuple[str, ...]:
    """`SHORT_STACK`, if the starting stack cannot make every raise on the least wager."""
    least = variant.rules_of(Wager)[0].min or variant.table.chip
    return (SHORT_STACK,) * (least * (1 + variant.derived(Purses).most_to_add(0)) > variant.table.stack)


def first_wager_value(variant: Variant, *, quick: bool = False, gone: Gone = ()) -> float:
    """The expected net win of a round, in first wagers. With `quick`, raises `TooSlow` rather than take long."""
    if gone:
        return float(_kept("value", variant.derived(main_problem), _won, Effort(quick=quick), gone)[0])
    if found := variant.derived(Results).find("value"):
        return float(found["value"])
    return solve_watched(variant, Effort(quick=quick))


def solve_watched(variant: Variant, effort: Effort, watcher: Watcher | None = None) -> float:
    """Work out the `first_wager_value` afresh, for the sake of the decisions."""
    (value,) = _solve(variant.derived(main_problem), _won, effort, watcher)
    variant.derived(Results).keep("value", {"value": np.array(value)}, effort)
    return float(value)


def first_wager_figures(variant: Variant, gone: Gone = ()) -> Floats:
    """The `value_and_chances` of a whole round."""
    return _kept("figures", variant.derived(main_problem), value_and_chances, Effort(), gone)


def value_and_chances(purse: Purse) -> list[float]:
    """The figures whose means are a value, the chance of a net win, and the chance of breaking even."""
    return [float(purse.won), purse.won > 0, purse.won == 0]


def bet_edge(variant: Variant, bet: Wager | SideBet, *, quick: bool = False, gone: Gone = ()) -> SideBetEdge:
    """The odds of a side bet, or of a wager on a board. With `quick`, raises `TooSlow` rather than take long."""
    problem, name, effort = Problem(variant, bet), f"bet {bet.label}", Effort(quick=quick)
    if isinstance(bet, Wager):
        nets = _nets(variant)
        chances = _kept(name, problem, lambda purse: [purse.won == net for net in nets], effort, gone)
        words = ["win" if net > 0 else "lose" if net else "push" for net in nets]
        rows = map(SideBetRow, words, chances.tolist(), nets)
        return SideBetEdge(tuple(row for row in rows if row.probability > 0))
    labels = [*((row.label(variant), row.odds) for row in bet.rows), ("anything else", -1)]

    def figures(purse: Purse) -> list[float]:
        return [float(purse.won), float(labels[purse.row or 0][1]), *(purse.row == at for at in range(len(labels)))]

    found = _kept(name, problem, figures, effort, gone)[2:]
    paid = [SideBetRow(label, max(0.0, float(p)), odds) for (label, odds), p in zip(labels, found, strict=True)]
    return SideBetEdge(tuple(paid), stack_notes(variant) if problem.wager else ())


def _nets(variant: Variant) -> list[Exact]:
    """Every net result that one chip on a board could have, the highest first."""
    settles = variant.rules_of(Settle)
    paid = {1, 0, -1, *(odds for step in settles for odds in (step.blackjack_pays, *(row.odds for row in step.rows)))}
    on_top = [{0, *(row.odds for row in step.bonuses)} for step in settles]
    return sorted({whole(sum(parts)) for parts in product(paid, *on_top)}, reverse=True)


def _won(purse: Purse) -> list[float]:
    return [float(purse.won)]


def _kept(name: str, problem: Problem, figures: Figures, effort: Effort, gone: Gone = ()) -> Floats:
    results, name = problem.variant.derived(Results), f"{sorted(gone)} {name}"
    found = results.find(name) or results.keep(name, {"means": _solve(problem, figures, effort, gone=gone)}, effort)
    return found["means"]


def _solve(
    problem: Problem, figures: Figures, effort: Effort, watcher: Watcher | None = None, gone: Gone = ()
) -> Floats:
    require_enough(problem.variant.deck, gone, cards_needed(problem.variant))
    purse = Purse(row=OPEN if problem.side else None)
    if problem.wager:
        purse = problem.variant.derived(Purses).with_stake(purse, problem.wager.label, 1)
    return Solver(problem, figures, effort, watcher).value(0, Spots(problem.kinds.without(gone)), [purse])[0, :, 0]
