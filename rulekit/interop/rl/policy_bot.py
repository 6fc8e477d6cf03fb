"""A trained policy as a computer player."""

from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from rulekit.core.actions import Action
from rulekit.engine.view import View, known_state
from rulekit.errors import IllegalAction, RulekitError
from rulekit.interop.encoding.actions import PICK, Actions
from rulekit.interop.encoding.choices import Choice, Observation
from rulekit.interop.encoding.observations import Observer
from rulekit.rules.variant import Variant
from rulekit.runs.plain import plain_action
from rulekit.runs.protocol import acting_seat

Policy: TypeAlias = Callable[[Observation], SupportsIndex]
"""A function from an observation to an action's number."""


class PolicyBot:
    """Plays by a policy, which is shown what its environment would show. It is made by an environment's `as_bot`."""

    def __init__(self, policy: Policy, strict: bool, variant: Variant, seats: int, observer: Observer) -> None:
        if not callable(policy):
            raise RulekitError(f"a policy is a function from an observation to an action's number, not {policy!r:.60}")
        self._policy = policy
        self._strict = strict
        self._learned = variant
        self._seats = seats
        self._playing = variant
        self._observer = observer

    def choose(self, view: View) -> Action:
        """The policy's action. For a choice of cards or words it is asked again after each pick."""
        acting_seat(view)
        self._sit_at(view)
        actions = view.variant.derived(Actions)
        choice = Choice(view, self._observer, actions)
        while True:
            number = self._policy(choice.observe())
            try:
                action = choice.meaning(number)
            except IllegalAction as error:
                raise IllegalAction(f"the policy's answer is no action: {error}") from None
            if action is None:
                if not self._strict:
                    return plain_action(view)
                chosen = f"{int(number)} ({actions.names[number]})"
                raise IllegalAction(f"the policy chose {chosen}, which is masked; it may take {choice.allowed()}")
            if action.name != PICK:
                return action
            choice = choice.after(action)

    def __repr__(self) -> str:
        return f"<PolicyBot for {self._learned.title}, {self._seats} {'seat' if self._seats == 1 else 'seats'}>"

    def _sit_at(self, view: View) -> None:
        """Take up the view's game. Raises `RulekitError` if the policy could not read it."""
        variant = view.variant
        seats = len(known_state(view).seats)
        if seats != self._seats:
            raise RulekitError(
                f"this policy is for an environment with seats={self._seats}, and this round has {seats}"
            )
        if variant is self._playing:
            return
        observer = Observer(view)
        same_actions = variant.derived(Actions).names == self._learned.derived(Actions).names
        if not same_actions or observer.layout != self._observer.layout:
            raise RulekitError(
                f"this policy is for {self._learned.title}, "
                f"and this round of {variant.title} has other observations or actions"
            )
        self._playing = variant
        self._observer = observer
