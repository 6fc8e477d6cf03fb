"""Keeping a computer's thinking time from giving its cards away."""

from rulekit.bots.catalog import BUILT_IN
from rulekit.display.options import openers_needed
from rulekit.engine.game import Game
from rulekit.engine.view import View, known_state

_MOST_DEALS = 200


def disguise_lack_of_openers(bot: str, view: View) -> None:
    """
    Before a built-in bot's move, spend the time that it would take if it could open the betting.

    One that cannot open has nothing to think about, and a quick answer would tell everyone so. A twin therefore thinks
    about a hand that could have opened, which leaves the bot's own random numbers alone.
    """
    if bot not in BUILT_IN or not openers_needed(view):
        return
    # This is dealt whether or not the computer can open, so that the dealing tells nothing either.
    other = _with_openers(view)
    if other and len(view.options) == 1:
        BUILT_IN[bot](None).choose(other)


def _with_openers(view: View) -> View | None:
    """A view of this turn with fresh cards that may open; None if such hands are too rare to be found."""
    onlooker = View(known_state(view), None)
    for _ in range(_MOST_DEALS):
        other = Game.from_view(onlooker).view(view.seat)
        if any(option.name == "raise" for option in other.options):
            return other
    return None
