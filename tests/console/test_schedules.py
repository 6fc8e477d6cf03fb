import json
from pathlib import Path

import pytest

from rulekit.console.app import main
from tests.console.playing import in_order

SHORT = """<schedule title="Quick" tournament="true"><table stack="6"/>
<games><game variant="holdem"/></games><levels rounds="1" times="3"/></schedule>"""


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return stop.value.code, "".join(capsys.readouterr())

    return command


def test_a_rotation_changes_the_game_and_ends_with_the_ledger(play):
    printed = play("|f|y||f|y||f|n|", "horse", "--humans=2", "--seed=1")
    assert "H.O.R.S.E., round 1: 1 more round of this game." in printed
    assert "Omaha Hi-Lo\nH.O.R.S.E., round 3" in printed
    assert "Player 1      400    +2" in printed
    assert "Player 2 pays Player 1 2." in printed


def test_a_person_chooses_a_game_and_then_a_computer_does(play):
    printed = play("q", "dealers-choice", "--seed=1", "--bots=caller")
    assert "Computer deals, and chooses " in printed
    printed = play("de|9|rules base|HOLD||f|y|q|", "dealers-choice", "--humans=2", "--seed=1")
    assert "That could be Deuces-Wild Draw or Stud Declare." in printed
    assert printed.count("Type a number from 1 to 8") == 2
    assert "A player who is dealt any 4 face up" in printed
    assert "Player 1, it is your deal. Which game? (Enter for Fixed-Limit Texas Hold'em)" in printed


def test_a_tournament_ends_with_places_even_once_the_person_is_out(play, tmp_path):
    (tmp_path / "quick.xml").write_text(SHORT, encoding="utf-8")
    cards = "7c As Ad 2d Ah Ac 3h Ks Qd 9c 4h Jh 5s 8d"
    printed = play("call|y", str(tmp_path / "quick.xml"), "--seats=3", "--bots=caller", f"--cards={cards}", "--seed=1")
    assert "Quick, round 1: level 1, the stakes go up in 1 round." in printed
    assert "Player is out, in place 3.\nLet the computers play to the end?" in printed
    assert [line.split()[::3] for line in printed.splitlines()[-5:-3]] == [["1", "18"], ["2", "0"]]


def test_a_schedule_is_copied_checked_described_and_listed(run, home):
    assert run("new", "night.xml", "--from", "horse")[0] == 0
    assert run("check", "night.xml", "sit-and-go") == (0, "night.xml: ok\nsit-and-go: ok\n")
    assert "The games come in turn, for 1 orbit each" in run("rules", "night")[1]
    (home / "schedules").mkdir(parents=True)
    (home / "schedules" / "ours.xml").write_text(run("rules", "night.xml", "--xml")[1], encoding="utf-8")
    assert run("list")[1].splitlines()[-1].split() == ["ours", "H.O.R.S.E.", "(2-8", "seats)"]
    Path("night.xml").write_text(Path("night.xml").read_text(encoding="utf-8").replace("razz", "raz"), encoding="utf-8")
    status, printed = run("check", "night.xml", "--json")
    assert (status, [one["line"] for one in json.loads(printed)["problems"]]) == (1, [9])
    assert run("play", "horse", "--set", "table.stack=5")[0] == 2
    assert "this is a schedule" in run("edge", "night.xml")[1]


def test_a_saved_variant_keeps_its_name_from_a_schedule(run, home):
    (home / "variants").mkdir(parents=True)
    run("new", str(home / "variants" / "horse.xml"), "--from", "kuhn")
    assert run("rules", "horse")[1].startswith("Kuhn")


def test_the_rules_of_a_game_give_the_stack_of_the_schedule(play):
    assert "Each starts with 1500 chips" in play("rules|q|", "sit-and-go", "--seed=1", "--bots=caller").replace(",", "")


def test_the_first_button_is_drawn(play):
    tables = [play("q", "holdem", "--seats=3", "--bots=caller", f"--seed={seed}") for seed in range(8)]
    holders = {line.split(":")[0].strip(" >") for text in tables for line in text.splitlines() if "| button" in line}
    assert holders == {"Player", "Computer 1", "Computer 2"}


def test_a_dead_small_blind_and_a_dead_button_are_told(play, tmp_path):
    slow = SHORT.replace('stack="6"', 'stack="20"').replace('rounds="1" times="3"', 'rounds="9" times="1"')
    (tmp_path / "slow.xml").write_text(slow, encoding="utf-8")
    cards = "3c 7d As 4c 3d 2c Ah 4d 8s Ks Qd 9h 8h Jc 8d 6h"
    typed = "|raise 20||f||f||c|y||f||f|y||q|"
    printed = play(typed, str(tmp_path / "slow.xml"), "--seats=4", "--humans=4", f"--cards={cards}", "--seed=1")
    in_order(printed, "The small blind is dead", "| button", "The button is dead, so Player 1 acts", "| dead button")


PRIZED = """<schedule title="Prized" tournament="true" late-entry="1" re-entries="1"><table stack="20"/>
<games><game variant="holdem"/></games><levels rounds="5"><level blinds="1 2"/><level blinds="2 4" ante="1"/></levels>
<prizes buy-in="12.50" shares="70 30"/></schedule>"""


def test_a_person_enters_again_a_latecomer_joins_and_the_ledger_is_in_money(play, tmp_path):
    (tmp_path / "prized.xml").write_text(PRIZED, encoding="utf-8")
    cards = "7c As 2d Ah 3h Ks Qd 9c 4h Jh 5s 8d"
    typed = "raise 20|y|join|join Player|join Late|n"
    printed = play(typed, str(tmp_path / "prized.xml"), "--seats=2", "--bots=caller", f"--cards={cards}", "--seed=1")
    assert "Next level: blinds 2/4, ante 1.\nPrizes, from first place down: 17.50 and 7.50." in printed
    assert "wins the tournament" not in printed
    in_order(printed, "Enter again for 12.50?", "type join and their name", "at the table already", "Late enters")
    in_order(printed, "Computer      40   12.50   22.50      +10", "Player pays Computer 10.")


def test_a_computer_enters_again(play, tmp_path):
    (tmp_path / "prized.xml").write_text(PRIZED, encoding="utf-8")
    cards = "As 7c Ah 2d 3h Ks Qd 9c 4h Jh 5s 8d"
    printed = play("raise 20|n|", str(tmp_path / "prized.xml"), "--seats=2", "--bots=caller", f"--cards={cards}")
    assert "Computer is out of chips, and enters again." in printed


def test_a_rotation_waits_for_its_pot_which_goes_back_when_the_players_stop(play, tmp_path):
    games = '<games rounds="1"><game variant="guts"/><game variant="holdem"/></games>'
    (tmp_path / "night.xml").write_text(f'<schedule title="Night">{games}</schedule>', encoding="utf-8")
    printed = play("|f||f|y||f||f|n", str(tmp_path / "night.xml"), "--humans=2", "--seed=1")
    in_order(printed, "Guts\nNight, round 2: the last round of this game, unless a pot is carried.")
    in_order(printed, "The carried pot of 4 goes back: Player 1 gets 2 and Player 2 gets 2.", "Player 1      200     0")
