"""`rulekit report`."""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekit.console.edits import Additions, Changes, Edits, Removals, parse_edits
from rulekit.console.file_warnings import print_warnings
from rulekit.console.options import Counted, OneBet, PayTables, Sweeps, VariantName, parse_rounds
from rulekit.errors import printable
from rulekit.files import require_writable, user_path, write_atomically
from rulekit.format.catalog import find
from rulekit.format.load import read_file

if TYPE_CHECKING:
    from rulekit.casino.report.gather import Maths


def command(
    variant: VariantName,
    save: Annotated[
        list[Path] | None,
        typer.Option(
            "--save",
            metavar="FILE",
            help="Write it as .html, .md or .csv. May be given many times. With none, Markdown is printed.",
        ),
    ] = None,
    bet: OneBet = None,
    pay_tables: PayTables = None,
    sweep: Sweeps = None,
    count: Counted = False,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="How many rounds to simulate, such as 50k or 1e8.")
    ] = None,
    seed: Annotated[int, typer.Option("--seed", help="The seed of the simulation.")] = 1,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
) -> None:
    """Write the maths of a game against a dealer: its rules, each bet's odds, the strategy and a simulation."""
    edits = parse_edits(changes, add, remove)
    # The matrices are small: more threads would take longer to start than they could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from rulekit.casino.report.comparison import Comparison, CounterRun
    from rulekit.casino.report.files import FORMATS, as_markdown
    from rulekit.console.edge_comparison import read_request, worked_out

    simulated = parse_rounds(rounds)
    for path in save or ():
        if path.suffix.lower() not in FORMATS:
            raise typer.BadParameter(f"end the file's name in {' or '.join(FORMATS)}", param_hint="--save")
    for path in save or ():
        require_writable(user_path(path))
    content: Maths | Comparison
    if pay_tables or sweep or count:
        if simulated and not count:
            raise typer.BadParameter("a comparison plays rounds only with --count", param_hint="--rounds")
        request = read_request(variant, bet, pay_tables, sweep or (), edits)
        print_warnings(variant, edits)
        counter = CounterRun(simulated, seed) if count else None
        cases = list(worked_out(request, counter, outcomes=True))
        content = Comparison(request.source, request.pay_table_source, request.bet, cases)
    else:
        content = _whole_game(variant, edits, bet, simulated, seed)
    if not save:
        _print_as_a_file(as_markdown(content).decode())
    for path in save or ():
        write_atomically(user_path(path), FORMATS[path.suffix.lower()](content))
        print(printable(f"Saved the report as {path}"))


def _whole_game(name: str, edits: Edits, bet: str | None, rounds: int | None, seed: int) -> "Maths":
    from rulekit.casino.report.gather import gather
    from rulekit.casino.report.source import Source
    from rulekit.console.solving import solving_shown

    file = find(name)
    source = Source(file.name, read_file(file), edits.lines())
    variant = edits.loads(source.content, str(file))
    print_warnings(name, edits)
    with solving_shown(variant):
        return gather(variant, source, rounds, seed, bet=bet)


def _print_as_a_file(text: str) -> None:
    # What is redirected is a file, and is in UTF-8 like one that is saved.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    print(text, end="")
