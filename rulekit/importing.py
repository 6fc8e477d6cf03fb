"""Importing many modules quickly, and finding their source."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def source_of(module: str) -> Path:
    """The source file of one of rulekit's modules. That of a compiled one lies beside it."""
    return Path(__file__).parents[1].joinpath(*module.split(".")).with_suffix(".py")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Keep the garbage collector from searching what some imports make, nearly all of which lasts for good."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        # This pair moves every object to the oldest generation, which is seldom searched. It would also undo a
        # program's own `gc.freeze`.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        gc.enable()
