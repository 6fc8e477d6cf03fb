"""Writing a file so that a crash leaves either the old one or the new one."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from rulekit import paths
from rulekit.errors import RulekitError


class StorageError(RulekitError):
    """The data folder cannot be read or written. What was there is left as it is."""


def write_atomically(path: Path, content: bytes) -> None:
    """Replace or create a file, and its folder, in one step. Raises `StorageError`, also for a shipped file."""
    target = Path(os.path.realpath(path))
    if target.is_relative_to(paths.SHIPPED_VARIANTS.resolve()) or target == paths.SCHEMA.resolve():
        raise StorageError(f"{path} is among the files that come with rulekit, which are never overwritten")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise StorageError(f"cannot write {path}: {error.strerror or error}") from None
    # This makes the new name outlast a power cut. Windows cannot open a folder.
    with contextlib.suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
