"""The examples in the manual's pages on the server and the data folder."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.long

DOCS = Path(__file__).parents[2] / "docs"


def text_of(page):
    return (DOCS / f"{page}.md").read_text(encoding="utf-8")


def test_the_client_runs_as_shown(server):
    text = text_of("server").replace("http://127.0.0.1:8000", server.url)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "server.md", None, 0))
    assert result.attempted > 0
    assert result.failed == 0


def test_the_composed_schedule_is_accepted(client):
    schedule = json.loads(re.search(r"```json\n(.*?)```", text_of("server"), re.DOTALL)[1])
    assert len(client.post("/api/schedules/check", json=schedule).json()["games"]) == 2


def test_a_new_data_folder_has_no_records(tmp_path, monkeypatch):
    command, shown = re.search(r"```console\n\$ (.*)\n(.*\n)```", text_of("storage")).groups()
    setting, program, *arguments = shlex.split(command)
    name, folder = setting.split("=")
    monkeypatch.setenv(name, str(tmp_path / folder))
    assert subprocess.check_output([sys.executable, "-m", program, *arguments], text=True) == shown
