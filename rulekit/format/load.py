"""Loading a variant: decode, tidy, change, build, and check that it can be played."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from rulekit import paths
from rulekit.core.step import steps_of
from rulekit.errors import Problem, RulekitError, VariantError
from rulekit.format.addresses import Addresses
from rulekit.format.build import build
from rulekit.format.catalog import find, shipped
from rulekit.format.changes import apply_changes
from rulekit.format.checks import check
from rulekit.format.checks.endings import check_endings, with_endings
from rulekit.format.markup import parse, tidy_markup
from rulekit.format.rearranging import Rearrangement, rearrange
from rulekit.format.references import tidy_references
from rulekit.format.schema import elements
from rulekit.format.structure import check_elements, check_values, is_root
from rulekit.format.text import decode, plain_lines
from rulekit.rules import limits
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.variant import Variant
from rulekit.steps.registry import load_installed


class Review(NamedTuple):
    """All that there is to say about a file."""

    variant: Variant | None
    """The rules; None if there are problems."""
    problems: tuple[Problem, ...]
    """What keeps the file from being played, in file order."""
    warnings: tuple[Problem, ...]
    """What can be played, but is probably not what was meant."""


class Reading(NamedTuple):
    """A file that was read without a problem."""

    variant: Variant
    """The rules."""
    root: XmlNode
    """Its tidy elements."""
    text: str
    """The text to which their places refer."""
    rearrangement: Rearrangement
    """The elements that were added and removed."""


class _Wanted(NamedTuple):
    """What a caller wants changed in a file."""

    changes: Mapping[str, object] | None = None
    add: Mapping[str, str] | None = None
    remove: Iterable[str] | None = None


def load(
    variant: str | os.PathLike[str] | None = None,
    *,
    changes: Mapping[str, object] | None = None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
) -> Variant:
    """
    Read a variant file. Raises `VariantError`, with every problem, if it is not a playable game.

    @param variant A path, or the name of a shipped or saved variant. By default the house rules.
    @param changes Attributes to set first, such as `{"dealer.stands-on": 16}`. None unsets one.
    @param add Elements to add, as for `Variant.changed`.
    @param remove Elements to remove, likewise.
    @return The rules.
    """
    path = shipped()["house"] if variant is None else find(variant)
    return loads(contents(path), changes=changes, add=add, remove=remove, file=str(path))


def checked_variant(variant: Variant) -> Variant:
    """A caller's variant. Raises `RulekitError` for anything else, such as the name of one."""
    if not isinstance(variant, Variant):
        raise RulekitError(f"this needs a variant from rulekit.load(), not {variant!r:.60}")
    return variant


def loads(
    text: str | bytes,
    *,
    changes: Mapping[str, object] | None = None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
    file: str = "<text>",
) -> Variant:
    """Like `load`, from the text of a file. Problems are reported under the name `file`."""
    return read(text, changes=changes, add=add, remove=remove, file=file).variant


def loads_saved(text: str) -> Variant:
    """
    Like `loads`, for the rules that a saved game, table or room holds.

    Earlier releases took rules by which a hand draws for ever. What was saved with them opens, and such a hand stops.
    The text may be longer than a file can be, since `dumps` spells out what a file may abbreviate.
    """
    reading, report = _read_rules(text, _Wanted(), "<text>", most=len(text))
    if reading is None:
        raise VariantError(report.problems())
    return with_endings(reading.variant)


def review(
    text: str | bytes,
    *,
    changes: Mapping[str, object] | None = None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
    file: str = "<text>",
) -> Review:
    """Like `loads`, but the problems of a file are returned and not raised, and warnings are looked for."""
    from rulekit.format.xsd import validate

    reading, report = _read(text, _Wanted(changes, add, remove), file)
    if reading:
        validate(reading.root, report)
        for step in steps_of(reading.variant):
            step.advise(reading.variant, report)
    return Review(
        reading.variant if reading and not report.failed else None, report.problems(), report.problems(warnings=True)
    )


def read(
    text: str | bytes,
    *,
    changes: Mapping[str, object] | None = None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
    file: str = "<text>",
) -> Reading:
    """Like `loads`, for a caller that also needs to know where each element stands."""
    reading, report = _read(text, _Wanted(changes, add, remove), file)
    if reading is None:
        raise VariantError(report.problems())
    return reading


def read_tree(
    root: XmlNode,
    report: Report,
    text: str,
    changes: Mapping[str, object] | None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
) -> Reading:
    """Like `read`, from what `parsed` gives, for a caller that first rearranges the elements."""
    reading = _read_elements(root, report, text, _Wanted(changes, add, remove))
    if reading:
        check_endings(reading.variant, report)
    if reading is None or report.failed:
        raise VariantError(report.problems())
    return reading


def read_file(path: Path) -> bytes:
    """A file's bytes, or just enough of them to show that it is too large. Raises `VariantError` if it cannot."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise VariantError([Problem(str(path), None, f"cannot read the file: {error.strerror}")]) from None


def contents(path: Path) -> str | bytes:
    """A file, as `parsed` takes it. A shipped game in ASCII comes as text, which spares its commands a slow import."""
    data = read_file(path)
    if path.parent == paths.SHIPPED_VARIANTS and data.isascii():
        return data.decode("ascii")
    return data


def parsed(data: str | bytes, file: str, most: int = limits.FILE_BYTES) -> tuple[XmlNode | None, Report, str]:
    """A file's tree, or None if it is too large or is not XML; the report on it; and the text that the tree is of."""
    if not isinstance(data, str | bytes):
        raise RulekitError(f"loads takes the text of a file, not {type(data).__name__}; load takes a path")
    if len(data) > most:
        report = Report(file)
        report.at_line(None, f"the file is too large: a variant may have at most {most:,} bytes")
        return None, report, ""
    text = plain_lines(data) if isinstance(data, str) else decode(data)
    report = Report(file, text)
    text = tidy_markup(text)
    return parse(text, report), report, text


def _read(data: str | bytes, wanted: _Wanted, file: str) -> tuple[Reading | None, Report]:
    reading, report = _read_rules(data, wanted, file)
    if reading:
        check_endings(reading.variant, report)
    return None if report.failed else reading, report


def _read_rules(
    data: str | bytes, wanted: _Wanted, file: str, most: int = limits.FILE_BYTES
) -> tuple[Reading | None, Report]:
    """Read a file with every check but that of its endings, which needs rules that are otherwise sound."""
    root, report, text = parsed(data, file, most)
    if root is None or not is_root(root, "variant", report):
        return None, report
    return _read_elements(root, report, text, wanted), report


def _read_elements(root: XmlNode, report: Report, text: str, wanted: _Wanted) -> Reading | None:
    addresses = Addresses(root)
    rearrangement = rearrange(root, wanted.add, wanted.remove, addresses, report)
    if not {node.tag for node in root.walk()} <= elements().keys():
        load_installed()
    known = elements()
    check_elements(root, report, known)
    if wanted.changes is not None:
        apply_changes(wanted.changes, addresses, report, known)
    tidy_references(root)
    for node in root.walk():
        check_values(node, report, known, root)
    variant = build(root, Variant, report.nodes, known)
    check(variant, report)
    return None if report.failed else Reading(variant, root, text, rearrangement)
