"""The way in: the settled strategy of a game, and the estimate of one bet. Each is made once, and then cached."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rulekit.cache import Entry
from rulekit.casino.estimate.effort import Effort, or_usual
from rulekit.casino.estimate.fast_paths import fast_path
from rulekit.casino.estimate.figures import Figures
from rulekit.casino.estimate.learning import learn
from rulekit.casino.estimate.measuring import Ending, Endings, OnTheEngine, RoundSampler, measure, play_rounds
from rulekit.casino.estimate.rounds import Play, Setting, Settled, has_choices, has_choices_to_learn
from rulekit.casino.estimate.strategy import LearnedStrategy
from rulekit.casino.part_dealt import Gone
from rulekit.casino.results import Edge, SideBetEdge, TooLarge
from rulekit.casino.solver import Method, Solver, method_of
from rulekit.casino.table.learned.learning import table_strategy
from rulekit.casino.table.learned.player import StrategyPlayer
from rulekit.compute.progress import announce_estimate
from rulekit.errors import RulekitError
from rulekit.rules.base import spelled_out
from rulekit.rules.numbers import whole
from rulekit.rules.variant import Description, Variant
from rulekit.runs.bets import BetStep, all_bets
from rulekit.steps.insurance import Insurance
from rulekit.steps.registry import is_built_in
from rulekit.steps.side_bet import SideBet

_UPPER_BOUND = "The play was learned from sampled rounds, so this is an upper bound: best play may give a lower edge."
_LEARNED_PLAY = "The hand is played for the first wager, by a strategy that was learned from sampled rounds."
_FULL_SHOE_PLAY = "The hand is played by the strategy for a full shoe."
_NEVER_MADE = "This bet was not offered in any of the rounds that were played to estimate it."
_OUTSIDE_STEP = "The error does not allow for a payout by a step from outside that is too rare to have come up."


class _Measured(NamedTuple):
    """What the rounds of one bet gave."""

    figures: Figures | None
    """None if the bet was never offered."""
    on_the_play: str | None
    """The sampler's own `note_on_the_play`."""


def settled_strategy(
    variant: Variant, gone: Gone = (), effort: Effort | None = None, workers: int | None = None
) -> Settled:
    """The strategy by which a game is estimated if no solver can play it. Any `workers` find the same one."""
    if not has_choices_to_learn(variant):
        return LearnedStrategy({})
    if method_of(variant) is Method.TABLE:
        with suppress(TooLarge):
            return StrategyPlayer(table_strategy(variant, gone, effort))
    setting = Setting(variant, gone)
    work = or_usual(effort).learning
    stored = _kept(setting, f"strategy {work}", lambda: learn(setting, work, workers).to_bytes())
    return LearnedStrategy.from_bytes(stored)


def estimated_wager(variant: Variant, gone: Gone, cause: str, effort: Effort | None) -> Edge:
    """The edge of a first wager, which cannot be calculated for some `cause`."""
    announce_estimate(all_bets(variant)[0].label, cause)
    figures, on_the_play = _first_wager(variant, gone, effort)
    upper_bound = has_choices(variant)
    notes = _notes(variant, figures, cause, on_the_play or (_UPPER_BOUND if upper_bound else None))
    return Edge(
        house_edge=figures.house_edge,
        notes=notes,
        side_bets={},
        without=gone,
        _find_volatility=figures.volatility,
        stderr=figures.stderr,
        rounds=figures.rounds,
        cause=cause,
        upper_bound=upper_bound,
    )


def wager_figures(variant: Variant, gone: Gone = (), effort: Effort | None = None) -> Figures:
    """The figures behind `estimated_wager`, which also give each net result."""
    figures, _ = _first_wager(variant, gone, effort)
    return figures


def estimated_bet(
    solver: Solver, bet: BetStep | Insurance, gone: Gone, cause: str, effort: Effort | None
) -> SideBetEdge:
    """The odds of a further bet, which a solver cannot calculate for some `cause`."""
    variant = solver.variant
    announce_estimate("Insurance" if isinstance(bet, Insurance) else bet.label, cause)
    figures, own_note = _measured(Setting.of(variant, bet, gone), lambda: _play_for(solver, gone, effort), effort)
    if not figures:
        return SideBetEdge((), (_NEVER_MADE,), cause=cause)
    on_the_play = None
    if has_choices(variant) and not solver.can_play():
        on_the_play = _LEARNED_PLAY
    elif has_choices(variant) and gone:
        on_the_play = _FULL_SHOE_PLAY
    notes = _notes(variant, figures, cause, own_note or on_the_play)
    return SideBetEdge(figures.rows(), notes, figures.stderr, figures.rounds, cause)


def sampled_figures(
    solver: Solver, bet: BetStep | Insurance, rounds: int, seed: int | str, effort: Effort | None = None
) -> Figures | None:
    """The figures of any bet, calculated or not, in so many rounds with a seed. None if it was never offered."""
    setting = Setting.of(solver.variant, bet)
    endings = play_rounds(setting, _play_for(solver, (), effort), rounds, seed)
    return Figures(setting, endings) if endings else None


def _play_for(solver: Solver, gone: Gone, effort: Effort | None) -> Play:
    """The solver, if there are choices and it can make them; otherwise the settled strategy."""
    if has_choices(solver.variant) and solver.can_play():
        return solver
    return settled_strategy(solver.variant, gone, effort)


def _first_wager(variant: Variant, gone: Gone, effort: Effort | None) -> tuple[Figures, str | None]:
    figures, on_the_play = _measured(Setting(variant, gone), lambda: settled_strategy(variant, gone, effort), effort)
    if not figures:
        raise RulekitError(f"no round of {variant.title} comes to its wager, so it has no house edge")
    return figures, on_the_play


def _measured(setting: Setting, find_play: Callable[[], Play], effort: Effort | None) -> _Measured:
    """The figures of a bet, by a fast path if one takes it. The play is looked for only if the engine must deal."""
    limits = or_usual(effort)
    fast = fast_path(setting, limits)

    def sampled(sampler: RoundSampler, within: Effort) -> bytes:
        endings = measure(sampler, within, lambda so_far: Figures(setting, so_far).stderr)
        rows = [[str(net), str(staked), rounds] for (net, staked), rounds in endings.items()]
        return json.dumps([sampler.note_on_the_play(), rows]).encode()

    def by_the_fastest() -> bytes:
        if fast:
            with suppress(TooLarge):
                return sampled(fast.prepared(), limits.on_a_fast_path())
        return sampled(OnTheEngine(setting, find_play()), limits)

    on_the_play, rows = json.loads(_kept(setting, f"endings {limits} {fast and fast.name()}", by_the_fastest))
    endings: Endings = Counter()
    for net, staked, rounds in rows:
        endings[Ending(whole(Fraction(net)), whole(Fraction(staked)))] = rounds
    return _Measured(Figures(setting, endings) if endings else None, on_the_play)


def _notes(variant: Variant, figures: Figures, cause: str, on_the_play: str | None) -> tuple[str, ...]:
    notes = [f"An estimate from {figures.rounds:,} rounds: {cause}."]
    if on_the_play:
        notes.append(on_the_play)
    if _has_outside_rules(variant):
        notes.append(_OUTSIDE_STEP)
    return tuple(notes)


def _kept(setting: Setting, what: str, make: Callable[[], bytes]) -> bytes:
    """A result, from memory or from the disk if it is there."""
    key = f"{what} {setting.place} {sorted(setting.gone)}"
    in_memory = setting.variant.derived(_results_in_memory)
    if key in in_memory:
        return in_memory[key]
    # The disk cache would not notice a change in the code of a step from outside.
    if _has_outside_rules(setting.variant):
        in_memory[key] = make()
    else:
        in_memory[key] = Entry("estimates", f"{key} {_rules_that_bear(setting)}").read_or_make(make)
    return in_memory[key]


def _results_in_memory(variant: Variant) -> dict[str, bytes]:
    return {}


def _has_outside_rules(variant: Variant) -> bool:
    return not all(is_built_in(type(rule)) for rule in variant.walk())


def _rules_that_bear(setting: Setting) -> str:
    """The rules as text, without the title and the pay tables of side bets that are not made."""
    variant = setting.variant
    steps = list(variant.play.steps)
    for place, step in enumerate(steps):
        if isinstance(step, SideBet) and step is not setting.bet:
            steps[place] = replace(step, rows=())
    play = replace(variant.play, steps=tuple(steps))
    return spelled_out(replace(variant, title="", description=Description(), play=play))
