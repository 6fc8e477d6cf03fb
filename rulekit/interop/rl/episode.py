"""One round as a learner meets it: numbered actions in, vectors out. Both environments are built on it."""

import os
from collections.abc import Mapping
from operator import index
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rulekit.core.actions import Action
from rulekit.display.narration import narrate
from rulekit.engine.game import Game, state_of
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.format.load import load
from rulekit.interop.encoding.actions import PICK, Actions
from rulekit.interop.encoding.observations import GREATEST, Observer
from rulekit.interop.encoding.rewards import rewards
from rulekit.rules.variant import Variant

Observation: TypeAlias = dict[str, NDArray[Any]]
"""The vector under `observation`, and the legal actions under `action_mask`."""

Source: TypeAlias = Variant | str | os.PathLike[str]
"""A variant, or its name or path."""

RENDER_MODES = ("ansi", "human")
"""The ways in which an environment can be shown."""


def loaded(variant: Source) -> Variant:
    """The variant itself, or the one with this name or path."""
    return variant if isinstance(variant, Variant) else load(variant)


class Episodes:
    """Deals rounds of one variant, one after another, each from fresh stacks and a full shoe."""

    seats: int
    """How many play."""
    actions: Actions
    """The numbering of the actions."""
    observer: Observer
    """The layout of the observations."""

    def __init__(self, variant: Variant, seats: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise RulekitError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r:.40}")
        sample = Game(variant, seats, seed=0)
        if sample.over:
            raise RulekitError(f"a round of {variant.title} ends before anyone has a choice, so nothing can be learned")
        self.seats = len(sample.stacks)
        self.actions = variant.derived(Actions)
        self.observer = Observer(sample.view(0))
        self._variant = variant
        self._render_mode = render_mode
        self._printed = 0
        self._game: Game | None = None
        self._picked: list[str] = []
        self._views: dict[int, View] = {}

    @property
    def game(self) -> Game:
        """The round in play."""
        if self._game is None:
            raise RulekitError("call reset() to deal the first round")
        return self._game

    def action_space(self) -> "spaces.Discrete[np.int64]":
        """A new space of the actions' numbers."""
        return spaces.Discrete(len(self.actions.names))

    def observation_space(self) -> spaces.Dict:
        """A new space of the observations."""
        return spaces.Dict(
            {
                "observation": spaces.Box(0, GREATEST, (self.observer.size,), np.float32),
                "action_mask": spaces.Box(0, 1, (len(self.actions.names),), np.int8),
            }
        )

    def deal(self, chance: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        """Start a round. Of the options, `cards` stacks the deck and `pot` is carried in, as they are for `Game`."""
        given = options or {}
        seed = chance.bytes(16).hex()
        self._game = Game(self._variant, self.seats, seed=seed, cards=given.get("cards"), pot=given.get("pot", 0))
        self._picked = []
        self._views = {}
        self._printed = 0

    def rewards(self) -> list[float]:
        """What each seat is paid now, which is nothing until the round is over."""
        return rewards(state_of(self.game)) if self.game.over else [0.0] * self.seats

    def view(self, seat: int) -> View:
        """What a seat may know now."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def mask(self, seat: int) -> NDArray[np.int8]:
        """A 1 for each action that a seat may take now."""
        mask = np.zeros(len(self.actions.names), np.int8)
        mask[list(self.actions.legal(self.view(seat), self._picked))] = 1
        return mask

    def observe(self, seat: int) -> Observation:
        """A seat's observation."""
        picked = self._picked if seat == self.game.to_act else ()
        return {"observation": self.observer.observe(self.view(seat), picked), "action_mask": self.mask(seat)}

    def meaning(self, action: Any) -> Action | None:
        """The action behind a number; None if it is masked. Raises `IllegalAction` if it is no action at all."""
        if self.game.to_act is None:
            raise IllegalAction("the round is over; call reset() to deal another")
        if isinstance(action, Action):
            return action
        try:
            number = index(action)
        except TypeError:
            number = -1
        if number not in range(len(self.actions.names)):
            raise IllegalAction(f"an action is a number from 0 to {len(self.actions.names) - 1}, not {action!r:.40}")
        return self.actions.legal(self.view(self.game.to_act), self._picked).get(number)

    def play(self, action: Action) -> None:
        """Take an action for the seat to act."""
        seat = self.game.to_act
        if action.name == PICK and seat is not None:
            if action not in self.actions.legal(self.view(seat), self._picked).values():
                raise IllegalAction(f"you cannot pick {action.argument!r:.40} now")
            self._picked.append(str(action.argument))
        else:
            self.game.act(action)
            self._picked = []
            self._views = {}

    def render(self, seat: int | None) -> str | None:
        """The round in words, as a seat or an onlooker has seen it: returned, or in `human` mode printed."""
        if self._render_mode is None:
            return None
        names = [f"Player {number}" for number in range(self.seats)]
        lines = [narrate(event, names) for event in self.game.view(seat).events]
        if self._render_mode == "ansi":
            return "\n".join(lines)
        for line in lines[self._printed :]:
            print(line)  # noqa: T201 - the mode asks for it
        self._printed = len(lines)
        return None

    def follow(self, seat: int | None) -> None:
        """After a deal or an action: in `human` mode, print what has happened."""
        if self._render_mode == "human":
            self.render(seat)
