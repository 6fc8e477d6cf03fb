"""`rulekit rules`."""

import json
import shutil
import sys
import textwrap
from typing import Annotated

import typer

from rulekit.console.edits import Additions, Changes, Removals, parse_edits, schedule_file
from rulekit.console.options import Json, VariantName
from rulekit.format.describe import Section, describe
from rulekit.format.schedules import describe_schedule, load_schedule
from rulekit.format.write import dumps, schedule_text

_WIDEST = 100


def command(
    variant: VariantName = "house",
    xml: Annotated[bool, typer.Option("--xml", help="Print the tidy file, without comments or defaults.")] = False,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Print the rules of a variant or a schedule in plain words."""
    edits = parse_edits(changes, add, remove)
    if xml and as_json:
        raise typer.BadParameter("choose --xml or --json, not both")
    if path := schedule_file(variant, edits):
        schedule = load_schedule(path)
        text = schedule_text(schedule.rules)
        sections = [Section(schedule.title, tuple(describe_schedule(schedule)))]
    else:
        rules = edits.load(variant)
        text = dumps(rules)
        sections = describe(rules)
    if xml:
        # The file says that it is UTF-8, and ASCII is that too, whatever the terminal or the pipe expects.
        is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        print(text.encode("utf-8" if is_utf8 else "ascii", "xmlcharrefreplace").decode(), end="")
    elif as_json:
        print(json.dumps([section._asdict() for section in sections]))
    else:
        width = max(30, min(_WIDEST, shutil.get_terminal_size().columns)) if sys.stdout.isatty() else sys.maxsize
        wrap = textwrap.TextWrapper(width, "  - ", "    ", break_on_hyphens=False).fill
        print("\n\n".join("\n".join([heading, *map(wrap, lines)]) for heading, lines in sections))
