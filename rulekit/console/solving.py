"""The progress of a long calculation, at the console."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from rulekit.analysis.progress import watching
from rulekit.errors import printable
from rulekit.rules.variant import Variant

if TYPE_CHECKING:
    from rich.progress import Progress


@contextmanager
def solving_shown(variant: Variant) -> Iterator[None]:
    """Show a bar on the error stream, if that is a terminal, once the solving of a game reaches a long stage."""
    if not sys.stderr.isatty():
        yield
        return
    bars: list[Progress] = []

    def show(what: str, done: float) -> None:
        if not bars:
            bars.append(stack.enter_context(_bar()))
            bars[0].add_task("", total=1)
        words = printable(f"Solving {variant.title:.40}: {what}")
        bars[0].update(bars[0].task_ids[0], completed=done, description=words)

    with ExitStack() as stack, watching(show):
        yield


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    parts = BarColumn(20), TaskProgressColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    return Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=5)
