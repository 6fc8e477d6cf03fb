"""Writes the schemas and docs/format-reference.md. With --check, only says whether that page is current."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from rulekit import paths
from rulekit.format.schema import Attribute, Element, elements, elements_of
from rulekit.format.xsd import schema_text
from rulekit.rules.schedule import ScheduleRules

_PAGE = Path(__file__).parents[1] / "docs/format-reference.md"

_OPENING = """\
# Format reference

<!-- This page is written from the rules' declarations by tools/format_reference.py. -->

Use this page to look up an element or an attribute of a variant file. To learn how they fit together, start with
[The variant file](format.md). Every element below the root may also have a `name`.

The elements inside [`<variant>`](#variant) describe the game, and those inside [`<play>`](#play) are the steps of a
round. After the elements come the [conditions](#conditions) and other attributes that several of them share, and the
[types](#types) of values."""

_GROUPS = {"choice-of-cards": "Choice of cards", "conditions": "Conditions", "bet-terms": "Bet terms"}


def reference() -> Iterator[str]:
    """The blocks of the reference, in Markdown."""
    attributes = [attribute for element in elements().values() for attribute in element.attributes.values()]
    yield _OPENING
    yield "## Elements"
    for element in elements().values():
        yield from _section(element)
    yield "## Shared attributes"
    for group, heading in _GROUPS.items():
        yield f"### {heading}"
        yield _table(dict.fromkeys(attribute for attribute in attributes if attribute.group == group))
    yield "## Types"
    kinds = sorted({attribute.type for attribute in attributes}, key=lambda kind: kind.name)
    rows = ["| Type | Values |", "|---|---|"]
    for kind in kinds:
        if not _spelled_out(kind.choices, kind.item):
            choices = f" The words are `{' '.join(kind.choices)}`." if kind.choices else ""
            rows.append(f"| {kind.name} | {kind.doc}{choices} |")
    yield "\n".join(rows)


def _section(element: Element) -> Iterator[str]:
    yield f"### `<{element.tag}>`"
    yield element.doc
    if element.children:
        yield f"It may hold {_listed([f'[`<{child}>`](#{child})' for child in element.children])}."
    if own := [attribute for attribute in element.attributes.values() if attribute.group is None]:
        yield _table(own)
    groups = {attribute.group for attribute in element.attributes.values()}
    if shared := [f"the [{heading.lower()}](#{group})" for group, heading in _GROUPS.items() if group in groups]:
        yield f"It takes {_listed(shared)}."


def _listed(items: list[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _spelled_out(choices: tuple[str, ...], item: str | None) -> str:
    return "" if item else ", ".join(f"`{choice}`" for choice in choices)


def _table(attributes: Iterable[Attribute]) -> str:
    rows = ["| Attribute | Type | Default | Meaning |", "|---|---|---|---|"]
    for one in attributes:
        default = "required" if one.required else f"`{one.default}`" if one.default else ""
        kind = _spelled_out(one.type.choices, one.type.item) or one.type.name
        rows.append(f"| `{one.name}` | {kind} | {default} | {one.doc} |")
    return "\n".join(rows)


def main() -> None:
    """Rewrite the page and the schema, or check the page."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="?", type=Path, default=_PAGE)
    parser.add_argument("--check", action="store_true", help="exit with 1 if the page is out of date")
    options = parser.parse_args()
    current = "\n\n".join(reference()) + "\n"
    if not options.check:
        paths.SCHEMA.write_text(schema_text(), encoding="utf-8")
        paths.SCHEMA.with_name("schedule.xsd").write_text(schema_text(elements_of(ScheduleRules)), encoding="utf-8")
        options.page.write_text(current, encoding="utf-8")
    elif options.page.read_text(encoding="utf-8") != current:
        sys.exit(f"{options.page} differs from the schema; run tools/format_reference.py")


if __name__ == "__main__":
    main()
