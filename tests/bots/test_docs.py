import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_examples_run_and_print_what_the_page_shows(capsys):
    text, names = (DOCS / "bots.md").read_text(encoding="utf-8"), {}
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert len(blocks) > 1
    for block in blocks:
        exec(block, names)
    assert [line for line in capsys.readouterr().out.splitlines() if line not in text] == []
