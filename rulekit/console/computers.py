"""The computer players of a console game."""

from typing import NamedTuple

from rulekit.core.actions import Action
from rulekit.display.options import openers_needed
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
        if openers_needed(view):
            from rulekit.bots.disguise import disguise_lack_of_openers

            disguise_lack_of_openers(self.kind, view)
        return self.bot.choose(view)
