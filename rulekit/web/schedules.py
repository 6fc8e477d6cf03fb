"""Schedules for the browser: finding and composing them, and what a screen says of one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter
from lxml import etree
from pydantic import Field

from rulekit import paths
from rulekit.engine.standings import forced_bets_of, next_level
from rulekit.engine.table import Table, progress_of
from rulekit.errors import RulekitError, VariantError
from rulekit.format.schedules import describe_schedule, known_schedules, load_schedule, read_schedule
from rulekit.rules.numbers import Exact, json_number
from rulekit.rules.schedule import MOST_GAMES, MOST_LEVELS, Schedule
from rulekit.rules.variant import Variant
from rulekit.storage.dealing import game_name, open_choices
from rulekit.web.forms import Body
from rulekit.web.house_rules import house_rules_json
from rulekit.web.refusals import Refused
from rulekit.web.stakes import stakes

_Text: TypeAlias = Annotated[str, Field(max_length=100)]
_Number: TypeAlias = int | float | _Text


class GameForm(Body):
    """One game of a composed schedule."""

    variant: _Text
    """The name of a shipped or saved variant."""
    times: _Number | None = None
    """What its stakes are multiplied by."""


class LevelForm(Body):
    """One level of a composed schedule."""

    blinds: Annotated[list[_Number], Field(max_length=100)]
    """Its blinds, the small one first."""
    ante: _Number | None = None
    """Its ante."""


class PrizesForm(Body):
    """The prizes of a composed tournament."""

    buy_in: _Number
    """What an entry costs."""
    shares: Annotated[list[_Number], Field(max_length=100)]
    """The percentage that each place wins."""


class LevelsForm(Body):
    """The levels of a composed schedule."""

    times: Annotated[list[_Number], Field(max_length=100)] | None = None
    """What each multiplies the stakes by."""
    structure: Annotated[list[LevelForm], Field(max_length=MOST_LEVELS)] | None = None
    """Or the blinds and the ante of each."""
    rounds: _Number | None = None
    """How many rounds each lasts."""
    minutes: _Number | None = None
    """Or how many minutes."""


class ScheduleForm(Body):
    """A schedule that is composed in the lobby. It is checked as a file is."""

    games: Annotated[list[_Text | GameForm], Field(min_length=1, max_length=MOST_GAMES)]
    """The games, in order."""
    order: Literal["rotation", "choice"] = "rotation"
    """Whether they come in turn, or each dealer chooses."""
    title: _Text = ""
    """Its name; by default one that says what kind it is."""
    rounds: _Number | None = None
    """How many rounds each game lasts."""
    orbits: _Number | None = None
    """Or how many for each player."""
    stack: _Number | None = None
    """Each player's chips at the start."""
    tournament: bool = False
    """Whether play ends with places."""
    levels: LevelsForm | None = None
    """Stakes that go up."""
    prizes: PrizesForm | None = None
    """The buy-in, and what each place wins."""
    late_entry: _Number | None = None
    """The last level in which players may enter."""
    re_entries: _Number | None = None
    """How many times each may enter again."""


def schedule_routes() -> APIRouter:
    """The routes that list and check schedules."""
    router = APIRouter(prefix="/api/schedules")

    @router.get("")
    def schedules() -> list[dict[str, Any]]:
        found = []
        for name, path in known_schedules().items():
            known = {"name": name.encode(errors="replace").decode(), "saved": path.parent != paths.SHIPPED_SCHEDULES}
            try:
                found.append(known | _entry(wanted_schedule(name)))
            except RulekitError as error:
                problem = error.problems[0].message if isinstance(error, VariantError) else str(error)
                found.append(known | {"title": known["name"], "problem": problem})
        return found

    @router.post("/check")
    def check(form: ScheduleForm) -> dict[str, Any]:
        return _entry(wanted_schedule(form))

    return router


def wanted_schedule(wanted: str | ScheduleForm) -> Schedule:
    """The schedule of a form, or of exactly this name, which is never used as a path. Raises `RulekitError`."""
    if isinstance(wanted, ScheduleForm):
        try:
            return read_schedule(_as_file(wanted))
        except VariantError as error:
            raise RulekitError(f"that schedule cannot be played: {error.problems[0].message}") from None
    if (path := known_schedules().get(wanted)) is None:
        raise Refused(404, f"there is no schedule called {wanted!r:.60}")
    try:
        return load_schedule(path)
    except VariantError as error:
        raise VariantError(replace(problem, file=path.name) for problem in error.problems) from None


def schedule_json(table: Table) -> dict[str, Any] | None:
    """How far a table has got through its schedule; None if it has none."""
    if not (progress := progress_of(table)):
        return None
    until = None
    next_stakes = None
    if coming := next_level(table):
        until = {"seconds": coming.seconds} if coming.rounds is None else {"rounds": coming.rounds}
        next_stakes = forced_bets_of(coming.variant) or coming.variant.derived(stakes)[0]
    return _outline(progress.schedule) | {
        "game": progress.game,
        "rounds_left": progress.left,
        "level": table.level,
        "next_level": until,
        "next_stakes": next_stakes,
        "prizes": [json_number(prize) for prize in table.prizes],
    }


def choice_json(table: Table, player: int) -> dict[str, Any]:
    """The games from which the player with this id is to choose."""
    choices = open_choices(table).items()
    games = [{"game": at, "title": game.title, "stakes": game.derived(stakes)} for at, game in choices]
    return {"player": player, "games": games}


def table_game(table: Table, own: str, number: int | None) -> tuple[str, Variant]:
    """The name and the rules of the latest game, whose `own` name that is; or of one of a schedule's, by number."""
    progress = progress_of(table)
    if number is None:
        return game_name(table, own), table.variant
    if not progress or number not in range(len(progress.schedule.games)):
        raise Refused(404, "the table has no game of that number")
    return progress.schedule.rules.games.entries[number].variant, progress.variant(number, table.level)


def usual_stack(table: Table) -> Exact:
    """The starting stack of a table's schedule, or else of its game."""
    progress = progress_of(table)
    return progress.schedule.stack if progress else table.variant.table.stack


def _outline(schedule: Schedule) -> dict[str, Any]:
    prizes = schedule.rules.prizes
    return {
        "title": schedule.title,
        "lines": describe_schedule(schedule),
        "order": schedule.rules.games.order,
        "tournament": schedule.tournament,
        "games": [game.title for game in schedule.games],
        "buy_in": json_number(prizes.buy_in) if prizes else None,
    }


def _entry(schedule: Schedule) -> dict[str, Any]:
    table = {"seats": [schedule.seats[0], schedule.seats[-1]], "stack": json_number(schedule.stack)}
    about = {"description": str(schedule.rules.description), "house_rules": house_rules_json(schedule.games)}
    return _outline(schedule) | table | about


def _as_file(form: ScheduleForm) -> bytes:
    def element(tag: str, parts: Sequence[etree._Element] = (), **values: object) -> etree._Element:
        given = {name.replace("_", "-"): str(one) for name, one in values.items() if one not in (None, "")}
        try:
            node = etree.Element(tag, given)
        except ValueError:
            raise RulekitError("a schedule may not hold control characters") from None
        node.extend(parts)
        return node

    entries = [GameForm.model_construct(variant=game) if isinstance(game, str) else game for game in form.games]
    games = [element("game", variant=game.variant, times=game.times) for game in entries]
    parts = [element("table", stack=form.stack)]
    parts.append(element("games", games, order=form.order, rounds=form.rounds, orbits=form.orbits))
    if levels := form.levels:
        structure = [element("level", blinds=_spaced(one.blinds), ante=one.ante) for one in levels.structure or ()]
        times = _spaced(levels.times or ())
        parts.append(element("levels", structure, times=times, rounds=levels.rounds, minutes=levels.minutes))
    if prizes := form.prizes:
        parts.append(element("prizes", buy_in=prizes.buy_in, shares=_spaced(prizes.shares)))
    if form.order == "choice":
        kind = "Dealer's Choice"
    else:
        kind = "Mixed Games" if len(games) > 1 else "Cash Game"
    title = form.title.strip() or ("Tournament" if form.tournament else kind)
    entry = {"late_entry": form.late_entry, "re_entries": form.re_entries}
    return etree.tostring(element("schedule", parts, title=title, tournament=str(form.tournament).lower(), **entry))


def _spaced(numbers: Sequence[int | float | str]) -> str:
    return " ".join(map(str, numbers))
