"""The commands check, list, rules and new."""

import json

import pytest

import rulekit
from rulekit.console.app import main
from rulekit.format.catalog import shipped
from tests.console.playing import in_order
from tests.format.samples import DEALER, POT, edited, source


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def test_check_reports_on_every_file_and_fails_if_one_is_bad(run, tmp_path):
    (tmp_path / "bad.xml").write_text(edited(DEALER, "stands-on", "stand-on"))
    (tmp_path / "odd.xml").write_text(edited(POT, "<deck/>", '<ranking name="mine"/>'))
    status, printed = run("check", "bad.xml", "missing.xml", "odd.xml")
    lines = printed.splitlines()
    assert status == 1
    assert lines[:2] == [
        "bad.xml:17: unknown attribute `stand-on`; did you mean `stands-on`?",
        '    <dealer stand-on="17"/>',
    ]
    assert lines[2].startswith("missing.xml: no such file")
    assert lines[3].startswith("odd.xml:3: warning: nothing uses")
    assert lines[-1] == "odd.xml: ok"
    assert run("check", "odd.xml", "house")[0] == 0


def test_check_takes_changes_and_prints_json(run):
    status, printed = run("check", "house", "--set", "dealer.stands-on=30", "--json")
    report = json.loads(printed)
    assert (status, report["file"], report["ok"], report["warnings"]) == (1, "house", False, [])
    assert list(report["problems"][0]) == ["line", "message", "source"]


@pytest.mark.parametrize("call", [["check"], ["new"], ["rules", "--set", "x"], ["rules", "--xml", "--json"]])
def test_a_bad_call_exits_with_2(run, call):
    assert run(*call)[0] == 2


def test_list_shows_shipped_and_saved_variants_even_a_broken_one(run, home):
    (home / "variants").mkdir(parents=True)
    (home / "variants/mine.xml").write_text(edited(POT, "Pot", "[red]Mine"))
    (home / "variants/bro\x1bken.xml").write_text("<variant")
    entries = {entry["name"]: entry for entry in json.loads(run("list", "--json")[1])}
    assert set(entries) == {*shipped(), "mine", "bro\x1bken"}
    assert (entries["house"]["title"], entries["house"]["saved"]) == ("House Blackjack", False)
    assert (entries["mine"]["for_pot"], entries["mine"]["seats"], entries["bro\x1bken"]["ok"]) == (True, [2, 6], False)
    assert [entries[name]["group"] for name in ("house", "war", "bro\x1bken")] == ["blackjack", "backing", None]
    status, printed = run("list")
    assert status == 0
    in_order(
        printed, "Against a dealer\n", "  Video poker\n", " joker-poker ", "For a pot\n", "  Stud poker\n", " razz "
    )
    in_order(printed, " leduc ", "Saved\n", " mine ", "With problems\n")
    assert sum(line.startswith("    ") for line in printed.partition("Schedules")[0].splitlines()) == len(entries)
    assert "[red]Mine" in printed and "cannot be played" in printed and "\x1b" not in printed


def test_rules_are_in_plain_words(run):
    status, printed = run("rules", "casino", "--set", "dealer.hits-soft=yes")
    assert status == 0
    for words in (
        "6 decks of 52 cards, shuffled once 75% is dealt.",
        "A counts 11 or 1.",
        "draws below 17, and also draws on a soft 17.",
        "up to 2 hands, if the cards are A A. Each gets one card",
        "pays 3:2",
    ):
        assert words in printed
    assert "exactly 2 of the player's own cards and exactly 3 from the board" in run("rules", "omaha")[1]
    assert json.loads(run("rules", "kuhn", "--json")[1])[0]["heading"] == "Kuhn Poker"


def test_rules_as_xml_are_the_same_game(run):
    printed = run("rules", "friday-night", "--xml", "--set", "buy.max=2")[1]
    assert rulekit.loads(printed) == rulekit.load("friday-night", changes={"buy.max": 2})


def test_new_copies_a_file_with_its_comments(run, tmp_path):
    assert run("new", "mine.xml")[0] == 0
    assert (tmp_path / "mine.xml").read_text(encoding="utf-8") == source("house")


def test_new_writes_changes_into_the_text(run, tmp_path):
    changes = {"flop.up": "4", "river.down": "1", "wild.cards": "deuces", "variant.title": 'A & "B"'}
    run("new", "mine.xml", "--from", "holdem", *(f"--set={key}={value}" for key, value in changes.items()))
    written = (tmp_path / "mine.xml").read_text(encoding="utf-8")
    assert rulekit.loads(written) == rulekit.load("holdem", changes=changes)
    assert len(set(written.splitlines()) - set(source("holdem").splitlines())) == 4
    assert written.count("<!--") == source("holdem").count("<!--")


def test_new_saves_utf_8_whatever_its_source_was(run, tmp_path):
    (tmp_path / "old.xml").write_text(source("friday-night").replace("UTF-8", "UTF-16"), encoding="utf-16")
    run("new", "mine.xml", "--from", "old.xml")
    assert (tmp_path / "mine.xml").read_text(encoding="utf-8") == source("friday-night")


def test_new_never_overwrites_and_leaves_nothing_behind_when_it_fails(run, tmp_path):
    (tmp_path / "mine.xml").write_text("precious")
    status, printed = run("new", "mine.xml")
    assert (status, (tmp_path / "mine.xml").read_text()) == (1, "precious")
    assert "already exists" in printed
    assert run("new", "other.xml", "--set", "wager.min=x")[0] == run("new", "nowhere/other.xml")[0] == 1
    assert [path.name for path in tmp_path.glob("*.xml")] == ["mine.xml"]
