"""The examples of docs/commands.md print what the page shows."""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

from rulekit.console.app import main
from tests.console.playing import EMOJI, in_order

PAGE = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```console\n\$ rulekit (.*?)\n(.*?)```", PAGE, re.DOTALL))


@pytest.mark.long
@pytest.mark.parametrize("command", EXAMPLES)
def test_an_example_runs_as_shown(command, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(SystemExit) as leaving:
        main(shlex.split(command))
    assert leaving.value.code == 0
    in_order(capsys.readouterr().out.replace(EMOJI, ""), *EXAMPLES[command].split("…\n"))
