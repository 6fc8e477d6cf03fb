"""The casino's table games at the console."""

import re
import sys
from random import Random

import pytest

import rulekit
from rulekit import Action, IllegalAction
from rulekit.bots.advice import Hint
from rulekit.console.guidance import hint_lines
from rulekit.console.prompts import hold_prompt
from rulekit.console.terminal import shown_width
from rulekit.format.load import review
from rulekit.parsing.layout import Layout
from rulekit.parsing.picks import holding
from rulekit.storage.records import list_records
from tests.console.playing import EMOJI, in_order
from tests.strategies import table_file

BACCARAT = rulekit.load("baccarat")
DRAW = ("jacks-or-better", "--cards", "As Ks 2d Qs Js Ts")


def layout(variant=BACCARAT, stack=1000):
    return Layout(rulekit.Game(variant, stacks=[stack]).view(0))


def test_stakes_are_named_and_the_rows_that_paid_are_marked(play):
    text = play("10|5|4x|n|Ada|", "ultimate-holdem", "--cards", "As Ks 2d 2c Qs Js 9s 3d 4h").replace(EMOJI, "")
    in_order(
        text,
        "500:1",
        "wager 10-100 on Ante",
        "Ante 10, Blind 10, Trips 5 | chips 975",
        "[r]aise (add 30 or 40 to Play), [c]heck: 4x",
        "wins 10 on Ante and 40 on Play: ",
        "wins 15 on Blind: ",
        "Dealer: 2♦  2♣  (pair of twos",
        "chips 1,100 | won 100",
    )
    assert re.findall(r"\* .*?(\d+:\d+)", text) == ["7:1", "3:2"]
    assert [record[:3] for record in list_records()] == [("Ada", 100, "Ultimate Hold'em")]


def test_a_raise_goes_by_its_stakes_name_and_a_fold_is_shown(play):
    text = play("|n|2x|play|y||n|f|", "three-card-poker", "--seed", "1")
    in_order(text, "(add 10 to Play)", "too high", "10 on Play", "Play again?", "(folded) | chips", "lost 10")


@pytest.mark.parametrize("answer", ["hold 1 2 4 5", "H as, ks, 4, js", "keep Js Qs Ks As", "3", "discard 2d"])
def test_cards_may_be_held_or_discarded(play, answer):
    text = play(f"|{answer}|", *DRAW).replace(EMOJI, "")
    in_order(text, "3: 2♦", "Player discards 2♦.", "wins 3,995", "* royal flush")
    assert "Dealer" not in text


def test_what_cannot_be_held_is_refused(play):
    text = play("|hold|hold 6|hold 9c|hold 1 as|pays|hold all|", *DRAW)
    in_order(text, "say which cards", "from 1 to 5", "no 9c", "only 1 of As", "800 for 1", "Player stands pat.")


def test_a_hold_keeps_to_the_limits_of_the_draw():
    game = rulekit.Game(rulekit.load("jacks-or-better", changes={"draw.min": 1, "draw.max": 2}), cards="As Ks 2d Qs Js")
    game.act("wager")
    [option], deck = game.options, game.variant.deck
    assert hold_prompt(option) == 'hold ("hold 1 2 3") or discard 1-2 cards ("4 5")'
    assert holding("hold 1 2 3", option, deck) == Action("discard", ["Qs", "Js"])
    for answer in ("hold none", "hold nothing", "hold all"):
        with pytest.raises(IllegalAction, match="you may hold 3-4 cards"):
            holding(answer, option, deck)


def test_one_answer_places_every_bet_and_enter_repeats_them(play):
    text = play("banker 5|banker 50 tie 5|y||y|none|", "baccarat", "--cards", "9 K 9 K  2 3 4 5")
    in_order(
        text,
        "Banker         10-500   19:20",
        "Sorry, on Banker, that is too low",
        "Guest wagers 50 on Banker.",
        "wins 40 on Tie",
        "Player hand:",
        "(Enter for Banker 50, Tie 5)",
        "wins 47.5 on Banker",
    )
    assert (text.count("your bets"), text.count("on Banker."), "Dealer" in text) == (4, 2, False)


def test_plain_answers_still_go_one_to_a_bet(play):
    text = play("d|wager 20|b 5|n|7|", "baccarat", "--seed", "1")
    in_order(text, "Player: [w]ager", "20 on Player.", "5 on Tie.", "Player Pair: ", "7 on Banker Seven.", "again?")
    assert "on Banker." not in text


def test_each_person_has_a_layout_and_computers_bet_too(play):
    text = play("d 20|tiger 30, tie|", "dragon-tiger", "--humans", "2", "--seats", "3", "--bots", "caller")
    in_order(text, "1 wagers 20 on Dragon", "Computer wagers 10 on Dragon", "2 wagers 30 on Tiger", "2 bets 5 on Tie")
    assert text.count("your bets") == 2


@pytest.mark.parametrize(
    ("answer", "placed"),
    [
        ("BANKER 50, tie=5", "Banker 50, Tie 5"),
        ("50 on player and 6 on player pair", "Player 50, Player Pair 6"),
        ("b 20 p p 7 seven", "Banker 20, Player Pair 7, Banker Seven 5"),
        ("player tie", "Player 10, Tie 5"),
        ("bet banker-seven $8", "Banker Seven 8"),
    ],
)
def test_the_ways_to_write_bets(answer, placed):
    bets = layout()
    assert not bets.is_plain(answer)
    assert bets.text(bets.read(answer)) == placed


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("dragon 10", "no bet 'dragon'; choose from Banker, Player, Tie"),
        ("tie 5 tie 5", "named twice"),
        ("tie 5 10", "which bet '10' is for"),
        ("tie -5", "on Tie, that is too low"),
        ("tie 5.5", "steps of 1"),
        ("banker 40 player 30", "come to 70, and you can stake 60"),
        (",", "name a bet"),
    ],
)
def test_bets_that_cannot_all_be_placed_are_refused(answer, cause):
    with pytest.raises(IllegalAction, match=cause):
        layout(stack=60).read(answer)


def test_a_bets_name_may_hold_a_number_or_start_like_another():
    text = rulekit.dumps(BACCARAT).replace("Banker Seven", "Lucky 7").replace("Player Pair", "Twins")
    bets = layout(rulekit.loads(text))
    assert bets.text(bets.read("lucky 7 20")) == bets.text(bets.read("lucky 20")) == "Lucky 7 20"
    with pytest.raises(IllegalAction, match="could be Tie or Twins"):
        bets.read("t 5")


def test_bets_that_the_chips_no_longer_cover_are_not_repeated():
    bets = layout(stack=60)
    assert bets.text(bets.usual({0: 50, 1: 50})) == "Banker 10"


def test_a_switch_is_shown_before_it_is_made(play):
    text = play("|y|", "switch", "--cards", "5s Kd Ks 6d 9c 9h").replace(EMOJI, "")
    in_order(text, "on each of 2 hands", "makes 5♠ 6♦ (11) and K♦ K♠ (20).", "hand 1: 5♠  6♦", "hand 2: K♦  K♠")


def test_the_houses_chips_are_told_from_the_players(play):
    text = play("|p|", "free-bet", "--cards", "8 8 9 9 2")
    in_order(text, "[d]ouble 10, s[p]lit free", "bet 10 | chips 990", "bet 10 (10 free)", "[d]ouble free")


def test_early_turns_and_a_replace(play):
    text = play("|n|c|s|", "early-surrender", "--cards", "T 6 K A")
    in_order(text, "s[u]rrender, [c]heck to play on", "loses 10")
    text = play("|zap|s|", "zappit", "--cards", "Ts 6h T 8 T 9").replace(EMOJI, "")
    in_order(text, "[r]eplace the cards", "throws in 10♠ 6♥ for new cards", "wins 10")
    in_order(play("|r|s|", "double-attack", "--cards", "8 K K K"), "[r]aise", "wins 20")


def test_a_war_of_another_seats_does_not_hide_the_first_cards(play):
    text = play("|n|", "war", "--seats", "2", "--bots", "caller", "--cards", "Ks 5d 5c").replace(EMOJI, "")
    in_order(text, "The dealer gets 5♣.", "Player wins 10")


def test_a_full_table_fits_eighty_columns(play, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    text = play("|5|rules|c|c|r|", "ultimate-holdem", "--seats", "7", "--bots", "random", "--seed", "1")
    assert "Play again?" in text
    assert max(map(shown_width, text.splitlines())) < 80


def test_a_long_hint_is_a_table_of_the_best_and_can_be_had_whole():
    values = {f"hold set{number}": 1 - number / 10 for number in range(32)}
    hint = Hint(Action("discard", ()), None, 0, "Why.", values, holds=dict.fromkeys(values, ()))
    short, whole = (hint_lines(hint, in_full=in_full) for in_full in (False, True))
    assert short[0] == "Hint: hold set0 (stand pat)."
    assert short[3:5] == ["  hold set0   +1.000", "  hold set1   +0.900"]
    assert (len(short), short[-1]) == (10, "  and 26 more: type ?? for all")
    assert (len(whole), "".join(whole[1:]).count("hold")) == (19, 32)


def test_any_answers_at_any_table_game_get_a_reply(play, tmp_path):
    answers = ["", "", "d", "y", "r", "c", "f", "2x", "hold 1", "hold ²", "1 2", "pays", "10", "none", "b 5", "-", "su"]
    random, ended = Random(1), 0
    for _ in range(8):
        (tmp_path / "game.xml").write_text(table_file(random), "utf-8")
        if not review((tmp_path / "game.xml").read_bytes()).problems:
            text = play("|".join(random.choices(answers, k=60)), str(tmp_path / "game.xml"), "--seed", "1")
            assert text.endswith("Thanks for playing.\n")
            ended += "Play again?" in text
    assert ended > 2
