"""Games and tables of format 2 with the rules of a card room. The files are never made again."""

from pathlib import Path

import pytest

from rulekit import Game, IllegalAction, Table
from tests.engine.pot_games import offer, play

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format-2"


def saved(name):
    return (FIXTURES / f"{name}.json").read_text(encoding="utf-8")


def test_a_round_goes_on_with_its_carried_pot_and_a_secret_choice():
    table = Table.from_json(saved("table-carried-pot"))
    assert table.game.view().pot == 6
    play(table.game, "stay, fold")
    assert (table.stacks, table.carried) == ([201, 201, 192], 6)


def test_a_round_of_brag_goes_on_with_its_stake_and_its_blind_hands():
    game = Table.from_json(saved("table-blind")).game
    assert offer(game) == "2: fold, raise 4-8, look"
    assert [game.view(seat).seats[seat].cards for seat in range(3)] == [(), ("9s", "8d", "7c"), ()]


def test_a_straddled_round_goes_on_to_its_second_run():
    game = play(Game.from_json(saved("game-two-runs")), "run-twice")
    assert (game.stacks, len(game.view().boards)) == ([202, 202, 196], 2)


def test_a_hand_that_was_shown_afterwards_is_still_shown():
    assert Game.from_json(saved("game-shown")).view().seats[0].cards == ("As", "Ad")


def test_a_tournament_keeps_its_entries_and_prizes():
    table = Table.from_json(saved("table-prizes"))
    assert (table.stacks, sum(table.prizes)) == ([10000, 5000, 5000, 5000], 100)
    with pytest.raises(IllegalAction):
        table.rebuy("East")
