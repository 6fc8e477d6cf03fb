"""What a playbook takes seconds to solve, on the disk. A file that is missing or damaged only costs that time."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from rulekit import paths
from rulekit.analysis.sealed import read_sealed, write_sealed
from rulekit.rules.variant import Variant

VERSION = 1
"""The version of the files: a SHA-256 digest, and then the JSON that it is the digest of."""

_MOST_FILES = 200
_SOURCES = ("rules", "scoring", "steps", "analysis/edge", "analysis/table_games", "analysis/counting")


def kept(variant: Variant, question: str, work_out: Callable[[], object]) -> Any:
    """What `work_out` gives, as JSON reads it back. It is called only the first time that a question is asked."""
    answers = variant.derived(_answers)
    if question not in answers:
        answers[question] = _from_disk(f"{variant!r} {question}", work_out)
    return answers[question]


def _answers(variant: Variant) -> dict[str, Any]:
    return {}


def _from_disk(question: str, work_out: Callable[[], object]) -> Any:
    key = sha256(f"{_code()} {question}".encode(errors="backslashreplace")).hexdigest()
    path = paths.cache() / "playbooks" / f"v{VERSION}-{key[:32]}.bin"

    def seal(text: bytes) -> bytes:
        return sha256(key.encode() + text).digest()

    if (text := read_sealed(path, seal)) is None:
        write_sealed(path, seal, text := json.dumps(work_out()).encode())
        with suppress(OSError):
            for old in sorted(path.parent.iterdir(), key=lambda file: file.stat().st_mtime)[:-_MOST_FILES]:
                old.unlink()
    return json.loads(text)


@cache
def _code() -> str:
    package = Path(paths.__file__).parent
    files = [package / "__init__.py", *(file for name in _SOURCES for file in sorted((package / name).glob("*.py")))]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
