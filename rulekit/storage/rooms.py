"""The saved rooms in the database, and the hands that were played in them."""

import json
import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rulekit.engine.documents import Document, as_text
from rulekit.errors import RulekitError
from rulekit.storage.database import Database
from rulekit.storage.dealing import read_with_care
from rulekit.storage.room import Room
from rulekit.storage.tables import NoSuchTable, Summary, now

MOST_ROOMS = 100
"""The most rooms that are open at once."""

MOST_HANDS = 20_000
"""How many of its latest hands a room keeps."""

# Earlier releases kept only so many.
_ONCE_MOST_HANDS = 1000
_HANDS_AT_A_TIME = 100


class TooManyRooms(RulekitError):
    """No more rooms may be opened."""

    def __init__(self) -> None:
        super().__init__(f"{MOST_ROOMS} rooms are open, which is the most allowed")


class Change(NamedTuple):
    """A new version of a room."""

    id: str
    """The room."""
    version: int
    """The version, which is one more than the one that it replaces."""
    text: str
    """The room as JSON."""
    hand: tuple[int, Document, Document] | None
    """The number, the summary and the game of a hand that has just ended."""
    shown: tuple[int, Document] | None = None
    """The number and the game of one that ended before, in which a player has now shown their cards."""


class Hand(NamedTuple):
    """A round that has ended."""

    number: int
    """Its number in the room."""
    ended: str
    """When, in ISO 8601."""
    summary: Document
    """Its `variant`, `title`, `notices`, `steps`, and `players` by seat."""
    game: Document
    """Its `game_document`, which is for no player's eyes; empty unless it was asked for."""


class SavedRooms:
    """The open rooms."""

    database: Database
    """Where they are."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, room: Room, replacing: Summary | None = None) -> str:
        """Save a new room and return its id. `replacing` is closed, unless it has been played since."""
        new = secrets.token_urlsafe(9)
        with self.database.writing() as connection:
            if replacing and connection.execute("DELETE FROM rooms WHERE id=? AND version=?", replacing[:2]).rowcount:
                connection.execute("DELETE FROM hands WHERE room = ?", (replacing.id,))
            if connection.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MOST_ROOMS:
                raise TooManyRooms
            connection.execute(
                "INSERT INTO rooms (id, version, title, played, document) VALUES (?, ?, ?, ?, ?)",
                (new, room.version, room.rules.title, now(), room.to_json()),
            )
        return new

    def text(self, room: str) -> str:
        """A room as JSON. Raises `NoSuchTable`."""
        with self.database.reading() as connection:
            row = connection.execute("SELECT document FROM rooms WHERE id = ?", (room,)).fetchone()
        if row is None:
            raise NoSuchTable
        return str(row[0])

    def save(self, changes: Sequence[Change]) -> list[bool]:
        """Save changes in one transaction. Each is kept only if its room is still at the version before."""
        kept = []
        at = now()
        with self.database.writing(keep_open=True) as connection:
            for room, version, text, hand, shown in changes:
                update = "UPDATE rooms SET version = ?, played = ?, document = ? WHERE id = ? AND version = ?"
                kept.append(bool(connection.execute(update, (version, at, text, room, version - 1)).rowcount))
                if hand and kept[-1]:
                    number, summary, game = hand
                    connection.execute(
                        "INSERT INTO hands (room, number, ended, summary, document) VALUES (?, ?, ?, ?, ?)",
                        (room, number, at, as_text(summary | {"steps": len(game["actions"])}), as_text(game)),
                    )
                    connection.execute("DELETE FROM hands WHERE room = ? AND number <= ?", (room, number - MOST_HANDS))
                if shown and kept[-1]:
                    number, game = shown
                    rewrite = "UPDATE hands SET document = ? WHERE room = ? AND number = ?"
                    connection.execute(rewrite, (as_text(game), room, number))
        return kept

    def close(self, room: str) -> None:
        """Delete a room and its hands."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM rooms WHERE id = ?", (room,))
            connection.execute("DELETE FROM hands WHERE room = ?", (room,))

    def hands(self, room: str, first: int, last: int, most: int, *, games: bool = False) -> list[Hand]:
        """The `most` latest of a room's hands from `first` to `last`, the latest first; with their `games` or not."""
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT number, ended, summary, CASE WHEN ? THEN document ELSE '{}' END FROM hands"
                " WHERE room = ? AND number BETWEEN ? AND ? ORDER BY number DESC LIMIT ?",
                (games, room, first, last, most),
            ).fetchall()
        with read_with_care():
            return [Hand(number, ended, json.loads(summary), json.loads(game)) for number, ended, summary, game in rows]

    def every_hand(self, room: str) -> Iterator[Hand]:
        """A room's hands with their games, the earliest first. They are read a few at a time, so play goes on."""
        first, last = self._numbers_kept(room)
        for start in range(first, last + 1, _HANDS_AT_A_TIME):
            end = min(last, start + _HANDS_AT_A_TIME - 1)
            yield from reversed(self.hands(room, start, end, _HANDS_AT_A_TIME, games=True))

    def hands_deleted(self, room: str) -> int:
        """How many of a room's first hands have made way for later ones."""
        first, last = self._numbers_kept(room)
        # In a shorter history, numbers are missing only for rounds that were dropped before they began.
        return first - 1 if last > min(MOST_HANDS, _ONCE_MOST_HANDS) else 0

    def least_recent(self) -> Summary | None:
        """The room that has been left longest."""
        with self.database.reading() as connection:
            row = connection.execute("SELECT id, version, title, played FROM rooms ORDER BY played").fetchone()
        try:
            return Summary(row[0], row[1], row[2], datetime.fromisoformat(row[3])) if row else None
        except (ValueError, TypeError):
            raise self.database.damaged("a room's date cannot be read") from None

    def _numbers_kept(self, room: str) -> tuple[int, int]:
        """The numbers of a room's first and last hands; 1 and 0 if it has none."""
        with self.database.reading() as connection:
            query = "SELECT min(number), max(number) FROM hands WHERE room = ?"
            first, last = connection.execute(query, (room,)).fetchone()
        return first or 1, last or 0
