"""Finding, reading and checking schedule files."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rulekit import paths
from rulekit.errors import Problem, RulekitError, VariantError
from rulekit.format import catalog
from rulekit.format.build import build
from rulekit.format.levels import check_levels, describe_levels, respell_sheet
from rulekit.format.load import contents, load, loads_saved, parsed, read_file
from rulekit.format.scaling import at_level, odd_stake
from rulekit.format.schema import elements_of
from rulekit.format.spelling import tidy_keyword
from rulekit.format.structure import check_elements, check_values, is_root
from rulekit.format.tournaments import check_tournament, describe_tournament
from rulekit.format.write import dumps
from rulekit.rules import limits
from rulekit.rules.numbers import Exact, Range, chips_text, number_text
from rulekit.rules.report import Report
from rulekit.rules.schedule import (
    MOST_GAMES,
    MOST_TIMES,
    Level,
    LevelStakes,
    Schedule,
    ScheduledGame,
    ScheduleRules,
    stakes_by_level,
)
from rulekit.rules.variant import Variant
from rulekit.rules.words import closest, counted, listed, quoted, suggestion
from rulekit.steps.blinds import Blinds


class ScheduleReview(NamedTuple):
    """All that there is to say about a schedule file."""

    schedule: Schedule | None
    """The schedule; None if there are problems."""
    problems: tuple[Problem, ...]
    """What keeps it from being played, in file order."""
    warnings: tuple[Problem, ...]
    """What can be played, but is probably not what was meant."""


def known_schedules() -> dict[str, Path]:
    """The shipped schedules and then those in the user's data folder, by name."""
    shipped = catalog.files_in(paths.SHIPPED_SCHEDULES)
    return shipped | catalog.beside(catalog.files_in(paths.saved_schedules()), shipped)


def find_schedule(schedule: str | os.PathLike[str]) -> Path | None:
    """The schedule file at a path, or else the shipped or saved one of that name; None if there is none."""
    path = Path(schedule)
    for file in (path, Path(f"{path}.xml")):
        if os.path.isfile(file):  # noqa: PTH113 - unlike Path.is_file, it never raises
            root, *_ = parsed(contents(file), str(file))
            return file if root and root.tag == "schedule" else None
    named = {tidy_keyword(name): file for name, file in known_schedules().items()}
    name = tidy_keyword(path.name.lower().removesuffix(".xml").replace(".", "").replace("'", ""))
    return named.get(name) if path.parent in (Path(), Path("schedules")) else None


def load_schedule(schedule: str | os.PathLike[str]) -> Schedule:
    """
    Read a schedule file, and the games that it names. Raises `VariantError`, with every problem.

    @param schedule A path, or the name of a shipped or saved schedule.
    @return The schedule, for a `Table`.
    """
    if not isinstance(schedule, str | os.PathLike):
        raise RulekitError(f"a schedule is named by a path or a text, not by {type(schedule).__name__}")
    path = find_schedule(schedule) or Path(schedule)
    if not os.path.isfile(path):  # noqa: PTH113
        advice = suggestion(path.stem, known_schedules())
        raise VariantError([Problem(str(schedule)[:300], None, f"no such file or schedule; {advice}")])
    return read_schedule(read_file(path), beside(path), str(path))


def beside(path: Path) -> Callable[[str], Variant]:
    """What loads the games of the schedule file at a path: each from its folder, or else by name."""

    def game(name: str) -> Variant:
        near = [file for file in (path.parent / name, path.parent / f"{name}.xml") if file != path]
        found = next((file for file in near if os.path.isfile(file)), None)  # noqa: PTH113
        return load(found) if found else by_name(name)

    return game


def by_name(name: str) -> Variant:
    """The shipped or saved variant of a name, which is never taken for a path."""
    known = {tidy_keyword(one): path for one, path in (catalog.saved() | catalog.shipped()).items()}
    if path := known.get(tidy_keyword(name.removesuffix(".xml"))):
        return load(path)
    advice = suggestion(name, known) if closest(name, known) else "`rulekit list` shows them"
    raise RulekitError(f"there is no such variant; {advice}")


def read_schedule(text: str | bytes, games: Callable[[str], Variant] = by_name, file: str = "<text>") -> Schedule:
    """The schedule in a text, whose `games` are loaded by their names. Raises `VariantError`."""
    schedule, problems, _ = review_schedule(text, games, file)
    if not schedule:
        raise VariantError(problems)
    return schedule


def review_schedule(
    text: str | bytes, games: Callable[[str], Variant] = by_name, file: str = "<text>"
) -> ScheduleReview:
    """Like `read_schedule`, but the problems are returned and not raised."""
    schedule, report = _read(text, games, file)
    if schedule:
        for entry, game in zip(schedule.rules.games.entries, schedule.games, strict=True):
            _check_stakes(schedule, entry, game, report)
    return ScheduleReview(None if report.failed else schedule, report.problems(), report.problems(warnings=True))


def read_saved_schedule(text: str, games: Callable[[str], Variant]) -> Schedule:
    """Like `read_schedule`, for the schedule of a saved table. That is in play already, so its stakes go unchecked."""
    schedule, report = _read(text, games, "<text>")
    if not schedule or report.failed:
        raise VariantError(report.problems())
    return schedule


def _read(text: str | bytes, games: Callable[[str], Variant], file: str) -> tuple[Schedule | None, Report]:
    """A schedule, checked in all but its stakes."""
    root, report, _ = parsed(text, file)
    if not (root and is_root(root, "schedule", report)):
        return None, report
    known = elements_of(ScheduleRules)
    check_elements(root, report, known)
    for node in root.walk():
        respell_sheet(node)
        check_values(node, report, known)
    return _checked(build(root, ScheduleRules, report.nodes, known), games, report), report


def _checked(rules: ScheduleRules, games: Callable[[str], Variant], report: Report) -> Schedule | None:
    entries = rules.games.entries
    if not entries and not report.failed:
        report.error(rules, 'there are no games; add `<games><game variant="holdem"/></games>`')
    elif len(entries) > MOST_GAMES:
        report.error(entries[MOST_GAMES], f"a schedule may have at most {MOST_GAMES} games")
    if rules.games.rounds and rules.games.orbits:
        report.error(rules.games, "give `rounds` or `orbits`, not both", "orbits")
    if rules.levels:
        check_levels(rules.levels, report)
    loaded = [_game(entry, games, report) for entry in entries[:MOST_GAMES] if report.sound("game.variant")]
    if report.failed:
        return None
    schedule = Schedule(rules, tuple(filter(None, loaded)))
    _check_seats(schedule, report)
    check_tournament(schedule, report)
    return schedule


def _game(entry: ScheduledGame, games: Callable[[str], Variant], report: Report) -> Variant | None:
    try:
        return games(entry.variant)
    except RulekitError as error:
        cause = error.problems[0].message if isinstance(error, VariantError) else error
        report.at_line(report.nodes[id(entry)].line, f"cannot load {quoted(entry.variant)}: {cause}")
        return None


def _check_seats(schedule: Schedule, report: Report) -> None:
    table = schedule.rules.table
    choice = schedule.rules.games.order == "choice"
    if table.seats and not (table.seats.high and table.seats.low >= 1 and table.seats.high <= limits.SEATS):
        report.error(table, f"`seats` is a range such as `2-8`, from 1 to at most {limits.SEATS}", "seats")
        return
    if not schedule.seats:
        report.error(schedule.rules.games, "no number of players suits all these games; leave one out")
    # A tournament comes down to two.
    for count in range(2, schedule.seats.stop) if schedule.tournament else schedule.seats:
        unfit = [game for game in schedule.games if count not in game.seats]
        if len(unfit) == len(schedule.games) if choice else unfit:
            sizes = listed((f"{one.title} seats {Range(one.seats[0], one.seats[-1])}" for one in unfit[:3]), "and")
            where = table if table.seats else schedule.rules.games
            report.error(where, f"there may be {counted(count, 'player')}, but {sizes}", "seats")
            return
    if schedule.tournament and schedule.seats.start < 2 and all(game.for_pot for game in schedule.games):
        report.error(table, "a tournament needs at least two players", "seats")


def _check_stakes(schedule: Schedule, entry: ScheduledGame, game: Variant, report: Report) -> None:
    levels = stakes_by_level(schedule, entry)
    without_blinds = [level for level, _ in levels if level and not level.blinds]
    if schedule.tournament and not game.for_pot:
        report.error(entry, f"a tournament is played for pots, and {game.title} is played against a dealer", "variant")
    elif levels[0].level and not game.for_pot:
        advice = "give the levels as `times`"
        report.error(entry, f"{game.title} is played against a dealer, with no blinds or ante; {advice}", "variant")
    elif without_blinds and game.rule_of(Blinds):
        report.error(without_blinds[0], f'{game.title} has blinds, so each level needs them, as in `blinds="25 50"`')
    elif entry.times > MOST_TIMES:
        report.error(entry, f"a game's stakes may be multiplied by at most {MOST_TIMES:,}", "times")
    elif not at_level(game, *levels[0]).can_play(schedule.stack):
        report.error(entry, f"a stack of {number_text(schedule.stack)} cannot cover a round of {game.title}", "variant")
    else:
        _check_every_level(entry, game, levels, report)


def _check_every_level(entry: ScheduledGame, game: Variant, levels: list[LevelStakes], report: Report) -> None:
    """A saved game holds its rules at the stakes that it is played for, so those of each level must make a file."""
    odd = None
    for number, (level, times) in enumerate(levels, 1):
        problem, odd_here = _tried_at(game, level, times)
        if problem and level:
            report.error(level, f"{game.title} cannot be played at the stakes of level {number}: {problem}")
            return
        if problem:
            stakes = f"{number_text(times)} times its stakes"
            if len(levels) > 1:
                stakes += f", as in level {number}"
            report.error(entry, f"{game.title} cannot be played at {stakes}: {problem}", "times")
            return
        odd = odd or odd_here
    if odd and not odd_stake(game):
        chips = f"a whole number of chips of {number_text(game.table.chip)}"
        report.warn(entry, f"{game.title} gets a stake of {number_text(odd)}, which is not {chips}", "times")


@lru_cache(maxsize=4096)
def _tried_at(game: Variant, level: Level | None, times: Exact) -> tuple[str | None, Exact | None]:
    """Why a game cannot be played at the stakes of a level; or else any stake that its chips cannot make."""
    try:
        return None, odd_stake(loads_saved(dumps(at_level(game, level, times))))
    except VariantError as error:
        return error.problems[0].message, None


def describe_schedule(schedule: Schedule) -> list[str]:
    """A schedule in sentences."""
    rules = schedule.rules
    seats = Range(schedule.seats[0], schedule.seats[-1])
    games = rules.games
    lines = [str(rules.description), f"It seats {seats}, with {chips_text(schedule.stack)} chips each."]
    titles = [
        game.title if entry.times == 1 else f"{game.title} (at {number_text(entry.times)} times its stakes)"
        for entry, game in zip(games.entries, schedule.games, strict=True)
    ]
    by_orbit = games.orbits or (games.order == "rotation" and not games.rounds)
    stint = counted(games.orbits or 1, "orbit") if by_orbit else counted(games.rounds or 1, "round")
    if len(titles) == 1:
        lines.append(f"The game is {titles[0]}.")
    elif games.order == "choice":
        lines.append(f"Each dealer in turn chooses the game for {stint}: {listed(titles)}.")
    else:
        lines.append(f"The games come in turn, for {stint} each: {listed(titles, 'and')}.")
    if rules.levels:
        lines += describe_levels(rules.levels, rules.tournament)
    if rules.tournament:
        lines += describe_tournament(rules)
    return list(filter(None, lines))
