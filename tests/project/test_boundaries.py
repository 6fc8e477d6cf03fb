"""What the packages may not do."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rulekit
from rulekit.format.catalog import shipped

PACKAGE = Path(rulekit.__file__).parent
TALKING_NAMES = {"print", "input", "breakpoint"}
TALKING_MODULES = {"rich", "typer", "click", "getpass", "pprint", "curses", "fileinput", "readline"}
STREAMS = {"stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"}


def talk(source):
    """The lines that print or read input."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(id=name) if name in TALKING_NAMES:
                yield node.lineno
            case ast.Attribute(value=ast.Name(id="sys" | "builtins"), attr=name) if name in STREAMS | TALKING_NAMES:
                yield node.lineno
            case ast.Import(names=names) if any(name.name.split(".")[0] in TALKING_MODULES for name in names):
                yield node.lineno
            case ast.ImportFrom(module="sys", names=names) if any(name.name in STREAMS for name in names):
                yield node.lineno
            case ast.ImportFrom(module=str(module)) if module.split(".")[0] in TALKING_MODULES:
                yield node.lineno


def test_only_the_console_prints_or_reads_input():
    files = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] != "console"]
    assert len(files) > 50
    # A learning environment's `human` mode is a request to print.
    files.remove(PACKAGE / "interop" / "rl" / "episode.py")
    assert [f"{path}:{line}" for path in files for line in talk(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "print(1)",
        "ask = input",
        "sys.stdout.write('')",
        "from sys import stdin",
        "import rich.console",
        "from typer import echo",
    ],
)
def test_that_check_sees_each_way_of_talking(source):
    assert list(talk(source)) == [1]


def test_no_rule_or_step_names_a_variant():
    # These are also the names of a built-in ranking, of a kind of bet and of a step.
    names = set(shipped()) - {"badugi", "side-bets", "switch"}
    for package in ("rules", "scoring", "core", "steps", "engine", "compute", "casino", "poker", "bots", "simulation"):
        for path in (PACKAGE / package).rglob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            assert not names & {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}, path


@pytest.mark.parametrize(
    "program",
    [
        "import rulekit; rulekit.load()",
        "from rulekit.console.app import build_app; build_app()('play holdem --humans 2'.split())",
    ],
)
def test_loading_and_playing_import_nothing_heavy(program):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    done = subprocess.run(
        [sys.executable, "-c", report + program], input="", capture_output=True, text=True, check=True
    )
    modules = set(done.stderr.split())
    assert "rulekit" in modules
    assert not modules & {"numpy", "numba", "xmlschema", "fastapi", "PIL", "bs4"}
