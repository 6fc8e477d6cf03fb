"""The file in which `play --save` keeps the hands."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rulekit.display.commentary import commentary
from rulekit.engine.game import Game
from rulekit.errors import RulekitError, printable
from rulekit.files import write_atomically
from rulekit.interop.phh.write import phh_as_seen
from rulekit.rules.words import counted


class HandFile:
    """A new file, to which each hand is added as it ends: as PHH if that can hold it, and otherwise as comments."""

    def __init__(self, path: Path) -> None:
        """Create the file. Raises `StorageError` if it is there already, or cannot be written."""
        write_atomically(path, b"", replace=False)
        self._path = path
        # By the number of the round: whether it is in PHH, and its text until that is on the disk.
        self._is_phh: dict[int, bool] = {}
        self._unwritten: dict[int, str] = {}

    def add(self, number: int, game: Game, names: Sequence[str], seat: int | None) -> str | None:
        """Keep a round as a seat saw it, unless it is kept already. Gives a warning if the file cannot be written."""
        if number not in self._is_phh and (game.over or any(event.kind != "shuffle" for event in game.events)):
            try:
                text = f"[{number}]\n{phh_as_seen(game, names, seat)}\n"
            except RulekitError:
                text = _in_words(number, game, names, seat)
            self._unwritten[number] = text
            self._is_phh[number] = not text.startswith("#")
        try:
            for waiting in list(self._unwritten):
                _append(self._path, self._unwritten[waiting].encode())
                del self._unwritten[waiting]
        except OSError as error:
            return printable(f"Cannot write {self._path}: {error.strerror}. The hands are held until it can be.")
        return None

    def close(self) -> list[str]:
        """Say what was kept, and give any hands that could not be written. A file that is still empty is removed."""
        with suppress(OSError):
            if not self._path.stat().st_size:
                self._path.unlink()
        lines = []
        written = [is_phh for number, is_phh in self._is_phh.items() if number not in self._unwritten]
        if written:
            forms = {"as PHH": written.count(True), "in words": written.count(False)}
            parts = ", ".join(f"{count:,} {form}" for form, count in forms.items() if count)
            lines.append(printable(f"Saved {counted(len(written), 'hand')} in {self._path}: {parts}."))
        if self._unwritten:
            lines += ["These hands could not be saved:", *"".join(self._unwritten.values()).splitlines()]
        return lines


def _in_words(number: int, game: Game, names: Sequence[str], seat: int | None) -> str:
    """A round as comments, which a reader of PHH passes over."""
    heading = f"Hand {number}: {game.variant.title}{'' if game.over else ', unfinished'}"
    sentences = [f"{sentence}." for sentence in commentary(game.view(seat), names, str)]
    return "".join(f"# {printable(line)}\n" for line in [heading, *sentences]) + "\n"


def _append(path: Path, hand: bytes) -> None:
    """Add a hand to the end of a file, whole or not at all."""
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - len(hand)))
        # Ctrl-C may have come just after it was written.
        if file.read() == hand:
            return
        try:
            while hand:
                hand = hand[file.write(hand) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise
