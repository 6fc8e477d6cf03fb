"""The record of what happens in a round."""

from typing import Any, Final, NamedTuple

from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, json_number

PRIVATE_SHOW: Final = "private-show"
"""The kind of event in which face-down cards are shown to one seat."""


class Event(NamedTuple):
    """One thing that happened. An action's event has the action's name as its kind."""

    kind: str
    """
    An action's name, or what else a step says has happened, such as `deal`, `show`, `win` or `settle`.
    """
    seat: int | None = None
    """The seat concerned; None for the dealer, a board or the shoe."""
    amount: Exact | None = None
    """The chips paid or won. A `raise` for a pot gives the amount raised to, and a settlement the net result."""
    cards: tuple[Card, ...] = ()
    """The cards concerned. In a view, those that its seat may not see are `??`."""
    down: int = 0
    """How many of the cards, from the first, are face down. As a rule only this event's seat sees those."""
    hand: int = 0
    """Which of the seat's hands, from 0."""
    board: str | None = None
    """The board concerned. Cards with neither seat nor board are the dealer's."""
    pot: int | None = None
    """Which pot was won; 0 is the main pot."""
    name: str = ""
    """The name of the stake, side bet or share. A `raise` that opens is a `bet`, and may `complete` a short all-in."""
    category: str = ""
    """The category of a hand at the showdown."""
    text: str = ""
    """The hand or the reason in words, or `all in`."""
    result: str = ""
    """How a bet against a dealer was settled: `win`, `push` or `lose`. A free hand loses with an `amount` of 0."""
    adds: bool = False
    """Whether the `amount` of a raise is the chips added, as against a dealer or at brag, and not the new bet."""

    def __repr__(self) -> str:
        given = [f"{name}={value!r}" for name, value in self._asdict().items() if value != _LEFT_OUT.get(name)]
        return f"Event({', '.join(given)})"

    def to_json(self) -> dict[str, Any]:
        """The event as data that `json.dumps` accepts."""
        amount = None if self.amount is None else json_number(self.amount)
        return self._asdict() | {"amount": amount, "cards": list(map(str, self.cards))}


_LEFT_OUT: Final = Event._field_defaults
