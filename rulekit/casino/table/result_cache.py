"""The results of one table game, kept in memory, and in the disk cache if they took long."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekit.cache import Entry
from rulekit.casino.table.budget import WorkBudget
from rulekit.rules.base import spelled_out
from rulekit.rules.cards import Card
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Description, Play, Variant
from rulekit.scoring.conditions import sight_of
from rulekit.steps.side_bet import SideBet

Arrays: TypeAlias = dict[str, NDArray[Any]]
"""One result: its arrays, by name."""

# A result that took less work than this, in positions, is not written to the disk.
_WORTH_KEEPING = 2_000_000


class ResultCache:
    """What has been calculated of one variant, by name. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        # The name of a side bet's result holds its rows, so that a new price leaves the other results standing.
        steps = tuple([_without_side_rows(variant, step) for step in variant.steps])
        self._rules = spelled_out(replace(variant, title="", description=Description(), play=Play(steps=steps)))
        self._known: dict[str, Arrays] = {}

    def find(self, name: str) -> Arrays | None:
        """A result, if it is at hand."""
        if name not in self._known:
            archive = self._entry(name).read()
            if archive is None:
                return None
            with np.load(io.BytesIO(archive), allow_pickle=False) as arrays:
                self._known[name] = dict(arrays)
        return self._known[name]

    def keep(self, name: str, arrays: Arrays, budget: WorkBudget) -> Arrays:
        """Keep a result, on the disk too if much of the budget went into it, and hand it back."""
        if budget.spent >= _WORTH_KEEPING:
            archive = io.BytesIO()
            by_name: dict[str, Any] = arrays
            np.savez(archive, **by_name)
            self._entry(name).write(archive.getvalue())
        self._known[name] = arrays
        return arrays

    def _entry(self, name: str) -> Entry:
        return Entry("table-games", f"{self._rules} {name}")


def name_for_shoe(name: str, gone: Sequence[Card]) -> str:
    """The name under which a result is kept, for a shoe that lacks some cards."""
    return f"{sorted(gone)} {name}"


def _without_side_rows(variant: Variant, step: StepRule) -> StepRule:
    """A step, less a side bet's rows. Those that read a raise stay, for they change every `BetState`."""
    if not isinstance(step, SideBet):
        return step
    rows = [row for row in step.rows if "raised" in sight_of([row], variant, step.ranking).marks]
    return replace(step, rows=tuple(rows))
