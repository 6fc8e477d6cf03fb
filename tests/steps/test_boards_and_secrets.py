"""A step from outside reaches a board, and shows cards to one seat, by the means that docs/steps.md gives."""

import doctest
import json
import random
import re
from pathlib import Path

import pytest

import rulekit
from rulekit import Game, RulekitError, steps
from rulekit.engine.game import state_of
from tests.invariants import check_cards, play_out
from tests.steps.own import SPYING, Spy, Trade

CARDS = "As Kh Qd 2s 3h 4d 5s 6h 7d 8c 9c"
NAMES = ["Ann", "Bob", "Cy"]


@pytest.fixture(autouse=True)
def registered(own_steps):
    steps.register(Spy)
    steps.register(Trade)


def spying(text=SPYING):
    return Game(rulekit.loads(text), cards=CARDS, seed=1)


def test_a_card_that_is_shown_to_one_seat_is_in_no_other_view():
    game = spying()
    assert game.view(0).seats[1].hands[0].layout == ("Kh", "??", "??")
    assert game.view(1).boards[0].cards == ("8c", "9c")
    assert game.view(1).boards[0].face_down == (True, True)
    for seat, hidden in [(0, "8c 9c"), (2, "Kh 8c 9c"), (None, "Kh 8c 9c")]:
        assert not any(card in json.dumps(game.view(seat).to_json()) for card in hidden.split())


def test_each_seat_is_told_as_much_as_it_saw():
    def told(seat):
        events = spying().view(seat).events
        return [rulekit.narrate(event, NAMES) for event in events if event.kind == "private-show"]

    assert told(0) == ["Bob shows Kh to one player", "Board widow shows 2 cards to one player"]
    assert told(1) == ["Bob shows Kh to one player", "Board widow shows 8c 9c to one player"]
    assert told(2) == ["Bob shows 1 card to one player", "Board widow shows 2 cards to one player"]


@pytest.mark.parametrize(
    ("seat", "card_is_kept", "board_is_kept"), [(0, True, False), (1, True, True), (2, False, False)]
)
def test_from_view_keeps_just_what_the_seat_was_shown(seat, card_is_kept, board_is_kept):
    view = spying().view(seat)
    games = [Game.from_view(view, seed=seed) for seed in range(8)]
    assert all(game.view(seat) == view for game in games)
    assert all("Kh" in game.view(1).seats[1].cards for game in games) is card_is_kept
    assert all(game.view(1).boards[0].cards == ("8c", "9c") for game in games) is board_is_kept
    for game in games:
        check_cards(play_out(game, random.Random(0)))


def test_after_a_hidden_discard_a_shown_card_is_in_that_hand_or_discarded():
    game = spying()
    for action in [("check",)] * 3 + [("discard", []), ("discard", ["3h"])]:
        game.act(*action)
    assert game.view(0).seats[1].cards == ()
    places = set()
    for seed in range(20):
        state = state_of(Game.from_view(game.view(0), seed=seed))
        places.add(("Kh" in state.hand(1).cards, "Kh" in (*state.source.discards, *state.aside)))
    assert places == {(True, False), (False, True)}


def test_a_step_trades_with_a_board_and_turns_it_up():
    game = spying(SPYING.replace("<spy/>", "<trade/>"))
    assert game.view(0).seats[0].cards == ("2s", "5s", "8c")
    assert game.view(2).boards[0].cards == ("9c", "As")
    assert rulekit.narrate(game.view(2).events[-1], NAMES) == "Board widow shows 9c As"


def test_notes_last_for_one_round():
    table = rulekit.Table(rulekit.loads(SPYING.replace("<spy/>", "<spy/><spy/>")), seed=1)
    for _ in range(2):
        assert state_of(play_out(table.deal(), random.Random(0))).notes["spy visits"] == 2


def test_a_board_a_seat_or_a_card_that_is_not_there_is_named():
    with pytest.raises(RulekitError, match="`<spy>` asks for the board 'Widow', and the game has kitty"):
        spying(SPYING.replace("Widow", "Kitty"))
    state = state_of(spying())
    with pytest.raises(RulekitError, match="no such seat"):
        state.show_to(3, state.hand(1))
    with pytest.raises(RulekitError, match="do not lie face down"):
        state.show_to(0, state.hand(1), state.hand(2).cards)


def test_the_example_of_the_docs_plays():
    page = (Path(__file__).parents[2] / "docs/steps.md").read_text(encoding="utf-8")
    step, session = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(step, {"__name__": __name__})
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "steps.md", None, 0))
    assert result.attempted > 0
    assert result.failed == 0
    game = spying(SPYING.replace(' board="Widow"', "").replace("<spy/>", "<glance/>"))
    assert [game.view(seat).boards[0].layout for seat in (0, 2, None)] == [("8c", "??"), ("8c", "??"), ("??", "??")]
