"""`rulekit list`."""

import json
from pathlib import Path
from typing import Any

from rulekit.console.options import Json
from rulekit.errors import VariantError, printable
from rulekit.format.catalog import saved, shipped
from rulekit.format.load import load
from rulekit.rules.numbers import Range


def command(as_json: Json = False) -> None:
    """List the shipped and the saved variants."""
    entries = [_entry(name, path, is_saved=False) for name, path in shipped().items()]
    entries += [_entry(name, path, is_saved=True) for name, path in saved().items()]
    if as_json:
        print(json.dumps(entries))
        return
    groups: dict[str, list[tuple[str, str]]] = {"Against a dealer": [], "For a pot": [], "Saved": []}
    for entry in entries:
        group = "Saved" if entry["saved"] else "For a pot" if entry["for_pot"] else "Against a dealer"
        note = _summary(entry["title"], *entry["seats"]) if entry["ok"] else "cannot be played; see `rulekit check`"
        if entry["saved"] and entry["name"] in shipped():
            note += f"; a shipped variant has this name, so use {entry['path']}"
        groups[group].append((printable(entry["name"]), printable(note)))
    width = max(len(name) for rows in groups.values() for name, _ in rows)
    blocks = [[group, *(f"  {name:{width}}  {note}" for name, note in rows)] for group, rows in groups.items() if rows]
    print("\n\n".join(map("\n".join, blocks)))


def _summary(title: str, fewest: int, most: int) -> str:
    return f"{title} ({Range(fewest, most)} seat{'s' * (most > 1)})"


def _entry(name: str, path: Path, *, is_saved: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": name, "title": name, "description": "", "for_pot": None, "seats": None}
    place = {"saved": is_saved, "path": str(path)}
    try:
        variant = load(path)
    except VariantError:
        return entry | place | {"ok": False}
    entry["title"], entry["description"] = variant.title, variant.description.text
    entry["for_pot"], entry["seats"] = variant.for_pot, [variant.seats[0], variant.seats[-1]]
    return entry | place | {"ok": True}
