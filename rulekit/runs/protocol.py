"""What a computer player is."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError


@runtime_checkable
class Bot(Protocol):
    """
    Any object with a `choose` method. There is nothing to inherit from.

    If it also has a method `observe(view)`, that is called with the last view of each round.
    """

    def choose(self, view: View) -> Action:
        """One of `view.options`, with its amount or cards."""


def observer(bot: Bot) -> Callable[[View], object] | None:
    """A bot's `observe` method, if it has one."""
    method = getattr(bot, "observe", None)
    return method if callable(method) else None


def acting_seat(view: View) -> int:
    """The seat of a view. Raises `IllegalAction` unless that seat has a choice to make."""
    if not isinstance(view, View):
        raise RulekitError(f"a choice is made from a view, such as game.view(game.to_act), not from {view!r:.60}")
    if view.over:
        raise IllegalAction("the round is over, so there is nothing to choose")
    if view.seat is None or view.seat != view.to_act:
        whose = "an onlooker's" if view.seat is None else f"seat {view.seat}'s"
        raise IllegalAction(f"it is not your turn: seat {view.to_act} is to act, and this view is {whose}")
    return view.seat
