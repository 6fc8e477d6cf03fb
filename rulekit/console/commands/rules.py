"""`rulekit rules`."""

import json
import shutil
import sys
import textwrap
from typing import Annotated

import typer

from rulekit.console.options import Changes, Json, VariantName, load_variant
from rulekit.format.describe import describe
from rulekit.format.write import dumps

_WIDEST = 100


def command(
    variant: VariantName = "house",
    xml: Annotated[bool, typer.Option("--xml", help="Print the tidy file, without comments or defaults.")] = False,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Print a variant's rules in plain words."""
    if xml and as_json:
        raise typer.BadParameter("choose --xml or --json, not both")
    rules = load_variant(variant, changes)
    if xml:
        # The file says that it is UTF-8, and ASCII is that too, whatever the terminal or the pipe expects.
        is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        print(dumps(rules).encode("utf-8" if is_utf8 else "ascii", "xmlcharrefreplace").decode(), end="")
    elif as_json:
        print(json.dumps([section._asdict() for section in describe(rules)]))
    else:
        width = max(30, min(_WIDEST, shutil.get_terminal_size().columns)) if sys.stdout.isatty() else sys.maxsize
        wrap = textwrap.TextWrapper(width, "  - ", "    ", break_on_hyphens=False).fill
        print("\n\n".join("\n".join([heading, *map(wrap, lines)]) for heading, lines in describe(rules)))
