"""`rulekit equity`."""

import json
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits
from rulekit.console.options import Json, Seed, VariantName, without_versus


def command(
    variant: VariantName,
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...",
            help="Cards (AhKh), some cards (Ah), a range (QQ+,AKs 15% AAxx) or random. Where facing or order matters,"
            " write cards in the order dealt, with ?? for any that are not known.",
        ),
    ],
    board: Annotated[
        list[str] | None,
        typer.Option("--board", metavar="CARDS", help="The board so far. Give it once for each of several boards."),
    ] = None,
    dead: Annotated[list[str] | None, typer.Option("--dead", metavar="CARDS", help="Cards out of play.")] = None,
    samples: Annotated[
        int | None, typer.Option("--samples", metavar="N", min=1, help="Sample this many deals, however few there are.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal, however long it takes.")] = False,
    workers: Annotated[
        int | None, typer.Option("--workers", metavar="N", min=1, help="Threads to use; by default one for each core.")
    ] = None,
    seed: Seed = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Work out each hand's chances at the showdown."""
    from rulekit.poker.equity import MOST_DEALS, MOST_WORKERS, equity

    hands = without_versus(hands)
    if len(hands) < 2:
        raise typer.BadParameter("give at least two; write random for one that is not known", param_hint="HAND")
    if exact and samples:
        raise typer.BadParameter("it cannot be given with --samples", param_hint="--exact")
    for flag, value, most in (("--samples", samples, MOST_DEALS), ("--workers", workers, MOST_WORKERS)):
        if value and value > most:
            raise typer.BadParameter(f"the most is {most:,}", param_hint=flag)
    rules = parse_edits(changes, add, remove).load(variant)
    boards = "/".join(board or ())
    result = equity(rules, hands, boards, dead=dead, samples=samples, exact=exact, seed=seed, workers=workers)
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        from rulekit.console.chances import print_equity

        print_equity(rules.title, result)
