"""What can still be read of a saved table or room that cannot be opened."""

from rulekit.engine.documents import Document, from_text, number, sealed, typed
from rulekit.engine.table import Table, read_table, table_document
from rulekit.errors import StorageError
from rulekit.format.load import load
from rulekit.format.schedules import read_saved_schedule
from rulekit.rules.numbers import Exact
from rulekit.rules.schedule import Schedule
from rulekit.storage import room, sitting
from rulekit.storage.dealing import check_format, read_with_care


def host_digest(text: str) -> str:
    """The hash of a saved room's host key. Raises `StorageError` if even that is lost."""
    with read_with_care():
        return typed(_document(text, room.FORMAT)["host"], str)


def room_chips(text: str) -> Table:
    """A table with just the players and chips of a saved room, for its ledger. Raises `StorageError`."""
    with read_with_care():
        return _chips_of(_document(text, room.FORMAT)["table"])


def sitting_chips(text: str) -> Table:
    """A table with just the players and chips of a saved sitting, for its ledger. Raises `StorageError`."""
    with read_with_care():
        return _chips_of(_document(text, sitting.FORMAT)["table"])


def _document(text: str, latest: int) -> Document:
    document: Document = typed(from_text("table", text), dict)
    check_format(document["format"], latest)
    return document


def _chips_of(saved: Document) -> Table:
    """Seat a table's players at a new one, so that none of its games or cards has to be read."""
    tournament = _tournament_of(saved)
    people = saved["people"]
    latest = saved["round"]
    if latest and latest["over"]:
        began = [number(person["chips"]) for person in people]
        for at, payoff in zip(saved["seated"], latest["payoffs"], strict=True):
            people[at]["chips"] = str(began[at] + number(payoff))
        if tournament:
            _note_places(people, began)
    new = table_document(Table(tournament or load()))
    body = {key: value for key, value in new.items() if key not in ("format", "kind", "checksum")}
    return read_table(sealed("table", body | {"people": people, "rounds": saved["rounds"] if tournament else 0}))


def _tournament_of(saved: Document) -> Schedule | None:
    """A table's tournament with its prizes, but with a stand-in for each game; None if it has none that can be read."""
    # Any game will do that seats a full table, since none is played.
    stand_in = load().changed({"table.seats": "1-12"})
    try:
        with read_with_care():
            schedule = read_saved_schedule(typed(saved["progress"]["schedule"], str), lambda _: stand_in)
    except StorageError:
        return None
    return schedule if schedule.tournament else None


def _note_places(people: list[Document], began: list[Exact]) -> None:
    """Place those whom the latest round put out, and any winner. A table saves those places only at its next deal."""
    unplaced = [at for at, person in enumerate(people) if person["present"] and person["place"] is None]
    still_in = [at for at in unplaced if number(people[at]["chips"])]
    out = [at for at in unplaced if at not in still_in]
    for at in out:
        people[at]["place"] = 1 + len(still_in) + sum(began[other] > began[at] for other in out)
    if len(still_in) == 1:
        people[still_in[0]]["place"] = 1
