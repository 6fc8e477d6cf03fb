"""`rulekit list`."""

import json
from pathlib import Path
from typing import Any

from rulekit.console.options import Json
from rulekit.errors import VariantError, printable
from rulekit.format.catalog import saved, shipped
from rulekit.format.game_groups import GROUPS, group_of
from rulekit.format.load import load
from rulekit.format.schedules import known_schedules, load_schedule
from rulekit.rules.numbers import Range

_BROKEN = "cannot be played; see `rulekit check`"


def command(as_json: Json = False) -> None:
    """List the shipped and the saved variants, grouped by the kind of game, and then the schedules."""
    entries = [_entry(name, path, is_saved=False) for name, path in shipped().items()]
    entries += [_entry(name, path, is_saved=True) for name, path in saved().items()]
    if as_json:
        print(json.dumps(entries))
        return
    width = max(len(printable(entry["name"])) for entry in entries)
    titles = [*((group.key, group.title) for group in GROUPS), (None, "With problems")]
    blocks = []
    for part in ("Against a dealer", "For a pot", "Saved"):
        heading = [part]
        for key, title in titles:
            if found := [entry for entry in entries if (_part(entry), entry["group"]) == (part, key)]:
                rows = (f"    {printable(entry['name']):{width}}  {printable(_note(entry))}" for entry in found)
                blocks.append("\n".join([*heading, f"  {title}", *rows]))
                heading = []
    schedules = (
        f"    {printable(name):{width}}  {printable(_schedule(path))}" for name, path in known_schedules().items()
    )
    print("\n\n".join([*blocks, "\n".join(["Schedules", *schedules])]))


def _schedule(path: Path) -> str:
    try:
        schedule = load_schedule(path)
    except VariantError:
        return _BROKEN
    return _summary(schedule.title, schedule.seats[0], schedule.seats[-1])


def _part(entry: dict[str, Any]) -> str:
    if entry["saved"]:
        return "Saved"
    return "For a pot" if entry["for_pot"] else "Against a dealer"


def _note(entry: dict[str, Any]) -> str:
    return _summary(entry["title"], *entry["seats"]) if entry["ok"] else _BROKEN


def _summary(title: str, fewest: int, most: int) -> str:
    noun = "seats" if most > 1 else "seat"
    return f"{title} ({Range(fewest, most)} {noun})"


def _entry(name: str, path: Path, *, is_saved: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": name, "title": name, "description": "", "for_pot": None, "seats": None}
    place = {"saved": is_saved, "path": str(path)}
    try:
        variant = load(path)
    except VariantError:
        return entry | place | {"ok": False, "group": None}
    entry["title"] = variant.title
    entry["description"] = variant.description.text
    entry["for_pot"] = variant.for_pot
    entry["seats"] = [variant.seats[0], variant.seats[-1]]
    return entry | place | {"ok": True, "group": group_of(variant).key}
