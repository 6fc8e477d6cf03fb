"""A table as a JSON document, and back."""

from typing import NamedTuple

from rulekit.core.earlier import Earlier
from rulekit.core.shoe import Shoe
from rulekit.core.stream import Stream
from rulekit.engine import documents
from rulekit.engine.documents import Document, count, need, typed
from rulekit.engine.game import Game, game_document, replayed, shoe_of, state_of
from rulekit.engine.memory import earlier_document, read_earlier
from rulekit.engine.past import read_shoe, shoe_document
from rulekit.engine.progress import Progress
from rulekit.engine.roster import MOST_PEOPLE, Person, Roster
from rulekit.engine.rotation import Rotation
from rulekit.rules.numbers import whole
from rulekit.rules.variant import Variant
from rulekit.steps.blinds import Blinds


class SavedTable(NamedTuple):
    """All that a table is made of."""

    variant: Variant
    """The rules of the latest round, or else of the first."""
    game: Game | None
    """The latest round."""
    rounds: int
    """How many rounds have been dealt."""
    rebuy: bool
    """Whether the broke buy in again by themselves."""
    roster: Roster
    """The players."""
    rotation: Rotation
    """The button and the blinds."""
    progress: Progress | None
    """How far it has got through any schedule."""
    shoe: Shoe
    """The cards."""
    seen: Earlier | None
    """What everyone saw of the discards, while no round remembers it."""

    def document(self) -> Document:
        """The table with its version and a checksum."""
        body: Document = {
            "people": [person.document() for person in self.roster.people],
            "rebuy": self.rebuy,
            "rounds": self.rounds,
            "seated": list(self.roster.seated),
            "rotation": self.rotation.document(),
            "progress": self.progress and self.progress.document(),
            "round": game_document(self.game) if self.game else None,
            "waiting": None if self.game else self._waiting(),
        }
        if self.game and self.game.variant != self.variant:
            # The round is being finished by the rules of the release that dealt it.
            body["variant"] = documents.rules_text(self.variant)
        return documents.sealed("table", body)

    def _waiting(self) -> Document:
        waiting = {"variant": documents.rules_text(self.variant), "shoe": shoe_document(self.shoe)}
        if self.seen:
            waiting["seen"] = earlier_document(self.seen, 0)
        return waiting


def read_saved_table(document: object) -> SavedTable:
    """The table of a `SavedTable.document`, from this release or an earlier one. Raises `StorageError`."""
    with documents.opened("table", document) as body:
        latest = body["round"]
        start = latest or body["waiting"]
        variant = documents.rules_from(typed(body.get("variant", start["variant"]), str))
        roster = _read_roster(body, len(latest["stacks"]) if latest else 0)
        people = len(roster.people)
        rounds = count(body["rounds"])
        shoe = read_shoe(start["shoe"], variant.deck)
        seen = None if latest else read_earlier(start.get("seen"), shoe)

        game = replayed(latest) if latest else None
        if game:
            shoe = shoe_of(game)
        elif latest:
            # A release that mends a rule may play the same actions differently. The chips are kept even so.
            _keep_result(roster, latest)
            key = shoe.state().stream.place()[0]
            shoe = Shoe(variant.deck, Stream(f"{key.hex()}:{rounds}"))
        need(min(roster.chips(game), default=0) >= 0)
        if game:
            need(roster.pot <= game.carried if game.over else roster.pot == state_of(game).carried)

        rotation = _read_rotation(body, variant, people)
        progress = None if body["progress"] is None else Progress.read(body["progress"], people)
        return SavedTable(variant, game, rounds, typed(body["rebuy"], bool), roster, rotation, progress, shoe, seen)


def _read_roster(body: Document, seats: int) -> Roster:
    people = typed(body["people"], list)
    need(len(people) <= MOST_PEOPLE)
    seated = _places(body["seated"], len(people))
    need(len(set(seated)) == len(seated) == seats)
    return Roster([Person.read(person, len(people)) for person in people], seated)


def _read_rotation(body: Document, variant: Variant, people: int) -> Rotation:
    if "rotation" in body:
        return Rotation.read(body["rotation"], people)
    # Format 1 kept only the seats of the last round for a pot, in which the blinds were always the usual ones.
    players = _places(body["last_for_pot"], people)
    return Rotation().starting_from(players, variant.rule_of(Blinds)) if players else Rotation()


def _places(value: object, people: int) -> tuple[int, ...]:
    return tuple([count(at, people) for at in typed(value, list)])


def _keep_result(roster: Roster, latest: Document) -> None:
    """Let a round that cannot be replayed stand if it was over, and otherwise call it off. The pot is as saved."""
    if latest["over"]:
        for at, payoff in zip(roster.seated, latest["payoffs"], strict=True):
            person = roster.people[at]
            person.chips = whole(person.chips + documents.number(payoff))
    roster.seated = ()
