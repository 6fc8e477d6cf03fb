import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(not shutil.which("doxygen"), reason="Doxygen is not installed")

DOCUMENTED = '''"""A module."""

LIMIT: int = 21
"""A constant."""


class Hand:
    """A class."""

    cards: tuple[str, ...]
    """A field."""
'''


def doxygen(folder, source):
    for name in ("rulekit", "tools"):
        (folder / name).mkdir()
    for name in ("Doxyfile", "tools/doxygen_filter.py"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "rulekit" / "__init__.py").write_text('"""A package."""\n')
    (folder / "rulekit" / "planted.py").write_text(source)
    return subprocess.run(["doxygen", "Doxyfile"], cwd=folder, capture_output=True, text=True)


def test_documented_code_passes_and_its_words_reach_the_pages(tmp_path):
    done = doxygen(tmp_path, DOCUMENTED)
    assert (done.returncode, done.stderr) == (0, "")
    pages = "".join(page.read_text(encoding="utf-8") for page in (tmp_path / "build/reference").glob("*.html"))
    assert "A constant." in pages
    assert "A field." in pages


@pytest.mark.parametrize(
    "planted",
    [
        "\n\ndef planted(seat: int) -> int:\n    return seat\n",
        "\n    def planted(self) -> int:\n        return 0\n",
        "    planted: int\n",
        "\n\nplanted: int = 1\n",
        '\n\ndef pay(seat: int) -> None:\n    """\n    Pay.\n\n    @param planted No such parameter.\n    """\n',
    ],
)
def test_a_public_name_with_no_comment_fails(tmp_path, planted):
    done = doxygen(tmp_path, DOCUMENTED + planted)
    assert done.returncode != 0
    assert "planted" in done.stderr.replace("planted.py", "").replace("::planted", "")
