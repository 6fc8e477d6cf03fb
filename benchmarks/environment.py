"""Episodes of a learning environment, with an observation and a mask at every step."""

from functools import partial

from benchmarks.engine import gymnasium_blackjack
from benchmarks.timing import Line, rates, versus
from rulekit.engine.build import BUILD
from rulekit.interop.rl import GymnasiumEnv

# An observation holds a total as a part of 21, and the player hits up to 16.
_HIT_BELOW = 16.5 / 21


def environment(seconds: float) -> list[Line]:
    """House blackjack through `reset` and `step`, hitting below 17."""
    ours = partial(rulekit_episodes, GymnasiumEnv("house"))
    measured = rates({"rulekit": ours, "Gymnasium": gymnasium_blackjack}, seconds)
    least = 1 if BUILD == "compiled" else 0.4
    return [versus(f"House blackjack through `GymnasiumEnv`, {BUILD}", "episodes", measured, "Gymnasium", least)]


def rulekit_episodes(env: GymnasiumEnv, episodes: int) -> float:
    """Play so many episodes, with the total read from the observation, and return the mean reward."""
    wager, hit, stand = map(env.action_names.index, ("wager", "hit", "stand"))
    total = env.layout["hand total"].start
    won = 0.0
    env.reset(seed=1)
    for _ in range(episodes):
        env.reset()
        seen, reward, over, _, _ = env.step(wager)
        while not over:
            seen, reward, over, _, _ = env.step(hit if seen["observation"].item(total) < _HIT_BELOW else stand)
        won += reward
    return won / episodes
