import io
import sys

import pytest

from rulekit.console.app import main


@pytest.fixture
def play(monkeypatch, capsys):
    def run(typed, *arguments, status=0):
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace("|", "\n")))
        with pytest.raises(SystemExit) as leaving:
            main(["play", *arguments])
        assert leaving.value.code == status
        return "".join(capsys.readouterr())

    return run
