"""The routes of the host: opening a room and running it."""

import ipaddress
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from rulekit.bots.catalog import BUILT_IN
from rulekit.engine.documents import rules_from, rules_text
from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.storage.dealing import is_finished
from rulekit.storage.room import Room, empty_table
from rulekit.storage.rooms import SavedRooms, TooManyRooms
from rulekit.web.forms import Body
from rulekit.web.guards import site_in_use
from rulekit.web.house_rules import HOUSE_RULES_NEWS, IN_ROOMS, house_rules_news, under_house_rules
from rulekit.web.lobby import idle_token
from rulekit.web.refusals import Refused
from rulekit.web.rooms.house import House, Unopenable, key_of
from rulekit.web.rooms.keys import digest_of, invitation_key, need_host, new_key, qr_code
from rulekit.web.rooms.live import LiveRoom
from rulekit.web.setup import RulesForm, known_bot, wanted_rules, wanted_stack

IDLE = timedelta(days=1)
"""How long a room must have been left before it may be closed, with the user's consent, to make room for another."""

_Json: TypeAlias = dict[str, Any]
_Pace: TypeAlias = Literal["slow", "normal", "fast", "instant"]
_CLOCKS = range(5, 601)


class RoomForm(RulesForm):
    """A new room."""

    stack: int | float | Annotated[str, Field(max_length=100)] | None = None
    """What each player starts with; by default what the rules say."""
    rebuys: bool = True
    """Whether players may buy more. In a tournament they never may."""
    clock: int | None = None
    """The seconds allowed for a move."""
    pace: _Pace = "normal"
    """How fast computers move and rounds follow each other."""
    make_room: str | None = None
    """The `token` of a refusal that offered to close an idle room."""


class SettingsForm(Body):
    """Changes to a room. What is left out stays."""

    clock: int | None = None
    """The seconds allowed for a move; 0 for no clock."""
    pace: _Pace | None = None
    """How fast computers move and rounds follow each other."""
    house_rules: Annotated[list[str], Field(max_length=100)] | None = None
    """The keys of the house rules from the next round, where there is no schedule."""


class PauseForm(Body):
    """Whether play is stopped."""

    paused: bool = True
    """True to stop it, and False to go on."""


class ComputerForm(Body):
    """A computer to be seated."""

    bot: str = next(iter(BUILT_IN))
    """A built-in bot."""
    name: Annotated[str, Field(max_length=1000)] = ""
    """Its name; by default `Computer 1` and so on."""


class RemovalForm(Body):
    """A player to be removed."""

    player: int
    """Their id."""
    bot: str | None = None
    """A built-in bot that takes over the seat."""


def host_routes(house: House, deals: Callable[[], tuple[str, str | None]], site: str | None) -> APIRouter:
    """
    The host's routes.

    @param house The rooms.
    @param deals Gives a new room its seed and any cards to stack.
    @param site Where guests are invited to, if the address that the host is using works on this machine alone.
    @return The routes under `/api/rooms`.
    """
    router = APIRouter(prefix="/api/rooms")

    async def change(room: str, request: Request, work: Callable[[Room], object]) -> _Json:
        live = (await admitted(room, request))[0]
        async with live.changing() as state:
            work(state)
        return {"version": state.version}

    async def admitted(room: str, request: Request) -> tuple[LiveRoom, int]:
        """The room and the number of its invitation. The host key never changes, so it is checked once."""
        live, digest = await house.entered(room, request)
        async with live.reading() as state:
            need_host(state, digest)
            return live, state.invitations

    def invitation(room: str, request: Request, key: str) -> _Json:
        local = _is_local(request.url.hostname)
        base = site.rstrip("/") if site and local else site_in_use(request)
        link = f"{base}/room/{room}#{key}"
        return {"key": key, "link": link, "qr": qr_code(link), "local": local and not site}

    @router.post("", status_code=201)
    async def open_room(request: Request, form: RoomForm) -> _Json:
        host_key = new_key()
        room = await run_in_threadpool(_new_room, form, host_key, *deals())
        new, closed = await run_in_threadpool(_add, house.saved, room, form.make_room)
        if closed:
            await house.forget(closed)
        shown = await run_in_threadpool(invitation, new, request, invitation_key(host_key, 1))
        return {"id": new, "host_key": host_key, "invitation": shown}

    @router.delete("/{room}", status_code=204)
    async def close(room: str, request: Request) -> None:
        try:
            live = (await admitted(room, request))[0]
        except Unopenable as damaged:
            damaged.need_host(request)
            await run_in_threadpool(house.saved.close, room)
            return
        async with live.reading():
            await run_in_threadpool(house.saved.close, room)
            await house.forget(room)

    @router.get("/{room}/invitation")
    async def show_invitation(room: str, request: Request) -> _Json:
        key = invitation_key(key_of(request), (await admitted(room, request))[1])
        return await run_in_threadpool(invitation, room, request, key)

    @router.post("/{room}/invitation")
    async def renew_invitation(room: str, request: Request) -> _Json:
        def work(state: Room) -> None:
            state.invitations += 1
            state.invitation = digest_of(invitation_key(key_of(request), state.invitations))

        await change(room, request, work)
        return await show_invitation(room, request)

    @router.post("/{room}/start")
    async def start(room: str, request: Request) -> _Json:
        def work(state: Room) -> None:
            if is_finished(state.table):
                raise IllegalAction("the tournament is over")
            if not (state.table.rounds or state.can_deal):
                least = state.rules.seats[0]
                raise IllegalAction(f"{state.rules.title} needs {least} or more to play, and one must be a person")
            state.started = True

        return await change(room, request, work)

    @router.post("/{room}/stop")
    async def stop(room: str, request: Request) -> _Json:
        return await change(room, request, lambda state: setattr(state, "started", False))

    @router.post("/{room}/pause")
    async def pause(room: str, request: Request, form: PauseForm) -> _Json:
        return await change(room, request, lambda state: setattr(state, "paused", form.paused))

    @router.post("/{room}/game")
    async def game(room: str, request: Request, form: RulesForm) -> _Json:
        await admitted(room, request)
        if form.schedule is not None:
            raise RulekitError("a schedule is set when a room is opened; give a variant")
        plain = await run_in_threadpool(_plain_game, form)

        def work(state: Room) -> None:
            house_rules = state.house_rules if form.house_rules is None else form.house_rules
            _change_game(state, form.variant or "", plain, house_rules)

        return await change(room, request, work)

    @router.post("/{room}/settings")
    async def settings(room: str, request: Request, form: SettingsForm) -> _Json:
        def work(state: Room) -> None:
            state.clock = state.clock if form.clock is None else _clock(form.clock)
            state.pace = form.pace or state.pace
            if form.house_rules is not None:
                _change_house_rules(state, form.house_rules)

        return await change(room, request, work)

    @router.post("/{room}/computers")
    async def computers(room: str, request: Request, form: ComputerForm | None = None) -> _Json:
        def work(state: Room) -> None:
            wanted = form or ComputerForm()
            state.join(wanted.name.strip() or state.computer_name, None, known_bot(wanted.bot))

        return await change(room, request, work)

    @router.post("/{room}/remove")
    async def remove(room: str, request: Request, form: RemovalForm) -> _Json:
        def work(state: Room) -> None:
            if form.player not in range(len(state.members)):
                raise Refused(404, "the room has no player with that id")
            state.remove(state.members[form.player], None if form.bot is None else known_bot(form.bot))

        return await change(room, request, work)

    return router


def _new_room(form: RoomForm, host_key: str, seed: str, cards: str | None) -> Room:
    house_rules = sorted(set(IN_ROOMS if form.house_rules is None else form.house_rules))
    rules = wanted_rules(form.model_copy(update={"house_rules": house_rules}))
    typed = form.stack is not None and bool(str(form.stack).strip())
    return Room(
        table=empty_table(rules, seed, cards),
        name=form.variant or "",
        host=digest_of(host_key),
        invitation=digest_of(invitation_key(host_key, 1)),
        stack=wanted_stack(rules, "each player", form.stack) if typed else None,
        rebuys=form.rebuys and not (isinstance(rules, Schedule) and rules.tournament),
        clock=_clock(form.clock),
        pace=form.pace,
        house_rules=house_rules,
        plain_game=None if isinstance(rules, Schedule) else rules_text(_plain_game(form)),
    )


def _plain_game(form: RulesForm) -> Variant:
    """The game that a form asks for, with its raise limit but without its house rules."""
    variant = wanted_rules(form.model_copy(update={"house_rules": None}))
    assert not isinstance(variant, Schedule)
    return variant


def _change_game(room: Room, name: str, plain: Variant, house_rules: list[str]) -> None:
    room.change_game(name, under_house_rules(plain, house_rules))
    room.plain_game = rules_text(plain)
    room.house_rules = sorted(set(house_rules))


def _change_house_rules(room: Room, house_rules: list[str]) -> None:
    """Keep the next round's game as the room has it, whatever has become of its file, but with other house rules."""
    before = room.upcoming
    name = room.next_game[0] if room.next_game else room.name
    _change_game(room, name, rules_from(room.plain_rules), house_rules)
    if room.upcoming != before:
        # Each box that is ticked is a change, and the players need only the last.
        room.news = [line for line in room.news if not line.startswith(HOUSE_RULES_NEWS)]
        room.tell(house_rules_news(room.upcoming))


def _add(saved: SavedRooms, room: Room, consent: str | None) -> tuple[str, str | None]:
    """Save a new room. Gives its id, and that of any room that was closed for it."""
    try:
        return saved.add(room), None
    except TooManyRooms as error:
        idle = saved.least_recent()
        if not idle or idle.played > datetime.now(UTC) - IDLE:
            raise Refused(429, f"{error}, and all were played in the last day; their hosts can close them") from None
        if consent != idle_token(idle):
            offer = {"title": idle.title, "played": idle.played.isoformat(), "token": idle_token(idle)}
            raise Refused(429, str(error), idle=offer) from None
    try:
        return saved.add(room, idle), idle.id
    except TooManyRooms as error:
        raise Refused(429, str(error)) from None


def _clock(seconds: int | None) -> int | None:
    if seconds and seconds not in _CLOCKS:
        raise RulekitError(f"the clock allows {_CLOCKS[0]} to {_CLOCKS[-1]} seconds for a move, or is 0 for none")
    return seconds or None


def _is_local(name: str | None) -> bool:
    try:
        address = ipaddress.ip_address(name or "")
    except ValueError:
        return name == "localhost"
    return address.is_loopback or address.is_unspecified
