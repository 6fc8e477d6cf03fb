"""Cache files that start with a digest. One that is missing or damaged, or cannot be written, only costs time."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def digest(data: bytes) -> bytes:
    """Sixteen bytes that stand for some data."""
    return blake2b(data, digest_size=16).digest()


@cache
def code_digest(*sources: str) -> bytes:
    """A digest of these modules and folders of the package, so that a change to them retires what rests on them."""
    paths = [_PACKAGE / name for name in sources]
    files = [file for path in paths for file in (sorted(path.glob("*.py")) if path.is_dir() else [path])]
    return digest(b"".join(file.read_bytes() for file in files))


def read_sealed(path: Path, seal: Callable[[bytes], bytes]) -> bytes | None:
    """What `write_sealed` wrote with the same `seal`, which gives the digest; None if a byte has changed."""
    with suppress(OSError):
        stored, size = path.read_bytes(), len(seal(b""))
        if stored[:size] == seal(stored[size:]):
            return stored[size:]
    return None


def write_sealed(path: Path, seal: Callable[[bytes], bytes], data: bytes) -> None:
    """Keep some data if that can be done, so that another process sees the whole file or none."""
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(seal(data) + data)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
