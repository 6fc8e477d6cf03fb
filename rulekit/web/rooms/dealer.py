"""What the server does by itself in a room that somebody is following: it moves computers, keeps time and deals."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import NamedTuple

from anyio import CapacityLimiter, to_thread

from rulekit.core.actions import Action
from rulekit.engine.table import progress_of
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError, StorageError
from rulekit.storage.dealing import open_choices
from rulekit.storage.room import Room
from rulekit.storage.tables import Stale
from rulekit.web.computers import computer_move
from rulekit.web.refusals import Refused
from rulekit.web.rooms.live import LiveRoom
from rulekit.web.rooms.turns import absent_action, layout_steps, must_wager, play_absent


class Pace(NamedTuple):
    """How long people are given to follow the play."""

    move: float
    """The least seconds before a computer's move, or one that was chosen in advance."""
    result: float
    """The seconds between the end of a round and the next deal."""


PACES = {"slow": Pace(2, 10), "normal": Pace(1, 6), "fast": Pace(0.4, 3), "instant": Pace(0, 0)}
"""The paces, by name."""

LAST_CALL_SECONDS = 20
"""How long a deal that ends re-entry waits for a guest who went out in the round before."""

_RETRY_SECONDS = 2
_log = logging.getLogger(__name__)


def keep_going(live: LiveRoom, threads: CapacityLimiter) -> None:
    """See that a room is played for as long as it has followers. Its computers think on one of `threads`."""
    if live.driver is None or live.driver.done():
        live.driver = asyncio.create_task(_drive(live, threads))


async def _drive(live: LiveRoom, threads: CapacityLimiter) -> None:
    while live.followers:
        try:
            delay = await _step(live, threads)
        except (Stale, Refused):
            delay = 0
        except Exception as error:
            # A full disk may be cleared, and then play goes on.
            _log.error("a room cannot go on: %s", error, exc_info=not isinstance(error, StorageError))
            delay = _RETRY_SECONDS
        if delay is None or delay > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await live.changed.wait()
        else:
            await asyncio.sleep(0)


async def _step(live: LiveRoom, threads: CapacityLimiter) -> float | None:
    """Do what is due. Gives the seconds until something more may be, or None if that takes a change."""
    async with live.reading() as room:
        live.changed.clear()
        delay = _delay(live, room)
        version = room.version
        member = live.wait.member
        game = room.playing
        if delay is None or delay > 0:
            return delay
        bot = member.bot if member and not member.leaving else None
        view = game.view(game.to_act) if game and bot else None
        asked = room.asked
        planned = live.planned()
    action = planned
    if bot and view:
        action = await to_thread.run_sync(_think, bot, view, limiter=threads, abandon_on_cancel=True)
    async with live.changing() as room:
        # Somebody who joins while a computer thinks does not make it think again.
        if room.paused or (room.asked != asked if action else room.version != version + 1):
            raise Stale
        if planned != live.planned():
            raise Stale
        _play(live, room, action)
    return 0


def _delay(live: LiveRoom, room: Room) -> float | None:
    (what, member) = live.wait
    pace = PACES.get(room.pace, PACES["normal"])
    if room.paused or not live.followers:
        return None
    if what == "deal":
        seconds = LAST_CALL_SECONDS if _is_last_call(room) else pace.result
        return seconds - live.since_move() if room.table.game else 0
    if member and (member.bot or member.leaving):
        return 0 if what == "choose" or layout_steps(room) else pace.move - live.since_move()
    if live.planned():
        # As long as a computer takes, so that the others can follow the play, and do not see it made in advance.
        return pace.move - live.since_move()
    return live.time_left()


def _is_last_call(room: Room) -> bool:
    """Whether a person who has just gone out of a tournament may enter again, but not once the next round is dealt."""
    progress = progress_of(room.table)
    if not (progress and progress.schedule.tournament):
        return False
    if progress.next_level(room.table.rounds) <= progress.schedule.rules.last_re_entry_level:
        return False
    dealt_in = [room.members[at] for at in room.seated]
    return any(not member.bot and room.may_rebuy(member, 0) for member in dealt_in)


def _play(live: LiveRoom, room: Room, action: Action | None) -> None:
    what, member = live.wait
    if member is None:
        _deal(room)
        return
    if what == "choose":
        games = list(open_choices(room.table))
        room.chosen = secrets.choice(games) if member.bot else games[0]
    elif action:
        try:
            room.act(action)
        except IllegalAction:
            play_absent(room)
    elif member.leaving and must_wager(room):
        room.deal_out()
    else:
        play_absent(room)
    # One who lets a choice go by is still dealt into that round.
    if what == "move" and not (action or member.bot or member.leaving):
        room.mark_away(member)


def _deal(room: Room) -> None:
    try:
        room.deal()
    except RulekitError as error:
        room.started = False
        room.notices = [*room.notices[-12:], f"The next round cannot be dealt: {error}"]


def _think(bot: str, view: View) -> Action:
    try:
        return computer_move(bot, view)
    except Exception:
        _log.exception("the computer player %.40r failed, so its seat checks or folds", bot)
        return absent_action(view)
