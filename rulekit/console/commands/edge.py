"""`rulekit edge`."""

import json
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.console.edits import Additions, Changes, Edits, Removals, parse_edits
from rulekit.console.file_warnings import print_warnings
from rulekit.console.options import Counted, Json, OneBet, PayTables, Sweeps, expanded, parse_rounds
from rulekit.console.sweep import settings
from rulekit.errors import RulekitError, printable
from rulekit.files import require_writable, user_path, write_atomically

if TYPE_CHECKING:
    from rulekit.console.edge_results import EdgeRequest, EdgeResult

_COUNTER_SEED = 1


def command(
    variants: Annotated[
        list[str], typer.Argument(metavar="VARIANT...", help="Files, or the names of shipped or saved variants.")
    ],
    bet: OneBet = None,
    chart: Annotated[bool, typer.Option("--chart", help="Print the strategy chart.")] = False,
    save: Annotated[
        list[Path] | None,
        typer.Option("--save", metavar="FILE", help="Save the chart as .csv, .svg or .png. May be given many times."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option("--without", metavar="CARDS", help='Take these cards or ranks out of the shoe, as in "5 5 Kh".'),
    ] = None,
    removal: Annotated[
        bool, typer.Option("--removal", help="Print what taking out one card of each rank does to each edge.")
    ] = False,
    sweep: Sweeps = None,
    pay_tables: PayTables = None,
    count: Counted = False,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="With --count, how many rounds to play, such as 50k or 1e8.")
    ] = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Calculate the house edge and the best strategy of games against a dealer, or compare pay tables."""
    edits = parse_edits(changes, add, remove)
    # The matrices are small: more threads would take longer to start than they could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    names = expanded(variants)
    if rounds is not None and not count:
        raise typer.BadParameter("they are a card counter's rounds, so add --count", param_hint="--rounds")
    if pay_tables or count:
        option = "--pay-tables" if pay_tables else "--count"
        if len(names) > 1:
            raise typer.BadParameter("a comparison is for one game, so name one variant", param_hint=option)
        if chart or save or without or removal:
            raise typer.BadParameter("it cannot go with --chart, --save, --without or --removal", param_hint=option)
        _compare(names[0], bet, pay_tables, sweep, edits, count=count, rounds=parse_rounds(rounds), as_json=as_json)
        return
    if save and (len(names) > 1 or sweep):
        raise typer.BadParameter("a file holds one chart, so name one variant, and sweep nothing", param_hint="--save")
    if without and (chart or save):
        raise typer.BadParameter("a chart is for a full shoe, so it cannot go with this", param_hint="--without")
    if save:
        _check_chart_files(save)

    from rulekit.console.edge_results import EdgeRequest, check

    requests = []
    for name in names:
        for setting in settings(partial(edits.load, name), sweep or [], edits.changes):
            variant = edits.load(name, changes=setting)
            requests.append(EdgeRequest(name, setting, variant, bet, without or [], removal))
    for request in requests:
        check(request)
    for name in dict.fromkeys(names):
        print_warnings(name, edits)
    results = _answer_all(requests, print_chart=chart, find_chart=chart or bool(save), as_json=as_json)
    for path in save or ():
        _save_chart(results[0], path)
        if not as_json:
            print(printable(f"Saved the chart as {path}"))


def _answer_all(
    requests: "list[EdgeRequest]", *, print_chart: bool, find_chart: bool, as_json: bool
) -> "list[EdgeResult]":
    """Work out and print some requests. Each is taken off the list, so that its variant's tables can be let go."""
    from rulekit.console.edge_report import closing_lines, latest_bet_lines, report
    from rulekit.console.edge_results import answer

    def print_latest_bet(so_far: "EdgeResult") -> None:
        print("\n".join(latest_bet_lines(so_far)), flush=True)

    # Several variants or settings share one table, which has to wait for them all.
    bet_by_bet = len(requests) == 1 and not requests[0].setting and not as_json
    after_each_bet = print_latest_bet if bet_by_bet else None
    results: list[EdgeResult] = []
    try:
        while requests:
            result = answer(requests.pop(0), chart=find_chart, as_json=as_json, after_each_bet=after_each_bet)
            results.append(result)
            if as_json:
                drawn = {"chart": result.chart.to_json()} if print_chart and result.chart else {}
                print(json.dumps(result.json | drawn), flush=True)
    except (RulekitError, KeyboardInterrupt):
        # The lines of a sweep that are done are not lost.
        if results and results[0].request.setting and not as_json:
            print("\n".join(report(results)))
        raise
    if not as_json:
        for line in closing_lines(results[0]) if bet_by_bet else report(results):
            print(line)
        for result in results:
            if print_chart and result.chart:
                from rulekit.console import edge_chart

                edge_chart.print_chart(result.chart)
    return results


def _check_chart_files(paths: Sequence[Path]) -> None:
    from rulekit.casino.chart_files import FORMATS

    for path in paths:
        if path.suffix.lower() not in FORMATS:
            raise typer.BadParameter(f"end the file's name in {' or '.join(FORMATS)}", param_hint="--save")
        require_writable(user_path(path))


def _save_chart(result: "EdgeResult", path: Path) -> None:
    from rulekit.casino.chart_files import FORMATS

    assert result.chart is not None
    write_atomically(user_path(path), FORMATS[path.suffix.lower()](result.chart))


def _compare(
    name: str,
    bet: str | None,
    pay_tables: Path | None,
    sweeps: list[str] | None,
    edits: Edits,
    *,
    count: bool,
    rounds: int | None,
    as_json: bool,
) -> None:
    """Work out and print a comparison. If it is stopped, the cases that are done are still printed."""
    from rulekit.casino.report.comparison import CounterRun
    from rulekit.console.edge_comparison import comparison_lines, read_request, worked_out

    request = read_request(name, bet, pay_tables, sweeps or (), edits)
    print_warnings(name, edits)
    counter = CounterRun(rounds, _COUNTER_SEED) if count else None
    found = []
    try:
        for figures in worked_out(request, counter, outcomes=False):
            found.append(figures)
            if as_json:
                game = {"variant": name, "title": figures.case.variant.title}
                print(json.dumps(game | figures.to_json()), flush=True)
    finally:
        if found and not as_json:
            print("\n".join(comparison_lines(found, request.bet)))
