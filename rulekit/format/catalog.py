"""Finding variant files by path or by name."""

import os
from pathlib import Path

from rulekit import paths
from rulekit.errors import Problem, VariantError


def shipped() -> dict[str, Path]:
    """The files that come with rulekit, by name."""
    return {path.stem: path for path in sorted(paths.SHIPPED_VARIANTS.glob("*.xml"))}


def saved() -> dict[str, Path]:
    """The files in the user's data folder, by name."""
    return {path.stem: path for path in sorted(paths.saved_variants().glob("*.xml"))}


def find(variant: str | os.PathLike[str]) -> Path:
    """The file at a path, or else the shipped or saved one of that name."""
    path = Path(variant)
    if path.is_file():
        return path
    if path.parent in (Path(), Path("variants")):
        name = path.name.removesuffix(".xml")
        if found := shipped().get(name) or saved().get(name):
            return found
    raise VariantError([Problem(str(variant), None, "no such file or variant; `rulekit list` shows the names")])
