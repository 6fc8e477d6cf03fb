"""Any variant as a game of OpenSpiel's. Importing this also registers the game `rulekit` there."""

from rulekit.extras import require

require("openspiel", "OpenSpiel")

from rulekit.interop.openspiel.game import SpielGame, SpielState, load, policy  # noqa: E402

__all__ = ["SpielGame", "SpielState", "load", "policy"]
