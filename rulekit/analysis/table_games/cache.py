"""Results kept for a variant, and on the disk if they took long. A file that is missing or damaged only costs time."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekit import paths
from rulekit.analysis.sealed import code_digest, digest, read_sealed, write_sealed
from rulekit.analysis.table_games.effort import Effort
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Description, Play, Variant
from rulekit.steps.side_bet import SideBet

VERSION = 1
"""The version of the files: a digest, and then the `.npz` archive that it is the digest of."""

Arrays: TypeAlias = dict[str, NDArray[Any]]
"""One result."""

_WORTH_KEEPING = 2_000_000
_MOST_BYTES = 500_000_000
_SOURCES = ("__init__.py", "rules", "scoring", "steps", "analysis/table_games")


class Results:
    """What has been calculated of one variant, by name. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        # The name of a side bet's result holds its rows, so that a new price leaves the other results standing.
        steps = tuple(map(_without_rows, variant.steps))
        rules = repr(replace(variant, title="", description=Description(), play=Play(steps=steps)))
        self._rules = digest(code_digest(*_SOURCES) + rules.encode(errors="backslashreplace"))
        self._known: dict[str, Arrays] = {}

    def find(self, name: str) -> Arrays | None:
        """A result, if it is at hand."""
        if name not in self._known and (archive := read_sealed(*self._file(name))) is not None:
            with np.load(io.BytesIO(archive), allow_pickle=False) as arrays:
                self._known[name] = dict(arrays)
        return self._known.get(name)

    def keep(self, name: str, arrays: Arrays, effort: Effort) -> Arrays:
        """Keep a result that took some effort."""
        if effort.spent >= _WORTH_KEEPING:
            named: dict[str, Any] = arrays
            np.savez(archive := io.BytesIO(), **named)
            path, seal = self._file(name)
            write_sealed(path, seal, archive.getvalue())
            _forget_the_oldest(path.parent)
        self._known[name] = arrays
        return arrays

    def _file(self, name: str) -> tuple[Path, Callable[[bytes], bytes]]:
        key = digest(self._rules + name.encode(errors="backslashreplace"))
        return paths.cache() / "table-games" / f"v{VERSION}-{key.hex()}.bin", lambda archive: digest(key + archive)


def _without_rows(step: StepRule) -> StepRule:
    """A step, less a side bet's rows. Those that ask about a raise stay, for they change every `Purse`."""
    if isinstance(step, SideBet):
        return replace(step, rows=tuple(row for row in step.rows if row.raised is not None))
    return step


def _forget_the_oldest(folder: Path) -> None:
    with suppress(OSError):
        held = 0
        for file in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime):
            held += file.stat().st_size
            if held > _MOST_BYTES:
                file.unlink()
