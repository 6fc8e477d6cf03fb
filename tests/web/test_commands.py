import json
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

from rulekit import extras
from rulekit.console.app import main
from rulekit.storage.records import save_record
from tests.web.playing import serving, start


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        printed = capsys.readouterr()
        return stopped.value.code, printed.out + printed.err

    return run


def test_records_are_listed_as_text_and_as_json(run):
    assert run("records", "--json") == (0, "[]\n")
    assert "No records yet" in run("records")[1]
    save_record("[red]North:smile:", "12.5", "Game \x1b[2J")
    save_record("South", 300, "House Blackjack")
    _, first, second = run("records")[1].splitlines()
    assert first.split()[:4] == ["South", "300", "House", "Blackjack"]
    assert second.split()[:4] == ["[red]North:smile:", "12.5", "Game", "\\x1b[2J"]
    records = json.loads(run("records", "--json")[1])
    assert [list(record) for record in records] == [["name", "score", "variant", "date"]] * 2
    assert records[1]["score"] == 12.5


@pytest.mark.parametrize("command", [["records"], ["serve", "--port", "0"]])
def test_a_damaged_database_is_one_line(run, home, command):
    home.mkdir()
    (home / "rulekit.sqlite3").write_text("not a database")
    status, text = run(*command)
    assert (status, text.count("\n")) == (1, 1)
    assert "is damaged" in text
    assert (home / "rulekit.sqlite3").read_text() == "not a database"


def test_a_port_in_use_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, text = run("serve", "--port", str(taken.getsockname()[1]))
    assert status == 1
    assert "is in use" in text


def test_a_bad_call_is_status_2(run):
    assert run("serve", "--port", "70000")[0] == run("serve", "--host", " ")[0] == 2


def test_a_missing_extra_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr(extras, "installed", lambda extra: False)
    status, text = run("serve")
    assert status == 1
    assert ".[web]" in text


def test_a_forgotten_table_can_be_found(run, client):
    state = start(client, "house")
    assert f"http://127.0.0.1:8123/table/{state['id']} " in run("serve", "--tables", "--port", "8123")[1]


def test_serve_listens_on_loopback_and_stops_quietly():
    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    program = [sys.executable, "-m", "rulekit"]
    with serving(program, stderr=subprocess.PIPE, preexec_fn=heed_interrupts) as (process, url):
        assert "Take a seat" in httpx2.get(url, trust_env=False, timeout=60).text
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")
