"""Tables as lines of plain text."""

from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows, with the first column aligned on the left and the others on the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["   ".join([name.ljust(first), *map(str.rjust, cells, others)]).rstrip() for name, *cells in rows]
