"""The players of a match, by name."""

import rulekit
from benchmarks.league.plans import PLANS
from rulekit import Bot


def make_player(name: str, seed: str) -> Bot:
    """A plan of the league, or any bot that `rulekit.make_bot` knows."""
    return PLANS.get(name) or rulekit.make_bot(name, seed)
