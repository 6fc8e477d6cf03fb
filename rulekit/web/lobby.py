"""The routes of the lobby, the rule card and the records page."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field

from rulekit.bots.catalog import BUILT_IN
from rulekit.errors import RulekitError, VariantError
from rulekit.format import catalog
from rulekit.format.game_groups import GROUPS, group_of
from rulekit.format.load import load
from rulekit.format.write import dumps
from rulekit.rules.numbers import json_number
from rulekit.steps.bet import Bet
from rulekit.steps.deal import Deal
from rulekit.steps.side_bet import SideBet
from rulekit.storage.records import list_records
from rulekit.storage.tables import SavedTables, Summary, TooManyTables
from rulekit.storage.variants import delete_variant
from rulekit.web.editor.edges import edges_for
from rulekit.web.forms import Body
from rulekit.web.house_rules import house_rules_json, under_house_rules
from rulekit.web.refusals import Refused
from rulekit.web.rules import rules_json
from rulekit.web.screen import screen, suits
from rulekit.web.setup import TableForm, named_variant, new_sitting
from rulekit.web.stakes import stakes
from rulekit.web.thinking import Thinking
from rulekit.web.wins import winning_hands

IDLE = timedelta(hours=1)
"""How long a table must have been left before it may be closed, with the user's consent, to make room."""


class Known(Body):
    """The tables that one browser has opened."""

    ids: Annotated[list[str], Field(max_length=1000)]
    """Their ids."""


class WinsForm(Body):
    """A game whose winning hands are to be counted."""

    variant: str | None = None
    """The name of a shipped or saved variant."""
    table: str | None = None
    """Or the id of a table, for the rules that it has."""
    players: int
    """How many play."""
    poll: bool = False
    """Whether to answer 202 if the work is slow. It goes on, and the same request is then to be sent again."""


def lobby_routes(tables: SavedTables, deals: Callable[[], tuple[str, str | None]]) -> APIRouter:
    """The routes that list variants, tables and records, and start a table with a seed and cards from `deals`."""
    router = APIRouter(prefix="/api")
    thinking = Thinking()

    @router.get("/variants")
    def variants() -> list[dict[str, Any]]:
        shipped = catalog.shipped()
        saved = catalog.saved()
        entries = [_shipped_entry(name, path) | {"saved": False} for name, path in shipped.items()]
        return entries + [_entry(name, path) | {"saved": True} for name, path in saved.items()]

    @router.get("/groups")
    def groups() -> list[dict[str, Any]]:
        return [group._asdict() for group in GROUPS]

    @router.delete("/variants/{name}", status_code=204)
    def delete(name: str) -> None:
        if not delete_variant(name):
            raise Refused(404, f"there is no saved variant called {name!r:.60}")

    @router.get("/variants/{name}/rules")
    def rules(name: str, house_rules: Annotated[list[str] | None, Query()] = None) -> dict[str, Any]:
        return rules_json(under_house_rules(named_variant(name), house_rules or ()))

    @router.post("/variants/{name}/edges")
    async def variant_edges(name: str, request: Request) -> dict[str, Any]:
        return await edges_for(await run_in_threadpool(named_variant, name), request)

    @router.post("/tables/{table}/edges")
    async def table_edges(table: str, request: Request) -> dict[str, Any]:
        variant = await run_in_threadpool(lambda: tables.load(table)[0].variant)
        return await edges_for(variant, request)

    @router.post("/winning-hands")
    async def wins(form: WinsForm) -> JSONResponse:
        def rules_asked_for() -> str:
            if (form.variant is None) == (form.table is None):
                raise RulekitError("give a variant or a table, and not both")
            return dumps(
                named_variant(form.variant or "") if form.table is None else tables.load(form.table)[0].variant
            )

        xml = await run_in_threadpool(rules_asked_for)
        work = partial(winning_hands, xml, form.players)
        result = await (thinking.poll(xml, str(form.players), work) if form.poll else thinking.run(xml, work))
        return JSONResponse({"working": True}, 202) if result is None else JSONResponse(result)

    @router.get("/bots")
    def bots() -> list[str]:
        return list(BUILT_IN)

    @router.get("/records")
    def records() -> list[dict[str, Any]]:
        return [record.to_json() for record in list_records(tables.database)]

    @router.post("/tables", status_code=201)
    def start(form: TableForm) -> dict[str, Any]:
        sitting = new_sitting(form, *deals())
        offered = [idle for idle in _idle(tables) if idle_token(idle) == form.make_room] if form.make_room else []
        try:
            return screen(tables.add(sitting, *offered), 1, sitting)
        except TooManyTables as error:
            if idle := _idle(tables):
                offer = {"title": idle[-1].title, "played": idle[-1].played.isoformat(), "token": idle_token(idle[-1])}
                raise Refused(429, str(error), idle=offer) from None
            raise Refused(429, f"{error}, and all were played in the last hour; close one in the lobby") from None

    # An id is the only key to its table, so no route lists them.
    @router.post("/known-tables")
    def known(body: Known) -> list[dict[str, Any]]:
        found = []
        for summary in tables.summaries():
            if summary.id in body.ids:
                players, rounds = tables.glance(summary.id) or ([], None)
                found.append(summary._asdict() | {"players": players, "round": rounds})
        return found

    return router


def _idle(tables: SavedTables) -> list[Summary]:
    return [summary for summary in tables.summaries() if summary.played < datetime.now(UTC) - IDLE]


def idle_token(summary: Summary) -> str:
    """Names the table that the user agreed to close, without giving its id away."""
    return hashlib.sha256(f"{summary.id}:{summary.version}".encode()).hexdigest()


@cache
def _shipped_entry(name: str, path: Path) -> dict[str, Any]:
    return _entry(name, path)


def _entry(name: str, path: Path) -> dict[str, Any]:
    # A file's name need not be valid UTF-8.
    name = name.encode(errors="replace").decode()
    try:
        variant = load(path)
    except RulekitError as error:
        return {"name": name, "title": name, "problem": _first_problem(error)}
    bets = [bet.terms(variant) for bet in variant.rules_of(Bet)]
    deals = [deal for deal in variant.rules_of(Deal) if deal.to == "players" and not deal.replace]
    # Where the players get no cards, the picture is of the first that are dealt.
    deals = deals or list(variant.rules_of(Deal)[:2])
    raises = [bet.raises for bet in bets]
    sizes = [bet.size if bet.limit == "fixed" else bet.max_raise for bet in bets]
    return {
        "name": name,
        "title": variant.title,
        "description": str(variant.description),
        "for_pot": variant.for_pot,
        "group": group_of(variant).key,
        "seats": [variant.seats[0], variant.seats[-1]],
        "stack": json_number(variant.table.stack),
        "stakes": stakes(variant),
        "side_bets": [bet.name for bet in variant.rules_of(SideBet) if bet.name],
        "face_down": [down for deal in deals for down in [True] * deal.face_down + [False] * deal.up],
        "ranks": variant.deck.ranks,
        "suits": suits(variant.deck),
        "house_rules": house_rules_json([variant]),
        "betting": bool(bets),
        "fixed": any(bet.limit == "fixed" for bet in bets),
        "raises": None if None in raises or not bets else max(count or 0 for count in raises),
        "max_raise": None if None in sizes or not bets else json_number(max(size or 0 for size in sizes)),
    }


def _first_problem(error: RulekitError) -> str:
    return error.problems[0].message if isinstance(error, VariantError) else str(error)
