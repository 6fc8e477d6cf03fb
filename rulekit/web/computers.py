"""The move of a computer, at one screen or in a room."""

from rulekit.bots.catalog import BUILT_IN
from rulekit.core.actions import Action
from rulekit.engine.game import Game
from rulekit.engine.view import View, known_state
from rulekit.errors import StorageError
from rulekit.web.pot import openers_needed

_MOST_DEALS = 200


def computer_move(bot: str, view: View) -> Action:
    """
    What a built-in bot does at its turn. Raises `StorageError` if there is no such bot.

    One that cannot open the betting has nothing to think about, and a quick answer would tell everyone so. It therefore
    first thinks about a hand that could have opened.
    """
    # Not `make_bot`, which would import whatever module a doctored database named.
    if bot not in BUILT_IN:
        raise StorageError(f"this table has a computer player, {bot!r:.40}, that this release does not know")
    player = BUILT_IN[bot](None)
    # This is dealt whether or not the computer can open, so that the dealing tells nothing either.
    other = _with_openers(view) if openers_needed(view) else None
    if other and len(view.options) == 1:
        player.choose(other)
        return Action(view.options[0].name)
    return player.choose(view)


def _with_openers(view: View) -> View | None:
    """A view of this turn with fresh cards that may open; None if such hands are too rare to be found."""
    onlooker = View(known_state(view), None)
    for _ in range(_MOST_DEALS):
        other = Game.from_view(onlooker).view(view.seat)
        if any(option.name == "raise" for option in other.options):
            return other
    return None
