"""Finding variant files by path or by name."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from lxml import etree

from rulekit import paths
from rulekit.errors import Problem, RulekitError, VariantError
from rulekit.format.spelling import tidy_keyword
from rulekit.rules.words import closest, listed, quoted

# What people call each family of game, and an element that only its files have.
_FAMILIES = dict.fromkeys(("blackjack", "21", "twentyone"), "turn/hit") | {"poker": "showdown"}
_GUESSES = 3


def shipped() -> dict[str, Path]:
    """The files that come with rulekit, by name."""
    return files_in(paths.SHIPPED_VARIANTS)


def saved() -> dict[str, Path]:
    """The files in the user's data folder, by name."""
    return beside(files_in(paths.saved_variants()), shipped())


def beside(own: Mapping[str, Path], taken: Collection[str]) -> dict[str, Path]:
    """A user's files by name. One whose name a release has `taken` goes by `my-` and that name."""
    named: dict[str, Path] = {}
    for name, path in own.items():
        if name in taken:
            while name in taken or name in own or name in named:
                name = f"my-{name}"
        named[name] = path
    return named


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
    name = path.name.lower().removesuffix(".xml").strip()
    known = {}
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
    elif known and name in files_in(paths.SHIPPED_SCHEDULES) | files_in(paths.saved_schedules()):
        message = "this is a schedule of games, and one game is wanted here; in Python use `load_schedule`"
    else:
        meant = []
        if close := closest(name, known):
            meant = [close]
        elif known:
            meant = _described_by(name)
        guess = f"did you mean {listed(map(quoted, meant))}? " if meant else ""
        message = f"no such file or variant; {guess}`rulekit list` shows the names"
    raise VariantError([Problem(str(variant)[:300], None, message)])


def _described_by(words: str) -> list[str]:
    """A few shipped variants of the family that some words name, or with them in the title."""

    def bare(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    wanted = bare(words)
    roots = {name: etree.fromstring(path.read_bytes()) for name, path in shipped().items()}
    titles = {name: bare(root.get("title", "")) for name, root in roots.items()}
    if wanted in _FAMILIES:
        found = [name for name, root in roots.items() if root.find(f"play/{_FAMILIES[wanted]}") is not None]
    else:
        found = [name for name, title in titles.items() if len(wanted) > 2 and wanted in title]
    # A game that others are named after is the best known of its kind, and a short name is a plain game.
    namesakes = {name: sum(bare(name) in titles[other] for other in found) for name in found}
    return sorted(found, key=lambda name: (-namesakes[name], len(name)))[:_GUESSES]


def files_in(folder: Path) -> dict[str, Path]:
    """The XML files of a folder, by name."""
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
