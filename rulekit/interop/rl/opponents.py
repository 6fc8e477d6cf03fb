"""The bots that have the other seats when one learner plays."""

from collections.abc import Iterable

import numpy as np

from rulekit.core.actions import Action
from rulekit.engine.game import Game
from rulekit.engine.past import plain
from rulekit.errors import RulekitError
from rulekit.interop.rl.episode import Episodes
from rulekit.runs.failures import failure_text
from rulekit.runs.protocol import observer
from rulekit.simulation.players import Player, entrants


class Opponents:
    """A bot for each seat but the learner's, clockwise from the learner's left."""

    def __init__(self, given: Player | Iterable[Player], seats: int) -> None:
        self._seats = seats
        self._entrants = entrants(given)
        others = seats - 1
        if len(self._entrants) == 1:
            self._entrants *= others
        if len(self._entrants) != others:
            raise RulekitError(
                f"with seats={seats}, opponents is one bot, or one for each other seat ({others}), "
                f"not {len(self._entrants)}"
            )
        # They are made at once, so that a wrong name is an error here and not in the first round.
        self._bots = [entrant.bot(0) for entrant in self._entrants]

    def seed(self, chance: np.random.Generator) -> None:
        """Make the bots afresh, each with a seed of its own. One that was given ready-made stays as it is."""
        self._bots = [entrant.bot(int(chance.integers(2**32))) for entrant in self._entrants]

    def play(self, episodes: Episodes, learner: int) -> None:
        """Play until it is the learner's turn or the round is over. Raises `RulekitError` if a bot fails."""
        game = episodes.game
        while (seat := game.to_act) is not None and seat != learner:
            place = (seat - learner - 1) % self._seats
            try:
                name, argument = plain(self._bots[place].choose(game.view(seat)), None)
                episodes.play(seat, Action(name, argument))
            except Exception as error:
                raise self._failure(place, error) from error
        if game.over:
            self._show_the_end(game, learner)

    def _show_the_end(self, game: Game, learner: int) -> None:
        """Give its last view of a finished round to each bot that has an `observe` method."""
        for place, bot in enumerate(self._bots):
            if observe := observer(bot):
                try:
                    observe(game.view((learner + 1 + place) % self._seats))
                except Exception as error:
                    raise self._failure(place, error) from error

    def _failure(self, place: int, error: Exception) -> RulekitError:
        return RulekitError(f"opponent {place + 1} ({self._entrants[place].name}) failed: {failure_text(error)}")
