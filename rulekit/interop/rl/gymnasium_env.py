"""One learner, against the dealer or against bots, as a Gymnasium environment."""

from collections.abc import Iterable
from numbers import Integral
from operator import index
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.interop.encoding.choices import Observation
from rulekit.interop.rl.episode import RENDER_MODES, ROUND_IS_OVER, Episodes, Source, checked_options, loaded
from rulekit.interop.rl.opponents import Opponents
from rulekit.interop.rl.policy_bot import Policy
from rulekit.runs.plain import plain_action
from rulekit.runs.protocol import Bot
from rulekit.simulation.players import Player


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    """
    An episode is one round, and its last step's reward is the learner's net chips. Bots have any other seats.

    A round that ends before the learner has a turn is still an episode, since its chips count. It has one step, in
    which the mask allows only action 0, and no action has any effect.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    """What Gymnasium asks to know of the environment."""
    action_names: tuple[str, ...]
    """What each action's number means."""
    layout: dict[str, slice]
    """Where each named part lies in the observation's vector."""
    render_mode: str | None
    """None, `ansi` or `human`."""
    action_space: "gymnasium.spaces.Discrete[np.int64]"
    """The actions' numbers."""
    observation_space: gymnasium.Space[Any]
    """The vector and the mask."""

    def __init__(
        self,
        variant: Source = "house",
        render_mode: str | None = None,
        *,
        seats: int | None = None,
        opponents: Player | Iterable[Player] = "strong",
    ) -> None:
        """
        Make the environment.

        @param variant A variant, or its name or path.
        @param render_mode `ansi` makes `render` return the round in words, and `human` prints it as it is played.
        @param seats How many play, the learner included; by default the fewest that the variant allows.
        @param opponents Who has the other seats: a bot's name, a class or function that makes a bot, or a bot. A list
        has one for each other seat, clockwise from the learner's left.
        """
        self._episodes = episodes = Episodes(loaded(variant), seats, render_mode)
        self._opponents = Opponents(opponents, episodes.seats)
        self._alone = episodes.seats == 1
        self._seat = 0
        self._next_seat: int | None = None
        self._no_turn = False
        self.action_names = episodes.actions.names
        self.layout = episodes.observer.layout
        self.render_mode = render_mode
        self.action_space = episodes.action_space()
        self.observation_space = episodes.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """
        Deal a new round, with the learner one seat nearer to seat 0, and play up to the learner's first turn.

        @param seed Fixes the cards, the seats and the opponents' choices, in this round and those after it.
        @param options `cards` stacks the deck, `seat` is the learner's seat, and `pot` is a pot that is carried in.
        @return The observation and the info. Its `no_turn` is true if the round is already over.
        """
        episodes = self._episodes
        given = checked_options(options, ("cards", "pot", "seat"))
        seat = self._checked_seat(given["seat"]) if "seat" in given else None
        if seed is not None:
            super().reset(seed=index(seed))
            self._next_seat = None
        episodes.deal(self.np_random, given)
        if not self._alone:
            self._take_seat(seat)
            self._opponents.play(episodes, self._seat)
        self._no_turn = episodes.game.over
        episodes.follow(self._seat)
        observation = episodes.choice(self._seat).observe()
        if self._no_turn:
            observation["action_mask"] = self._mask()
        info = {"action_mask": observation["action_mask"].copy(), "illegal": False, "no_turn": self._no_turn}
        return observation, info

    def step(self, action: int | np.integer[Any] | Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """
        Take an action, by its number or as an `Action`, and play up to the learner's next turn.

        Gymnasium's tools sample without the mask, so a masked number is no error: the seat makes the passive choice,
        and `illegal` is true in the info.
        """
        episodes = self._episodes
        game = episodes.game
        seat = self._seat
        illegal = False
        if game.to_act == seat:
            choice = episodes.choice(seat)
            meant = action if isinstance(action, Action) else choice.meaning(action)
            illegal = meant is None
            episodes.play(seat, meant or plain_action(choice.view))
            if not self._alone:
                self._opponents.play(episodes, self._seat)
        elif game.over and self._no_turn:
            self._no_turn = False
        elif game.over:
            raise IllegalAction(ROUND_IS_OVER)
        else:
            raise IllegalAction("an opponent has failed in this round; call reset() to deal another")
        episodes.follow(seat)
        observation = episodes.choice(seat).observe()
        over = game.over
        reward = episodes.rewards()[seat] if over else 0.0
        return observation, reward, over, False, {"action_mask": observation["action_mask"].copy(), "illegal": illegal}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return self._mask().astype(np.bool_)

    def view(self) -> View:
        """The view behind the observation, for a bot or a hint. Its `seat` is the learner's."""
        return self._episodes.choice(self._seat).view

    def as_bot(self, policy: Policy, *, strict: bool = True) -> Bot:
        """
        A bot that plays this game, with as many seats, by a policy.

        @param policy A function from an observation to an action's number.
        @param strict Whether a masked number raises `IllegalAction`. If not, the bot then makes the passive choice.
        """
        return self._episodes.as_bot(policy, strict)

    def render(self) -> Any:
        """The round so far in words, as the learner has seen it, in `ansi` mode."""
        return self._episodes.render(self._seat)

    def _mask(self) -> NDArray[np.int8]:
        mask = self._episodes.choice(self._seat).mask()
        if self._no_turn:
            # A learner that samples by the mask must find some action there.
            mask[0] = 1
        return mask

    def _checked_seat(self, seat: Any) -> int:
        seats = self._episodes.seats
        if not isinstance(seat, Integral) or not 0 <= int(seat) < seats:
            raise RulekitError(f"there is no seat {seat!r:.40}; the seats are 0 to {seats - 1}")
        return int(seat)

    def _take_seat(self, asked_for: int | None) -> None:
        """Seat the learner for a new round. After a new seed, its seat and the opponents start afresh."""
        seats = self._episodes.seats
        if self._next_seat is None:
            self._opponents.seed(self.np_random)
            self._next_seat = int(self.np_random.integers(seats))
        self._seat = self._next_seat if asked_for is None else asked_for
        # The button moves to the left, and seat 0 is always the one after it.
        self._next_seat = (self._seat - 1) % seats


class _Masks(gymnasium.Wrapper[Observation, Any, Observation, Any], gymnasium.utils.RecordConstructorArgs):
    """The outermost wrapper of `gymnasium.make`, whose own wrappers pass no further methods on."""

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)

    def __getattr__(self, name: str) -> Any:
        if name not in ("action_masks", "action_names", "as_bot", "layout", "view"):
            raise AttributeError(name)
        return self.env.get_wrapper_attr(name)


gymnasium.register(
    "rulekit/Dealer-v0", entry_point=f"{__name__}:GymnasiumEnv", additional_wrappers=(_Masks.wrapper_spec(),)
)
gymnasium.register(
    "rulekit/Pot-v0",
    entry_point=f"{__name__}:GymnasiumEnv",
    kwargs={"variant": "holdem"},
    additional_wrappers=(_Masks.wrapper_spec(),),
)
