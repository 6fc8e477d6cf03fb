"""`rulekit simulate`."""

import json
from functools import partial
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits
from rulekit.console.options import BOT_NAMES, Engine, Json, Scheduler, Seed, VariantName, Workers, parse_count
from rulekit.errors import RulekitError

_ROUNDS_FOR_DECLINED_BETS = 10_000


def command(
    variant: VariantName,
    rounds: Annotated[str, typer.Option(metavar="N", help="How many rounds, such as 50000, 50k or 1e6.")] = "10000",
    seats: Annotated[int | None, typer.Option(help="How many play. By default, one for each bot.")] = None,
    bots: Annotated[
        str,
        typer.Option(metavar="A,B", help=f"{BOT_NAMES}, repeated to fill up."),
    ] = "strong",
    bet: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Have every player make this bet in every round. May be given many times."),
    ] = None,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play each deal with every player in every seat.")
    ] = False,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    engine: Engine = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the running result to a .svg or .png file.")
    ] = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Let computer players play many rounds, and estimate what each wins."""
    from rulekit.console.simulation import progress_bar, report
    from rulekit.runs.plot import check_target
    from rulekit.simulation.result import with_declined_bets
    from rulekit.simulation.run import make_plan, simulate

    rules = parse_edits(changes, add, remove).load(variant)
    count = parse_count(rounds)
    try:
        make_plan(rules, count, seats, bots, duplicate, seed, bet)
        if plot is not None:
            check_target(plot)
    except RulekitError as error:
        raise typer.BadParameter(str(error)) from None
    play = partial(
        simulate,
        rules,
        seats=seats,
        bots=bots,
        duplicate=duplicate,
        workers=workers,
        scheduler=scheduler,
        engine=engine,
    )
    with progress_bar(count) as progress:
        result = play(count, bet=bet, seed=seed, progress=progress)
    declined = [further.name for further in result.bets[1:] if not further.rounds]
    if declined and not bet and not result.interrupted:
        more = min(count, _ROUNDS_FOR_DECLINED_BETS)
        with progress_bar(more) as progress:
            result = with_declined_bets(result, play(more, bet=declined, seed=result.seed, progress=progress))
    print(json.dumps(result.to_json()) if as_json else "\n".join(report(result, rules)), flush=True)
    if plot is not None and result.rounds:
        result.plot(plot)
    if result.interrupted:
        raise typer.Exit(130)
