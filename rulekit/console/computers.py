"""The computer players of a console game."""

from typing import NamedTuple

from rulekit.core.actions import Action
from rulekit.display.options import opens_betting
from rulekit.engine.view import View
from rulekit.runs.protocol import Bot


class Computer(NamedTuple):
    """A computer player."""

    kind: str
    """What `--bots` calls it."""
    bot: Bot
    """What chooses its moves."""

    def choose(self, view: View) -> Action:
        """Its move. A built-in one that may not open the betting takes as long over that as if it could."""
        if opens_betting(view) and len(view.options) == 1:
            from rulekit.bots.catalog import BUILT_IN
            from rulekit.web.computers import computer_move

            # A twin does the thinking, so that a seed still fixes this bot's choices.
            if self.kind in BUILT_IN:
                computer_move(self.kind, view)
        return self.bot.choose(view)
