"""Everyone who has sat at a table, with their chips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulekit.engine.documents import Document, count, need, number, typed
from rulekit.errors import RulekitError
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant

MOST_PEOPLE = 500
"""The most names that one table remembers, with those who have left."""

_CHIPS = ("chips", "buy_in", "bought", "taken")


@dataclass
class Person:
    """One player."""

    name: str
    """What they are called."""
    chips: Exact
    """Their stack, but for what they have won or lost in the latest round."""
    buy_in: Exact
    """What they buy at a time."""
    bought: Exact
    """All that they have bought."""
    buy_ins: int = 1
    """How many times they have."""
    taken: Exact = 0
    """All that they have taken away on leaving."""
    present: bool = True
    """Whether they are at the table."""
    sitting_out: bool = False
    """Whether they have asked not to be dealt in."""
    place: int | None = None
    """Where they finished in a tournament, from 1, once a later round has been dealt without them."""

    def buy(self, chips: Exact) -> None:
        """Add to their stack."""
        self.chips, self.bought, self.buy_ins = whole(self.chips + chips), whole(self.bought + chips), self.buy_ins + 1

    def buy_in_at(self, variant: Variant) -> Exact:
        """What they buy for a game: the usual, or its starting stack if that would be too little."""
        return self.buy_in if variant.can_play(self.buy_in) else variant.table.stack

    def document(self) -> Document:
        """The player as JSON."""
        return vars(self) | {name: str(getattr(self, name)) for name in _CHIPS} | {"name": str(self.name)}

    @classmethod
    def read(cls, document: Any) -> "Person":
        """The player of a `document`."""
        chips, buy_in, bought, taken = (number(document[name]) for name in _CHIPS)
        flags = typed(document["present"], bool), typed(document["sitting_out"], bool)
        place = None if document["place"] is None else count(document["place"], MOST_PEOPLE + 1)
        need(buy_in > 0 and bought > 0 and taken >= 0)
        return cls(
            typed(document["name"], str), chips, buy_in, bought, count(document["buy_ins"]), taken, *flags, place
        )


def rename(people: Sequence[Person], names: Sequence[str]) -> None:
    """Give each of some players a new name. Raises `RulekitError` unless there is one for each."""
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != len(people):
        raise RulekitError(f"players needs a name for each of the {len(people)}; to change who plays, join or leave")
    for person, name in zip(people, names, strict=True):
        person.name = name


class Account(NamedTuple):
    """One line of a table's ledger."""

    name: str
    """The player."""
    buy_ins: int
    """How many times they bought chips."""
    bought: Exact
    """How many chips in all."""
    net: Exact
    """What they hold and have taken away, less that. A round counts once it is over."""
    present: bool
    """Whether they are still at the table."""


class Payment(NamedTuple):
    """A debt at the end of the night."""

    payer: str | None
    """Who pays; None for the house, which takes the other side of games against a dealer."""
    payee: str | None
    """Who is paid."""
    amount: Exact
    """How many chips."""


def payments(ledger: Sequence[Account]) -> list[Payment]:
    """Who pays whom. There is at least one payment fewer than there are parties, and nobody both pays and is paid."""
    nets = [account.net for account in ledger]
    names, owed = [*(account.name for account in ledger), None], dict(enumerate([*nets, -sum(nets)]))
    found = []
    while any(owed.values()):
        payer, payee = _next_pair(owed)
        amount = min(-owed[payer], owed[payee])
        owed[payer], owed[payee] = owed[payer] + amount, owed[payee] - amount
        found.append(Payment(names[payer], names[payee], whole(amount)))
    return found


def _next_pair(owed: Mapping[int, Exact]) -> tuple[int, int]:
    """Two whom one payment settles with each other; or else the greatest loser and the greatest winner."""
    winners = {net: at for at, net in owed.items() if net > 0}
    matched = next(((at, winners[-net]) for at, net in owed.items() if -net in winners), None)
    return matched or (min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__))
