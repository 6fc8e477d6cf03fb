"""What a user's type checker makes of the library: it accepts every example, and finds each mistake."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Its examples are parts of the library's own modules.
FOR_MAINTAINERS = "architecture.md"
MISTAKES = {
    "rulekit.lod()": 'has no attribute "lod"',
    "rulekit.analysis.edge.hose_edge": 'has no attribute "hose_edge"',
    "rulekit.interop.rl.GymEnv": 'has no attribute "GymEnv"',
    "rulekit.interop.rl.GymnasiumEnv().action_space.n.upper()": 'has no attribute "upper"',
    "rulekit.interop.openspiel.lod": 'has no attribute "lod"',
    "rulekit.steps.Stepp": 'has no attribute "Stepp"',
    "rulekit.load().chnged()": 'has no attribute "chnged"',
    "rulekit.Game(rulekit.load()).view(0).pott": 'has no attribute "pott"',
    "rulekit.house_edge(rulekit.load()).edge": 'has no attribute "edge"',
    'rulekit.Game(rulekit.load(), "two")': 'expected "int | None"',
    "rulekit.Game(rulekit.load()).act(3)": 'expected "str | Action | Option"',
    'rulekit.exploit(rulekit.load("kuhn"), 3)': 'incompatible type "int"',
}

pytestmark = pytest.mark.long


def program_of(page):
    """The Python of a page as one program, with each line where the page has it."""
    text = page.read_text(encoding="utf-8")
    lines = [""] * (text.count("\n") + 1)
    for block in re.finditer(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        start = text.count("\n", 0, block.start(1))
        examples = doctest.DocTestParser().get_examples(block[1]) or [doctest.Example(block[1], "")]
        for example in examples:
            for number, line in enumerate(example.source.splitlines(), start + example.lineno):
                lines[number] = line
    # A page may take the import for granted. Its first line is its title.
    return "\n".join(["import rulekit", *lines[1:]])


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """All that `mypy --strict` reports of the examples and of the mistakes, from one run."""
    folder = tmp_path_factory.mktemp("programs")
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        if page.name != FOR_MAINTAINERS:
            (folder / f"page_{page.stem.replace('-', '_')}.py").write_text(program_of(page), encoding="utf-8")
    imports = "import rulekit.analysis.edge, rulekit.interop.rl, rulekit.interop.openspiel, rulekit.steps"
    (folder / "mistakes.py").write_text("\n".join([imports, *MISTAKES]), encoding="utf-8")
    files = [*folder.glob("*.py"), *(ROOT / "examples").glob("*.py")]
    command = [sys.executable, "-m", "mypy", "--strict", "--no-pretty", *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    return [line.removeprefix(str(folder)) for line in done.stdout.splitlines() if ": error: " in line]


def test_a_type_checker_accepts_every_example_and_finds_each_mistake(errors):
    found = [error for error in errors if "mistakes.py" in error]
    in_examples = [error for error in errors if error not in found]
    assert not in_examples, "\n".join(in_examples)
    assert len(found) == len(MISTAKES)
    assert [message for message, error in zip(MISTAKES.values(), found, strict=True) if message not in error] == []
