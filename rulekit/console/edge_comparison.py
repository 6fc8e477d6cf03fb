"""A comparison of pay tables at the console: the cases that `edge` and `report` are asked for, and their table."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

import typer
from rich.cells import cell_len

from rulekit.casino.report.comparison import CaseFigures, ComparedGame, CounterRun, compare
from rulekit.casino.report.offers import find_wager_or_side_bet
from rulekit.casino.report.parts import FigureTable
from rulekit.casino.report.precision import MARKS
from rulekit.casino.report.sheet import sheet, sheet_notes
from rulekit.casino.report.source import Source
from rulekit.console.columns import columns
from rulekit.console.edits import Edits
from rulekit.console.solving import solving_shown
from rulekit.console.sweep import MOST_SWEPT, Loader, settings
from rulekit.errors import printable
from rulekit.files import user_path
from rulekit.format.catalog import find
from rulekit.format.load import loads, read_file
from rulekit.format.pay_tables import PayTableFile
from rulekit.format.rewrite import rewrite
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, quoted
from rulekit.runs.bets import all_bets
from rulekit.steps.settle import Settle
from rulekit.steps.side_bet import SideBet

_NARROWEST_TEXT = 40


class ComparisonRequest(NamedTuple):
    """What is to be compared."""

    source: Source
    """The game's file."""
    pay_table_source: Source | None
    """The file of pay tables, if there is one."""
    bet: str
    """The bet's name."""
    cases: list[ComparedGame]
    """Every pay table with every setting."""


def read_request(
    name: str, bet: str | None, pay_tables: Path | None, sweeps: Sequence[str], edits: Edits
) -> ComparisonRequest:
    """Load every case that a variant's name and these options mean, so that a bad one is refused before any solving."""
    path = find(name)
    source = Source(path.name, read_file(path), edits.lines())
    load_game = partial(edits.loads, source.content, str(path))
    loaders: dict[str | None, Loader] = {None: load_game}
    pay_table_source = None
    if pay_tables is None:
        bet = bet or all_bets(load_game())[0].label
    else:
        # A change may name a row that only the pay tables have, so the game is first read with no attribute set.
        content: str | bytes = source.content
        if edits.add or edits.remove:
            content = rewrite(content, add=edits.add, remove=edits.remove, file=str(path))
        game = loads(content, file=str(path))
        bet = bet or _only_bet(game)
        step = _step_with_the_rows(game, bet)
        pay_table_source = Source(pay_tables.name, read_file(user_path(pay_tables)))
        file = PayTableFile(pay_table_source.content, str(pay_tables))
        loaders = {table: partial(file.apply, table, content, step) for table in file.names}
    cases = _cases(loaders, sweeps, edits.changes)
    for case in cases:
        find_wager_or_side_bet(case.variant, bet)
    return ComparisonRequest(source, pay_table_source, bet, cases)


def worked_out(request: ComparisonRequest, counter: CounterRun | None, *, outcomes: bool) -> Iterator[CaseFigures]:
    """The figures of each case, as `compare` finds them. Progress is shown while they are waited for."""
    figures = compare(request.cases, request.bet, counter, outcomes=outcomes)
    for case in request.cases:
        # The bar is taken down between cases, so that the caller may print.
        with solving_shown(case.variant):
            found = next(figures)
        yield found


def comparison_lines(found: Sequence[CaseFigures], bet: str) -> list[str]:
    """The table of a comparison, in parts if it is wider than the screen, and its notes."""
    width = shutil.get_terminal_size().columns
    table = sheet(found, bet)
    lines = [printable(f"{found[0].case.variant.title}: {found[0].bet.name}")]
    for part in _fitted(_padded_rows(table), width):
        lines += ["", *part]
    notes = ["For one seat and a full shoe.", *sheet_notes(found)]
    if any(case.bet.stderrs or case.bet.notes or case.counting for case in found):
        notes.append(MARKS)
    lines.append("")
    for note in notes:
        lines += wrap(printable(note), max(_NARROWEST_TEXT, width), subsequent_indent="  ", break_on_hyphens=False)
    return lines


def _only_bet(variant: Variant) -> str:
    bets = all_bets(variant)
    if len(bets) > 1:
        names = printable(listed(quoted(bet.label) for bet in bets))
        raise typer.BadParameter(f"say which bet they are for with --bet: {names}", param_hint="--pay-tables")
    return bets[0].label


def _step_with_the_rows(variant: Variant, bet: str) -> int:
    """The place of the step whose rows pay a bet: the side bet itself, or for a wager the last `<settle>`."""
    step = find_wager_or_side_bet(variant, bet)
    holder = step if isinstance(step, SideBet) else variant.rules_of(Settle)[-1]
    return next(place for place, other in enumerate(variant.steps) if other is holder)


def _cases(
    loaders: Mapping[str | None, Loader], sweeps: Sequence[str], changes: Mapping[str, str]
) -> list[ComparedGame]:
    """Every case, from what loads the game with each pay table and some `changes`."""
    swept = settings(next(iter(loaders.values())), sweeps, changes)
    count = len(loaders) * len(swept)
    if count > MOST_SWEPT:
        raise typer.BadParameter(f"that is {count:,} cases, and the most is {MOST_SWEPT}", param_hint="--pay-tables")
    cases = []
    for table, load in loaders.items():
        for setting in swept:
            cases.append(ComparedGame(table, setting, load(changes={**changes, **setting})))
    return cases


def _padded_rows(table: FigureTable) -> list[list[str]]:
    """A table's rows, all of one length. Each heading follows a blank row, and the rows under it are indented."""
    no_figures = [""] * (len(table.head) - 1)
    rows = [list(table.head)]
    indent = ""
    for name, *cells in table.rows:
        if cells:
            rows.append([indent + name, *cells])
        else:
            rows += [["", *no_figures], [name, *no_figures]]
            indent = "  "
    return [list(map(printable, row)) for row in rows]


def _fitted(rows: Sequence[Sequence[str]], width: int) -> list[list[str]]:
    """The lines of each part of a table. A part has the first column, and as many others as fit a width."""

    def lines(start: int, end: int) -> list[str]:
        return columns([[row[0], *row[start:end]] for row in rows])

    parts = []
    start = 1
    count = len(rows[0])
    while start < count:
        end = start + 1
        while end < count and max(map(cell_len, lines(start, end + 1))) <= width:
            end += 1
        parts.append(lines(start, end))
        start = end
    return parts
