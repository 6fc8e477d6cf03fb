"""The equilibria that are at hand for a variant: in memory, on the disk, or found at once because the game is tiny."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rulekit import paths
from rulekit.analysis.coverage import VECTORS
from rulekit.analysis.sealed import code_digest, digest, read_sealed, write_sealed
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Description, Variant
from rulekit.steps.registry import is_built_in

if TYPE_CHECKING:
    from rulekit.analysis.equilibrium.book import Book

VERSION = 1
"""The version of the files: a digest, and then the `Book.to_bytes` that it is the digest of."""

_TINY_DECK, _IN_MEMORY, _ON_DISK = 16, 8, 20
_SOURCES = ("engine/tree.py", "rules", "scoring", "core", "steps", "analysis/equilibrium")


class Shelf:
    """The books of one variant. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._tiny: list[Book] = []
        self._kept: list[Book] = []
        self._read_at: int | None = None
        self._may_be_tiny = len(variant.deck.pack) <= _TINY_DECK and not VECTORS.gap(variant)

    def find(self, stacks: Sequence[Exact]) -> "Book | None":
        """The book for some stacks, if one is at hand. A tiny game always has the same, whatever else was solved."""
        if len(stacks) != 2 or not self._variant.for_pot:
            return None
        if book := next((book for book in self._tiny if book.fits(stacks)), None):
            return book
        if self._may_be_tiny:
            from rulekit.analysis.equilibrium.solver import tiny_book

            if book := tiny_book(self._variant, stacks):
                self._tiny = [book, *self._tiny][:_IN_MEMORY]
                return book
            self._may_be_tiny = False
        self._read()
        return next((book for book in self._kept if book.fits(stacks)), None)

    def keep(self, book: "Book", *, on_disk: bool) -> None:
        """Keep a book, unless a better one for its stacks is there."""
        self._read()
        if any(old.fits(book.stacks) and old.exploitability <= book.exploitability for old in self._kept):
            return
        self._kept = [book, *self._kept][:_IN_MEMORY]
        # The code of a step from outside may change without a trace in the file.
        if on_disk and all(is_built_in(type(rule)) for rule in self._variant.walk()):
            path, seal = self._file()
            write_sealed(path, seal, book.to_bytes())
            with suppress(OSError):
                self._read_at = path.stat().st_mtime_ns
                for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[_ON_DISK:]:
                    old.unlink()

    def _read(self) -> None:
        """Take up the file, if it is new."""
        with suppress(OSError):
            if _folder().is_dir() and (written := self._file()[0].stat().st_mtime_ns) != self._read_at:
                self._read_at = written
                if (archive := read_sealed(*self._file())) is not None:
                    from rulekit.analysis.equilibrium.book import Book

                    self._kept = [Book.from_bytes(archive), *self._kept][:_IN_MEMORY]

    def _file(self) -> tuple[Path, Callable[[bytes], bytes]]:
        return _folder() / f"v{VERSION}-{self._rules.hex()}.bin", lambda archive: digest(self._rules + archive)

    @cached_property
    def _rules(self) -> bytes:
        return digest(
            code_digest(*_SOURCES) + ascii(replace(self._variant, title="", description=Description())).encode()
        )


def _folder() -> Path:
    return paths.cache() / "equilibria"
