"""The house edge, the strategy and the value of each action, for any game against a dealer."""

from rulekit.casino.blackjack.policy import Strategy
from rulekit.casino.chart import Chart
from rulekit.casino.methods import action_values, house_edge, strategy, strategy_chart
from rulekit.casino.removal import effects_of_removal
from rulekit.casino.results import ActionValue, Edge, SideBetEdge, SideBetRow, TooLarge
from rulekit.helptext import explain

__all__ = [
    "ActionValue",
    "Chart",
    "Edge",
    "SideBetEdge",
    "SideBetRow",
    "Strategy",
    "TooLarge",
    "action_values",
    "effects_of_removal",
    "house_edge",
    "strategy",
    "strategy_chart",
]

explain(*(globals().get(name) for name in __all__))
