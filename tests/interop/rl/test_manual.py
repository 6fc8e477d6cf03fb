import doctest
from pathlib import Path

import pytest


@pytest.mark.long
def test_the_examples_run_as_shown():
    page = Path(__file__).parents[3] / "docs/learning.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
