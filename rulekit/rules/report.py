"""The elements of a file as they were typed, and the problems found in them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from rulekit.errors import Problem, Slip
from rulekit.rules import limits
from rulekit.rules.base import Rule
from rulekit.rules.quoting import quoting_as_typed
from rulekit.rules.words import closest, quoted, suggestion

_SHOWN_LENGTH = 200


def misspelt(word: str, meant: str | None) -> Slip | None:
    """The slip of a word in an attribute's value; None unless it is known what was meant."""
    return Slip("value", word, meant) if meant else None


@dataclass(eq=False)
class XmlNode:
    """An element, whether or not it is a valid one."""

    tag: str
    """Its tag, in lower case."""
    attributes: dict[str, str] = field(default_factory=dict)
    """Its attributes, with their names in lower case."""
    children: list["XmlNode"] = field(default_factory=list)
    """The elements inside it."""
    text: str = ""
    """The text directly inside it."""
    path: tuple[int, ...] | None = None
    """Its child indexes from the root; None if a change created it."""
    line: int | None = None
    """The line on which it starts."""
    start: int = 0
    """Where it starts in the text."""
    opening: str = ""
    """Its start tag, as text."""
    changes: dict[str, str] = field(default_factory=dict)
    """The attributes that were set from outside the file, each with the change as it was given."""
    typed: dict[str, str] = field(default_factory=dict)
    """Its attributes as they were before any value was respelt, so that a message can quote those."""

    origin: str = ""
    """How a message says where it is, if it has no line."""

    def walk(self) -> Iterator["XmlNode"]:
        """The element and all below it, in file order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, attribute: str) -> re.Match[str] | None:
        """Where an attribute stands in the start tag. Group 1 is its name, and group 2 its quoted value."""
        pairs = re.finditer(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""", self.opening)
        return next((pair for pair in pairs if pair[1].lower() == attribute), None)


class Report:
    """Collects the problems of one file, and remembers which parts of it cannot be trusted."""

    nodes: dict[int, XmlNode]
    """The element of each rule that was built, by the rule's `id`."""
    failed: bool
    """Whether any problem is an error."""

    def __init__(self, file: str, text: str = "") -> None:
        self._file = file
        self._lines = text.split("\n")
        self._found: dict[Problem, None] = {}
        self._damaged: set[str] = set()
        self._before_steps: set[str] = set()
        self.nodes = {}
        self.failed = False

    @property
    def full(self) -> bool:
        """Whether there are more problems than will be shown, so that looking for others is wasted."""
        return self.failed and len(self._found) > limits.PROBLEMS

    def problems(self, *, warnings: bool = False) -> tuple[Problem, ...]:
        """The errors, or the warnings, in file order."""
        found = sorted((one for one in self._found if one.warning == warnings), key=lambda one: one.line or 0)
        if len(found) > limits.PROBLEMS:
            message = f"there are more problems; at most {limits.PROBLEMS} are shown"
            found[limits.PROBLEMS :] = [Problem(self._file, None, message, warning=warnings)]
        return tuple(found)

    def at_line(self, line: int | None, message: str, slip: Slip | None = None) -> None:
        """Note an error that belongs to no element."""
        self._add(Problem(self._file, line, message, self._source(line), slip=slip))

    def error(self, where: XmlNode | Rule, message: str, attribute: str | None = None) -> None:
        """Note an error in an element, or in one of its attributes."""
        self.slipped(where, message, attribute, None)

    def slipped(
        self, where: XmlNode | Rule, message: str, attribute: str | None, slip: Slip | None, *, warning: bool = False
    ) -> None:
        """Like `error` or `warn`, with the usual mistake that it is, if it is one."""
        if not warning:
            self.distrust(where.tag, attribute)
        self._add(replace(self._problem(where, message, attribute, warning=warning), slip=slip))

    def unknown(self, where: XmlNode | Rule, message: str, attribute: str, word: str, known: Collection[str]) -> None:
        """Note that a word of an attribute is none of the known ones. What to write instead is added to the message."""
        self.slipped(where, f"{message}; {suggestion(word, known)}", attribute, misspelt(word, closest(word, known)))

    def warn(self, where: XmlNode | Rule, message: str, attribute: str | None = None) -> None:
        """Note something that can be played, but is probably not what was meant."""
        self._add(self._problem(where, message, attribute, warning=True))

    def distrust(self, tag: str, attribute: str | None = None) -> None:
        """Mark an attribute, or all of a kind of element, as not being what its author meant."""
        self._damaged |= {tag, f"{tag}.{attribute or '*'}"}

    def sound(self, *parts: str) -> bool:
        """
        Whether no error touches these parts, each a `tag` or a `tag.attribute`.

        A check asks this of what it relies on, so that one mistake is reported once.
        """
        return _untouched(parts, self._damaged)

    def start_steps(self) -> None:
        """Note that the steps are about to be checked, for `was_sound`."""
        self._before_steps = self._damaged.copy()

    def was_sound(self, *parts: str) -> bool:
        """Like `sound`, as things stood before the steps were checked. One step's mistake then hides no other's."""
        return _untouched(parts, self._before_steps)

    def _problem(self, where: XmlNode | Rule, message: str, attribute: str | None, *, warning: bool) -> Problem:
        node = where if isinstance(where, XmlNode) else self.nodes.get(id(where), XmlNode(where.tag))
        line = node.line
        if line and attribute and (pair := node.find(attribute)):
            line += node.opening.count("\n", 0, pair.start(1))
        if node.typed:
            message = quoting_as_typed(message, attribute, node.attributes, node.typed)
        if attribute in node.changes:
            message += f" (set by {quoted(node.changes[attribute])})"
        elif node.origin:
            message += f" ({node.origin})"
        return Problem(self._file, line, message, self._source(line), node.path, attribute, warning)

    def _add(self, problem: Problem) -> None:
        self._found[problem] = None
        self.failed |= not problem.warning

    def _source(self, line: int | None) -> str:
        text = self._lines[line - 1].strip().replace("\t", " ") if line and line <= len(self._lines) else ""
        return text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "..."


def _untouched(parts: Iterable[str], damaged: set[str]) -> bool:
    return not damaged or not any(part in damaged or f"{part.partition('.')[0]}.*" in damaged for part in parts)
