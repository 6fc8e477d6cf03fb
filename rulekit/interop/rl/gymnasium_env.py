"""One seat against the dealer, as a Gymnasium environment."""

from operator import index
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import RulekitError
from rulekit.interop.rl.episode import RENDER_MODES, Episodes, Observation, Source, loaded
from rulekit.runs.plain import plain_action


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    """An episode is one round, and its last step's reward is the net chips."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    """What Gymnasium asks to know of the environment."""
    action_names: tuple[str, ...]
    """What each action's number means."""
    layout: dict[str, slice]
    """Where each named part lies in the observation's vector."""
    render_mode: str | None
    """None, `ansi` or `human`."""
    action_space: gymnasium.Space[Any]
    """The actions' numbers."""
    observation_space: gymnasium.Space[Any]
    """The vector and the mask."""

    def __init__(self, variant: Source = "house", render_mode: str | None = None) -> None:
        """
        Make the environment.

        @param variant A variant that one may play alone, or its name or path.
        @param render_mode `ansi` makes `render` return the round in words, and `human` prints it as it is played.
        """
        rules = loaded(variant)
        if 1 not in rules.seats:
            raise RulekitError(f"{rules.title} needs at least {rules.seats[0]} seats; use PettingZooEnv for it")
        self._episodes = episodes = Episodes(rules, 1, render_mode)
        self.action_names = episodes.actions.names
        self.layout = episodes.observer.layout
        self.render_mode = render_mode
        self.action_space = episodes.action_space()
        self.observation_space = episodes.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a new round. The option `cards` stacks the deck."""
        super().reset(seed=None if seed is None else index(seed))
        self._episodes.deal(self.np_random, options)
        self._episodes.follow(0)
        return self._episodes.observe(0), {"action_mask": self._episodes.mask(0), "illegal": False}

    def step(self, action: int | Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """
        Take an action, by its number or as an `Action`.

        Gymnasium's tools sample without the mask, so a masked number is no error: the seat does what `caller` would,
        and `illegal` is true in the info.
        """
        episodes = self._episodes
        meant = episodes.meaning(action)
        episodes.play(meant or plain_action(episodes.view(0)))
        episodes.follow(0)
        info = {"action_mask": episodes.mask(0), "illegal": meant is None}
        return episodes.observe(0), episodes.rewards()[0], episodes.game.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return self._episodes.mask(0).astype(np.bool_)

    def view(self) -> View:
        """The view behind the observation, for a bot or a hint."""
        return self._episodes.view(0)

    def render(self) -> Any:
        """The round so far in words, in `ansi` mode."""
        return self._episodes.render(0)


class _Masks(gymnasium.Wrapper[Observation, Any, Observation, Any], gymnasium.utils.RecordConstructorArgs):
    """The outermost wrapper of `gymnasium.make`, whose own wrappers pass no further methods on."""

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)

    def __getattr__(self, name: str) -> Any:
        if name not in ("action_masks", "action_names", "layout", "view"):
            raise AttributeError(name)
        return self.env.get_wrapper_attr(name)


gymnasium.register(
    "rulekit/Dealer-v0", entry_point=f"{__name__}:GymnasiumEnv", additional_wrappers=(_Masks.wrapper_spec(),)
)
