"""What a variant knows of its steps without playing them."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rulekit.rules.base import Rule, rule_class
from rulekit.rules.numbers import Exact

if TYPE_CHECKING:
    from rulekit.rules.deck import Deck
    from rulekit.rules.variant import Variant

DEALING = (
    "play", "deal.to", "deal.down", "deal.up", "deal.blind", "deal.outward", "buy.max", "discard.count", "repeat",
)  # fmt: skip
"""The parts of a file that `Dealt` rests on. While one of them is wrong, checks of the counts would only mislead."""


class Dealt(NamedTuple):
    """How many cards are out at one point of a round. Hits and the dealer's draws are not counted."""

    fewest: int = 0
    """A player's, with none of those that are optional."""
    most: int = 0
    """A player's, with all of them."""
    up: int = 0
    """The most that a player has face up."""
    dealer: int = 0
    """The dealer's."""
    dealer_up: int = 0
    """How many of the dealer's cards are face up."""
    boards: tuple[tuple[str, int], ...] = ()
    """The name and the number of cards of each board, in the order in which they were first dealt to."""

    def on_board(self, name: str | None = None) -> int:
        """The cards on one board, or on all of them."""
        return sum(count for board, count in self.boards if name is None or board == name.casefold())


@rule_class
class StepRule(Rule):
    """One step of a round, as data. `core.step.Step` adds its play, its checks and its words."""

    family: ClassVar[str | None] = None
    """`pot` or `dealer`, if the step belongs to only that family of game."""
    only_inside: ClassVar[str | None] = None
    """The tag of the one element that may hold it, if `<play>` may not."""
    ends_repeat: ClassVar[bool] = False
    """Whether the repeat that it is part of may stop here."""

    def repeated(self) -> "tuple[StepRule, ...]":
        """The steps that it plays over, if it is a `<repeat>`."""
        return ()

    def most_passes(self, deck: "Deck") -> int:
        """The most times that it plays those."""
        return 1

    def flow(self, before: Dealt) -> Dealt:
        """How many cards are out after the step."""
        return before

    def deals_up(self, before: Dealt) -> int:
        """The most cards that it deals one player face up."""
        return 0

    def least_stack(self, chip: Exact) -> Exact:
        """The chips that a seat needs for this step, if it is to be dealt in at all."""
        return 0

    def chips_needed(self, variant: "Variant") -> Exact:
        """The chips that a seat needs for this step in a whole game. By default that is its `least_stack`."""
        return self.least_stack(variant.table.chip)
