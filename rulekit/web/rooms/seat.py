"""The routes of a guest: taking a seat and playing it."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from rulekit.bots.hints import hint
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.storage.dealing import chosen_game
from rulekit.storage.room import Member, NameInLedger, Room
from rulekit.storage.tables import Stale
from rulekit.web.forms import Body
from rulekit.web.layout import bet_values
from rulekit.web.play import ActionForm, BetsForm, Click, SlowClick
from rulekit.web.refusals import Refused
from rulekit.web.rooms.advance import Choice
from rulekit.web.rooms.house import House
from rulekit.web.rooms.keys import LONGEST_KEY, digest_of, need_seat, new_key, viewer_of
from rulekit.web.rooms.turns import bets_view, check_slip, may_bet, wait_of
from rulekit.web.thinking import Thinking


class JoinForm(Body):
    """A guest who wants a seat."""

    name: Annotated[str, Field(max_length=1000)]
    """What to call them."""
    former: Annotated[str, Field(max_length=LONGEST_KEY)] | None = None
    """The secret of the seat that they have left, if they are coming back."""
    newcomer: bool = False
    """Whether to refuse the name of one who has left, which otherwise gives that player's line of the ledger."""


class ChoiceForm(Click):
    """A dealer's choice."""

    game: int
    """The game's number in the schedule."""


class AdvanceForm(Body):
    """A choice for a turn that has yet to come."""

    turn: Annotated[str, Field(max_length=100)]
    """The `turn` of the screen's `advance`."""
    choice: Choice | None
    """One of its `choices`; None to take the choice back."""


class ShowForm(Body):
    """A hand that its player chooses to show."""

    round: int
    """The number of its round."""


class SitOutForm(Body):
    """Whether to be dealt in."""

    out: bool = True
    """True to sit out, and False to come back."""


def seat_routes(house: House) -> APIRouter:
    """The routes under `/api/rooms/ID` for guests."""
    router = APIRouter(prefix="/api/rooms/{room}")
    thinking = Thinking()

    async def change(room: str, request: Request, work: Callable[[Room, Member], None]) -> Response:
        live, digest = await house.entered(room, request)
        async with live.reading() as state:
            need_seat(state, digest)
        async with live.changing() as state:
            work(state, need_seat(state, digest))
        return _json(await live.screen(digest))

    @router.get("")
    async def show(room: str, request: Request) -> Response:
        live, digest = await house.entered(room, request)
        return _json(await live.screen(digest))

    @router.post("/act")
    async def act(room: str, request: Request, move: ActionForm) -> Response:
        def work(state: Room, member: Member) -> None:
            _may_decide(state, member, move.version, state.asked)
            if wait_of(state) != ("move", member):
                raise IllegalAction("it is not your turn")
            state.act(move.as_action())

        return await change(room, request, work)

    @router.post("/advance")
    async def advance(room: str, request: Request, form: AdvanceForm) -> Response:
        live, digest = await house.entered(room, request)
        await live.plan(digest, form.turn, form.choice)
        return _json(await live.screen(digest))

    @router.post("/bets")
    async def bets(room: str, request: Request, form: BetsForm) -> Response:
        def slip(state: Room, member: Member) -> tuple[int, dict[str, str | None]]:
            seat = state.seat_of(member.id)
            if seat is None or [one.seat for one in form.bets] != [seat]:
                raise Refused(403, "give the bets of your own seat, and no others")
            if not may_bet(state, seat):
                raise Refused(409, "there are no bets for you to place now")
            amounts = [None if one is None else typed_amount(one) for one in form.bets[0].amounts]
            return seat, check_slip(state, seat, amounts)

        def work(state: Room, member: Member) -> None:
            _may_decide(state, member, form.version, state.layout_asked)
            seat, amounts = slip(state, member)
            state.slips[str(seat)] = amounts

        if not form.trial:
            return await change(room, request, work)
        live, digest = await house.entered(room, request)
        async with live.reading() as state:
            slip(state, need_seat(state, digest))
        return JSONResponse({"allowed": True})

    @router.post("/choose")
    async def choose(room: str, request: Request, form: ChoiceForm) -> Response:
        def work(state: Room, member: Member) -> None:
            _may_decide(state, member, form.version, state.asked)
            if state.chosen is not None:
                raise Stale
            if wait_of(state) != ("choose", member):
                raise IllegalAction("it is not for you to choose the game now")
            chosen_game(state.table, form.game)
            state.chosen = form.game

        return await change(room, request, work)

    @router.post("/show")
    async def show_hand(room: str, request: Request, form: ShowForm) -> Response:
        def work(state: Room, member: Member) -> None:
            if form.round != state.table.rounds:
                raise Refused(409, "the next round has been dealt, so that hand was not shown")
            state.show(member)

        return await change(room, request, work)

    @router.post("/sit-out")
    async def sit_out(room: str, request: Request, form: SitOutForm) -> Response:
        return await change(room, request, lambda state, member: state.sit_out(member, form.out))

    @router.post("/rebuy")
    async def rebuy(room: str, request: Request) -> Response:
        return await change(room, request, Room.rebuy)

    @router.post("/decline")
    async def decline(room: str, request: Request) -> Response:
        return await change(room, request, Room.decline)

    @router.post("/leave")
    async def leave(room: str, request: Request) -> Response:
        return await change(room, request, Room.leave)

    @router.post("/join", status_code=201)
    async def join(room: str, request: Request, form: JoinForm) -> dict[str, Any]:
        (live, digest) = await house.entered(room, request)
        secret = new_key()
        async with live.reading() as state:
            if viewer_of(state, digest).kind == "seat":
                raise Refused(403, "a seat is taken with the invitation")
        async with live.changing() as state:
            viewer_of(state, digest)
            former = form.former and digest_of(form.former)
            try:
                member = state.join(form.name, digest_of(secret), former=former, newcomer=form.newcomer)
            except NameInLedger as error:
                raise Refused(409, str(error), name_in_ledger=True) from None
        return {"secret": secret, "player": member.id}

    @router.post("/help")
    async def help_(room: str, request: Request, click: SlowClick) -> Response:
        live, digest = await house.entered(room, request)
        async with live.reading() as state:
            member = need_seat(state, digest)
            seat = state.seat_of(member.id)
            game = state.playing
            betting = seat is not None and may_bet(state, seat)
            if not (state.layout_asked if betting else state.asked) <= click.version <= state.version:
                raise Stale
            if not game or seat is None or not (betting or game.to_act == seat):
                raise IllegalAction("it is not your turn")
            view = bets_view(game, seat) if betting else game.view(seat)
            game = game.copy()

        def work() -> dict[str, Any]:
            return hint(view).to_json() | {"bets": bet_values(game, hint)}

        queue = f"help {room}"
        asked = f"{member.id} {click.version}"
        result = await (thinking.poll(queue, asked, work) if click.poll else thinking.run(queue, work))
        return JSONResponse({"working": True}, 202) if result is None else JSONResponse(result)

    return router


def _may_decide(room: Room, member: Member, version: int, asked: int) -> None:
    """Refuse a decision that is stale, or made during a pause. One that stands shows that its maker is back."""
    if not asked <= version < room.version:
        raise Stale
    if room.paused:
        raise Refused(409, "the host has paused the game", paused=True)
    if member.leaving:
        raise IllegalAction("you are leaving the table")
    if member.away:
        room.sit_out(member, False)


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")
