"""The players of a match, by name."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import rulekit
from benchmarks.league.best_response import LocalBestResponse
from benchmarks.league.earlier import EarlierBot, source_of
from benchmarks.league.model import Model
from benchmarks.league.plans import PLANS
from rulekit import Bot, RulekitError

Player: TypeAlias = Callable[[str], Bot]
"""Makes a bot from a seed. It can be sent to a worker."""

BEST_RESPONSES = ("best-response", "late-best-response")
"""The names of the local best responses. The late one makes no bet in the first half of the betting rounds."""


def player(name: str) -> Player:
    """A plan of the league, any bot that `rulekit.make_bot` knows, or such a bot of a commit, as `strong@f697a55`."""
    if name in BEST_RESPONSES:
        raise RulekitError(f"{name} can only be a challenger, as it must first study a defender")
    if name in PLANS:
        return partial(_plan, name)
    bot, at, commit = name.rpartition("@")
    if at:
        return partial(EarlierBot, source_of(commit), bot)
    return partial(rulekit.make_bot, name)


def best_response(name: str, model: Model, seed: str) -> Bot:
    """One of the `BEST_RESPONSES`. It needs no seed, as the cards fix its play."""
    return LocalBestResponse(model, late=name.startswith("late"))


def _plan(name: str, seed: str) -> Bot:
    return PLANS[name]
