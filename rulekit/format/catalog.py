"""Finding variant files by path or by name."""

import os
from contextlib import suppress
from pathlib import Path

from rulekit import paths
from rulekit.errors import Problem, RulekitError, VariantError
from rulekit.format.report import closest
from rulekit.format.spelling import tidy_keyword


def shipped() -> dict[str, Path]:
    """The files that come with rulekit, by name."""
    return _files(paths.SHIPPED_VARIANTS)


def saved() -> dict[str, Path]:
    """The files in the user's data folder, by name."""
    return _files(paths.saved_variants())


def find(variant: str | os.PathLike[str]) -> Path:
    """
    The file at a path, or else the shipped or saved one of that name. Raises `VariantError` if there is none.

    A name may be in any letter case, and `variants/house.xml` is a name too. Last, `.xml` is tried on a path.
    """
    try:
        path = Path(variant)
    except TypeError:
        raise RulekitError(f"a variant is named by a path or a text, not by {type(variant).__name__}") from None
    if _is_file(path):
        return path
    name, known = path.name.lower().removesuffix(".xml").strip(), {}
    if path.parent in (Path(), Path("variants")):
        known = shipped()
        if name not in known:
            known = saved() | known
        by_key = {tidy_keyword(one): file for one, file in known.items()}
        if found := known.get(path.name.removesuffix(".xml")) or by_key.get(tidy_keyword(name)):
            return found
    if _is_file(longer := Path(f"{path}.xml")):
        return longer
    if os.path.isdir(variant):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        message = "this is a folder; name a variant file"
    elif str(variant).lstrip().startswith("<"):
        raise VariantError([Problem("<text>", None, "load takes a path or a name; loads takes the text of a file")])
    else:
        guess = f"did you mean `{meant}`? " if (meant := closest(name, known)) else ""
        message = f"no such file or variant; {guess}`rulekit list` shows the names"
    raise VariantError([Problem(str(variant)[:300], None, message)])


def _files(folder: Path) -> dict[str, Path]:
    with suppress(OSError):
        files = {path.stem: path for path in folder.iterdir() if path.suffix.lower() == ".xml" and _is_file(path)}
        return {name: files[name] for name in sorted(files) if not name.startswith(".")}
    return {}


def _is_file(path: Path) -> bool:
    # Not `is_file`: a pipe, such as /dev/stdin, can be read too.
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False
