"""The arguments and options that several commands share."""

import glob
import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from rulekit.compute.counts import MOST_WORKERS, checked_count
from rulekit.errors import RulekitError

BOT_NAMES = "strong, loose, tight, reckless, caller, random, counter, solved or module:name"
"""What `--bots` takes, in words."""

VariantName: TypeAlias = Annotated[
    str, typer.Argument(metavar="VARIANT", help="A file, or the name of a shipped or saved variant.")
]
"""The VARIANT argument."""

Sweeps: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--sweep",
        metavar="ELEMENT.ATTRIBUTE=A,B",
        help="Give figures for each value, as in deck.copies=1,2,6 or 1..8. May be given many times.",
    ),
]
"""The `--sweep` option."""

OneBet: TypeAlias = Annotated[
    str | None, typer.Option("--bet", metavar="NAME", help="Work out this wager or side bet alone.")
]
"""The `--bet` option of `edge` and `report`."""

PayTables: TypeAlias = Annotated[
    Path | None, typer.Option("--pay-tables", metavar="FILE", help="Compare the pay tables in this file, for one bet.")
]
"""The `--pay-tables` option."""

Counted: TypeAlias = Annotated[bool, typer.Option("--count", help="Estimate what a card counter wins on the bet.")]
"""The `--count` option of a comparison."""

Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON.")]
"""The `--json` option."""

Seed: TypeAlias = Annotated[int | None, typer.Option("--seed", help="Make the run repeatable.")]
"""The `--seed` option."""

Workers: TypeAlias = Annotated[
    int | None,
    typer.Option("--workers", min=1, max=MOST_WORKERS, help="How many processes. By default, one for each core."),
]
"""The `--workers` option of a simulation."""

Scheduler: TypeAlias = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
"""The `--scheduler` option."""

Engine: TypeAlias = Annotated[bool, typer.Option("--engine", help="Play through the engine, never the tuned path.")]
"""The `--engine` option."""

_COUNT = re.compile(r"((?:\d{1,3}(?:[, _]\d{3})+|\d+)(?:\.\d+)?(?:e\+?\d\d?)?) ?([km]?)")
_MULTIPLES = {"": 1, "k": 1000, "m": 1_000_000}


def parse_count(text: str, option: str = "--rounds") -> int:
    """The number that `--rounds`, or an option like it, means."""
    if found := _COUNT.fullmatch(text.strip().lower()[:60]):
        number = Decimal(re.sub("[, _]", "", found[1])) * _MULTIPLES[found[2]]
        # Many people write a thousand as 1.000, which must not pass for one.
        if number == int(number) and not re.fullmatch(r"\d+\.\d{3}", found[0]):
            return int(number)
    raise typer.BadParameter(f"write a whole number, such as 50000, 50k or 1e6, not {text!r:.40}", param_hint=option)


def parse_rounds(text: str | None) -> int | None:
    """The rounds that `--rounds` asks for, if it is given and a run can have so many."""
    from rulekit.runs.plan import MOST_ROUNDS

    if text is None:
        return None
    try:
        return checked_count("rounds", parse_count(text), MOST_ROUNDS)
    except RulekitError as error:
        raise typer.BadParameter(str(error), param_hint="--rounds") from None


def expanded(names: list[str]) -> list[str]:
    """The names, with the files that match in place of a pattern such as `*.phh`. No shell does that on Windows."""
    return [file for name in names for file in (not os.path.lexists(name) and sorted(glob.glob(name))) or [name]]  # noqa: PTH207


def without_versus(hands: list[str]) -> list[str]:
    """The hands of a command line, without any `vs` between them."""
    return [hand for hand in hands if hand.casefold() not in ("v", "vs", "vs.")]
