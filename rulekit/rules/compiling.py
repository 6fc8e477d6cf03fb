"""What the modules that mypyc may compile need, to mean the same either way. This one is never compiled."""

import ast
from dataclasses import Field
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Annotated, Protocol, TypeAlias, TypeVar, cast

from rulekit.paths import source_of

_T = TypeVar("_T")
_NO_DOCSTRING = "mypyc filler docstring"

if TYPE_CHECKING:

    class Ordinary(type):
        """The metaclass that mypyc is shown, so that it leaves rules as Python classes, which can have two bases."""

else:
    Ordinary = type
    """At run time there is no such metaclass."""


class Unfit:
    """Stands for a caller's argument of the wrong kind. None is ever made."""


class _AsItIs:
    def __getitem__(self, kind: object) -> object:
        return kind


COMPILING: bool = False
"""The build has mypyc take this for true. Nothing else does."""

# `Given[X]` marks an argument that the function checks itself, which compiled code would otherwise refuse with a
# `TypeError`. Only mypyc is told that it may be anything else: `help` and a user's type checker see a plain `X`.
if not TYPE_CHECKING:
    Given = _AsItIs()
elif not COMPILING:
    Given: TypeAlias = Annotated[_T, "checked"]
else:
    Given: TypeAlias = _T | Unfit  # type: ignore[misc, no-redef, unused-ignore]


class cached(cached_property[_T]):
    """A `cached_property`. Under that name mypyc makes it a plain property, which is worked out at every use."""


class _Packing(Protocol):
    def __call__(self, kind: type[_T], fields: tuple[object, ...], /) -> _T: ...


packed = cast(_Packing, tuple.__new__)
"""`packed(Kind, fields)` makes a named tuple from all its fields. Its own constructor takes twice as long."""


def mend(kind: type) -> None:
    """Make a class that mypyc has just made like the one that Python would make. Any other is left alone."""
    own = vars(kind)
    if own.get("__doc__") != _NO_DOCSTRING:
        return
    # mypyc annotates every name in a class, and drops `ClassVar`, so a tag would become a field.
    kind.__annotations__ = {name: of for name, of in own["__annotations__"].items() if isinstance(own.get(name), Field)}
    for name, member in own.items():
        # A method is pickled by its name. A compiled one has none, but is the only object of its class.
        if type(member).__name__.startswith(f"{name}_{kind.__name__}_obj"):
            type(member).__getattr__ = staticmethod(partial(_named, name))


def docstring(kind: type) -> str:
    """A class's own docstring. mypyc drops it, so that of a compiled class comes from the source beside it."""
    # `kind.__doc__` would add the attributes, for `help`.
    own = vars(kind).get("__doc__")
    if own != _NO_DOCSTRING:
        return str(own or "")
    return _docstrings(kind.__module__)[kind.__name__]


def _named(name: str, asked: str) -> str:
    if asked != "__name__":
        raise AttributeError(asked)
    return name


@cache
def _docstrings(module: str) -> dict[str, str]:
    classes = (node for node in ast.parse(source_of(module).read_bytes()).body if isinstance(node, ast.ClassDef))
    return {node.name: ast.get_docstring(node) or "" for node in classes}
