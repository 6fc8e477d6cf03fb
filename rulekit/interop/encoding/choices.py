"""A seat's view as a learner meets it: an observation out, and an action's number in."""

from operator import index
from typing import Any, TypeAlias

import numpy as np
from mypy_extensions import mypyc_attr
from numpy.typing import NDArray

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import IllegalAction
from rulekit.interop.encoding.actions import PICK, Actions
from rulekit.interop.encoding.observations import Observer

Observation: TypeAlias = dict[str, NDArray[Any]]
"""The vector under `observation`, and the legal actions under `action_mask`."""


@mypyc_attr(serializable=True)
class Choice:
    """What one seat sees and may do at one moment. A choice of several cards is made a pick at a time."""

    view: View
    """What the seat may know."""

    def __init__(self, view: View, observer: Observer, actions: Actions, picked: tuple[str, ...] = ()) -> None:
        self.view = view
        self._observer = observer
        self._actions = actions
        self._picked = picked
        self._legal = actions.legal(view, picked)
        self._vector: NDArray[np.float32] | None = None

    def observe(self) -> Observation:
        """The seat's observation. Its arrays are new, so the caller may keep or change them."""
        if self._vector is None:
            self._vector = self._observer.observe(self.view, self._picked)
        return {"observation": self._vector.copy(), "action_mask": self.mask()}

    def mask(self) -> NDArray[np.int8]:
        """A 1 for each action that the seat may take now."""
        mask = np.zeros(len(self._actions.names), np.int8)
        for number in self._legal:
            mask[number] = 1
        return mask

    def meaning(self, given: Any) -> Action | None:
        """The action behind a number; None if it is masked. Raises `IllegalAction` if it is no action's number."""
        try:
            number = index(given)
        except TypeError:
            number = -1
        count = len(self._actions.names)
        if not 0 <= number < count:
            raise IllegalAction(f"an action is a number from 0 to {count - 1}, not {given!r:.40}")
        return self._legal.get(number)

    def allowed(self) -> str:
        """The legal actions in words, for an error."""
        return ", ".join([f"{number} ({self._actions.names[number]})" for number in sorted(self._legal)])

    def after(self, action: Action) -> "Choice":
        """What is left to choose after a `pick`. Raises `IllegalAction` unless that is allowed."""
        if action not in self._legal.values():
            raise IllegalAction(f"you cannot {PICK} {action.argument!r:.40} now")
        return Choice(self.view, self._observer, self._actions, (*self._picked, str(action.argument)))
