"""Carried pots, unseen cards, brag and house rules at the console."""

import pytest

import rulekit
from rulekit.console.guidance import preface
from rulekit.console.notation import Notation
from rulekit.console.terminal import Terminal
from rulekit.core.actions import Option
from rulekit.parsing.names import keys
from tests.console.playing import EMOJI, in_order
from tests.engine.pot_games import rules

BOARD = "4h 7c 8d 9h 4d Jc 4s 2d"


@pytest.fixture
def people(play):
    def run(typed, name, cards, count=1, seats=2):
        arguments = ("--bots", "caller", "--humans", str(count), "--seats", str(seats), "--seed", "1", "--cards", cards)
        return play(typed, name, *arguments).replace(EMOJI, "")

    return run


def test_guts_says_what_losing_costs_and_shows_the_carried_pot(people):
    text = people("s|y|", "guts", "2c As 3d Ad")
    in_order(text, "[s]tay (if you lose, you pay 2), [f]old: s", "Player stays.", "Player pays 2 to the next pot.")
    in_order(text, "Next pot: 2", "Pot:      4 (2 carried over)", "(if you lose, you pay 4)")
    assert "chooses to stay" not in text


def test_a_hand_that_cannot_open_is_told_why_and_enter_checks(people):
    text = people("|", "jackpots", "2s 2h 3s 3h 5d 5c 7s 7h 9s 9h")
    in_order(
        text, "The first bet takes a pair of jacks or better.", "Player, [c]heck:", "as nobody opens", "Next pot: 2"
    )


def test_blind_cards_are_shown_only_after_a_look(people):
    before, after = people("l|r 3|r 4|", "teen-patti", "As 2c Ks 3c Qs 4d").split("[l]ook: l")
    in_order(
        before, "Stake:    1", "> Player:   ??  ??  ?? | blind |", "half price", "[r]aise (put in 1 or 2), [s]how 1"
    )
    assert "♠" not in before
    in_order(
        after,
        "A♠  K♠  Q♠  (straight flush, ace high) | chips",
        "(put in 2 or 4), [s]how 2:",
        "steps of 2",
        "Player bets 4.",
    )


def test_a_hand_that_is_folded_unseen_is_never_shown(people):
    assert "♠" not in people("f|", "three-card-brag", "As 2c Ks 3c Qs 4d")


def test_an_outward_card_is_hidden_from_its_owner_until_the_showdown(people):
    before, after = people("c|", "indian-poker", "As 2c").split("Player checks.")
    in_order(before, "> Player:   ?? | facing outward |", "Computer: 2♣ | facing outward |")
    assert ("A♠" in before, "A♠" in after) == (False, True)


def test_a_mucked_hand_stays_hidden(people):
    text = people("c|c|c|c|", "home-holdem", f"As Kh Ad Qh {BOARD}")
    in_order(text, "Computer mucks.", "Computer: ??  ?? | mucked |")
    assert "K♥" not in text


def test_a_straddle_and_both_runs_in_full(people):
    typed = "s||c||c||c||all in||c||f||twice||y|"
    text = people(typed, "home-holdem", f"As Ks 2c Ad Kd 3c {BOARD} 5h Kh 5c 6d", count=3, seats=3)
    in_order(
        text, "[s]traddle 4 (a live blind), [d]ecline: s", "straddles for 4.", "[r]un-twice (half the pot each time)"
    )
    in_order(text, "First run:  7♣  8♦  9♥  J♣  2♦\n", "Second run: 7♣  8♦  9♥  K♥  6♦\n")


def test_s_is_for_standing_wherever_a_hand_may_stand():
    assert keys([Option("stay"), Option("fold")])["stay"] == "s"
    assert keys([Option("show"), Option("stand")])["stand"] == "s"
    assert keys([Option("hit"), Option("split")])["split"] == "p"


def test_a_declaration_is_explained_from_the_cards_that_its_player_has_seen():
    shares = '<showdown><share/><share ranking="ace-to-five"/></showdown>'
    variant = rules('<ante amount="1"/><deal to="players" down="2" outward="1"/><declare/>', showdown=shares)
    view = rulekit.Game(variant, cards="Ks 2c Kd 3c Kh 4c").view(0)
    assert preface(view, Notation(variant, Terminal(), binary=False))[0] == "For high you have pair of kings."
