"""Home poker at the console."""

import pytest

import rulekit
from rulekit.console.notation import Notation
from rulekit.console.prompts import words_prompt
from rulekit.console.terminal import Terminal, shown_width
from rulekit.core.actions import Option, checked
from rulekit.display.cross import cross_of
from rulekit.display.picture import picture
from rulekit.errors import IllegalAction
from rulekit.format.catalog import shipped
from rulekit.parsing.picks import picked
from tests.console.playing import EMOJI, in_order

CURTAIN = "press Enter to see your cards"


@pytest.fixture
def against_caller(play):
    def run(typed, name, cards, *more):
        return play(typed, name, "--bots", "caller", "--seed", "1", "--cards", cards, *more).replace(EMOJI, "")

    return run


def test_what_is_wild_is_shown_marked_and_announced(against_caller):
    text = against_caller("c|c|", "follow-the-queen", "8c 3c 5d 6d Qs 8h  2c Qd  Kh 4s")
    in_order(
        text,
        *(
            "eights are wild now",
            "Wild (*): queens and eights\n",
            "[8♣*]  [5♦]  Q♠*  (three of a kind, fives) |",
            "??  ??  8♥* |",
        ),
        *("eights are no longer wild", "Wild (*): queens | the rank of the next up card", "[8♣]  [5♦]  Q♠*  2♣  ("),
        "Wild (*): queens and kings\n",
    )


def test_a_wild_rank_of_ones_own_is_marked_in_no_other_hand(against_caller):
    text = against_caller("c|c|c|c|c|", "low-hole-wild", "4c 9c 8d Td Ks 4h  5s 6h 7s Jh Qs Ah 2d 3d")
    in_order(
        text,
        *("fours are wild in this hand", "(fours for Player)", "[4♣*]  [8♦]  K♠  (pair of kings) |", "??  ??  4♥ |"),
        *("twos are wild in this hand", "[4♣]", "[2♦*]", "Computer shows", "(", "3♦* |"),
    )


def test_a_trigger_is_told_and_its_price_has_a_reason(against_caller):
    text = against_caller("?|yes|", "baseball", "As Kd Ah Kh 3c 4d 7s")
    in_order(text, "must match the pot or fold", "[p]ay 2 (the pot) for the 3♣ face up, [f]old: ?", "Hint: pay")
    in_order(text, "Player pays 2 to stay in.", "Computer has 4♦ face up, and gets 1 card", "??  ??  4♦  ?? |")


def test_a_cross_is_drawn_as_one(against_caller):
    text = against_caller("c|c|c|c|c|", "iron-cross", "As Kd Ah Kh 2c 3c 7d 8d  Ts Jc Qd 4h 7s")
    in_order(text, "the rank that comes on the centre board", "      J♣\n  Cross:    10♠  .     .\n")
    assert f"{'J♣':>20}\n  Cross:    10♠  7♠*  Q♦\n{'4♥':>20}\n" in text


def test_a_cross_takes_its_order_from_the_file_and_needs_one_shared_card():
    text = shipped()["iron-cross"].read_text("utf-8")
    apart = text.replace('board="row"', 'board="right"', 1).replace('board="row"', 'board="left"')
    cells = cross_of(rulekit.loads(apart.replace("row centre", "left centre right")))
    assert [(cell.board, cell.column) for cell in cells if cell.row == 1] == [("left", 0), ("centre", 1), ("right", 2)]
    assert cross_of(rulekit.loads(text.replace('"column centre"', '"column"'))) == ()
    assert cross_of(rulekit.loads(text.replace('board="centre" up="1"', 'board="centre" up="2"'))) == ()


def test_passing_and_exposing_stay_secret_at_one_terminal(play):
    typed = "|c||c||1 2 As||keep 4 5 6 7||1 2||1 2||turn up 2||1||c||c||2|5s|1|"
    cards = "2s 2h 3s 3h As Ah 4s 4h 5s 5h 6s 6h 7s 7h"
    screens = play(typed, "anaconda", "--humans", "2", "--cards", cards).replace(EMOJI, "").split(CURTAIN)
    in_order(screens[3], "1: 2♠   2: 3♠", "pass 3 cards to Player 2, by name or place (such as 1 2 3)")
    assert "Player 1 has chosen." in screens[4]
    assert "♠" not in screens[4] and "As" not in screens[4]
    in_order(screens[5], "Player 1 is passed 2♥ 3♥ A♥.", "??  ??  ??  ??  [2♠]  [3♠]  [A♠]")
    assert "Player 2 is passed 2♠ 3♠ A♠." in screens[6]
    assert "7♠" not in screens[8]
    in_order(screens[9], "Player 1 turns up 7♠.")
    in_order(screens[11], "1: 6♠   3: 2♥", "place 2 is face up; choose from 1, 3, 4 and 5", "you hold no 5s")


def test_an_up_card_cannot_be_exposed_again(against_caller):
    text = against_caller("c|1 2 3|1 2|1|c|6s|", "anaconda", "2s 2h 3s 3h As Ah 4s 4h 5s 5h 6s 6h 7s 7h")
    assert "Sorry, 6s is face up" in text


def test_a_declaration_is_secret_even_where_no_card_is(play, tmp_path):
    (path := tmp_path / "open.xml").write_text(
        '<variant title="Open"><play><ante amount="1"/><deal to="players" up="5"/><declare/>'
        '<showdown><share name="high"/><share name="low" ranking="ace-to-five"/></showdown></play></variant>'
    )
    cards = "As Kd 2s Kh 3s 9c 4s 9d 6d Jc"
    _, first, second = play("|both||h|n||", str(path), "--humans", "2", "--cards", cards).split(CURTAIN)
    in_order(first, "For high you have", "For low you have six low, 6-4-3-2-A", "declare [h]igh, [l]ow or [b]oth: both")
    assert "declares" not in second[: second.index("[b]oth")]
    in_order(second, "Player 1 declares high and low.", "is left out of the pot", "declared high and low")


def declared(answer, *choices):
    option = Option("declare", 1, len(choices), 1, choices=choices)
    return " ".join(checked(option, picked(answer, option, None).argument, rulekit.load().deck))


def test_the_ways_to_declare():
    for answer in ("both", "B", "all", "high low", "low, high", "hi-lo", "h l", "hl", "high and low", "declare h/l"):
        assert declared(answer, "high", "low") == "high low"
    assert [declared(answer, "high", "low") for answer in ("h", "HIGH", "lo")] == ["high", "high", "low"]
    assert declared("spade in the hole", "high", "spade-in-the-hole", "hole") == "spade-in-the-hole"
    assert declared("b", "best", "worst", "low") == "best"
    for answer, cause in [("", "choose from"), ("h", "could be high or hole"), ("lol", "not one of"), ("-", "choose")]:
        with pytest.raises(IllegalAction, match=cause):
            declared(answer, "high", "hole", "low")
    option = Option("declare", 1, 3, 1, choices=("high", "hole", "queen"))
    assert words_prompt(option) == "declare 1-3 of high, hole, queen or [a]ll"


def test_eight_handed_stud_shares_its_last_card(play):
    text = play("n|", "seven-card-stud", "--humans", "0", "--seats", "8", "--bots", "caller", "--seed", "1")
    in_order(text, "The deck has run short", "The board gets", "Computer 8 shows", "  Board: ")


def test_a_hand_that_triggers_have_grown_fits_the_screen():
    game = rulekit.Game(rulekit.load("baseball"), 2, seed=1, cards="Ts Kd Th Kh 4c 2d Td 4d 2h Tc 4h 2s 9s 4s 2c 9h 9d")
    while len(game.view(0).seats[0].cards) < 11:
        game.act("check")
    lines = picture(game.view(0), ["Player", "Computer"], Notation(game.variant, Terminal()), 80)
    assert max(map(shown_width, lines)) < 80
    assert "".join(lines).count("[") == 7
