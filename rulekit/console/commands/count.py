"""`rulekit count`."""

import json
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits
from rulekit.console.options import Engine, Json, Scheduler, Seed, VariantName, Workers, parse_count
from rulekit.errors import RulekitError

_SYSTEM = 'hi-lo, ko, best, or tags such as "2-6=1 T-A=-1". By default hi-lo where it fits, and otherwise best.'
_SPREAD = "The stakes, in least stakes. By default 1-12, or 0-1 for a bet that may be declined."
_ROUNDS = "How many rounds, such as 50k or 1e9. By default 20m, or 100k on the engine."


def command(
    variant: VariantName,
    system: Annotated[str | None, typer.Option(metavar="NAME", help=_SYSTEM)] = None,
    bet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The side bet to count. By default the first wager.")
    ] = None,
    spread: Annotated[str | None, typer.Option(metavar="LOW-HIGH", help=_SPREAD)] = None,
    indices: Annotated[bool, typer.Option(help="Whether the play changes with the count.")] = True,
    bankroll: Annotated[str, typer.Option(metavar="N", help="What the risk of ruin is for, in least stakes.")] = "1000",
    rounds: Annotated[str | None, typer.Option(metavar="N", help=_ROUNDS)] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    engine: Engine = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the edge at each count to a .svg or .png file.")
    ] = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Estimate what a card counter wins, on the main bet or on a side bet."""
    from rulekit.casino.counting.playbook import read_request
    from rulekit.casino.counting.run import count, counter_plan
    from rulekit.console.counting import report
    from rulekit.console.simulation import progress_bar
    from rulekit.runs.plot import check_target

    rules = parse_edits(changes, add, remove).load(variant)
    stakes = parse_count(bankroll, "--bankroll")
    wanted = None if rounds is None else parse_count(rounds)
    try:
        read_request(rules, system, bet, spread)
        counter_plan(rules, wanted, stakes, seed)
        if plot is not None:
            check_target(plot)
    except RulekitError as error:
        raise typer.BadParameter(str(error)) from None
    with progress_bar(wanted) as progress:
        result = count(
            rules,
            system,
            spread,
            wanted,
            bet=bet,
            indices=indices,
            bankroll=stakes,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            engine=engine,
            progress=progress,
        )
    print(json.dumps(result.to_json()) if as_json else "\n".join(report(result)), flush=True)
    if plot is not None and result.rounds:
        result.plot(plot)
    if result.interrupted:
        raise typer.Exit(130)
