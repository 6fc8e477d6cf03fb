"""`--add` and `--remove`, on every command that takes `--set`."""

import json
import re

import pytest
import typer

import rulekit
from rulekit.console.app import build_app, main
from rulekit.format.catalog import shipped


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as leaving:
            main(list(arguments))
        assert leaving.value.code == status
        return "".join(capsys.readouterr())

    return command


def test_the_three_options_go_together():
    for command in typer.main.get_command(build_app()).commands.values():
        options = {name for parameter in command.params for name in parameter.opts}
        assert len({name in options for name in ("--set", "--add", "--remove")}) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        *([name, "house"] for name in ("check", "count", "edge", "play", "report", "rules", "simulate")),
        ["edge", "house", "--count"],
        ["report", "house", "--sweep", "deck.copies=1,2"],
        *([name, "holdem", "AsKs", "QhQd"] for name in ("equity", "judge")),
        ["solve", "kuhn"],
        ["new", "never.xml"],
    ],
    ids=" ".join,
)
def test_every_command_passes_them_on(run, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = run(*arguments, "--remove", "nothing", "--add", "nowhere=<double/>", status=1)
    assert "cannot remove `nothing`" in text
    assert "nowhere" in text


def test_rules_are_added_in_order_and_can_then_be_set(run):
    edits = ("--add", 'turn=<double total="9-11"/>', "--add", "turn = <split/>", "--set", "split.hands=3")
    wanted = rulekit.load().changed({"split.hands": 3}, add={"turn": '<double total="9-11"/><split/>'})
    assert run("rules", "--xml", *edits) == rulekit.dumps(wanted)


def test_new_keeps_the_comments(run, tmp_path):
    file = tmp_path / "mine.xml"
    run("new", str(file), "--from", "casino", "--remove", "surrender", "--add", "turn=<replace/>")
    assert rulekit.load(file) == rulekit.load("casino", remove=["surrender"], add={"turn": "<replace/>"})
    comments = [re.findall("<!--.*?-->", path.read_text(), re.DOTALL) for path in (file, shipped()["casino"])]
    assert comments[0] == comments[1] != []


def test_a_bad_call(run):
    assert "PLACE=XML" in run("rules", "--add", "<double/>", status=2)
    assert "--remove" in run("rules", "horse", "--remove", "ante", status=2)


@pytest.mark.long
def test_an_added_bet_is_swept_compared_and_reported(run, tmp_path):
    add = ("--add", 'after Tie=<side-bet name="Pair" on="Banker"><pay pair="true" odds="11:1"/></side-bet>')
    swept = run("edge", "baccarat", *add, "--bet", "Pair", "--sweep", "Pair.odds=11:1,12:1", "--json")
    assert len([json.loads(line) for line in swept.splitlines()]) == 2
    tables = tmp_path / "tables.xml"
    tables.write_text('<pay-tables><pay-table name="Twelve"><pay pair="true" odds="12:1"/></pay-table></pay-tables>')
    report = run("report", "baccarat", *add, "--remove", "Player Pair", "--bet", "Pair", "--pay-tables", str(tables))
    assert ("Twelve" in report, "remove Player Pair" in report, "add after Tie=" in report) == (True, True, True)
