"""`--set`, `--add` and `--remove`: changes to a variant's rules, for one command."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple, TypeAlias

import typer

from rulekit.errors import VariantError
from rulekit.format.catalog import find
from rulekit.format.load import load, loads
from rulekit.format.schedules import find_schedule
from rulekit.rules.variant import Variant

Changes: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="ELEMENT.ATTRIBUTE=VALUE", help="Change a rule. May be given many times."),
]
"""The `--set` option."""

Additions: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--add", metavar="PLACE=XML", help="Add a rule, as in 'turn=<double/>'. May be given many times."),
]
"""The `--add` option."""

Removals: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--remove", metavar="ELEMENT", help="Remove a rule, such as surrender. May be given many times."),
]
"""The `--remove` option."""

_ATTRIBUTE = re.compile(r"\.\s*[a-z][a-z-]*\s*=", re.IGNORECASE)
_ADDITION = re.compile(r"([^<]*[^<\s])\s*=\s*(<.*)", re.DOTALL)


class Edits(NamedTuple):
    """All that a command is asked to change in a variant."""

    changes: dict[str, str]
    """The value of each attribute that is set."""
    add: dict[str, str]
    """The XML to add at each place."""
    remove: list[str]
    """The elements to take out."""

    @property
    def options(self) -> list[str]:
        """Which of `--set`, `--add` and `--remove` were given."""
        given = {"--set": self.changes, "--add": self.add, "--remove": self.remove}
        return [option for option, values in given.items() if values]

    def lines(self) -> list[str]:
        """Each change, for a report to list."""
        return [
            *(f"remove {element}" for element in self.remove),
            *(f"add {place}={xml}" for place, xml in self.add.items()),
            *(f"{key}={value}" for key, value in self.changes.items()),
        ]

    def load(self, name: str | None, *, changes: Mapping[str, object] | None = None) -> Variant:
        """The variant of this name or path with the edits, and with any more `changes`."""
        return load(name, changes={**self.changes, **(changes or {})}, add=self.add, remove=self.remove)

    def loads(self, content: bytes, file: str, *, changes: Mapping[str, object] | None = None) -> Variant:
        """Like `load`, from the content of a file."""
        return loads(content, changes={**self.changes, **(changes or {})}, add=self.add, remove=self.remove, file=file)


def parse_edits(changes: list[str] | None, add: list[str] | None, remove: list[str] | None) -> Edits:
    """What some `--set`, `--add` and `--remove` options mean."""
    return Edits(_parse_changes(changes or []), _parse_additions(add or []), list(remove or ()))


def split_change(change: str) -> tuple[str, str, str]:
    """Like `partition`, at the `=` that follows an attribute. An element's name or a value may hold others."""
    found = _ATTRIBUTE.search(change)
    return (change[: found.end() - 1], "=", change[found.end() :]) if found else change.partition("=")


def schedule_file(name: str | None, edits: Edits) -> Path | None:
    """The schedule file that a command was given, if it was given one. A variant of the same name comes first."""
    try:
        path = find_schedule(find(name)) if name else None
    except VariantError:
        path = find_schedule(name or "")
    if path and edits.options:
        raise typer.BadParameter(
            "it changes a variant, and this is a schedule; edit its file", param_hint=edits.options[0]
        )
    return path


def _parse_changes(changes: list[str]) -> dict[str, str]:
    parsed = {}
    for change in changes:
        key, equals, value = split_change(change)
        if not equals or "." not in key:
            raise typer.BadParameter(f"write ELEMENT.ATTRIBUTE=VALUE, not {change!r}", param_hint="--set")
        parsed[key] = value
    return parsed


def _parse_additions(additions: list[str]) -> dict[str, str]:
    parsed: dict[str, str] = {}
    for addition in additions:
        found = _ADDITION.fullmatch(addition.strip())
        if not found:
            advice = f"write PLACE=XML in quotes, such as 'turn=<double/>', not {addition!r:.80}"
            raise typer.BadParameter(advice, param_hint="--add")
        place, xml = found.groups()
        parsed[place] = f"{parsed[place]}\n{xml}" if place in parsed else xml
    return parsed
