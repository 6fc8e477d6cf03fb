"""Poker at the console: the pot, the made hand, sizes, the next hand, help, and `--save`."""

from types import SimpleNamespace

import pytest

import rulekit
from rulekit.bots.catalog import BUILT_IN
from rulekit.console import computers, hand_file
from rulekit.console.art import LOGO
from rulekit.console.terminal import Terminal
from tests.console.playing import EMOJI, in_order

HOLDEM = ("holdem", "--bots", "caller", "--cards", "As 7d Kh 2c 3c Ad 9h Js 3d Kc 3h Qd")


def test_the_pot_the_made_hand_and_the_first_bet(play):
    in_order(
        play("3bb|help|999|half|r pot|", *HOLDEM).replace(EMOJI, ""),
        "Pot:      4 (including bets of 4)",
        "A♠  K♥  (ace high)",
        "[r]aise to 4-200",
        "Player raises to 6.",
        "Pot:      12\n",
        "(pair of aces)",
        "[c]heck, [b]et 2-194",
        "as in bet 2",
        "3bb: three big blinds, which is 6",
        "you may bet 2-194",
        "Player bets 6.",
        "(two pair, aces and kings)",
        "Player bets 24.",
    )


def test_help_speaks_only_of_this_game(play):
    blackjack = play("|help|", "--cards", "2 3 9 9")
    assert ("hit: take another card" in blackjack, "raise" in blackjack) == (True, False)
    in_order(play("help|", "baccarat"), ": help", "For example: ")
    assert "3bb" not in play("help|", "kuhn", "--cards", "Ks")


@pytest.mark.long
def test_a_hint_at_a_layout_values_every_bet(play):
    in_order(play("?|", "baccarat"), "Hint: Banker loses least", "-1.06%", "Player", "-1.24%", "Tie", "-14.36%")


def test_the_bets_are_listed_once_and_again_for_help(play):
    first, second, third = play("banker 10||||help|", "baccarat").split("Baccarat, round")
    assert ["Stake" in screen for screen in (first, second, third)] == [True, False, True]


def test_a_short_name_means_a_bet_that_is_still_to_come(play):
    in_order(play("20|banker 10|", "baccarat"), "20 on Banker.", "10 on Banker Seven.")


def test_enter_deals_the_next_hand_with_no_logo(play):
    text = play("c|c|c|c||", *HOLDEM)
    assert text.count(LOGO) == 1
    in_order(text, "Play again? (Enter for yes) [y/n]:", "Hold'em, round 2")


def test_blackjack_keeps_its_prompt_and_its_logo(play):
    text = play("|s||", "--cards", "K K 9 9")
    assert (text.count(LOGO), text.count("Play again? [y/n]:")) == (2, 1)


def test_a_computer_with_no_openers_still_thinks(monkeypatch):
    thought = []
    computer = computers.Computer("caller", rulekit.make_bot("caller"))
    monkeypatch.setitem(BUILT_IN, "caller", lambda seed: SimpleNamespace(choose=lambda view: thought.append("caller")))
    for cards, thoughts in (("As 2c Ah 3c 4d 5h 7s 8d 9c Th", []), ("As 2c Kh 3c 4d 5h 7s 8d 9c Th", ["caller"])):
        assert computer.choose(rulekit.Game(rulekit.load("jackpots"), 2, cards=cards).view(0)).name == "check"
        assert thought == thoughts


def test_saved_hands_replay_and_hide_what_was_not_shown(play, tmp_path):
    file = tmp_path / "tonight.phhs"
    text = play("c|c|c|c||f||", *HOLDEM, "--save", str(file))
    assert "Saved 3 hands in " in text
    assert "2 as PHH, 1 in words" in text
    saved = file.read_text()
    assert [replay.status for replay in rulekit.replay_phh(saved)] == ["ok", "ok"]
    assert ("AsKh" in saved, "????" in saved, "# Hand 3: No-Limit Texas Hold'em, unfinished" in saved) == (
        True,
        True,
        True,
    )


def test_a_game_that_phh_lacks_is_kept_in_words(play, tmp_path):
    file = tmp_path / "shoe.txt"
    assert "Saved 1 hand" in play("banker 50||", "baccarat", "--save", str(file))
    in_order(file.read_text(), "# Hand 1: ", "50 on Banker")


def test_no_file_is_overwritten_or_left_empty(play, tmp_path):
    file = tmp_path / "mine.phhs"
    play("q|", "--save", str(file))
    assert not file.exists()
    file.write_text("mine")
    assert "already exists" in play("f|", *HOLDEM, "--save", str(file), status=1)
    assert file.read_text() == "mine"
    assert "cannot write" in play("f|", *HOLDEM, "--save", str(tmp_path / "no" / "such.phhs"), status=1)


@pytest.mark.parametrize("when", ["before writing", "after writing", "while showing"])
def test_ctrl_c_neither_loses_a_hand_nor_repeats_it(play, tmp_path, monkeypatch, when):
    append = hand_file._append
    tell = Terminal.tell

    def interrupted_append(path, hand):
        monkeypatch.setattr(hand_file, "_append", append)
        if when == "after writing":
            append(path, hand)
        raise KeyboardInterrupt

    def interrupted_tell(terminal, *sentences):
        if any("wins" in sentence for sentence in sentences):
            raise KeyboardInterrupt
        tell(terminal, *sentences)

    if when == "while showing":
        monkeypatch.setattr(Terminal, "tell", interrupted_tell)
    else:
        monkeypatch.setattr(hand_file, "_append", interrupted_append)
    file = tmp_path / "hands.phhs"
    assert "Saved 1 hand" in play("c|c|c|c|y|", *HOLDEM, "--save", str(file))
    assert [replay.status for replay in rulekit.replay_phh(file.read_text())] == ["ok"]


def test_hands_that_cannot_be_written_are_printed(play, tmp_path, monkeypatch):
    def full(path, hand):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(hand_file, "_append", full)
    text = play("c|c|c|c|n|", *HOLDEM, "--save", str(tmp_path / "hands.phhs"))
    in_order(text, "No space left on device", "could not be saved", "[1]", "AsKh")
