"""One round as a learner meets it: numbered actions in, vectors out. Both environments are built on it."""

import os
import struct
from collections.abc import Mapping
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from mypy_extensions import mypyc_attr

from rulekit.display.narration import narrate
from rulekit.engine.game import Game, state_of
from rulekit.engine.rewards import rewards
from rulekit.engine.tree import tree
from rulekit.errors import RulekitError
from rulekit.format.load import load
from rulekit.interop.encoding.actions import PICK, Actions
from rulekit.interop.encoding.choices import Choice
from rulekit.interop.encoding.observations import Observer
from rulekit.interop.encoding.scales import GREATEST
from rulekit.interop.rl.policy_bot import PolicyBot
from rulekit.rules.variant import Variant
from rulekit.runs.protocol import Bot

Source: TypeAlias = Variant | str | os.PathLike[str]
"""A variant, or its name or path."""

RENDER_MODES = ("ansi", "human")
"""The ways in which an environment can be shown."""

ROUND_IS_OVER = "the round is over; call reset() to deal another"
"""What is said to a step that comes too late."""

_TWO_WORDS: Final = struct.Struct("<2Q")


def loaded(variant: Any) -> Variant:
    """The variant itself, or the one with this name or path."""
    return variant if isinstance(variant, Variant) else load(variant)


def checked_options(options: Any, known: tuple[str, ...]) -> Mapping[str, Any]:
    """The options of a `reset`, which may be None. Raises `RulekitError` for any that is not `known`."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise RulekitError(f"options is a dictionary, such as {{'cards': 'As Kd'}}, not {options!r:.40}")
    for name in options:
        if name not in known:
            raise RulekitError(f"reset has no option {name!r:.40}; its options are {', '.join(known)}")
    return options


@mypyc_attr(serializable=True)
class Episodes:
    """Deals rounds of one variant, one after another, each from fresh stacks and a full shoe."""

    seats: int
    """How many play."""
    actions: Actions
    """The numbering of the actions."""
    observer: Observer
    """The layout of the observations."""

    def __init__(self, variant: Variant, seats: Any, render_mode: Any) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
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
        self._choices: dict[int, Choice] = {}
        # Where the first choice comes before any card, as a wager does, every round opens alike.
        self._opening: dict[int, Choice] = {}
        if not tree(variant, self.seats).chance:
            self._opening = {seat: Choice(sample.view(seat), self.observer, self.actions) for seat in range(self.seats)}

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

    def as_bot(self, policy: Any, strict: Any) -> Bot:
        """A bot that plays these rounds by a policy."""
        return PolicyBot(policy, strict, self._variant, self.seats, self.observer)

    def deal(self, chance: np.random.Generator, options: Mapping[str, Any]) -> None:
        """Start a round. Of the options, `cards` stacks the deck and `pot` is carried in, as they are for `Game`."""
        # These are the bytes of `chance.bytes(16)`, which takes several times as long.
        seed = _TWO_WORDS.pack(chance.bit_generator.random_raw(), chance.bit_generator.random_raw()).hex()
        self._game = Game(self._variant, self.seats, seed=seed, cards=options.get("cards"), pot=options.get("pot", 0))
        self._choices = {} if options else self._opening.copy()
        self._printed = 0

    def rewards(self) -> list[float]:
        """What each seat is paid now, which is nothing until the round is over."""
        game = self.game
        return rewards(state_of(game)) if game.over else [0.0] * self.seats

    def choice(self, seat: int) -> Choice:
        """What a seat sees and may do now."""
        choice = self._choices.get(seat)
        if choice is None:
            choice = Choice(self.game.view(seat), self.observer, self.actions)
            self._choices[seat] = choice
        return choice

    def play(self, seat: int, action: Any) -> None:
        """Take an `Action` for a seat, which is the one to act. The game checks its name and argument."""
        if action.name == PICK:
            self._choices[seat] = self.choice(seat).after(action)
        else:
            self.game.act(action.name, action.argument)
            self._choices = {}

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
