"""
Making the docstrings, which are written for Doxygen, read well in `help`.

Python drops the docstring under an attribute, so a class reads those from its source, and only when its own is asked
for. A function's `@param` and `@return` lines become plain sections. A result's private fields are left out of
its signature.
"""

import sys
from functools import cache
from inspect import signature
from types import FunctionType

from rulekit.paths import source_of

_INDENT = "    "


class _ClassHelp(str):
    """A class's docstring. Read as `__doc__`, it also explains each attribute."""

    __slots__ = ()

    def __get__(self, instance: object, kind: type) -> str:
        return _with_attributes(kind.__module__, kind.__name__) or str(self)


def explain(*public: object) -> None:
    """Improve the help of some classes and functions, and of the others in their modules, such as their parts."""
    for module in {one.__module__ for one in public if isinstance(one, type | FunctionType)}:
        _explain_module(module)


@cache
def _explain_module(module: str) -> None:
    for name, member in list(vars(sys.modules[module]).items()):
        if name.startswith("_") or getattr(member, "__module__", None) != module:
            continue
        if isinstance(member, type):
            _explain_class(member)
        else:
            _explain_function(member)


def _explain_class(kind: type) -> None:
    own = vars(kind)
    for member in own.values():
        _explain_function(getattr(member, "__func__", member))
    # Each field of a named tuple would otherwise say only which number it has.
    for field in own.get("_fields", ()):
        own[field].__doc__ = None
    if any(name.startswith("_") for name in own.get("__dataclass_fields__", ())):
        _hide_private_parameters(own["__init__"])
    kind.__doc__ = _ClassHelp(own.get("__doc__") or "")


def _hide_private_parameters(constructor: FunctionType) -> None:
    whole = signature(constructor)
    public = [parameter for name, parameter in whole.parameters.items() if not name.startswith("_")]
    vars(constructor)["__signature__"] = whole.replace(parameters=public)


def _explain_function(function: object) -> None:
    if isinstance(function, FunctionType) and function.__doc__ and "@param" in function.__doc__:
        function.__doc__ = _with_sections(function.__doc__)


def _with_sections(docstring: str) -> str:
    """A docstring with `Args:` and `Returns:` in place of its tags. A tag's words run to the next, or a blank line."""
    lines: list[str] = []
    has_args = False
    in_tag = False
    for line in docstring.split("\n"):
        words = line.lstrip()
        margin = line.removesuffix(words)
        tag, _, rest = words.partition(" ")
        if tag == "@param":
            if not has_args:
                lines.append(f"{margin}Args:")
            name, _, meaning = rest.partition(" ")
            lines.append(f"{margin}{_INDENT}{name}: {meaning}")
            has_args = True
        elif tag == "@return":
            lines += ["", f"{margin}Returns:", f"{margin}{_INDENT}{rest}"]
        elif in_tag and words:
            lines.append(f"{margin}{_INDENT * 2}{words}")
        else:
            lines.append(line)
        in_tag = tag in ("@param", "@return") or (in_tag and bool(words))
    return "\n".join(lines)


@cache
def _with_attributes(module: str, name: str) -> str | None:
    """A class's docstring and those of its public attributes; None if its source is not at hand."""
    import ast
    from itertools import pairwise
    from textwrap import fill

    try:
        tree = ast.parse(source_of(module).read_bytes())
    except OSError:
        return None
    kind = next((node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == name), None)
    if kind is None:
        return None
    attributes = []
    for field, following in pairwise([*kind.body, None]):
        match field, following:
            case ast.AnnAssign(target=ast.Name(id=attribute)), ast.Expr(value=ast.Constant(value=str(meaning))):
                attributes.append((attribute, meaning))
            case ast.AnnAssign(
                target=ast.Name(id=attribute), value=ast.Call(args=[_, ast.Constant(value=str(meaning)), *_])
            ), _:
                # A rule's attribute has its help in its declaration.
                attributes.append((attribute, meaning))
    lines = [
        fill(" ".join(f"{attribute}: {meaning}".split()), 110, initial_indent=_INDENT, subsequent_indent=_INDENT * 2)
        for attribute, meaning in attributes
        if not attribute.startswith("_")
    ]
    summary = ast.get_docstring(kind) or ""
    return "\n".join([summary, "", "Attributes:", *lines]) if lines else summary
