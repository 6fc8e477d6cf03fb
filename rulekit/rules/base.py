"""What every rule object has in common."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar


@dataclass(frozen=True, kw_only=True)
class Rule:
    """
    One element of a variant file.

    A field has the name of its attribute, with `_` for `-` and after a Python keyword.
    """

    tag: ClassVar[str]
    """The element's tag."""
    name: str | None = None
    """What `--set` and messages call this element."""

    def __getstate__(self) -> dict[str, Any]:
        # Tables cached on a rule are rebuilt on demand, so a pickle holds the fields alone.
        return {field.name: getattr(self, field.name) for field in fields(self)}


def children(*kinds: type[Rule]) -> dict[str, tuple[type[Rule], ...]]:
    """The metadata of a field that holds child elements of these classes, or of their subclasses."""
    return {"children": kinds}
