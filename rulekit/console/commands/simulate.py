"""`rulekit simulate`."""

import json
import re
from decimal import Decimal
from typing import Annotated

import typer

from rulekit.analysis.counts import MOST_WORKERS
from rulekit.console.options import Changes, Json, Seed, VariantName, load_variant
from rulekit.errors import RulekitError

_COUNT = re.compile(r"((?:\d{1,3}(?:[, _]\d{3})+|\d+)(?:\.\d+)?(?:e\+?\d\d?)?) ?([km]?)")
_MULTIPLES = {"": 1, "k": 1000, "m": 1_000_000}


def _rounds(text: str) -> int:
    if found := _COUNT.fullmatch(text.strip().lower()[:60]):
        number = Decimal(re.sub("[, _]", "", found[1])) * _MULTIPLES[found[2]]
        # Many people write a thousand as 1.000, which must not pass for one.
        if number == int(number) and not re.fullmatch(r"\d+\.\d{3}", found[0]):
            return int(number)
    raise typer.BadParameter(
        f"write a whole number, such as 50000, 50k or 1e6, not {text!r:.40}", param_hint="--rounds"
    )


def command(
    variant: VariantName,
    rounds: Annotated[str, typer.Option(metavar="N", help="How many rounds, such as 50000, 50k or 1e6.")] = "10000",
    seats: Annotated[int | None, typer.Option(help="How many play. By default, one for each bot.")] = None,
    bots: Annotated[
        str,
        typer.Option(metavar="A,B", help="strong, caller, random, solved or module:name; repeated to fill the seats."),
    ] = "strong",
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play each deal with every player in every seat.")
    ] = False,
    seed: Seed = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MOST_WORKERS, help="How many processes. By default, one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
    ] = None,
    engine: Annotated[bool, typer.Option("--engine", help="Play through the engine, never the tuned path.")] = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the running result to a .svg or .png file.")
    ] = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Let computer players play many rounds, and estimate what each wins."""
    from rulekit.console.simulation import progress_bar, report
    from rulekit.simulation.plot import check_target
    from rulekit.simulation.run import make_plan, simulate

    rules, count = load_variant(variant, changes), _rounds(rounds)
    try:
        make_plan(rules, count, seats, bots, duplicate, seed)
        if plot is not None:
            check_target(plot)
    except RulekitError as error:
        raise typer.BadParameter(str(error)) from None
    with progress_bar(count) as progress:
        result = simulate(
            rules,
            count,
            seats=seats,
            bots=bots,
            duplicate=duplicate,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            engine=engine,
            progress=progress,
        )
    print(json.dumps(result.to_json()) if as_json else "\n".join(report(result, rules.for_pot)), flush=True)
    if plot is not None and result.rounds:
        result.plot(plot)
    if result.interrupted:
        raise typer.Exit(130)
