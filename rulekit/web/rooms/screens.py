"""What each viewer is told of a room. Every card in it comes from that viewer's own view."""

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from rulekit.core.events import Event
from rulekit.engine.table import progress_of
from rulekit.engine.view import SeatView, view_text
from rulekit.rules.numbers import json_number
from rulekit.storage.dealing import game_name, open_choices
from rulekit.storage.room import Room
from rulekit.web.house_rules import house_rules_of_xml
from rulekit.web.layout import layout
from rulekit.web.rooms.advance import Plan, advance_json, offer_to
from rulekit.web.rooms.turns import Wait, may_bet
from rulekit.web.schedules import choice_json, schedule_json
from rulekit.web.screen import beside_view, between_rounds, decision, felt, heading

_ENCODE = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Presence(NamedTuple):
    """What the server knows of a room, but does not save."""

    connected: Collection[int]
    """The members who have a socket open."""
    watchers: int
    """How many other sockets there are."""
    timer: dict[str, Any] | None
    """Who is on the clock, and for how much longer."""
    plans: Mapping[int, Plan]
    """By member, what each has chosen in advance."""


class Screens:
    """Makes a room's screens as JSON text. What viewers share is made once, and so is each seat's view of a move."""

    def __init__(self, room_id: str) -> None:
        self._id = room_id
        self._moment: tuple[int, int] | None = None
        self._felts: dict[int | None, str] = {}
        self._round = 0
        self._parts = dict[Event | SeatView, str]()
        self._sentences = dict[Event, str]()

    def make(self, room: Room, wait: Wait, presence: Presence, viewers: Collection[int | None]) -> dict[Any, str]:
        """The screen of each of these members, or for None an onlooker's."""
        if self._moment != (room.asked, room.table.rounds):
            self._moment = (room.asked, room.table.rounds)
            self._felts = {}
        if self._round != room.table.rounds:
            self._round = room.table.rounds
            self._parts = {}
            self._sentences = {}
        shared = _keys(self._shared(room, wait, presence))
        settings = _keys(_settings(room, presence))
        screens = {}
        for member in viewers:
            question = _question(room, wait, member, presence)
            own = f"{self._felt(room, room.seat_of(member))},{_keys(question)}"
            screens[member] = f'{{{shared},{own},"room":{{"you":{_ENCODE(member)},{settings}}}}}'
        return screens

    def _felt(self, room: Room, seat: int | None) -> str:
        if not (game := room.table.game):
            return _keys(felt(None, ()))
        if seat not in self._felts:
            view = game.view(seat)
            names = [room.members[at].name for at in room.seated]
            beside = _keys(beside_view(view, names, self._sentences))
            self._felts[seat] = f'"view":{view_text(view, self._parts)},{beside}'
        return self._felts[seat]

    def _shared(self, room: Room, wait: Wait, presence: Presence) -> dict[str, Any]:
        table = room.table
        return {
            "id": self._id,
            "version": room.version,
            **heading(game_name(table, room.name), table.variant, table.rounds),
            "players": _players(room, presence),
            "notices": room.notices,
            **between_rounds(table, room.news),
            "schedule": schedule_json(table),
            "choice": choice_json(table, wait.member.id) if wait.member and wait.what == "choose" else None,
        }


def _keys(values: dict[str, Any]) -> str:
    return _ENCODE(values)[1:-1]


def _question(room: Room, wait: Wait, viewer: int | None, presence: Presence) -> dict[str, Any]:
    """What a viewer is asked now, or may choose in advance."""
    advance = None
    if viewer is not None:
        advance = advance_json(offer_to(room, room.members[viewer]), presence.plans.get(viewer))
    if advance and wait.member and wait.member.id == viewer:
        if advance["chosen"]:
            # The move is about to be made for them, so they are not called to the table.
            return {"waiting": "other", **decision(None, ()), "advance": advance}
        advance = None
    return _decision(room, wait, viewer) | {"advance": advance}


def _decision(room: Room, wait: Wait, viewer: int | None) -> dict[str, Any]:
    game = room.playing
    seat = room.seat_of(viewer)
    if not (game and wait.member):
        return {"waiting": wait.what, **decision(None, ())}
    if viewer is not None and seat is not None and not room.members[viewer].leaving:
        if wait.member.id == viewer:
            return {"waiting": "person", **decision(game.view(seat), [seat])}
        if may_bet(room, seat):
            return {"waiting": "person", **decision(None, ()), "layout": layout(game.view(seat), [seat])}
    return {"waiting": "computer" if wait.member.bot else "other", **decision(None, ())}


def _players(room: Room, presence: Presence) -> list[dict[str, Any]]:
    table = room.table
    idle = not room.playing
    standing = dict(zip(table.players, zip(table.stacks, table.winnings, table.places, strict=True), strict=True))
    order = {name: at for at, name in enumerate(table.players)}
    players = []
    listed = [member for member in room.members if not member.left or member.id in room.seated]
    for member in sorted(listed, key=lambda member: order.get(member.name, len(order))):
        person = room.person(member)
        seat = room.seat_of(member.id)
        stack, winnings, place = standing[member.name] if not member.left else (0, room.net(member), None)
        settled = not member.left and (idle or seat is None)
        players.append(
            {
                "id": member.id,
                "name": member.name,
                "bot": member.bot,
                "seat": seat,
                "buy_in": json_number(person.buy_in),
                "stack": json_number(stack),
                "winnings": json_number(winnings),
                "place": place,
                "broke": settled and not room.upcoming.can_play(stack),
                "may_record": False,
                "may_show": idle and room.may_show(member),
                "connected": member.id in presence.connected,
                "sitting_out": person.sitting_out and not member.left,
                "away": member.away,
                "leaving": member.leaving,
                "left": member.left,
                "rebuying": member.rebuying,
                "may_rebuy": not member.rebuying and room.may_rebuy(member, stack),
            }
        )
    return players


def _settings(room: Room, presence: Presence) -> dict[str, Any]:
    rules = room.rules
    coming = None
    if room.chosen is not None:
        coming = open_choices(room.table).get(room.chosen)
    elif room.next_game and not progress_of(room.table):
        coming = room.upcoming
    return {
        "title": rules.title,
        "started": room.started,
        "paused": room.paused,
        "pace": room.pace,
        "rebuys": room.rebuys,
        "house_rules": room.house_rules,
        "house_rules_offered": [] if progress_of(room.table) else house_rules_of_xml(room.plain_rules),
        "clock": room.clock,
        "timer": presence.timer,
        "seats": [rules.seats[0], rules.seats[-1]],
        "closed_to_joining": room.closed_to_joining,
        "next_game": coming.title if coming else None,
        "watchers": presence.watchers,
        "hands": room.hands,
    }
