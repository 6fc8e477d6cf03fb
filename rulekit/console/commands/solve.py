"""`rulekit solve`."""

import json
import math
import os
from pathlib import Path
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits
from rulekit.console.options import Json, Seed, VariantName
from rulekit.errors import RulekitError, printable


def command(
    variant: VariantName,
    exploitability: Annotated[
        float | None,
        typer.Option(metavar="CHIPS", help="Stop at so many chips a round; by default a thousandth of the first pot."),
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="Stop after so many in any case (100,000).")
    ] = None,
    strategy: Annotated[bool, typer.Option("--strategy", help="Print the strategy, however long it is.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the strategy as .csv.")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="BOT", help="Measure how far this bot can be exploited, and do not solve.")
    ] = None,
    samples: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=10**6, help="How often to ask it in each situation (100).")
    ] = None,
    seed: Seed = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Find an equilibrium of a small game for two."""
    # The matrices are small: more threads would take longer to start than they could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from rulekit.bots.catalog import make_bot
    from rulekit.bots.exploiting import SAMPLES, exploit
    from rulekit.console.equilibrium import print_exploit, print_solution
    from rulekit.console.solving import solving_shown
    from rulekit.files import require_writable, user_path, write_atomically
    from rulekit.poker.equilibrium.solver import ITERATIONS, solve

    if exploitability is not None and not 0 < exploitability < math.inf:
        raise typer.BadParameter("it is a number of chips above 0", param_hint="--exploitability")
    if save and save.suffix.lower() != ".csv":
        raise typer.BadParameter("end the file's name in .csv", param_hint="--save")
    for_solving = {
        "--exploitability": exploitability,
        "--iterations": iterations,
        "--strategy": strategy,
        "--save": save,
    }
    if against is not None and (flag := next((flag for flag, given in for_solving.items() if given), None)):
        raise typer.BadParameter("it cannot be given with --against", param_hint=flag)
    if against is None and samples:
        raise typer.BadParameter("it is for --against", param_hint="--samples")
    rules = parse_edits(changes, add, remove).load(variant)
    named = {"variant": variant, "title": rules.title}
    if against is not None:
        try:
            bot = make_bot(against, seed or 0)
        except RulekitError as error:
            raise typer.BadParameter(str(error), param_hint="--against") from None
        with solving_shown(rules):
            found = exploit(rules, bot, samples=samples or SAMPLES)
        if as_json:
            print(json.dumps(named | {"against": against} | found.to_json()))
        else:
            print_exploit(rules.title, against.strip(), found)
        return
    if save:
        require_writable(user_path(save))
    with solving_shown(rules):
        solution = solve(rules, exploitability, iterations=iterations or ITERATIONS)
    if as_json:
        rows = {"strategy": [row._asdict() for row in solution.rows()]} if strategy else {}
        print(json.dumps(named | solution.to_json() | rows))
    else:
        print_solution(rules.title, solution, in_full=strategy)
    if save:
        write_atomically(user_path(save), solution.to_csv().encode())
        if not as_json:
            print(printable(f"Saved the strategy as {save}"))
