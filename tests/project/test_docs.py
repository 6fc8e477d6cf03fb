import doctest
import re
from pathlib import Path

import pytest

import rulekit

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/card-room.md", "docs/counting.md", "docs/schedules.md", "docs/solving.md"],
)
def test_the_python_examples_run_as_shown(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page_and_the_api_page_every_name():
    readme, api = (path.read_text(encoding="utf-8") for path in (PAGES[0], ROOT / "docs/python.md"))
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    assert [name for name in rulekit.__all__ if not re.search(rf"[`(]{name}[`(]", api)] == []
