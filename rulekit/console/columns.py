"""Tables as lines of plain text."""

from collections.abc import Container, Sequence

from rich.cells import cell_len


def columns(rows: Sequence[Sequence[str]], left: Container[int] = (0,), gap: int = 3) -> list[str]:
    """The rows, with the columns in `left` aligned on the left and the others on the right."""
    aligned = []
    for number, column in enumerate(zip(*rows, strict=True)):
        widths = list(map(cell_len, column))
        widest = max(widths)
        pads = zip(column, (" " * (widest - width) for width in widths), strict=True)
        aligned.append([cell + pad if number in left else pad + cell for cell, pad in pads])
    return [(" " * gap).join(row).rstrip() for row in zip(*aligned, strict=True)]
