import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["bots.md", "learning.md"])
def test_the_examples_run_and_print_what_the_page_shows(page, capsys):
    text, names = (DOCS / page).read_text(encoding="utf-8"), {}
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert len(blocks) > 1
    for block in blocks:
        exec(block, names)
    assert [line for line in capsys.readouterr().out.splitlines() if line not in text] == []
