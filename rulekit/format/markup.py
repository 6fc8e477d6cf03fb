"""From text to a tree of elements. Nothing is fetched, and what is not XML gets a message that names the cause."""

import re
from collections.abc import Iterator
from itertools import count

from lxml import etree

from rulekit.errors import Slip, is_control
from rulekit.format.schema import elements
from rulekit.rules import limits
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.words import closest, quoted

# Each part ends at the end of the text at the latest, which keeps a search of a broken file linear.
_NOT_TAGS = r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?.*?(?:\?>|\Z)"
_START_TAG = r"""<[^/](?:[^>"']|"[^"]*"|'[^']*')*+>"""
CURLY = "“”„‟‘’‚«»″"
"""The quotes that a word processor puts in place of straight ones."""
_ODD_SPACES = str.maketrans(
    dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), " ")
    | dict.fromkeys((0xAD, 0x61C, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF), "")
)
_ADVICE = {
    "Opening and ending tag mismatch": "close each element, as in `<hit/>` or `<turn>...</turn>`",
    "Premature end of data": "the file ends before this element is closed",
    "AttValue": 'put each value in straight quotes, as in `up="2"`',
    "Specification mandates value": 'give each attribute a value in quotes, as in `hits-soft="true"`',
    "attributes construct error": "look for a missing quote, or a missing space between attributes",
    "Unescaped '<'": "look for a missing closing quote; a real `<` is written `&lt;`",
    "StartTag": "a `<` that starts no tag is written `&lt;`",
    "error parsing attribute name": "look for a missing `>` or `/>`, or a stray sign inside the tag",
    "Double hyphen": "a comment may not hold `--`",
    "Comment not terminated": "end the comment with `-->`",
    "Extra content": "nothing but comments may follow `</variant>`",
    "Start tag expected": 'a variant file starts with `<variant title="...">`',
    "Namespace prefix xsi": 'add `xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`',
}


def tidy_spaces(text: str) -> str:
    """A text with plain spaces for non-breaking and other odd ones, and without invisible marks."""
    return text if text.isascii() else text.translate(_ODD_SPACES)


def tidy_markup(text: str) -> str:
    """A file's text with tidy spaces, tags in lower case and no XML declaration. Every line keeps its number."""

    def tidy(match: re.Match[str]) -> str:
        if match["tag"] and match["tag"].lower() in elements():
            return match[0].replace(" ", "").lower()
        if re.match(r"<\? *xml\s[^<]*\?>\Z", match[0], re.IGNORECASE):
            return "\n" * match[0].count("\n")
        return match[0]

    return re.sub(_NOT_TAGS + r"|< {0,8}/? {0,8}(?P<tag>[\w.:-]+)", tidy, tidy_spaces(text), flags=re.DOTALL)


def parse(text: str, report: Report) -> XmlNode | None:
    """The tree of a text from `tidy_markup`; None if it cannot be read, and then the report says why."""
    if not text.strip():
        report.at_line(None, 'the file is empty; start it with `<variant title="...">`, or with `rulekit new`')
        return None
    for match in _outside_comments(r"<!\s{0,8}(?:DOCTYPE|ENTITY)", text):
        report.at_line(_line(text, match.start()), "a DOCTYPE or ENTITY is not allowed in a variant file; remove it")
        return None
    try:
        root = _xml(text)
    except (etree.XMLSyntaxError, UnicodeError):
        text = _mended(text, report)
        try:
            root = _xml(text)
        except etree.XMLSyntaxError as error:
            _report_syntax(error, text, report)
            return None
    return _tree(root, text, report) if _within_limits(root, report) else None


def end_of(node: XmlNode, text: str) -> int:
    """Where an element ends in the text from which it was parsed."""
    depth = 0
    for tag in _outside_comments(f"</[^>]*>|{_START_TAG}", text[node.start :]):
        if tag[0].startswith("</"):
            depth -= 1
        elif not tag[0].endswith("/>"):
            depth += 1
        if not depth:
            return node.start + tag.end()
    return len(text)


def _xml(text: str) -> etree._Element:
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(text.encode(), parser)


def _outside_comments(pattern: str, text: str) -> Iterator[re.Match[str]]:
    found = re.finditer(f"{_NOT_TAGS}|(?P<wanted>{pattern})", text, re.DOTALL | re.IGNORECASE)
    return (match for match in found if match["wanted"])


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _mended(text: str, report: Report) -> str:
    """Report the usual slips, and mend them in place so that the rest of the file can still be checked."""
    mended = list(text)
    slips = count()

    def slip(at: int, message: str, instead: str, usual: Slip | None = None) -> None:
        mended[at] = instead
        if next(slips) <= 2 * limits.PROBLEMS:
            report.at_line(_line(text, at), message, usual)

    for match in re.finditer(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", text):
        slip(match.start(), f"the control character U+{ord(match[0]):04X} is not allowed; remove it", " ")
    for match in _outside_comments(r"&(?:#\w{1,10};|\w{1,20};)?", text):
        if match[0] == "&":
            slip(match.start(), "a bare `&` is not XML; write `&amp;` or `and`", "+", Slip("ampersand"))
        elif not _is_reference(match[0]):
            slip(match.start(), f"{quoted(match[0])} is not allowed; type the character, unless it is a control", "+")
    inside = r"""[^"<>=\n]{0,300}?"""
    ends = r"(?=\s*/?>|\s+[\w:-]+\s*=)"
    for match in _outside_comments(f'= *(?P<value>["{CURLY}]{inside}["{CURLY}]){ends}', text):
        for at in (match.start("value"), match.end("value") - 1):
            if text[at] != '"':
                slip(at, 'curly quotes are not XML; put values in straight quotes (")', '"', Slip("curly-quotes"))
    return "".join(mended)


def _is_reference(text: str) -> bool:
    if number := re.fullmatch(r"&#(?:([0-9]+)|x([0-9a-fA-F]+));", text):
        code = int(number[1]) if number[1] else int(number[2], 16)
        return code in (9, 10, 13) or (code <= 0x10FFFF and not is_control(chr(code)))
    return text in ("&amp;", "&lt;", "&gt;", "&quot;", "&apos;")


def _report_syntax(error: etree.XMLSyntaxError, text: str, report: Report) -> None:
    left_open = _left_open(error.msg)
    if left_open and _start_is_misspelt(left_open.wrong, left_open.meant, text):
        _, start, end, line = left_open
        message = f"unknown element {quoted(f'<{start}>')}; did you mean `<{end}>`?"
        report.at_line(line, message, Slip("tag", start, end))
    else:
        report.at_line(error.lineno, _explained(error.msg), left_open)


def _left_open(message: str) -> Slip | None:
    """The element that the parser says was not closed. libxml2 gives its name and its line only in the message."""
    found = re.search(r"(?:tag mismatch:|end of data in tag) (\S+) line (\d+)(?: and ([\w-]+))?", message)
    return Slip("left-open", found[1], found[3] or "", int(found[2])) if found else None


def _start_is_misspelt(start: str, end: str, text: str) -> bool:
    """Whether a start tag is at fault, where the parser blames its end tag."""
    if start in elements() or end not in elements():
        return False
    # It may be an element that was left open, unless it looks like the end tag or that name mends the whole file.
    if not closest(start, [end]):
        try:
            _xml(re.sub(rf"<{re.escape(start)}(?=[\s>])", f"<{end}", text))
        except etree.XMLSyntaxError:
            return False
    return True


def _explained(message: str) -> str:
    if "depth" in message:
        return f"elements may be nested at most {limits.NESTING} deep"
    cause = re.sub(r", line \d+, column \d+$", "", " ".join(message.split()))[:200]
    advice = next((advice for start, advice in _ADVICE.items() if cause.startswith(start)), None)
    return f"this is not XML ({cause})" + (f"; {advice}" if advice else "")


def _within_limits(root: etree._Element, report: Report) -> bool:
    for number, element in enumerate(root.iter()):
        if number >= limits.ELEMENTS:
            message = f"a file may have at most {limits.ELEMENTS:,} elements"
        elif len(element.attrib) > limits.ATTRIBUTES:
            message = f"an element may have at most {limits.ATTRIBUTES} attributes"
        elif len(list(element.iterancestors())) >= limits.NESTING:
            message = f"elements may be nested at most {limits.NESTING} deep"
        else:
            continue
        report.at_line(element.sourceline, message)
        return False
    return True


def _tree(root: etree._Element, text: str, report: Report) -> XmlNode:
    # The parser knows only the line on which a start tag ends, so the tags are found again in the text.
    openings = _outside_comments(_START_TAG, text)

    def node_of(element: etree._Element, path: tuple[int, ...]) -> XmlNode:
        opening = next(openings)
        node = XmlNode(str(element.tag).lower(), path=path, start=opening.start(), opening=opening[0])
        node.line = _line(text, node.start)
        node.text = " ".join([element.text or "", *(child.tail or "" for child in element)])
        for name, value in element.items():
            name = name.lower()
            if name in node.attributes:
                report.error(node, f"{quoted(name)} is given twice; remove one", name)
            elif not name.endswith(("}nonamespaceschemalocation", "}schemalocation")):
                node.attributes[name] = value
        node.children = [node_of(child, (*path, at)) for at, child in enumerate(element)]
        return node

    return node_of(root, ())
