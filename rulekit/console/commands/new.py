"""`rulekit new`."""

import shlex
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits, schedule_file
from rulekit.errors import printable
from rulekit.files import user_path, write_atomically
from rulekit.format.catalog import find
from rulekit.format.load import read_file
from rulekit.format.rewrite import rewrite
from rulekit.format.schedules import load_schedule


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to create, such as my-game.xml.")],
    source: Annotated[
        str, typer.Option("--from", metavar="VARIANT", help="The variant or schedule to copy.")
    ] = "house",
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
) -> None:
    """Start a variant or a schedule as a copy of another, comments included. It never overwrites a file."""
    edits = parse_edits(changes, add, remove)
    if schedule := schedule_file(source, edits):
        load_schedule(schedule)
        data = read_file(schedule)
    else:
        original = find(source)
        content = read_file(original)
        data = rewrite(content, changes=edits.changes, add=edits.add, remove=edits.remove, file=str(original)).encode()
    write_atomically(user_path(file), data, replace=False)
    shown = printable(file)
    print(f"Created {shown}. Edit it, then:")
    for step in ("check", "rules", "play"):
        print(f"  rulekit {step} {shlex.quote(shown)}")
