"""
Rewrites one Python file into the plain outline that Doxygen reads correctly.

Doxygen misreads annotated constants, misses fields with no default, and takes assignments inside functions for
members. So this keeps only classes, signatures, fields and constants, each on its own line number, and turns the
docstring under a field or a constant, or the help in an attribute's declaration, into a comment on it.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path


def outline(source: str) -> str:
    """The outline of a module."""
    lines = [""] * (source.count("\n") + 2)
    for number, text in _block(_with_inherited_docs(ast.parse(source)).body, "", inherits=False):
        for offset, line in enumerate(text.split("\n")):
            lines[number - 1 + offset] = line
    return "\n".join(lines)


def _with_inherited_docs(module: ast.Module) -> ast.Module:
    """Give each method that has no docstring the summary of the one that it overrides."""
    for kind in (node for node in module.body if isinstance(node, ast.ClassDef)):
        for method in (node for node in kind.body if isinstance(node, ast.FunctionDef) and not ast.get_docstring(node)):
            if not method.name.startswith("_") and (text := next(_docs_of(module, kind.name, method.name), None)):
                method.body[0] = ast.Expr(ast.Constant(text.split("\n")[0]), lineno=method.body[0].lineno)
    return module


def _docs_of(module: ast.Module, kind: str, method: str) -> Iterator[str]:
    """The docstrings of a method in a class that a module defines or imports, and in its bases."""
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and kind in (name.name for name in node.names):
            file = Path(__file__).parents[1].joinpath(*(node.module or "").split(".")).with_suffix(".py")
            yield from _docs_of(ast.parse(file.read_bytes()), kind, method) if file.is_file() else ()
        elif isinstance(node, ast.ClassDef) and node.name == kind:
            own = (one for one in node.body if isinstance(one, ast.FunctionDef) and one.name == method)
            yield from filter(None, map(ast.get_docstring, own))
            for base in node.bases:
                yield from _docs_of(module, ast.unparse(base), method)


def _block(body: list[ast.stmt], indent: str, inherits: bool) -> Iterator[tuple[int, str]]:
    if body and (text := _docstring(body[0])) is not None:
        yield body[0].lineno, f'{indent}"""{text}"""'
    for node, following in zip(body, [*body[1:], None], strict=False):
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            bases = ", ".join(base.id for base in node.bases if isinstance(base, ast.Name))
            yield node.lineno, f"{indent}class {node.name}({bases}):"
            yield from _block(node.body, indent + "    ", inherits=bool(node.bases))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not _left_out(node):
            yield node.lineno, f"{indent}def {node.name}({_parameters(node.args)}):"
            text = _docstring(node.body[0])
            if node.body[0].lineno > node.lineno:
                yield node.body[0].lineno, f"{indent}    " + ("pass" if text is None else f'"""{text}"""')
        elif name := _assigned(node):
            if (text := _docstring(following) or _declared_help(node)) is not None:
                yield node.lineno, f"{indent}## {' '.join(text.split())}\n{indent}{name} = ..."
            elif not (inherits and isinstance(node, ast.Assign)):
                # A subclass that only sets an inherited field, such as a rule's tag, adds no member.
                yield node.lineno, f"{indent}{name} = ..."


def _docstring(node: ast.stmt | None) -> str | None:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
        return node.value.value
    return None


def _declared_help(node: ast.stmt) -> str | None:
    """The help of a field that is declared as an attribute of an element: the first argument that is a sentence."""
    call = node.value if isinstance(node, ast.AnnAssign) else None
    texts = [part.value for part in call.args if isinstance(part, ast.Constant)] if isinstance(call, ast.Call) else []
    return next((text for text in texts if isinstance(text, str) and text.endswith(".")), None)


def _left_out(node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    if node.name.startswith("__") and ast.get_docstring(node) is None:
        return True  # The class's own docstring speaks for a special method.
    return any(ast.unparse(decorator).endswith(("overload", ".setter")) for decorator in node.decorator_list)


def _parameters(arguments: ast.arguments) -> str:
    every = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return ", ".join(argument.arg for argument in every if argument)


def _assigned(node: ast.stmt) -> str | None:
    target = (
        node.target if isinstance(node, ast.AnnAssign) else node.targets[0] if isinstance(node, ast.Assign) else None
    )
    return target.id if isinstance(target, ast.Name) and not target.id.startswith("_") else None


if __name__ == "__main__":
    sys.stdout.buffer.write(outline(Path(sys.argv[1]).read_text(encoding="utf-8")).encode())
