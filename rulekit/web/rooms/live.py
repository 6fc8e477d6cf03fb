"""
A room in memory, with the sockets that follow it.

Everything here runs on the event loop. A room is read and changed only under its lock, which a change holds until it is
on the disk. So nobody is ever shown what a crash could take back.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from rulekit.core.actions import Action
from rulekit.engine.documents import Document
from rulekit.engine.game import game_document
from rulekit.engine.table import progress_of
from rulekit.errors import StorageError
from rulekit.storage.dealing import read_with_care
from rulekit.storage.room import Member, Room
from rulekit.storage.rooms import Change
from rulekit.web.refusals import Refused
from rulekit.web.rooms.advance import Choice, Plan, offer_to, planned_action
from rulekit.web.rooms.keys import Viewer, need_seat, viewer_of
from rulekit.web.rooms.screens import Presence, Screens
from rulekit.web.rooms.turns import Wait, layout_steps, play_slips, wait_of
from rulekit.web.rooms.writer import Writer

MOST_FOR_A_SEAT = 4
"""The sockets that a seat, or the host, may have. A further one takes the place of the oldest."""

MOST_WATCHERS = 30
"""The other sockets that a room may have."""

AWAY_SECONDS = 3
"""The clock of someone who let it run out, until they are heard from."""


class Follower:
    """One socket's place in a room. It holds only the latest screen, so a slow reader holds up nobody."""

    digest: str
    """The hash of its key."""
    viewer: Viewer
    """Who holds that."""
    screen: str | None
    """What is still to be sent."""
    ending: Refused | None
    """Why it is to be closed."""
    woken: asyncio.Event
    """Set when either of those is."""

    def __init__(self, digest: str, viewer: Viewer) -> None:
        self.digest = digest
        self.viewer = viewer
        self.screen = None
        self.ending = None
        self.woken = asyncio.Event()

    def end(self, why: Refused) -> None:
        """Have the socket closed, with nothing more shown."""
        self.screen = None
        self.ending = self.ending or why
        self.woken.set()


class LiveRoom:
    """A room, its followers and its clocks."""

    id: str
    """The room's id."""
    followers: list[Follower]
    """Its sockets, the oldest first."""
    wait: Wait
    """What it is waiting for."""
    changed: asyncio.Event
    """Set at each change, and when a follower comes or goes."""
    gone: Refused | None
    """Why this copy of the room can no longer be used."""
    driver: asyncio.Task[None] | None
    """What moves the computers and deals."""

    def __init__(self, room_id: str, text: str, writer: Writer) -> None:
        """Take up a saved room. Raises `StorageError`."""
        self.id = room_id
        self._saved = text
        self._writer = writer
        self._room = Room.from_json(text)
        with read_with_care():
            self.wait = wait_of(self._room)
        self.followers = []
        self.gone = None
        self.driver = None
        self._lock = asyncio.Lock()
        self.changed = asyncio.Event()
        self._screens = Screens(room_id)
        self._plans = dict[int, Plan]()
        # The clocks count only the time in which the room is followed and not paused.
        self._played = 0.0
        self._move_began = 0.0
        self._turn_began = 0.0
        self._since: float | None = None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Room]:
        """The room as it is on the disk, to be left unchanged."""
        async with self._lock:
            if self.gone:
                raise Refused(self.gone.status, str(self.gone))
            yield self._room

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Room]:
        """The room, to be changed. When the block ends that is saved and then pushed; if it raises, it is undone."""
        async with self.reading() as room:
            asked = room.asked
            turn = self._turn()
            layout = self._layout()
            ended = self._last_hand()
            untouched = self._saved
            room.version += 1
            try:
                yield room
                play_slips(room)
                hand = room.settle()
                room.layout_asked = room.layout_asked if layout == self._layout() else room.version
                self._run_clocks()
                # Before the save, so that a room is never kept in a state from which it cannot go on.
                wait = wait_of(room)
                text = room.to_json()
                change = Change(self.id, room.version, text, hand and (room.hands, *hand), self._shown_since(ended))
                if not await self._writer.save(change):
                    self.close(Refused(503, "another program has changed this room; try again"))
                    raise StorageError(str(self.gone))
                self._saved = text
            except BaseException:
                self._go_back(untouched)
                raise
            self.wait = wait
            self._move_began = self._move_began if asked == room.asked else self._now()
            self._turn_began = self._turn_began if turn == self._turn() else self._now()
            for follower in self.followers.copy():
                try:
                    viewer_of(room, follower.digest)
                except Refused as refusal:
                    self._drop(follower, refusal)
            self._push()

    async def screen(self, digest: str) -> str:
        """The screen for a key, as JSON. Raises `Refused`."""
        async with self.reading() as room:
            member = viewer_of(room, digest).member
            return self._screens.make(room, self.wait, self._presence(), [member])[member]

    async def plan(self, digest: str, turn: str, choice: Choice | None) -> None:
        """Keep what a seat chooses for a coming turn, or for None forget it. Nobody else is told. Raises `Refused`."""
        async with self.reading() as room:
            member = need_seat(room, digest)
            offer = offer_to(room, member)
            if offer is None or offer.turn != turn:
                raise Refused(409, "play has moved on, so nothing was changed")
            if choice is None:
                self._plans.pop(member.id, None)
            elif choice in offer.choices:
                self._plans[member.id] = Plan(turn, choice)
            else:
                raise Refused(409, "you can no longer check in this betting round")
            self._send([follower for follower in self.followers if follower.viewer.member == member.id])
            self.changed.set()

    def planned(self) -> Action | None:
        """What the person who is to move has chosen in advance, if it still holds."""
        member = self.wait.member
        return planned_action(self._room, member, self._plans.get(member.id)) if member else None

    async def follow(self, digest: str) -> Follower:
        """Start pushing to the holder of a key. Raises `Refused`."""
        async with self.reading() as room:
            follower = Follower(digest, viewer_of(room, digest))
            own = [other for other in self.followers if other.digest == digest]
            if self._watches(follower.viewer):
                if sum(self._watches(other.viewer) for other in self.followers) >= MOST_WATCHERS:
                    raise Refused(429, f"{MOST_WATCHERS} are watching this room, which is the most allowed")
            elif len(own) >= MOST_FOR_A_SEAT:
                why = f"this key is in use in {MOST_FOR_A_SEAT} newer windows, which is the most allowed"
                self._drop(own[0], Refused(409, why))
            self.followers.append(follower)
            self._push()
            return follower

    async def unfollow(self, follower: Follower) -> None:
        """Stop pushing to a socket that has closed."""
        async with self._lock:
            if follower in self.followers:
                self.followers.remove(follower)
                self._push()

    def close(self, why: Refused) -> None:
        """Close every socket, and refuse all further use of this copy."""
        self.gone = why
        for follower in self.followers.copy():
            self._drop(follower, why)
        self.changed.set()

    def since_move(self) -> float:
        """The seconds of play since the last action or deal."""
        return self._now() - self._move_began

    def time_left(self) -> float | None:
        """The seconds that are left to a person who is on the clock."""
        member = self.wait.member
        clock = self._room.clock
        if not (member and clock) or member.bot or member.leaving:
            return None
        return (min(clock, AWAY_SECONDS) if member.away else clock) - (self._now() - self._turn_began)

    def _watches(self, viewer: Viewer) -> bool:
        return viewer.kind == "invitation" or (viewer.member is not None and self._room.members[viewer.member].left)

    def _turn(self) -> tuple[object, ...]:
        """What starts the move clock again when it changes."""
        member: Member | None = self.wait.member
        return self._room.asked, self._room.clock, self.wait.what, member and member.id

    def _last_hand(self) -> tuple[int, int] | None:
        """If the latest round is over, its number and how many events it has."""
        table = self._room.table
        return (table.rounds, len(table.game.events)) if table.game and table.game.over else None

    def _shown_since(self, before: tuple[int, int] | None) -> tuple[int, Document] | None:
        """The number and the game of a hand that was over `before`, if a player has shown their cards in it since."""
        now = self._last_hand()
        if not (before and now and self._room.table.game) or now == before or now[0] != before[0]:
            return None
        return now[0], game_document(self._room.table.game)

    def _layout(self) -> tuple[int, int]:
        return self._room.table.rounds, max(layout_steps(self._room), default=-1)

    def _now(self) -> float:
        return self._played + (0 if self._since is None else time.monotonic() - self._since)

    def _run_clocks(self) -> None:
        room = self._room
        running = bool(self.followers) and not room.paused
        self._played = self._now()
        self._since = time.monotonic() if running else None
        if progress := progress_of(room.table):
            progress.run_clock(running and room.started and room.table.rounds > 0)

    def _go_back(self, text: str) -> None:
        before = progress_of(self._room.table)
        self._room = Room.from_json(text)
        if before and (progress := progress_of(self._room.table)):
            progress.seconds = before.elapsed()
        self.wait = wait_of(self._room)
        self._run_clocks()

    def _drop(self, follower: Follower, why: Refused) -> None:
        self.followers.remove(follower)
        follower.end(why)

    def _presence(self) -> Presence:
        timer: dict[str, Any] | None = None
        if (left := self.time_left()) is not None and self.wait.member:
            timer = {"player": self.wait.member.id, "seconds": round(max(0, left), 1)}
        members = {follower.viewer.member for follower in self.followers}
        watchers = sum(self._watches(follower.viewer) for follower in self.followers)
        return Presence({member for member in members if member is not None}, watchers, timer, self._plans)

    def _push(self) -> None:
        self._run_clocks()
        self.changed.set()
        self._send(self.followers)

    def _send(self, followers: list[Follower]) -> None:
        viewers = {follower.viewer.member for follower in followers}
        screens = self._screens.make(self._room, self.wait, self._presence(), viewers) if viewers else {}
        for follower in followers:
            follower.screen = screens[follower.viewer.member]
            follower.woken.set()
