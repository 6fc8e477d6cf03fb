"""`rulekit judge`."""

import json
import re
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits
from rulekit.console.options import Json, VariantName, without_versus
from rulekit.errors import RulekitError, printable
from rulekit.rules.numbers import exact


def command(
    variant: VariantName,
    hands: Annotated[
        list[str],
        typer.Argument(metavar="HAND...", help="Each player's cards, from the left of the button; or fold."),
    ],
    board: Annotated[
        list[str] | None,
        typer.Option("--board", metavar="CARDS", help="The board. Give it once for each of several boards."),
    ] = None,
    second_run: Annotated[
        str | None, typer.Option("--second-run", metavar="CARDS", help="The board cards that were dealt a second time.")
    ] = None,
    paid: Annotated[
        str | None, typer.Option("--paid", metavar="20,50,50", help="What each player put in; or one amount for all.")
    ] = None,
    dead_money: Annotated[
        str, typer.Option("--dead-money", metavar="CHIPS", help="Further chips that go whole to the main pot.")
    ] = "0",
    declare: Annotated[
        str | None, typer.Option("--declare", metavar="high,low,both", help="What each player declared.")
    ] = None,
    wild: Annotated[
        str | None, typer.Option("--wild", metavar="RANKS", help="What is wild by following another card; or none.")
    ] = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Settle one showdown: who wins each pot, and with what."""
    from rulekit.console.verdict import verdict_lines
    from rulekit.judging.verdict import judge

    hands = without_versus(hands)
    if len(hands) < 2:
        raise typer.BadParameter('give at least two, each as one word or in quotes: AsKd "Qh Qd"', param_hint="HAND")
    try:
        chips = None if paid is None else [exact(word) for word in re.split(r"\s*[,;]\s*|\s+", paid.strip(" ,"))]
    except RulekitError as error:
        raise typer.BadParameter(f"{error}; write amounts as in 20,50,50", param_hint="--paid") from None
    try:
        dead = exact(dead_money)
    except RulekitError as error:
        raise typer.BadParameter(f"{error}; give one total", param_hint="--dead-money") from None
    rules = parse_edits(changes, add, remove).load(variant)
    declared = None if declare is None else declare.split(",")
    verdict = judge(rules, hands, "/".join(board or ()), chips, declared, wild, dead, second_run)
    print(json.dumps(verdict.to_json()) if as_json else "\n".join(map(printable, verdict_lines(rules, verdict))))
