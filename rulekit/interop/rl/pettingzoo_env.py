"""Any variant, as a PettingZoo environment in which the seats take turns."""

from operator import index
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.interop.encoding.choices import Observation
from rulekit.interop.rl.episode import RENDER_MODES, ROUND_IS_OVER, Episodes, Source, checked_options, loaded
from rulekit.interop.rl.policy_bot import Policy
from rulekit.runs.protocol import Bot

# PettingZoo's `api_test` resets every environment with this, and fails one that raises.
_OPTIONS_OF_API_TEST = {"options": 1}


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """
    An episode is one round. Agent `player_0` has seat 0, and every agent is paid its net chips at the end.

    A pot that is carried counts as divided equally among them all.
    """

    metadata = {"name": "rulekit_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}  # noqa: RUF012
    """What PettingZoo asks to know of the environment."""
    action_names: tuple[str, ...]
    """What each action's number means."""
    layout: dict[str, slice]
    """Where each named part lies in an observation's vector."""
    render_mode: str | None
    """None, `ansi` or `human`."""
    possible_agents: list[str]
    """The agents, by seat."""
    agents: list[str]
    """Those that have yet to take their last step."""
    agent_selection: str
    """The agent to act."""
    action_spaces: dict[str, Space[Any]]
    """Each agent's actions."""
    observation_spaces: dict[str, Space[Any]]
    """Each agent's vector and mask."""
    rewards: dict[str, float]
    """What the last step paid each agent."""
    terminations: dict[str, bool]
    """For each agent, whether the round is over."""
    truncations: dict[str, bool]
    """Always false: no round is cut short."""
    infos: dict[str, dict[str, Any]]
    """Always empty."""

    def __init__(self, variant: Source = "holdem", seats: int | None = None, render_mode: str | None = None) -> None:
        """
        Make the environment.

        @param variant A variant, or its name or path.
        @param seats How many agents play; by default the fewest that the variant allows.
        @param render_mode `ansi` makes `render` return the round in words, and `human` prints it as it is played.
        """
        super().__init__()
        self._episodes = episodes = Episodes(loaded(variant), seats, render_mode)
        self._chance, _ = np_random()
        self.action_names = episodes.actions.names
        self.layout = episodes.observer.layout
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(episodes.seats)]
        self.agents = []
        self.action_spaces = {agent: episodes.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: episodes.observation_space() for agent in self.possible_agents}

    def action_space(self, agent: str) -> Space[Any]:
        """An agent's actions."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        """An agent's vector and mask."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new round. The option `cards` stacks the deck, and `pot` is a pot that is carried into it."""
        given = checked_options(None if options == _OPTIONS_OF_API_TEST else options, ("cards", "pot"))
        if seed is not None:
            self._chance, _ = np_random(index(seed))
        self._episodes.deal(self._chance, given)
        self.agents = self.possible_agents.copy()
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_game()

    def step(self, action: int | np.integer[Any] | Action | None) -> None:
        """Take the selected agent's action, by its number or as an `Action`. A masked one raises `IllegalAction`."""
        episodes = self._episodes
        if episodes.game.over and self.agents:
            self._was_dead_step(action)
            return
        seat = episodes.game.to_act
        if seat is None:
            raise IllegalAction(ROUND_IS_OVER)
        meant = action if isinstance(action, Action) else episodes.choice(seat).meaning(action)
        if meant is None:
            allowed = episodes.choice(seat).allowed()
            raise IllegalAction(f"action {action} is masked; {self.agent_selection} may take {allowed}")
        episodes.play(seat, meant)
        self._follow_game()

    def observe(self, agent: str) -> Observation:
        """What an agent sees now. Its mask is empty unless it is to act."""
        return self._episodes.choice(self._seat(agent)).observe()

    def view(self, agent: str) -> View:
        """The view behind an agent's observation, for a bot or a hint."""
        return self._episodes.choice(self._seat(agent)).view

    def as_bot(self, policy: Policy, *, strict: bool = True) -> Bot:
        """
        A bot that plays this game, with as many seats, by a policy.

        @param policy A function from an observation to an action's number.
        @param strict Whether a masked number raises `IllegalAction`. If not, the bot then makes the passive choice.
        """
        return self._episodes.as_bot(policy, strict)

    def render(self) -> str | None:
        """The round so far in words, as an onlooker has seen it, in `ansi` mode."""
        return self._episodes.render(None)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise RulekitError(f"there is no agent {agent!r:.40}; the agents are {', '.join(self.possible_agents)}")
        return self.possible_agents.index(agent)

    def _follow_game(self) -> None:
        game = self._episodes.game
        self.agent_selection = self.agents[game.to_act or 0]
        self.terminations = dict.fromkeys(self.agents, game.over)
        self.rewards = dict(zip(self.agents, self._episodes.rewards(), strict=True))
        # Only the last step pays, so there is nothing earlier to add.
        self._cumulative_rewards = self.rewards.copy()
        self._episodes.follow(None)
