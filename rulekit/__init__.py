"""
A rules engine for card games.

`load` reads a variant file, `Game` plays one round of it, and `Table` plays round after round.
"""

from rulekit.engine.actions import Action, Option
from rulekit.engine.events import Event
from rulekit.engine.game import Game
from rulekit.engine.table import Table
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError, VariantError
from rulekit.format.load import load, loads
from rulekit.format.write import dumps
from rulekit.helpers import Outcome, calculate_score, compare, deal_card
from rulekit.rules.variant import Variant

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Event",
    "Game",
    "IllegalAction",
    "Option",
    "Outcome",
    "RulekitError",
    "Table",
    "Variant",
    "VariantError",
    "View",
    "calculate_score",
    "compare",
    "deal_card",
    "dumps",
    "load",
    "loads",
]
