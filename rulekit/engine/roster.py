"""Everyone who has sat at a table, with their chips."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple

from rulekit.engine.documents import Document, count, need, number, typed
from rulekit.engine.game import Game
from rulekit.engine.names import visible
from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant

MOST_PEOPLE = 500
"""The most players that one table remembers, with those who have left."""

_CHIPS = ("chips", "buy_in", "bought", "taken", "in_pot", "from_pot")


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
    entries: int = 1
    """How many times their seat has been entered in a tournament."""
    plays_for: int | None = None
    """Whose seat they took over in the course of play. In a tournament, that player still pays and wins for it."""
    in_pot: Exact = 0
    """Their part of a carried pot, which is theirs again if play stops before it is won."""
    from_pot: Exact = 0
    """What they have been given out of such a pot since the latest round was dealt, or in dealing it."""

    def buy(self, chips: Exact) -> None:
        """Add to their stack."""
        self.chips = whole(self.chips + chips)
        self.bought = whole(self.bought + chips)
        self.buy_ins += 1

    def leave(self, stack: Exact) -> None:
        """Go from the table with the chips that they hold now."""
        self.chips = whole(self.chips - stack)
        self.taken = whole(self.taken + stack)
        self.present = False
        self.entries = 0

    def take_from_pot(self, chips: Exact) -> None:
        """Have back some of their part of a carried pot. One who has left takes it away."""
        self.in_pot = whole(self.in_pot - chips)
        self.from_pot = whole(self.from_pot + chips)
        if self.present:
            self.chips = whole(self.chips + chips)
        else:
            self.taken = whole(self.taken + chips)

    def net(self, stack: Exact) -> Exact:
        """What they have won, if they hold so many chips."""
        return whole(stack + self.taken - self.bought)

    def buy_in_at(self, variant: Variant) -> Exact:
        """What they buy for a game: the usual, or its starting stack if that would be too little."""
        return self.buy_in if variant.can_play(self.buy_in) else variant.table.stack

    def document(self) -> Document:
        """The player as JSON."""
        return vars(self) | {name: str(getattr(self, name)) for name in _CHIPS} | {"name": str(self.name)}

    @classmethod
    def read(cls, document: Any, people: int) -> "Person":
        """The player of a `document`, at a table that has had so many players."""
        document = {"in_pot": "0", "from_pot": "0"} | document
        chips, buy_in, bought, taken, in_pot, from_pot = (number(document[name]) for name in _CHIPS)
        flags = typed(document["present"], bool), typed(document["sitting_out"], bool)
        place = None if document["place"] is None else count(document["place"], MOST_PEOPLE + 1)
        need(buy_in > 0 and min(bought, taken, in_pot, from_pot) >= 0)
        name = typed(document["name"], str)
        person = cls(name, chips, buy_in, bought, count(document["buy_ins"]), taken, *flags, place)
        person.in_pot = in_pot
        person.from_pot = from_pot
        person.entries = count(document.get("entries", int(person.present)))
        if document.get("plays_for") is not None:
            person.plays_for = count(document["plays_for"], people)
        return person


class Account(NamedTuple):
    """One line of a table's ledger. It is in chips, but in a tournament with prizes it is in money."""

    name: str
    """The player."""
    buy_ins: int
    """How many times they bought chips, or entered."""
    bought: Exact
    """How much in all."""
    net: Exact
    """Their chips, with those taken away or in a carried pot, or else their prize; less what they bought."""
    present: bool
    """Whether they are still at the table."""


@dataclass
class Roster:
    """Everyone who has sat at a table. A player is a place in `people`, and `game` is always the latest round."""

    people: list[Person]
    """The players, clockwise. Those who leave stay in the list, so that no place ever changes."""
    seated: tuple[int, ...] = ()
    """Who has each seat of the latest round."""

    @property
    def here(self) -> list[int]:
        """The people who are at the table."""
        return [at for at, person in enumerate(self.people) if person.present]

    @property
    def willing(self) -> list[int]:
        """The players who are at the table and not sitting out."""
        return [at for at in self.here if not self.people[at].sitting_out]

    @property
    def pot(self) -> Exact:
        """The carried pot: that which the latest round began with, until it is over and has been counted."""
        return whole(sum([person.in_pot for person in self.people]))

    def find(self, player: int | str) -> int:
        """One who is here, by name or by their number among those. Raises `RulekitError` if there is none."""
        here = self.here
        names = [self.people[at].name for at in here]
        if isinstance(player, str) and player in names:
            return here[names.index(player)]
        if isinstance(player, str) and (at := self.called(player)) is not None and at in here:
            return at
        if isinstance(player, Integral) and player in range(len(here)):
            return here[int(player)]
        if isinstance(player, str):
            raise RulekitError(f"there is no player {player!r:.40} at the table")
        advice = f"give a name, or 0 to {len(here) - 1}" if here else "the table is empty"
        raise RulekitError(f"there is no player {player!r:.40}; {advice}")

    def called(self, name: str) -> int | None:
        """Who has a name that looks like this one, if anybody does: one who is here, before one who has left."""
        wanted = visible(name)
        alike = [at for at, person in enumerate(self.people) if visible(str(person.name)) == wanted]
        return min(alike, key=lambda at: not self.people[at].present, default=None)

    def rename(self, names: Sequence[str]) -> None:
        """Give each player who is here a new name. Raises `RulekitError` unless there is one for each."""
        here = self.here
        if isinstance(names, str) or not isinstance(names, Collection) or len(names) != len(here):
            raise RulekitError(f"players needs a name for each of the {len(here)}; to change who plays, join or leave")
        for at, name in zip(here, names, strict=True):
            self.people[at].name = name

    def seat(self, name: str, chips: Exact) -> None:
        """Seat a newcomer after the others, or one who has left in their old place. Raises `IllegalAction`."""
        at = self.called(name)
        if at is None:
            self._add(Person(name, chips, chips, chips))
            return
        person = self.people[at]
        person.present = True
        person.sitting_out = False
        person.buy_in = chips
        person.entries = 1
        person.buy(chips)

    def hand_over(self, at: int, name: str, game: Game | None) -> int:
        """
        Give a player's place and chips, with any round in play, to somebody else. Raises `IllegalAction`.

        The one who goes takes the worth of the chips, and the other has bought them. Gives the new place of the first.
        """
        person = self.people[at]
        worth = self.holdings(game)[at]
        taken = whole(person.taken + worth)
        self._add(replace(person, chips=0, taken=taken, present=False, entries=0, in_pot=0))
        gone = len(self.people) - 1
        heir = Person(name, person.chips, person.buy_in, bought=worth, buy_ins=1 if worth else 0)
        heir.entries = person.entries
        heir.in_pot = person.in_pot
        if game:
            heir.plays_for = gone if person.plays_for is None else person.plays_for
        self.people[at] = heir
        return gone

    def move_places_down(self, last: int = MOST_PEOPLE) -> None:
        """Make room for one more entry to a tournament: those who finished in `last` place or higher drop one."""
        for person in self.people:
            if person.place and person.place <= last:
                person.place += 1

    def chips(self, game: Game | None) -> list[Exact]:
        """Everyone's chips now, without those that they have bet."""
        chips = [person.chips for person in self.people]
        for at, payoff in zip(self.seated, game.payoffs if game else (), strict=True):
            chips[at] = whole(chips[at] + payoff)
        return chips

    def holdings(self, game: Game | None) -> list[Exact]:
        """Everyone's chips if play stops: after the last round that has ended, and with any carried pot given back."""
        stacks = self.chips(game) if game and game.over else [person.chips for person in self.people]
        return [whole(stack + person.in_pot) for stack, person in zip(stacks, self.people, strict=True)]

    def ledger(self, game: Game | None) -> list[Account]:
        """What everyone has bought and won. A round that is in play is left out."""
        return [
            Account(person.name, person.buy_ins, person.bought, person.net(chips), person.present)
            for person, chips in zip(self.people, self.holdings(game), strict=True)
        ]

    def finishing_places(self, game: Game | None) -> list[int | None]:
        """Where everyone has finished in a tournament, from 1; None for those who are still in."""
        places = [person.place for person in self.people]
        if not (game and game.over):
            return places
        chips = self.chips(game)
        still_in = [at for at in self.here if chips[at]]
        # Of those who go out together, the one who began the round with more is placed higher.
        began = {at: self.people[at].chips for at in self.here if not (chips[at] or places[at])}
        for at, stack in began.items():
            places[at] = 1 + len(still_in) + sum(other > stack for other in began.values())
        if len(still_in) == 1:
            places[still_in[0]] = 1
        return places

    def _add(self, person: Person) -> None:
        if len(self.people) >= MOST_PEOPLE:
            raise IllegalAction(f"{MOST_PEOPLE} players have sat at this table, which is the most; start another")
        self.people.append(person)


class Payment(NamedTuple):
    """A debt at the end of the night."""

    payer: str | None
    """Who pays; None for the house, which takes the other side of games against a dealer."""
    payee: str | None
    """Who is paid."""
    amount: Exact
    """How much, in the chips or the money of the ledger."""


def payments(ledger: Sequence[Account]) -> list[Payment]:
    """Who pays whom. There is at least one payment fewer than there are parties, and nobody both pays and is paid."""
    nets = [account.net for account in ledger]
    names = [*(account.name for account in ledger), None]
    owed = dict(enumerate([*nets, -sum(nets)]))
    found = []
    while any(owed.values()):
        payer, payee = _next_pair(owed)
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        found.append(Payment(names[payer], names[payee], whole(amount)))
    return found


def _next_pair(owed: Mapping[int, Exact]) -> tuple[int, int]:
    """Two whom one payment settles with each other; or else the greatest loser and the greatest winner."""
    winners = {net: at for at, net in owed.items() if net > 0}
    matched = next(((at, winners[-net]) for at, net in owed.items() if -net in winners), None)
    return matched or (min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__))
