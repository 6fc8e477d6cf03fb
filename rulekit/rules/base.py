"""How an element of a variant file is declared. The reader, the writer, the schema and the editor all follow this."""

import re
from collections.abc import Iterator
from dataclasses import MISSING, Field, dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

from rulekit.errors import RulekitError
from rulekit.rules.compiling import Ordinary, mend
from rulekit.rules.values import TYPES, ValueType, keywords

_R = TypeVar("_R", bound="Rule")


def attribute(kind: str | tuple[str, ...] | ValueType, doc: str, default: Any = MISSING, **more: Any) -> Any:
    """
    Declare a field of a rule to be an attribute of its element.

    @param kind The name of a type, such as `positive-count` or `flag`; or the words that are allowed.
    @param doc What it means, for the reference and the editor.
    @param default Its value when it is left out. With none, it is required.
    @param more Anything else to keep with the declaration.
    @return The field.
    """
    if isinstance(kind, str) and kind not in TYPES:
        raise RulekitError(f"there is no type of attribute {kind!r:.40}; choose from {', '.join(TYPES)}")
    if isinstance(kind, str):
        kind = TYPES[kind]
    elif not isinstance(kind, ValueType):
        if not kind or not all(re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", str(word)) for word in kind):
            raise RulekitError(f"keywords are made of lower-case letters, digits and hyphens, unlike {kind!r:.60}")
        kind = keywords(".".join(("one-of", *kind)), *kind)
    return field(default=default, metadata={"type": kind, "doc": doc, **more})


def children(kind: "type[Rule]", default: Any = MISSING, *, needed: bool = False, only: tuple[str, ...] = ()) -> Any:
    """
    Declare a field to hold child elements: one, or a tuple.

    @param kind Their class, or the base of their classes.
    @param default Its value when there are none.
    @param needed Whether there must be one.
    @param only The tags that are allowed, if not all of that kind are.
    @return The field.
    """
    return field(default=default, metadata={"children": kind, "needed": needed, "only": only})


@dataclass_transform(frozen_default=True, kw_only_default=True)
def rule_class(kind: type[_R]) -> type[_R]:
    """
    Make a class of rule a dataclass, as `@dataclass(frozen=True, kw_only=True)` does, in a third of the time.

    That writes and compiles four methods for each class, which for all the rules would take a sixth of a command's
    start. Here they are ordinary functions, which know nothing of `default_factory` or `__post_init__`.
    """
    dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)(kind)
    defaults = {own.name: own.default for own in fields(kind)}
    values_of = attrgetter(*defaults)

    def __init__(self: _R, /, **given: Any) -> None:
        if unknown := given.keys() - defaults.keys():
            raise TypeError(f"{kind.__name__} has no field {min(unknown)!r}")
        for name, value in (defaults | given).items():
            if value is MISSING:
                raise TypeError(f"{kind.__name__} needs its field {name!r}")
            object.__setattr__(self, name, value)

    def __eq__(self: _R, other: object) -> Any:
        return values_of(self) == values_of(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: _R) -> int:
        return hash(values_of(self))

    for method in (__init__, __eq__, __hash__):
        setattr(kind, method.__name__, method)
    return kind


@rule_class
class Rule(metaclass=Ordinary):
    """
    One element of a variant file. The docstring of its class is the element's help.

    A field has the name of its attribute, with `_` for `-` and after a Python keyword.
    """

    tag: ClassVar[str]
    """The element's tag."""
    name: str | None = attribute("label", "What messages, the table and the --set option call it.", None, group="named")

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        mend(cls)

    def walk(self) -> "Iterator[Rule]":
        """The rule and all those inside it."""
        yield self
        for own in fields(self):
            held = getattr(self, own.name) if "children" in own.metadata else None
            for child in held if isinstance(held, tuple) else filter(None, (held,)):
                yield from child.walk()

    def __repr__(self) -> str:
        return spelled_out(self)

    def __getstate__(self) -> dict[str, Any]:
        # Tables cached on a rule are rebuilt on demand, so a pickle holds the fields alone.
        return {own.name: getattr(self, own.name) for own in fields(self)}


def spelled_out(rule: Rule) -> str:
    """A rule with every field that is not at its default. Unequal rules have unequal texts, so a cache can go by it."""
    given = [own.name for own in fields(rule) if getattr(rule, own.name) != own.default]
    shown = ", ".join(f"{name}={getattr(rule, name)!r}" for name in given)
    return f"{type(rule).__qualname__}({shown})"


def attribute_fields(kind: type[Rule]) -> list[Field[Any]]:
    """The fields of a class that are attributes, in the order of a file: conditions after the others."""
    declared = [own for own in fields(kind) if "type" in own.metadata]
    if any("condition" in own.metadata for own in declared):
        declared.sort(key=lambda own: (own.default is MISSING, "condition" in own.metadata))
    return declared


def attribute_name(own: Field[Any]) -> str:
    """The attribute that a field holds."""
    return own.name.rstrip("_").replace("_", "-")
