"""
A rules engine for card games.

A game is a short XML file, and many are shipped. To deal a hand of hold'em:

    game = rulekit.Game(rulekit.load("holdem"), seats=2)
    game.act("raise", 20)
    print(game.view(0))

- Rules: `load` and `loads` give a `Variant`, which can be `changed`. `dumps` and `describe` write one out.
- Play: a `Game` is one round, a `Table` deals round after round, and a `View` is what one seat may know.
- Odds: `house_edge`, `equity`, `simulate`, `count` and `solve`.
- Computer players: `make_bot`, `hint` and `exploit`.
- Hands and their histories: `rank`, `narrate`, `replay_phh` and `write_phh`.

Bad input raises a `RulekitError`. The other public modules are `rulekit.analysis.edge`, `rulekit.interop.rl`,
`rulekit.interop.openspiel` and `rulekit.steps`. The rest are the inside of the library.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from rulekit.importing import collector_paused

with collector_paused():
    from rulekit.core.actions import Action, Option
    from rulekit.core.events import Event
    from rulekit.engine.game import Game
    from rulekit.engine.table import Table
    from rulekit.engine.view import HandView, SeatView, View
    from rulekit.errors import IllegalAction, RulekitError, StorageError, VariantError
    from rulekit.format.load import load, loads
    from rulekit.format.schedules import load_schedule
    from rulekit.format.write import dumps
    from rulekit.helpers import Outcome, calculate_score, compare, deal_card
    from rulekit.helptext import explain
    from rulekit.rules.cards import Card
    from rulekit.rules.schedule import Schedule
    from rulekit.rules.variant import Variant

if TYPE_CHECKING:
    from rulekit.bots.advice import Hint
    from rulekit.bots.catalog import make_bot
    from rulekit.bots.exploiting import Exploit, exploit
    from rulekit.bots.hints import hint
    from rulekit.casino.counting.result import Counting
    from rulekit.casino.counting.run import count
    from rulekit.casino.methods import house_edge
    from rulekit.casino.results import Edge
    from rulekit.display.narration import narrate
    from rulekit.engine.tree import tree
    from rulekit.format.describe import describe
    from rulekit.interop.phh import Replay, replay_phh, write_phh
    from rulekit.judging.ranking import RankedHand, rank
    from rulekit.parsing.text import parse_action
    from rulekit.poker.equilibrium.solution import Solution
    from rulekit.poker.equilibrium.solver import solve
    from rulekit.poker.equity import Equity, equity
    from rulekit.runs.protocol import Bot
    from rulekit.simulation.result import Simulation
    from rulekit.simulation.run import simulate

__version__ = "0.2.0"

__all__ = [
    "Action",
    "Bot",
    "Card",
    "Counting",
    "Edge",
    "Equity",
    "Event",
    "Exploit",
    "Game",
    "HandView",
    "Hint",
    "IllegalAction",
    "Option",
    "Outcome",
    "RankedHand",
    "Replay",
    "RulekitError",
    "Schedule",
    "SeatView",
    "Simulation",
    "Solution",
    "StorageError",
    "Table",
    "Variant",
    "VariantError",
    "View",
    "calculate_score",
    "compare",
    "count",
    "deal_card",
    "describe",
    "dumps",
    "equity",
    "exploit",
    "hint",
    "house_edge",
    "load",
    "load_schedule",
    "loads",
    "make_bot",
    "narrate",
    "parse_action",
    "rank",
    "replay_phh",
    "simulate",
    "solve",
    "tree",
    "write_phh",
]

# These are imported on first use, so that `import rulekit` never waits for numpy.
_ON_DEMAND = {
    "Bot": "runs.protocol",
    "Counting": "casino.counting.result",
    "Edge": "casino.results",
    "Equity": "poker.equity",
    "Exploit": "bots.exploiting",
    "Hint": "bots.advice",
    "RankedHand": "judging.ranking",
    "Replay": "interop.phh",
    "Simulation": "simulation.result",
    "Solution": "poker.equilibrium.solution",
    "count": "casino.counting.run",
    "describe": "format.describe",
    "equity": "poker.equity",
    "exploit": "bots.exploiting",
    "hint": "bots.hints",
    "house_edge": "casino.methods",
    "make_bot": "bots.catalog",
    "narrate": "display.narration",
    "parse_action": "parsing.text",
    "rank": "judging.ranking",
    "replay_phh": "interop.phh",
    "simulate": "simulation.run",
    "solve": "poker.equilibrium.solver",
    "tree": "engine.tree",
    "write_phh": "interop.phh",
}


explain(*(globals().get(name) for name in __all__))

if not TYPE_CHECKING:
    # A type checker that saw this would take any misspelt name for one of these.
    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'rulekit' has no attribute {name!r}")
        found = getattr(import_module(f"rulekit.{_ON_DEMAND[name]}"), name)
        # A function's module brings in that of its result, which then needs its help too.
        explain(*(getattr(sys.modules.get(f"rulekit.{module}"), one, None) for one, module in _ON_DEMAND.items()))
        globals()[name] = found
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
