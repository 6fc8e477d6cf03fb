"""The house edge, the strategy and the value of each action, for any game against a dealer."""

from rulekit.analysis.edge.answers import action_values, house_edge, strategy, strategy_chart
from rulekit.analysis.edge.cells import Chart
from rulekit.analysis.edge.house import Edge
from rulekit.analysis.edge.limits import TooLarge
from rulekit.analysis.edge.policy import Strategy
from rulekit.analysis.edge.removal import effects_of_removal
from rulekit.analysis.edge.side_bets import SideBetEdge, SideBetRow
from rulekit.analysis.edge.values import ActionValue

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
