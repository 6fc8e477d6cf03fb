"""
The equilibria that are at hand for a variant: in memory, on the disk, or found at once because the game is tiny.

Every hint in a game for a pot asks here, so the modules that need NumPy are imported only when they are of use.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rulekit.cache import Entry
from rulekit.compute.coverage import VECTORS
from rulekit.core.actions import Action
from rulekit.engine.game import starting_stacks
from rulekit.engine.memory import ran_out
from rulekit.engine.view import View, known_state
from rulekit.rules.base import spelled_out
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Description, Variant
from rulekit.steps.registry import is_built_in

if TYPE_CHECKING:
    from rulekit.poker.equilibrium.policy import EquilibriumPolicy

_TINY_DECK = 16
_MOST_IN_MEMORY = 8


class PolicyCache:
    """The policies of one variant, for the stacks that it has been solved with. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        # Both lists have the newest first.
        self._tiny: list[EquilibriumPolicy] = []
        self._solved: list[EquilibriumPolicy] = []
        self._file_time: int | None = None
        self._is_small = len(variant.deck.pack) <= _TINY_DECK and not VECTORS.gap(variant)
        self._may_be_tiny = self._is_small

    def find(self, stacks: Sequence[Exact]) -> "EquilibriumPolicy | None":
        """The policy for some stacks, if one is at hand. A tiny game always has the same, whatever else was solved."""
        if len(stacks) != 2 or not self._variant.for_pot:
            return None
        if policy := _first_that_fits(self._tiny, stacks) or self._solve_if_tiny(stacks):
            return policy
        self._read_file_if_new()
        return _first_that_fits(self._solved, stacks)

    def chances_if_tiny(self, view: View) -> dict[Action, float] | None:
        """
        The chance of each action by the equilibrium of a tiny game, where the deck was full; otherwise None.

        The game is solved once, for its usual stacks, and serves while the stacks make the same game. So the answer
        never depends on what else has been solved.
        """
        state = known_state(view)
        if not self._is_small or len(state.start) != 2 or state.earlier or state.carried or ran_out(view):
            return None
        policy = self._tiny_with_usual_stacks
        return policy.chances(view) if policy and policy.fits(state.start) else None

    def keep(self, policy: "EquilibriumPolicy", *, on_disk: bool) -> None:
        """Keep a policy, unless a better one for its stacks is there."""
        self._read_file_if_new()
        if any(old.fits(policy.stacks) and old.exploitability <= policy.exploitability for old in self._solved):
            return
        _remember(self._solved, policy)
        # The code of a step from outside may change without a trace in the file.
        if on_disk and all(is_built_in(type(rule)) for rule in self._variant.walk()):
            self._file.write(policy.to_bytes())
            self._file_time = self._file.written_at()

    def _solve_if_tiny(self, stacks: Sequence[Exact]) -> "EquilibriumPolicy | None":
        if not self._may_be_tiny:
            return None
        from rulekit.poker.equilibrium.tiny import tiny_policy

        policy = tiny_policy(self._variant, stacks)
        if policy:
            _remember(self._tiny, policy)
        else:
            self._may_be_tiny = False
        return policy

    def _read_file_if_new(self) -> None:
        """Take up a policy that another process has solved."""
        written = self._file.written_at()
        if written == self._file_time:
            return
        self._file_time = written
        if (archive := self._file.read()) is not None:
            from rulekit.poker.equilibrium.policy import EquilibriumPolicy

            _remember(self._solved, EquilibriumPolicy.from_bytes(archive))

    @cached_property
    def _tiny_with_usual_stacks(self) -> "EquilibriumPolicy | None":
        from rulekit.poker.equilibrium.tiny import tiny_policy

        policy = tiny_policy(self._variant, starting_stacks(self._variant, 2, None))
        if policy:
            _remember(self._tiny, policy)
        return policy

    @cached_property
    def _file(self) -> Entry:
        rules_alone = replace(self._variant, title="", description=Description())
        return Entry("equilibria", spelled_out(rules_alone))


def _first_that_fits(policies: "list[EquilibriumPolicy]", stacks: Sequence[Exact]) -> "EquilibriumPolicy | None":
    return next((policy for policy in policies if policy.fits(stacks)), None)


def _remember(policies: "list[EquilibriumPolicy]", newest: "EquilibriumPolicy") -> None:
    policies[:] = [newest, *policies][:_MOST_IN_MEMORY]
