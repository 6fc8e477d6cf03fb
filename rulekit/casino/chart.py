"""
What a strategy chart is made of, for games of totals and for table games alike.

A chart has sentences of advice, a grid, or both. The grid is in sections, whose rows are hands and whose cells say what
to do. The solvers fill it in, and the console, the report and `chart_files` draw it.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rulekit.upward import as_html

LETTERS = {
    "stand": "S",
    "hit": "H",
    "double": "D",
    "free double": "FD",
    "surrender": "R",
    "replace": "N",
    "split": "P",
    "free split": "FP",
}
"""The letters of each action, in the order of a legend."""

POINTS = "points"
"""Stands for the action in a cell that gives what a hand is worth."""

FREE_HAND = "free hand"
"""What a heading calls a hand that rides on the house's stake alone."""

_STAR_LINE = "some hands of this kind are played differently; a hint knows which"
_FREE_LINE = f"a {FREE_HAND} is one that the house staked at a split, and so it costs nothing to lose"
_POINTS_LINE = "points: switch if the two new hands have more in all than the two old ones; a hint settles a close call"


class Cell(NamedTuple):
    """What to do with some hands against some cards of the dealer's."""

    action: str
    """The action that does best over all those hands."""
    otherwise: str | None
    """What to do where a double, a surrender or a replace is not allowed."""
    varies: bool
    """Whether some of the hands are played differently, for the cards that they are made of."""
    text: str = ""
    """What is written in place of the action's letters, if anything."""

    @property
    def code(self) -> str:
        """The short form, such as `H`, `Ds` or `S*`."""
        otherwise = LETTERS[self.otherwise].lower() if self.otherwise else ""
        star = "*" if self.varies else ""
        return (self.text or LETTERS[self.action]) + otherwise + star


class ChartSection(NamedTuple):
    """Some rows of a chart."""

    heading: str
    """What kind of hands they are."""
    rows: dict[str, tuple[Cell | None, ...]]
    """A cell for each column, by the row's label. None stands where there is no choice to make."""


@dataclass(frozen=True)
class Chart:
    """A strategy chart. After the hands as dealt, it lists only the rows that more cards or a double change."""

    title: str
    """The game's name."""
    columns: tuple[str, ...]
    """What the dealer shows: a card, or the total of several, with `s` for a soft one."""
    sections: tuple[ChartSection, ...]
    """The rows."""
    advice: tuple[str, ...] = ()
    """What to do, in sentences, where a game's strategy is better told than tabulated."""
    axes: str = "Your hand is at the side, and what the dealer shows is along the top."
    """How to read the rows and the columns."""

    @property
    def legend(self) -> dict[str, Cell | None]:
        """A line about each code that is used, and a cell that has it; None with the line about the star."""
        cells = filled_cells(self)
        plays = {cell._replace(varies=False) for cell in cells if cell.action != POINTS}
        lines: dict[str, Cell | None] = {}
        for cell in sorted(plays, key=_legend_order):
            action = "replace with new cards" if cell.action == "replace" else cell.action
            meaning = f"{action}, or else {cell.otherwise}" if cell.otherwise else action
            lines[meaning] = cell
        if any(cell.varies for cell in cells):
            lines[_STAR_LINE] = None
        if any(FREE_HAND in section.heading for section in self.sections):
            lines[_FREE_LINE] = Cell("free split", None, False, "free")
        if any(cell.action == POINTS for cell in cells):
            lines[_POINTS_LINE] = Cell(POINTS, None, False, "100")
        return lines

    def to_json(self) -> dict[str, Any]:
        """The chart as data that `json.dumps` accepts."""
        sections = []
        for heading, rows in self.sections:
            codes = {label: [cell.code if cell else None for cell in row] for label, row in rows.items()}
            sections.append({"heading": heading, "rows": codes})
        return {"columns": list(self.columns), "sections": sections, "advice": list(self.advice)}

    def __repr__(self) -> str:
        return f"<Chart for {self.title}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def filled_cells(chart: Chart) -> list[Cell]:
    """Every cell of a chart in which there is a choice to make."""
    rows = [row for section in chart.sections for row in section.rows.values()]
    return [cell for row in rows for cell in row if cell]


def _legend_order(cell: Cell) -> tuple[int, str]:
    """The actions of `LETTERS` come first, in their order there, and then the others by their codes."""
    actions = list(LETTERS)
    place = actions.index(cell.action) if cell.action in actions else len(actions)
    return place, cell.code
