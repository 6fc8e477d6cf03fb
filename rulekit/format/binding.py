"""Which rule class and field each element and attribute belongs to."""

import keyword
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import NamedTuple, cast, get_origin

from rulekit.rules.base import Rule
from rulekit.rules.variant import Variant


class Slot(NamedTuple):
    """Where a rule keeps one kind of child."""

    field: str
    """The field's name."""
    kind: type[Rule]
    """The child's class."""
    many: bool
    """Whether the field is a tuple. If not, the child may appear only once."""


def field_name(attribute: str) -> str:
    """The field that holds an attribute."""
    return attribute.replace("-", "_") + "_" * keyword.iskeyword(attribute)


def slots(kind: type[Rule]) -> dict[str, Slot]:
    """Where a class of rule keeps each child, by the child's tag."""
    return _slots(cast(type, kind))


@cache
def _slots(kind: type) -> dict[str, Slot]:
    return {
        child.tag: Slot(field.name, child, get_origin(field.type) is tuple)
        for field in fields(kind)
        for base in field.metadata.get("children", ())
        for child in _concrete(base)
    }


@cache
def rule_classes() -> dict[str, type[Rule]]:
    """The class of every element, by tag."""
    found: list[type[Rule]] = [Variant]
    for kind in found:
        found += [slot.kind for slot in slots(kind).values() if slot.kind not in found]
    return {kind.tag: kind for kind in found}


def _concrete(kind: type[Rule]) -> Iterator[type[Rule]]:
    if "tag" in vars(kind):
        yield kind
    for subclass in kind.__subclasses__():
        yield from _concrete(subclass)
