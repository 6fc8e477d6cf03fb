"""How one round leads to the next, at a `Table` and in a simulation: the shoe goes on, and so does what was seen."""

from collections.abc import Sequence
from typing import NamedTuple

from rulekit.core.earlier import Earlier
from rulekit.core.shoe import Shoe
from rulekit.core.state import Round
from rulekit.engine.game import Game, shoe_of, start_round, state_of
from rulekit.engine.memory import remembered
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.steps.blinds import USUAL_POSTS, Posts


class CarryOver(NamedTuple):
    """All that a round takes over from those before it, apart from the chips and the button."""

    shoe: Shoe
    """The shoe from which it is dealt."""
    shuffled: bool = False
    """Whether the cut card has just had that shuffled."""
    last: Round | None = None
    """The round before, if its cards may be among the discards."""
    last_players: Sequence[int] = ()
    """Who had each seat in that round."""
    seen: Earlier | None = None
    """What everyone knows of the discards, where there is no such round to tell."""

    @classmethod
    def after(cls, game: Game, players: Sequence[int]) -> "CarryOver":
        """What a finished round leaves, given who had each of its seats. The round itself is not changed."""
        last = state_of(game)
        on_table = [card for zone in last.zones() for card in zone.cards]
        shoe, shuffled = shoe_of(game).next_round(on_table)
        return cls(shoe, shuffled, last, players)

    def deal(
        self,
        variant: Variant,
        stacks: Sequence[Exact],
        players: Sequence[int],
        posts: Posts = USUAL_POSTS,
        pot: Exact = 0,
    ) -> Game:
        """Start the next round, with these players in its seats and any carried `pot`. It takes cards from `shoe`."""
        return start_round(variant, stacks, self.shoe, self.shuffled, self._known_to(players), posts, pot)

    def _known_to(self, players: Sequence[int]) -> Earlier | None:
        if self.last is None:
            return self.seen if self.shoe.discards else None
        seats = [self.last_players.index(player) if player in self.last_players else None for player in players]
        return remembered(self.last, self.shoe, seats)
