"""`rulekit new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from rulekit.console.options import Changes, parse_changes
from rulekit.errors import RulekitError, printable
from rulekit.format.catalog import find
from rulekit.format.load import read_file
from rulekit.format.rewrite import rewrite


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to create, such as my-game.xml.")],
    source: Annotated[str, typer.Option("--from", metavar="VARIANT", help="The variant to start from.")] = "house",
    changes: Changes = None,
) -> None:
    """Start a variant file as a copy of another, comments included. It never overwrites a file."""
    original = find(source)
    text = rewrite(read_file(original), changes=parse_changes(changes), file=str(original))
    path, shown = Path(file).expanduser(), printable(file)
    try:
        _create(path, text.encode())
    except FileExistsError:
        raise RulekitError(f"{shown} already exists, and was left as it is; choose another name") from None
    except OSError as error:
        raise RulekitError(f"cannot create {shown}: {error.strerror}") from None
    print(f"Created {shown}. Edit it, then:")
    for step in ("check", "rules", "play"):
        print(f"  rulekit {step} {shlex.quote(shown)}")


def _create(path: Path, data: bytes) -> None:
    created = path.open("xb")
    try:
        with created:
            created.write(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise
