"""A strategy chart as a spreadsheet or a picture."""

import csv
import io
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from rulekit.analysis.edge.chart import Chart
from rulekit.errors import printable

COLORS = {"stand": "#f7dc6f", "hit": "#ffffff", "double": "#82d9a0", "surrender": "#f1948a", "split": "#85c1e9"}
"""The background of each action's cells."""

_INK, _HEAD, _GRID, _PAPER = "#1c2833", "#e5e8e8", "#99a3a4", "#ffffff"
_MARGIN, _ROW, _TEXT, _HEADING, _TITLE = 20, 24, 13, 15, 19
# No letter of a usual font is much wider than this part of its size, taken over a word.
_LETTER = 0.62
_MOST_PIXELS = 16_000_000


class _Box(NamedTuple):
    """A line of text, in a cell or alone."""

    x: int
    """Its left edge."""
    y: int
    """Its top edge."""
    width: int
    """Its width."""
    text: str
    """The words."""
    fill: str | None = None
    """The cell's colour; None for text alone."""
    size: int = _TEXT
    """The size of the letters."""


def chart_csv(chart: Chart) -> bytes:
    """The chart as CSV in UTF-8: the section, the hand, and a column for each thing that the dealer may show."""
    text = io.StringIO()
    rows = [["section", "hand", *chart.columns]]
    for heading, hands in chart.sections:
        # A spreadsheet would read 2-2 as a date.
        rows += [
            [heading, label.replace("-", " and "), *(c.code if c else "" for c in hands[label])] for label in hands
        ]
    csv.writer(text).writerows([("'" * cell.startswith(tuple("=+-@")) + cell for cell in row) for row in rows])
    return text.getvalue().encode()


def chart_svg(chart: Chart) -> bytes:
    """The chart as an SVG picture."""
    boxes, width, height = _lay_out(chart)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="Helvetica, Arial, sans-serif" fill="{_INK}">',
        f"<title>{escape(boxes[0].text)}</title>",
        f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>',
    ]
    for x, y, wide, text, fill, size in boxes:
        place = f'x="{x}"'
        if fill:
            parts.append(f'<rect x="{x}" y="{y}" width="{wide}" height="{_ROW}" fill="{fill}" stroke="{_GRID}"/>')
            place = f'x="{x + wide / 2:g}" text-anchor="middle"'
        parts.append(f'<text {place} y="{y + _ROW / 2 + size * 0.35:g}" font-size="{size}">{escape(text)}</text>')
    return "\n".join([*parts, "</svg>", ""]).encode()


def chart_png(chart: Chart) -> bytes:
    """The chart as a PNG picture."""
    from PIL import Image, ImageDraw, ImageFont

    boxes, width, height = _lay_out(chart)
    scale = min(2, (_MOST_PIXELS / (width * height)) ** 0.5)
    image = Image.new("RGB", (round(width * scale), round(height * scale)), _PAPER)
    draw = ImageDraw.Draw(image)
    fonts = {size: ImageFont.load_default(max(1, size * scale)) for size in (_TEXT, _HEADING, _TITLE)}
    for x, y, wide, text, fill, size in boxes:
        if fill:
            draw.rectangle([round(edge * scale) for edge in (x, y, x + wide, y + _ROW)], fill, _GRID)
        place = (x + wide / 2 if fill else x) * scale, (y + _ROW / 2) * scale
        draw.text(place, text, _INK, fonts[size], "mm" if fill else "lm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


FORMATS: dict[str, Callable[[Chart], bytes]] = {".csv": chart_csv, ".svg": chart_svg, ".png": chart_png}
"""The writer for each ending of a file's name."""


def _lay_out(chart: Chart) -> tuple[list[_Box], int, int]:
    """The title, the sections in one or two stacks, and the legend; then the picture's width and height."""
    side = _width(max([2, *(len(label) for section in chart.sections for label in section.rows)])) + 16
    cell = _width(max([3, *map(len, chart.columns)])) + 12
    headings = max([0, *(len(section.heading) for section in chart.sections)])
    stack = max(side + cell * len(chart.columns), _width(headings, _HEADING)) + _MARGIN
    title = printable(chart.title)
    boxes = [_Box(_MARGIN, _MARGIN, _width(len(title), _TITLE), title, size=_TITLE)]
    top = _MARGIN + _ROW
    if chart.columns != ("Any",):
        boxes.append(_text(_MARGIN, top, "Your hand is at the side, and what the dealer shows is along the top."))
        top += _ROW
    rows = sum(len(section.rows) + 2.5 for section in chart.sections)
    stacks = max(1, min(4, 1100 // stack))
    x, y, bottom = _MARGIN, top, top
    for heading, hands in chart.sections:
        if y > top and (y - top) / _ROW + len(hands) / 2 > rows / stacks and x + stack < _MARGIN + stacks * stack:
            x, y = x + stack, top
        y += _ROW // 2
        boxes.append(_text(x, y, heading, _HEADING))
        y += _ROW
        boxes += [_Box(x + side + at * cell, y, cell, label, _HEAD) for at, label in enumerate(chart.columns)]
        for label, row in hands.items():
            y += _ROW
            boxes.append(_Box(x, y, side, label, _HEAD))
            for at, play in enumerate(row):
                boxes.append(
                    _Box(x + side + at * cell, y, cell, *((play.code, COLORS[play.action]) if play else ("", _HEAD)))
                )
        y += _ROW
        bottom = max(bottom, y)
    for meaning, play in chart.legend.items():
        bottom += _ROW
        boxes.append(_Box(_MARGIN, bottom, 36, *((play.code, COLORS[play.action]) if play else ("*", _PAPER))))
        boxes.append(_text(_MARGIN + 46, bottom, meaning))
    return boxes, max(box.x + box.width for box in boxes) + _MARGIN, bottom + _ROW + _MARGIN


def _text(x: int, y: int, text: str, size: int = _TEXT) -> _Box:
    return _Box(x, y, _width(len(text), size), text, size=size)


def _width(letters: int, size: int = _TEXT) -> int:
    return round(letters * size * _LETTER)
