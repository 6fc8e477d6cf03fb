"""
The pieces of HTML from which every display is made.

Only `Html` goes into a page as it is, and any other text is escaped. Styles are inline, since a notebook may drop a
style sheet. Text takes the theme's colour, except on a background of its own.
"""

from collections.abc import Container, Iterable, Sequence
from html import escape

from rulekit.errors import printable

_RULE = "1px solid rgba(128,128,128,0.4)"
_CELL = "padding:0.2em 0.6em;vertical-align:baseline"
_LEFT = "text-align:left"
_RIGHT = "text-align:right;white-space:nowrap"


class Html(str):
    """Text that is already HTML."""

    __slots__ = ()


def joined(parts: Iterable[str]) -> Html:
    """Some parts in a row, with each escaped unless it is `Html`."""
    return Html("".join(part if isinstance(part, Html) else escape(printable(part)) for part in parts))


def element(tag: str, *parts: str, style: str = "") -> Html:
    """An element that holds some parts."""
    styled = f' style="{escape(style)}"' if style else ""
    return Html(f"<{tag}{styled}>{joined(parts)}</{tag}>")


def display(title: str, *parts: str) -> Html:
    """A whole display, under its title."""
    heading = element("div", title, style="font-weight:bold;font-size:1.1em")
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    start = '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.4;overflow-wrap:break-word">'
    return Html(f"{start}{joined([heading, *parts])}</div>")


def paragraph(*parts: str) -> Html:
    """A line of text."""
    return element("div", *parts, style="margin:0.3em 0;max-width:50em")


def remarks(lines: Iterable[str]) -> Html:
    """Lines in smaller print, each as a sentence."""
    sentences = [line[:1].upper() + line[1:].removesuffix(".") + "." for line in lines if line]
    return joined(element("div", line, style="font-size:0.9em;opacity:0.8;max-width:50em") for line in sentences)


def folded(summary: str, *parts: str) -> Html:
    """Parts that are hidden until their summary is clicked."""
    return element("details", element("summary", summary, style="cursor:pointer;display:list-item"), *parts)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], left: Container[int] = (0,)) -> Html:
    """A table, with the columns in `left` aligned on the left and the others on the right."""

    def line(tag: str, cells: Sequence[str], more: str) -> Html:
        styles = [f"{_CELL};{_LEFT if at in left else _RIGHT};{more}" for at in range(len(cells))]
        return element("tr", *(element(tag, cell, style=style) for cell, style in zip(cells, styles, strict=True)))

    head = [line("th", headings, f"border-bottom:{_RULE}")] if headings else []
    return grid([*head, *(line("td", row, "") for row in rows)])


def grid(rows: Iterable[Html]) -> Html:
    """A table of rows that are ready. It scrolls sideways where it is too wide."""
    style = "border-collapse:collapse;margin:0.4em 0;width:auto;table-layout:auto;color:inherit;font-size:inherit"
    return element("div", element("table", *rows, style=style), style="overflow-x:auto")
