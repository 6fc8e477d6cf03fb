"""The routes for afterwards: a room's hands as one viewer saw them, and its ledger."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from rulekit.engine.game import Game, replayed
from rulekit.errors import RulekitError, StorageError
from rulekit.interop.phh.write import phh_as_seen
from rulekit.rules.numbers import json_number
from rulekit.storage.dealing import read_with_care
from rulekit.storage.rooms import MOST_HANDS, Hand
from rulekit.storage.salvage import room_chips
from rulekit.web.ledger import ledger_json
from rulekit.web.refusals import Refused
from rulekit.web.rooms.house import House, Unopenable
from rulekit.web.rooms.keys import viewer_of
from rulekit.web.screen import decision, felt, heading
from rulekit.web.thinking import Thinking

PAGE = 100
"""How many hands are listed at a time."""

_Json: TypeAlias = dict[str, Any]
_LAST = 10**15
_FILES = {"text": ("txt", "text/plain"), "json": ("json", "application/json"), "phh": ("phhs", "text/plain")}
# A download that is longer than this waits in a temporary file, and is sent in pieces of this size.
_BYTES_IN_MEMORY = 1 << 20


def history_routes(house: House) -> APIRouter:
    """The routes under `/api/rooms/ID` that look back."""
    router = APIRouter(prefix="/api/rooms/{room}")
    thinking = Thinking()

    async def viewer(room: str, request: Request) -> int | None:
        live, digest = await house.entered(room, request)
        async with live.reading() as state:
            return viewer_of(state, digest).member

    def one_hand(room: str, number: int) -> Hand:
        if not (found := 0 < number < _LAST and house.saved.hands(room, number, number, 1, games=True)):
            raise Refused(404, f"there is no such hand; a room keeps the latest {MOST_HANDS:,} that have ended")
        return found[0]

    @router.get("/ledger")
    async def ledger(room: str, request: Request) -> _Json:
        try:
            live, digest = await house.entered(room, request)
        except Unopenable as damaged:
            damaged.need_host(request)
            return ledger_json(await run_in_threadpool(room_chips, damaged.text))
        async with live.reading() as state:
            viewer_of(state, digest)
            return ledger_json(state.table)

    @router.get("/hands")
    async def hands(room: str, request: Request, before: Annotated[int, Query(ge=0, le=_LAST)] = _LAST) -> _Json:
        member = await viewer(room, request)
        found = await run_in_threadpool(house.saved.hands, room, 1, before - 1, PAGE + 1)
        with read_with_care():
            return {"hands": [_entry(hand, member) for hand in found[:PAGE]], "more": len(found) > PAGE}

    @router.get("/hands/{number}")
    async def show_hand(room: str, request: Request, number: int, step: int | None = None) -> _Json:
        member = await viewer(room, request)
        return await run_in_threadpool(lambda: {"id": room} | _screen(one_hand(room, number), member, step))

    @router.get("/download")
    async def download(
        room: str,
        request: Request,
        kind: Annotated[Literal["text", "json", "phh"], Query(alias="format")] = "text",
        hand: int | None = None,
    ) -> Response:
        member = await viewer(room, request)

        def work() -> _Json:
            alone = hand is not None
            found = house.saved.every_hand(room) if hand is None else [one_hand(room, hand)]
            deleted = 0 if alone else house.saved.hands_deleted(room)
            with ExitStack() as on_failure:
                file = on_failure.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY))
                failed = _write_hands(file, found, member, kind, alone=alone, deleted=deleted)
                on_failure.pop_all()
            return {"file": file, "failed": failed, "deleted": deleted}

        made = await thinking.run(room, work)
        (suffix, media) = _FILES[kind]
        name = f"hands.{suffix}" if hand is None else f"hand-{hand}.{suffix.removesuffix('s')}"
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "Content-Length": str(made["file"].tell()),
            "Rulekit-Left-Out": str(made["failed"] + made["deleted"]),
            "Rulekit-No-Longer-Kept": str(made["deleted"]),
        }
        return StreamingResponse(_pieces(made["file"]), headers=headers, media_type=f"{media}; charset=utf-8")

    return router


def _seat(hand: Hand, member: int | None) -> int | None:
    return next((seat for seat, player in enumerate(hand.summary["players"]) if player["id"] == member), None)


def _names(hand: Hand) -> list[str]:
    return [player["name"] for player in hand.summary["players"]]


def _entry(hand: Hand, member: int | None) -> _Json:
    summary = hand.summary
    players = [{"name": player["name"], "net": player["net"]} for player in summary["players"]]
    about = {"number": hand.number, "title": summary["title"], "ended": hand.ended, "steps": summary["steps"]}
    return about | {"seat": _seat(hand, member), "players": players}


def _game(hand: Hand, step: int | None = None) -> Game:
    with read_with_care():
        # A hand that ends differently now could turn up cards that were never shown.
        game = replayed(hand.game)
        game = game if step is None or not game else replayed(hand.game, step)
    if not game:
        raise Refused(409, f"this release plays hand {hand.number} differently, so it cannot be shown")
    return game


def _screen(hand: Hand, member: int | None, step: int | None) -> _Json:
    with read_with_care():
        entry = _entry(hand, member)
        summary = hand.summary
    if step is not None and step not in range(entry["steps"] + 1):
        raise Refused(404, f"that hand has steps 0 to {entry['steps']}")
    game = _game(hand, step)
    players = [
        {key: player[key] for key in ("id", "name", "bot", "buy_in")}
        | {"seat": seat, "stack": json_number(game.stacks[seat]), "place": None, "broke": False, "may_record": False}
        | {"winnings": player["winnings"] - player["net"] + json_number(game.payoffs[seat])}
        for seat, player in enumerate(summary["players"])
    ]
    return {
        "version": 0,
        **heading(summary["variant"], game.variant, hand.number),
        "players": players,
        "waiting": "history",
        **decision(None, ()),
        **felt(game.view(entry["seat"]), _names(hand)),
        "notices": summary["notices"],
        "carried": json_number(game.carried),
        "news": [],
        "schedule": None,
        "choice": None,
        "step": entry["steps"] if step is None else step,
        "steps": entry["steps"],
    }


def _write_hands(
    file: IO[bytes], hands: Iterable[Hand], member: int | None, kind: str, *, alone: bool, deleted: int
) -> int:
    """Write a download, and give the number of hands that it cannot hold. Raises `RulekitError` if it holds none."""
    written = 0
    failed = 0
    title = ""
    _write(file, _opening(kind, deleted))
    for hand in hands:
        text = _as_phh(hand, member, alone) if kind == "phh" else _as_told(hand, member, kind)
        if text is None:
            failed += 1
            title = hand.summary["title"]
            continue
        if written:
            _write(file, ", " if kind == "json" else "\n")
        _write(file, text)
        written += 1
    if not written:
        raise _nothing_to_download(kind, alone, title if failed else None)
    if kind == "json":
        _write(file, "]}")
    return failed


def _write(file: IO[bytes], text: str) -> None:
    try:
        file.write(text.encode(errors="replace"))
        file.flush()
    except OSError as error:
        raise StorageError(f"the server cannot write the download to a temporary file: {error.strerror}") from None


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(_BYTES_IN_MEMORY):
            yield piece


def _opening(kind: str, deleted: int) -> str:
    """What a download begins with. It says so if the room's first hands have been deleted."""
    if kind == "json":
        return f'{{"no_longer_kept": {deleted}, "hands": ['
    if not deleted:
        return ""
    note = f"Hands up to number {deleted:,} are no longer kept.\n\n"
    return f"# {note}" if kind == "phh" else note


def _nothing_to_download(kind: str, alone: bool, title: str | None) -> RulekitError:
    """Why a download would hold no hand. `title` is the game of one that could not be written, if there is one."""
    if title is None:
        return RulekitError("no hand has ended yet")
    if kind == "phh":
        hands = "this hand" if alone else "these hands"
        return RulekitError(f"PHH cannot hold {hands} of {title}; text and JSON hold any hand")
    return Refused(409, f"this release plays {'that hand' if alone else 'these hands'} differently")


def _as_told(hand: Hand, member: int | None, kind: str) -> str | None:
    """A hand as JSON or in words; None if this release plays it differently."""
    try:
        shown = _screen(hand, member, None)
    except Refused:
        return None
    told = _entry(hand, member) | {key: shown[key] for key in ("variant", "stakes", "notices", "log", "view")}
    return json.dumps(told) if kind == "json" else _in_words(told)


def _in_words(hand: _Json) -> str:
    nets = ", ".join(f"{player['name']} {player['net']:+}" for player in hand["players"])
    title = f"Hand {hand['number']}: {hand['title']} ({'; '.join(hand['stakes'])}), {hand['ended']}"
    return "\n".join([title, *hand["notices"], *filter(None, hand["log"]), f"Result: {nets}", ""])


def _as_phh(hand: Hand, member: int | None, alone: bool) -> str | None:
    """A hand in PHH; None if that cannot hold it. The cause is dropped, since it could quote a hidden card."""
    try:
        text = phh_as_seen(_game(hand), _names(hand), _seat(hand, member))
    except RulekitError:
        return None
    return text if alone else f"[{hand.number}]\n{text}"
