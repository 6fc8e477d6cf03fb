"""Any variant as a game of OpenSpiel's. Importing this also registers the game `rulekit` there."""

from rulekit.extras import require
from rulekit.helptext import explain

require("openspiel", "OpenSpiel")

from rulekit.interop.openspiel.game import SpielGame, SpielState, load, policy  # noqa: E402

__all__ = ["SpielGame", "SpielState", "load", "policy"]

explain(*(globals().get(name) for name in __all__))
