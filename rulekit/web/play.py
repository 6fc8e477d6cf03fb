"""
The routes of one table.

The server keeps no table in memory. Each request loads one, and answers only when its change is on the disk.
Computers move when the page asks them to, so a page that stops asking has paused them.
"""

import time
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import Field

from rulekit.bots.hints import hint
from rulekit.core.actions import Action
from rulekit.core.step import SeatBySeat
from rulekit.engine.game import state_of
from rulekit.engine.table import progress_of
from rulekit.errors import IllegalAction, RulekitError, StorageError
from rulekit.format.numerals import typed_amount
from rulekit.storage.dealing import is_finished, is_tournament
from rulekit.storage.records import new_record, tidy_player_name
from rulekit.storage.salvage import sitting_chips
from rulekit.storage.sitting import Sitting
from rulekit.storage.tables import SavedTables, Stale
from rulekit.web.computers import computer_move
from rulekit.web.forms import Body
from rulekit.web.layout import bet_values, place_bets
from rulekit.web.ledger import ledger_json
from rulekit.web.pot import has_new_cards
from rulekit.web.refusals import Refused
from rulekit.web.rules import rules_json
from rulekit.web.schedules import schedule_json, table_game
from rulekit.web.screen import may_record, screen
from rulekit.web.setup import known_bot
from rulekit.web.thinking import Thinking

_Json: TypeAlias = dict[str, Any]
_Amount: TypeAlias = int | float | Annotated[str, Field(max_length=100)] | None
# How long one request plays for, when a tournament is skipped to its end.
_SKIP_SECONDS = 1.0


class Click(Body):
    """A request about one moment of a table."""

    version: int
    """The version that the page shows. Any but the latest is refused."""


class SlowClick(Click):
    """A request that may have to wait for a game to be solved."""

    poll: bool = False
    """Whether to answer 202 if the work is slow. It goes on, and the same request is then to be sent again."""


class DealForm(Click):
    """The next round."""

    game: int | None = None
    """In dealer's choice, the number of the game that a person has chosen; by default the usual one."""


class BetSlip(Body):
    """One person's bets on the layout."""

    seat: int
    """The person's seat."""
    amounts: Annotated[list[_Amount], Field(max_length=1000)]
    """An amount as it was typed, or None, for each bet of the layout."""


class BetsForm(SlowClick):
    """The bets of all the people at a layout."""

    bets: Annotated[list[BetSlip], Field(max_length=100)]
    """A slip for each of them."""
    trial: bool = False
    """Whether only to check these slips, which need not be everybody's."""


class ActionForm(Click):
    """A person's action."""

    action: str
    """The name of an option."""
    amount: _Amount = None
    """The amount, as it was typed."""
    cards: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=200)] | None = None
    """The cards, for an action that takes cards."""
    choices: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=200)] | None = None
    """The words, for an action that takes a choice."""
    linger: bool = False
    """At a shared screen, whether to answer with this person's view if the action brings them cards to look at."""

    def as_action(self) -> Action:
        """The action. Raises `RulekitError` if its argument cannot be read."""
        if (picked := self.choices if self.cards is None else self.cards) is not None:
            if self.amount is not None:
                raise IllegalAction("give an amount or cards, not both")
            return Action(self.action, picked)
        return Action(self.action, None if self.amount is None else typed_amount(self.amount))


class ClockForm(Body):
    """Whether people are at the table."""

    running: bool
    """False while the game is paused or its page is closed."""


class PlayerForm(Click):
    """Something that one person does between rounds."""

    player: int
    """Their place among the table's players."""


class EntryForm(Click):
    """A late entry to a tournament."""

    name: Annotated[str, Field(max_length=1000)]
    """What to call the player."""
    bot: str | None = None
    """A built-in bot, or None for a person."""


class RecordForm(Click):
    """A record to save. The score is not the browser's to give."""

    player: int
    """The winner's place among the table's players."""
    name: str
    """The name to save it under."""


def table_routes(tables: SavedTables) -> APIRouter:
    """The routes under `/api/tables/ID`."""
    router = APIRouter(prefix="/api/tables/{table}")
    thinking = Thinking()

    @router.get("")
    def show(table: str) -> _Json:
        sitting, version = tables.load(table)
        return screen(table, version, sitting)

    @router.delete("", status_code=204)
    def close(table: str) -> None:
        tables.close(table)

    @router.get("/rules")
    def rules(table: str, game: int | None = None) -> _Json:
        sitting, _ = tables.load(table)
        name, variant = table_game(sitting.table, sitting.name, game)
        stacks = [player.buy_in for player in sitting.players]
        return rules_json(variant, stacks) | ({} if game is None else {"variant": name})

    @router.get("/ledger")
    def ledger(table: str) -> _Json:
        try:
            return ledger_json(tables.load(table)[0].table)
        except StorageError:
            return ledger_json(sitting_chips(tables.text(table)))

    @router.post("/clock")
    def clock(table: str, form: ClockForm) -> _Json:
        return {"schedule": schedule_json(tables.run_clock(table, form.running).table)}

    @router.post("/look")
    def look(table: str, click: Click) -> _Json:
        sitting, version = tables.load(table, click.version)
        return screen(table, version, sitting, lifted=_person_to_act(sitting))

    @router.post("/act")
    def act(table: str, move: ActionForm) -> _Json:
        sitting, version = tables.load(table, move.version)
        seat = _person_to_act(sitting)
        told = len(sitting.game.events)
        step = state_of(sitting.game).step
        sitting.act(move.as_action())
        after = [event for event in sitting.game.events[told + 1 :] if event.kind != "shuffle"][:1]
        dealt = isinstance(step, SeatBySeat) and any(e.kind == "deal" and e.seat == seat and e.down for e in after)
        dealt = dealt or has_new_cards(sitting.game.view(seat))
        return screen(table, tables.save(table, version, sitting), sitting, seat, lingering=move.linger and dealt)

    @router.post("/deal")
    def deal(table: str, form: DealForm) -> _Json:
        sitting, version = tables.load(table, form.version)
        sitting.deal(form.game)
        return screen(table, tables.save(table, version, sitting), sitting)

    @router.post("/show")
    def show_hand(table: str, form: PlayerForm) -> _Json:
        sitting, version = tables.load(table, form.version)
        sitting.show(form.player)
        return screen(table, tables.save(table, version, sitting), sitting)

    @router.post("/join")
    def join(table: str, form: EntryForm) -> _Json:
        sitting, version = tables.load(table, form.version)
        sitting.join(tidy_player_name(form.name), None if form.bot is None else known_bot(form.bot))
        return screen(table, tables.save(table, version, sitting), sitting)

    @router.post("/rebuy")
    def re_enter(table: str, form: PlayerForm) -> _Json:
        sitting, version = tables.load(table, form.version)
        sitting.re_enter(form.player)
        return screen(table, tables.save(table, version, sitting), sitting)

    @router.post("/decline")
    def decline(table: str, click: Click) -> _Json:
        sitting, version = tables.load(table, click.version)
        sitting.decline()
        return screen(table, tables.save(table, version, sitting), sitting)

    @router.post("/record")
    def record(table: str, form: RecordForm) -> _Json:
        sitting, version = tables.load(table)
        if version != form.version:
            # This may be a second try, after the answer to the first was lost.
            if form.player in sitting.recorded and version - form.version <= len(sitting.recorded):
                raise Refused(409, "this record has already been saved", saved=True)
            raise Stale
        if form.player not in range(len(sitting.players)) or not may_record(sitting, form.player):
            raise RulekitError("a record may be saved once, by a person who has just won a round and is ahead")
        saved = new_record(form.name, sitting.winnings[form.player], sitting.title)
        sitting.recorded.append(form.player)
        return screen(table, tables.save(table, version, sitting, saved), sitting)

    async def think(queue: str, click: SlowClick, work: Callable[[], _Json]) -> JSONResponse:
        result = await (thinking.poll(queue, repr(click), work) if click.poll else thinking.run(queue, work))
        return JSONResponse({"working": True}, 202) if result is None else JSONResponse(result)

    @router.post("/advance")
    async def advance(table: str, click: SlowClick) -> JSONResponse:
        def work() -> _Json:
            sitting, version = tables.load(table, click.version)
            _play_computer(sitting)
            return screen(table, tables.save(table, version, sitting), sitting)

        return await think(f"advance {table}", click, work)

    @router.post("/skip")
    async def skip(table: str, click: SlowClick) -> JSONResponse:
        def work() -> _Json:
            sitting, version = tables.load(table, click.version)
            _skip_ahead(sitting)
            return screen(table, tables.save(table, version, sitting), sitting)

        return await think(f"advance {table}", click, work)

    @router.post("/bets")
    async def bets(table: str, form: BetsForm) -> JSONResponse:
        def work() -> _Json:
            sitting, version = tables.load(table, form.version)
            _person_to_act(sitting)
            slips = {
                slip.seat: [None if one is None else typed_amount(one) for one in slip.amounts] for slip in form.bets
            }
            if len(slips) < len(form.bets):
                raise IllegalAction("a seat's bets are given twice")
            people = {seat: sitting.players[sitting.seating[seat]].name for seat in sitting.people}
            place_bets(sitting.game, people, slips, None if form.trial else lambda: _play_computer(sitting))
            # A trial has dealt the real cards, so nothing of it may be shown.
            return {"allowed": True} if form.trial else screen(table, tables.save(table, version, sitting), sitting)

        return await think(f"advance {table}", form, work)

    @router.post("/help")
    async def help_(table: str, click: SlowClick) -> JSONResponse:
        def work() -> _Json:
            sitting, _ = tables.load(table, click.version)
            advice = hint(sitting.game.view(_person_to_act(sitting)))
            return advice.to_json() | {"unit": advice.unit, "bets": bet_values(sitting.game, hint)}

        return await think(f"help {table}", click, work)

    return router


def _to_act(sitting: Sitting) -> tuple[int, str | None]:
    seat = sitting.game.to_act
    if seat is None:
        raise IllegalAction("the round is over")
    return seat, sitting.players[sitting.seating[seat]].bot


def _person_to_act(sitting: Sitting) -> int:
    seat, bot = _to_act(sitting)
    if bot is not None:
        raise IllegalAction("it is a computer's turn")
    return seat


def _skip_ahead(sitting: Sitting) -> None:
    """Have the computers play on towards the end of a tournament, for as long as one request may take."""
    if is_finished(sitting.table):
        raise IllegalAction("the tournament is over")
    if not (is_tournament(sitting.table) and sitting.people_are_out):
        raise IllegalAction("only a tournament with no person left in it can be skipped")
    deadline = time.monotonic() + _SKIP_SECONDS
    while not is_finished(sitting.table):
        if sitting.table.game and not sitting.game.over:
            _play_computer(sitting)
        else:
            if progress := progress_of(sitting.table):
                progress.skip_round()
            sitting.deal()
        if time.monotonic() > deadline:
            return


def _play_computer(sitting: Sitting) -> None:
    seat, bot = _to_act(sitting)
    if bot is None:
        raise IllegalAction("it is a person's turn")
    sitting.act(computer_move(bot, sitting.game.view(seat)))
