"""Copying a file with its comments and its layout."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from textwrap import dedent
from typing import NamedTuple

from rulekit.format.load import read
from rulekit.format.markup import end_of
from rulekit.format.rearranging import Addition
from rulekit.format.write import DECLARATION
from rulekit.rules.report import XmlNode

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_INDENT = "  "
_COMMENTS_BESIDE = re.compile(r"(?:[ \t]*<!--.*?-->)*", re.DOTALL)
# Where several additions fall between the same two elements, they come in this order.
_SIDES = ("after", "before", "inside")


class _Edit(NamedTuple):
    """Some text in place of that from `start` to `end`."""

    start: int
    end: int
    text: str


def rewrite(
    text: str | bytes,
    *,
    changes: Mapping[str, object] | None = None,
    add: Mapping[str, str] | None = None,
    remove: Iterable[str] | None = None,
    file: str = "<text>",
) -> str:
    """
    The text of a playable file, to be saved as UTF-8, with only what is changed written anew.

    Every comment stays, but for those inside an element that is removed.
    """
    _, root, text, (added, removed) = read(text, changes=changes, add=add, remove=remove, file=file)
    added = tuple(addition for addition in added if addition.wrapper.children)
    edits = []
    for node in root.children:
        if not node.opening:
            # It goes first, where it cannot come between a comment and what the comment is about.
            element = _start_tag(replace(node, opening=f"<{node.tag}/>"), _inside(node, added), _INDENT)
            edits.append(_insertion(_content_start(root), f"\n{_INDENT}{element}"))
    for node in root.walk():
        if node.path is not None:
            start_tag = _start_tag(node, _inside(node, added), _indent(text, node.start))
            edits.append(_Edit(node.start, _content_start(node), start_tag))
    for addition in sorted(added, key=lambda addition: _SIDES.index(addition.side)):
        edits += _placed(text, addition)
    edits += [_removal(text, node) for node in removed]
    return DECLARATION + _edited(text, edits).strip() + "\n"


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    parts = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(parts) + text[done:]


def _insertion(at: int, text: str) -> _Edit:
    return _Edit(at, at, text)


def _inside(node: XmlNode, added: Iterable[Addition]) -> list[Addition]:
    return [addition for addition in added if addition.side == "inside" and addition.anchor is node]


def _start_tag(node: XmlNode, inside: Iterable[Addition], indent: str) -> str:
    """A start tag with its changes. One that is the whole element is opened up, for anything that is added inside."""
    tag = _with_changes(node)
    content = "".join(_on_new_lines(_new_text(addition), indent + _INDENT) for addition in inside)
    if not content or not tag.endswith("/>"):
        return tag
    return f"{tag.removesuffix('/>').rstrip()}>{content}\n{indent}</{node.tag}>"


def _with_changes(node: XmlNode) -> str:
    tag = XmlNode(node.tag, opening=node.opening)
    for name in node.changes:
        pair = tag.find(name)
        if name not in node.attributes:
            if pair:
                tag.opening = tag.opening[: pair.start()].rstrip() + tag.opening[pair.end() :]
            continue
        value = f'"{node.attributes[name].translate(_ESCAPES)}"'
        if pair:
            start, end = pair.span(2)
        else:
            start = end = len(tag.opening[:-1].removesuffix("/").rstrip())
            value = f" {name}={value}"
        tag.opening = tag.opening[:start] + value + tag.opening[end:]
    return tag.opening


def _new_text(addition: Addition) -> str:
    """What is added, as it was given, with any attributes that were then set."""
    wrapper = addition.wrapper
    edits = [_Edit(node.start, _content_start(node), _with_changes(node)) for node in wrapper.walk()]
    text = _edited(addition.text, edits)
    return dedent(text[_content_start(wrapper) : text.rindex("</")]).strip()


def _placed(text: str, addition: Addition) -> Iterator[_Edit]:
    """The edit that makes an addition, unless `_start_tag` does."""
    anchor = addition.anchor
    if addition.side == "inside" and (not anchor.opening or anchor.opening.endswith("/>")):
        return
    indent = _indent(text, anchor.start)
    on_own_line = _starts_line(text, anchor.start)
    if addition.side == "before":
        at = _before_comments(text, anchor.start)
    elif addition.side == "after":
        at = _after_comments(text, end_of(anchor, text))
    else:
        end_tag = text.rindex("</", 0, end_of(anchor, text))
        at = len(text[:end_tag].rstrip())
        on_own_line = _starts_line(text, end_tag)
        indent += _INDENT
    new = _new_text(addition)
    yield _insertion(at, _on_new_lines(new, indent) if on_own_line else new)


def _removal(text: str, node: XmlNode) -> _Edit:
    """The edit that takes an element out, with its line if that holds nothing else."""
    end = end_of(node, text)
    rest_of_line = text[end:].partition("\n")[0]
    if _after_comments(text, end) > end:
        return _Edit(node.start, text.index("<", end), "")
    if _starts_line(text, node.start) and not rest_of_line.strip():
        return _Edit(text.rindex("\n", 0, node.start), end, "")
    return _Edit(node.start, end, "")


def _before_comments(text: str, at: int) -> int:
    """The end of whatever comes before a place and the comments above it."""
    before = text[:at].rstrip()
    while before.endswith("-->") and _starts_line(text, before.rindex("<!--")):
        before = before[: before.rindex("<!--")].rstrip()
    return len(before)


def _after_comments(text: str, at: int) -> int:
    """The end of any comments that follow a place on its line."""
    comments = _COMMENTS_BESIDE.match(text, at)
    return comments.end() if comments else at


def _content_start(node: XmlNode) -> int:
    return node.start + len(node.opening)


def _on_new_lines(text: str, indent: str) -> str:
    return "".join(f"\n{indent}{line}".rstrip(" \t") for line in text.split("\n"))


def _starts_line(text: str, at: int) -> bool:
    return not text[:at].rpartition("\n")[2].strip()


def _indent(text: str, at: int) -> str:
    """The blanks that start the line of a place."""
    line = text[:at].rpartition("\n")[2]
    return line[: len(line) - len(line.lstrip())]
