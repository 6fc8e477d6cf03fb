"""What `help` says of a choice, and what people who share a terminal see of unseen cards."""

import pytest

from tests.console.playing import EMOJI, in_order


@pytest.mark.parametrize(
    ("name", "typed", "meaning"),
    [
        ("guts", "help|", "stay: play on"),
        ("teen-patti", "help|", "show: pay to end the betting"),
        ("teen-patti", "help|", "Your bets then cost twice as much"),
        ("home-holdem", "c|all in|help|", "run-twice: deal the rest of the board twice"),
    ],
)
def test_help_explains_the_choices_on_offer(play, name, typed, meaning):
    assert meaning in play(typed, name, "--bots", "caller", "--cards", "As")


def test_a_blind_player_needs_no_curtain_until_they_look(play):
    text = play("r|l||r|", "teen-patti", "--humans", "2", "--cards", "As 2c Ks 3c Qs 5c").replace(EMOJI, "")
    public, private = text.split("Player 2, take the keyboard and press Enter to see your cards")
    own, after = private.split("Player 2 looks.")
    assert "Player 1 bets 1 blind" in public
    assert ("♣" in public, "♣" in own, "♣" in after, "♠" in text) == (False, True, False, False)


def test_the_others_look_away_from_outward_cards(play):
    text = play("|r||f|", "indian-poker", "--humans", "2", "--cards", "As 2c").replace(EMOJI, "")
    _, first, second = text.split("while the others look away, press Enter to see their cards")
    assert [("A♠" in screen, "2♣" in screen) for screen in (first, second)] == [(False, True), (True, False)]
    in_order(second, "Player 2 folds.", "Player 1: ?? | facing outward")
