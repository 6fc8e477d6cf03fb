"""The editor's routes. The browser sends drafts and names, and never a path."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, field_validator

from rulekit.errors import Problem, RulekitError, VariantError
from rulekit.format import catalog
from rulekit.format.describe import describe
from rulekit.format.game_groups import group_of
from rulekit.format.hand_sizes import cards_dealt
from rulekit.format.load import load, loads, read_file, review
from rulekit.format.text import decode
from rulekit.format.write import dumps
from rulekit.rules import limits
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import Share
from rulekit.storage.earlier import earlier_variants
from rulekit.storage.tables import SavedTables
from rulekit.storage.variants import NameTaken, restore_variant, revision_of, save_variant, suggest_name
from rulekit.web.editor.draft import Draft, read_draft, write_draft
from rulekit.web.editor.edge_worker import ReportedFile
from rulekit.web.editor.edges import ANALYSES, analysed_text, edges_for, while_wanted
from rulekit.web.editor.fixes import fix_for
from rulekit.web.editor.form import form
from rulekit.web.refusals import Refused
from rulekit.web.setup import named_variant

router = APIRouter(prefix="/api/editor")
"""The routes under `/api/editor`."""

_MOST_FIXES = 20


class Sent(BaseModel):
    """A request that carries a draft."""

    root: Draft
    """The draft's outer element."""

    @field_validator("root")
    @classmethod
    def _is_a_whole_file(cls, root: Draft) -> Draft:
        if root.tag != "variant" or sum(1 for _ in root.walk()) > limits.ELEMENTS:
            raise ValueError(f"a draft is a variant of at most {limits.ELEMENTS:,} elements")
        return root


class Saving(Sent):
    """A request to save a draft."""

    name: str
    """The name, as typed."""
    replaces: str | None = None
    """The revision of the saved file that may be replaced."""


class Reporting(Sent):
    """A request for a draft's report."""

    name: str | None = None
    """The shipped or saved variant that the draft came from. The report names its file if the draft is unchanged."""


class Restoring(BaseModel):
    """A request to bring back a replaced or deleted game."""

    id: str
    """Which, as `/earlier` lists it."""


@router.get("/form")
def get_form() -> dict[str, Any]:
    """What the page draws its form from."""
    return form()


@router.get("/variants")
def list_variants() -> list[dict[str, Any]]:
    """What can be opened. A damaged file is listed too, since the editor is where it gets mended."""
    shipped = catalog.shipped()
    listed = [
        {"name": name, "saved": name not in shipped, **(_about_unchanging if name in shipped else _about)(path)}
        for name, path in _files().items()
    ]
    return sorted(listed, key=lambda entry: str(entry["title"]).casefold())


@router.get("/variant")
def open_variant(name: str) -> dict[str, Any]:
    """The draft of a shipped or saved variant."""
    path = _files().get(name)
    if path is None:
        raise Refused(404, f"there is no shipped or saved variant called {name!r:.80}")
    content = read_file(path)
    if name in catalog.shipped():
        # Their comments explain the XML to its reader, and would go stale as the rules change.
        return _opened(content, comments=False) | {"borrowed": True, "shipped": name}
    return _opened(content) | {"origin": {"name": name, "revision": revision_of(content)}}


@router.get("/table")
def open_table(table: str, request: Request) -> dict[str, Any]:
    """The draft of the rules in play at a table, which outlast their file and include the lobby's raise limit."""
    tables: SavedTables = request.app.state.tables
    sitting, _ = tables.load(table)
    with suppress(RulekitError):
        if named_variant(sitting.name) == sitting.variant:
            return open_variant(sitting.name)
    return _opened(dumps(sitting.variant).encode()) | {"borrowed": sitting.name in catalog.shipped()}


@router.post("/upload")
async def upload(request: Request) -> dict[str, Any]:
    """The draft of a file's bytes. Nothing is saved."""
    return await run_in_threadpool(_opened, await request.body())


@router.post("/review")
def review_draft(sent: Sent) -> dict[str, Any]:
    """A draft's file, its problems and its rules in words."""
    # Values are judged as they were typed: tidying `1.000` would hide the warning that it is not a thousand.
    variant, problems, warnings = review(write_draft(sent.root, tidy=False))
    return {
        "xml": write_draft(sent.root),
        "problems": [_finding(problem) for problem in problems],
        "warnings": [_finding(warning) for warning in warnings],
        "rules": [{"heading": part.heading, "lines": part.lines} for part in describe(variant)] if variant else [],
        "rankings": _rankings(variant) if variant else None,
        "hand_size": _hand_size(variant),
        "name": suggest_name(sent.root.attributes.get("title", "")),
        "analysis": revision_of(analysed_text(variant).encode()) if variant and not variant.for_pot else None,
    }


@router.post("/edge")
async def edge(sent: Sent, request: Request) -> dict[str, Any]:
    """The house edge of a draft. The analysis ends if the browser stops waiting for it."""
    variant = await run_in_threadpool(_dealer_game, sent.root)
    return await edges_for(variant, request)


@router.post("/report")
async def report(sent: Reporting, request: Request) -> dict[str, Any]:
    """The report of a draft, in each format. The work ends if the browser stops waiting for it."""
    await run_in_threadpool(_dealer_game, sent.root)
    return await while_wanted(ANALYSES.report(await run_in_threadpool(_reported_file, sent)), request)


@router.post("/save")
def save(saving: Saving) -> dict[str, str]:
    """Save a draft that is a playable game."""
    try:
        saved = save_variant(saving.name, write_draft(saving.root), replaces=saving.replaces)
    except NameTaken as taken:
        raise Refused(409, str(taken), name=taken.name, revision=taken.revision) from None
    return {"name": saved.name, "revision": saved.revision}


@router.get("/earlier")
def list_earlier() -> list[dict[str, Any]]:
    """The saved games that have been replaced or deleted, the latest first."""
    return [
        {
            "id": earlier.id,
            # A file's name need not be valid UTF-8.
            "name": earlier.path.stem.encode(errors="replace").decode(),
            "title": _about_unchanging(earlier.path)["title"],
            "fate": earlier.fate,
            "time": earlier.time,
        }
        for earlier in earlier_variants()
    ]


@router.post("/restore")
def restore(restoring: Restoring) -> dict[str, str]:
    """Bring back a replaced or deleted game. It takes no other game's place."""
    saved = restore_variant(restoring.id)
    if saved is None:
        raise Refused(404, "that copy is not there; it may have been brought back already")
    return {"name": saved.name, "revision": saved.revision}


def _reported_file(sent: Reporting) -> ReportedFile:
    text = write_draft(sent.root)
    if path := _files().get(sent.name or ""):
        content = read_file(path)
        if review(content).variant == loads(text):
            return ReportedFile(path.name, content)
    return ReportedFile("the editor's draft, as it is downloaded", text.encode())


def _files() -> dict[str, Path]:
    return catalog.saved() | catalog.shipped()


def _about(path: Path) -> dict[str, Any]:
    try:
        variant = load(path)
    except VariantError:
        return {"title": "Has problems", "for_pot": None, "group": None}
    return {"title": variant.title, "for_pot": variant.for_pot, "group": group_of(variant).key}


_about_unchanging = cache(_about)


def _opened(content: bytes, *, comments: bool = True) -> dict[str, Any]:
    found = review(content)
    text = decode(content) if len(content) <= limits.FILE_BYTES else None
    problems, warnings = (
        [_finding(one) | {"fix": fix_for(one, text or "") if at < _MOST_FIXES else None} for at, one in enumerate(kind)]
        for kind in (found.problems, found.warnings)
    )
    root = read_draft(content, comments=comments)
    return {
        "root": root,
        "text": text,
        "problems": problems,
        "warnings": warnings,
        "hand_size": _hand_size(found.variant),
        "origin": None,
        "borrowed": False,
        "shipped": None,
    }


def _hand_size(variant: Variant | None) -> int | None:
    """
    The cards that a hand is dealt, in a playable game that compares hands by a ranking.

    For a pot it is 0 where the ranking `high` need not fit them: no share uses it, or a trigger may deal more.
    """
    if variant is None or variant.points:
        return None
    if not variant.for_pot:
        return cards_dealt(variant)
    if variant.triggers or all(share.ranking.casefold() != "high" for share in variant.rules_of(Share)):
        return 0
    at_showdown = variant.dealt[-1]
    return at_showdown.most + at_showdown.on_board()


def _finding(problem: Problem) -> dict[str, Any]:
    return {
        "message": problem.message,
        "line": problem.line,
        "path": problem.path,
        "attribute": problem.attribute,
        "slip": problem.slip.kind if problem.slip else None,
    }


def _rankings(variant: Variant) -> list[dict[str, tuple[str, ...]]]:
    # What a ranking leaves out comes from another, so the page cannot know which tiles to show for it.
    orders = (variant.hand_order(ranking.name or "high") for ranking in variant.rankings)
    return [{"order": order.order, "categories": order.categories} for order in orders]


def _dealer_game(root: Draft) -> Variant:
    variant = loads(write_draft(root))
    if variant.for_pot:
        raise Refused(400, "a game for a pot has no house edge")
    return variant
