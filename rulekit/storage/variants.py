"""The user's own variant files."""

import hashlib
import re
import threading
import unicodedata
from pathlib import Path
from typing import NamedTuple

from rulekit import paths
from rulekit.errors import RulekitError, StorageError
from rulekit.files import write_atomically
from rulekit.format import catalog
from rulekit.format.load import loads
from rulekit.storage.earlier import earlier_variants, forget, keeping

MAX_NAME = 48
"""The most characters in the name of a saved variant."""

# Windows opens a device for these names, whatever the extension, and saved files travel between machines.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_saving = threading.Lock()


class Saved(NamedTuple):
    """A file that has been saved."""

    name: str
    """The name that `load` finds it by."""
    path: Path
    """Where it is."""
    revision: str
    """What `save_variant` needs to replace it."""


class NameTaken(RulekitError):
    """A saved file is in the way. Nothing has been written."""

    name: str
    """Its name."""
    revision: str
    """What `save_variant` needs to replace it."""

    def __init__(self, name: str, revision: str) -> None:
        self.name = name
        self.revision = revision
        super().__init__(f"there is already a saved variant called {name}")


def revision_of(content: bytes) -> str:
    """A mark that changes whenever a file's content does."""
    return hashlib.sha256(content).hexdigest()


def file_name(text: str) -> str:
    """The words of a text, in lower case and joined by hyphens: `Friday's Game.xml` is `fridays-game`."""
    text = unicodedata.normalize("NFKC", text).casefold().strip().removesuffix(".xml")
    text = unicodedata.normalize("NFC", re.sub("['’]", "", text))
    return "-".join("".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in text).split())


def suggest_name(title: str) -> str:
    """A name, made from a title, that no shipped or saved variant has."""
    stem = file_name(title)[: MAX_NAME - 8].strip("-") or "my-game"
    if stem in catalog.shipped() or _DEVICES.fullmatch(stem):
        stem = f"my-{stem}"
    taken = _names_taken()
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (stem, *numbered) if name not in taken)


def save_variant(name: str, text: str, *, replaces: str | None = None) -> Saved:
    """
    Write a variant file to the user's folder, whole or not at all. A copy is kept of any that it replaces.

    Raises `VariantError` if it is not a playable game, `NameTaken` if a saved file is in the way,
    `StorageError` if the file cannot be written, and `RulekitError` if the name cannot be used.

    @param name What to call it, as typed. Only its words count: see `file_name`.
    @param text The file.
    @param replaces The revision of the saved file that may be replaced. One that has changed since is kept.
    @return The name that it got, its path and its revision.
    """
    stem = _usable(name)
    content = text.encode()
    loads(content, file=f"{stem}.xml")
    with _saving:
        # A file made outside the editor keeps its own spelling, so that `My Game` gets no twin called `my-game`.
        saved = catalog.saved()
        twins = (path for known, path in saved.items() if file_name(known) == stem)
        path = saved.get(name) or saved.get(stem) or next(twins, paths.saved_variants() / f"{stem}.xml")
        present = _read(path) if path.exists() else content
        if present == content:
            write_atomically(path, content)
        elif revision_of(present) == replaces:
            with keeping(path, present, "replaced"):
                write_atomically(path, content)
        else:
            raise NameTaken(_name_of(path), revision_of(present))
    return Saved(_name_of(path), path, revision_of(content))


def delete_variant(name: str) -> bool:
    """
    Delete the saved file of exactly this name, and say whether there was one. `restore_variant` can bring it back.

    Raises `StorageError` if it cannot be deleted, or if no copy can be kept.
    """
    with _saving:
        path = catalog.saved().get(name)
        if path is None:
            return False
        with keeping(path, _read(path), "deleted"):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise StorageError(f"cannot delete {path}: {error.strerror}") from None
    return True


def restore_variant(copy_id: str) -> Saved | None:
    """
    Bring back a replaced or deleted variant, byte for byte. If another game has its name now, it gets a new one.

    Raises `StorageError` if it cannot be read or written.

    @param copy_id The `id` of one of `earlier_variants`.
    @return The saved file; None if there is no such copy.
    """
    with _saving:
        copy = next((earlier.path for earlier in earlier_variants() if earlier.id == copy_id), None)
        if copy is None:
            return None
        content = _read(copy)
        path = paths.saved_variants() / copy.name
        if not (path.exists() and _read(path) == content):
            if file_name(copy.stem) in _names_taken():
                path = path.with_name(f"{suggest_name(copy.stem)}.xml")
            write_atomically(path, content)
        forget(copy)
    return Saved(_name_of(path), path, revision_of(content))


def _name_of(path: Path) -> str:
    """The name by which a saved file is found."""
    return next((name for name, known in catalog.saved().items() if known == path), path.stem)


def _names_taken() -> set[str]:
    return {file_name(name) for name in (*catalog.shipped(), *catalog.saved())}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise StorageError(f"cannot read {path}: {error.strerror}") from None


def _usable(name: str) -> str:
    stem = file_name(name)
    if not stem:
        raise RulekitError("a name needs at least one letter or digit")
    if len(stem) > MAX_NAME:
        raise RulekitError(f"a name may have at most {MAX_NAME} characters")
    if stem in catalog.shipped():
        raise RulekitError(f"the game {stem} comes with rulekit and stays as it is; try {suggest_name(stem)}")
    if _DEVICES.fullmatch(stem):
        raise RulekitError(f"{stem} cannot be the name of a file on Windows; try {suggest_name(stem)}")
    return stem
