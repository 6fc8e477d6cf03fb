"""The move of a computer, at one screen or in a room."""

from rulekit.bots.catalog import BUILT_IN
from rulekit.bots.disguise import disguise_lack_of_openers
from rulekit.core.actions import Action
from rulekit.display.options import openers_needed
from rulekit.engine.view import View
from rulekit.errors import StorageError


def computer_move(bot: str, view: View) -> Action:
    """What a built-in bot does at its turn. Raises `StorageError` if there is no such bot."""
    # Not `make_bot`, which would import whatever module a doctored database named.
    if bot not in BUILT_IN:
        raise StorageError(f"this table has a computer player, {bot!r:.40}, that this release does not know")
    disguise_lack_of_openers(bot, view)
    if openers_needed(view) and len(view.options) == 1:
        return Action(view.options[0].name)
    return BUILT_IN[bot](None).choose(view)
