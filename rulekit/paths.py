"""Where the shipped files and the user's data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the shipped files inside the package; a checkout keeps them beside it.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data" / "schemas").is_dir() else _PACKAGE.parent

SHIPPED_VARIANTS = _DATA / "variants"
"""The folder of the variant files that come with rulekit."""

SHIPPED_SCHEDULES = _DATA / "schedules"
"""The folder of the schedule files that come with it."""

SCHEMA = _DATA / "schemas" / "variant.xsd"
"""The schema of the variant format."""


def home() -> Path:
    """The user's data folder: `RULEKIT_HOME` where that is set. It may not exist yet."""
    if chosen := os.environ.get("RULEKIT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("rulekit", appauthor=False)


def saved_variants() -> Path:
    """The folder of the user's own variant files. It may not exist yet."""
    return home() / "variants"


def saved_schedules() -> Path:
    """The folder of the user's own schedule files. It may not exist yet."""
    return home() / "schedules"


def cache() -> Path:
    """The folder for files that can be deleted at any time. It may not exist yet."""
    return home() / "cache"


def source_of(module: str) -> Path:
    """The source file of one of rulekit's modules. That of a compiled one lies beside it."""
    return Path(__file__).parents[1].joinpath(*module.split(".")).with_suffix(".py")
