"""Adding and removing elements from outside the file: `add=` and `remove=`."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rulekit.errors import RulekitError
from rulekit.format.addresses import Addresses
from rulekit.format.markup import parse, tidy_markup
from rulekit.format.text import plain_lines
from rulekit.rules import limits
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.words import quoted

# What is added is read inside this element, since it may be several.
_WRAPPER = "added"


class Addition(NamedTuple):
    """Some elements that are put at one place."""

    side: Literal["before", "after", "inside"]
    """Where they go: beside the anchor, or last in it."""
    anchor: XmlNode
    """The element that the place names."""
    wrapper: XmlNode
    """An element of no meaning, whose children are the new ones."""
    text: str
    """The text of the wrapper, to which the places of its elements refer."""


class Rearrangement(NamedTuple):
    """What was added to a file, and what was removed."""

    added: tuple[Addition, ...] = ()
    """The additions, in the order given."""
    removed: tuple[XmlNode, ...] = ()
    """The elements that were taken out, without those inside them."""


def rearrange(
    root: XmlNode, add: Mapping[str, str] | None, remove: Iterable[str] | None, addresses: Addresses, report: Report
) -> Rearrangement:
    """Add and remove elements, which are then checked like any others. Each address is of the file as it was."""
    if add is None and remove is None:
        return Rearrangement()
    removed = _to_remove(root, () if remove is None else remove, addresses, report)
    added = _to_add(root, {} if add is None else add, removed, addresses, report)
    for parent in list(root.walk()):
        children = []
        for child in parent.children:
            children += _new_elements(added, "before", child)
            if child not in removed:
                children.append(child)
            children += _new_elements(added, "after", child)
        parent.children = children + _new_elements(added, "inside", parent)
    if _depth(root) > limits.NESTING:
        report.at_line(None, f"cannot add that: elements may be nested at most {limits.NESTING} deep")
    return Rearrangement(tuple(added), tuple(removed))


def _to_remove(root: XmlNode, remove: Iterable[str], addresses: Addresses, report: Report) -> list[XmlNode]:
    if isinstance(remove, str):
        remove = [remove]
    if isinstance(remove, bytes | Mapping) or not isinstance(remove, Iterable):
        raise RulekitError(f'remove is a list, such as ["surrender"], not {remove!r:.60}')
    found: list[XmlNode] = []
    for address in map(str, remove):
        if report.full:
            break
        try:
            node = addresses.find(address)
            if node is root:
                raise RulekitError("that is the whole game")
            # The others that a file may leave out are there all the same, with their defaults.
            if node is None and address.strip().lower() == "wild":
                raise RulekitError("the game has no wild cards")
        except RulekitError as error:
            report.at_line(None, f"cannot remove {quoted(address)}: {error}")
        else:
            if node and node not in found:
                found.append(node)
    inside = _all_inside(found)
    return [node for node in found if node not in inside]


def _to_add(
    root: XmlNode, add: Mapping[str, str], removed: list[XmlNode], addresses: Addresses, report: Report
) -> list[Addition]:
    if not isinstance(add, Mapping):
        raise RulekitError(f'add is a dict, such as {{"turn": "<double/>"}}, not {add!r:.60}')
    gone = _all_inside(removed)
    elements = len(list(root.walk())) - len(gone) - len(removed)
    added = []
    for key, xml in add.items():
        if report.full:
            break
        place = str(key).strip()
        try:
            side, anchor = _place(root, place, addresses)
            if anchor in gone or (side == "inside" and anchor in removed):
                raise RulekitError("that place is inside an element that is removed")
            wrapper, text = _read(xml)
            new = _all_inside([wrapper])
            if elements + len(new) > limits.ELEMENTS:
                raise RulekitError(f"a game may have at most {limits.ELEMENTS:,} elements")
        except RulekitError as error:
            report.at_line(None, f"cannot add at {quoted(place)}: {error}")
            continue
        elements += len(new)
        for node in new:
            node.line = None
            node.path = None
            node.origin = f"in {quoted(node.opening)}, added at {quoted(place)}"
        added.append(Addition(side, anchor, wrapper, text))
    return added


def _place(root: XmlNode, place: str, addresses: Addresses) -> tuple[Literal["before", "after", "inside"], XmlNode]:
    """The side and the anchor of a place, such as `turn` or `after bet:2`."""
    beside = re.fullmatch(r"(before|after)\s+(.+)", place, re.IGNORECASE | re.DOTALL)
    names = {node.attributes.get("name", "").casefold() for node in root.walk()}
    if not beside or place.casefold() in names:
        return "inside", addresses.find_or_create(place)
    anchor = addresses.find(beside[2])
    if anchor is None or anchor is root:
        raise RulekitError("the parts of a game may come in any order; add it at `variant`")
    return "before" if beside[1].lower() == "before" else "after", anchor


def _read(xml: object) -> tuple[XmlNode, str]:
    """The elements of some XML inside a wrapper, and the text of that."""
    if not isinstance(xml, str):
        raise RulekitError(f"give the elements as one text, such as `<double/>`, not as {type(xml).__name__}")
    if len(xml) > limits.FILE_BYTES:
        raise RulekitError(f"the text is too long: a variant may have at most {limits.FILE_BYTES:,} bytes")
    text = f"<{_WRAPPER}>{tidy_markup(plain_lines(xml))}</{_WRAPPER}>"
    report = Report("", text)
    wrapper = parse(text, report)
    if wrapper is None or report.failed:
        raise RulekitError(_syntax_error(report, xml))
    if stray := " ".join(wrapper.text.split()):
        example = f"<{stray}/>" if re.fullmatch(r"[\w-]+", stray) else "<double/>"
        raise RulekitError(f"{quoted(stray)} is not an element; write it as in a file, such as {quoted(example)}")
    return wrapper, text


def _syntax_error(report: Report, xml: str) -> str:
    """Why some XML cannot be read, with no word of the wrapper."""
    problem = report.problems()[0]
    slip = problem.slip
    if slip and slip.kind == "left-open" and slip.wrong != _WRAPPER:
        return f"`<{slip.wrong}>` is not closed; write `<{slip.wrong}/>`, or end it with `</{slip.wrong}>`"
    if f"</{_WRAPPER}" in xml or (slip and slip.kind == "left-open"):
        return "an end tag has no start tag"
    if xml.rfind("<") > xml.rfind(">"):
        return "the last tag is not finished; end it with `/>`"
    return problem.message


def _new_elements(added: list[Addition], side: str, anchor: XmlNode) -> list[XmlNode]:
    here = [addition for addition in added if addition.side == side and addition.anchor is anchor]
    return [node for addition in here for node in addition.wrapper.children]


def _all_inside(nodes: Iterable[XmlNode]) -> set[XmlNode]:
    return {inner for node in nodes for child in node.children for inner in child.walk()}


def _depth(node: XmlNode) -> int:
    return 1 + max(map(_depth, node.children), default=0)
