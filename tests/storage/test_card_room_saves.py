"""Games, tables and rooms of format 2 with the rules of a card room. The files are never made again."""

from pathlib import Path

import pytest

from rulekit import Game, IllegalAction, Table, loads
from rulekit.engine.table import ledger_of
from rulekit.format.house_rules import with_house_rules
from rulekit.storage.room import Room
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


def test_a_room_ends_its_round_under_the_old_house_rules_and_deals_the_next_under_the_new():
    room = Room.from_json(saved("room-house-rules"))
    # Seven-deuce takes the big blind, the straddle and two bounties of 10.
    assert play(room.playing, "fold, fold").payoffs == [26, -12, -14]
    room.settle()
    room.deal()
    assert room.house_rules == ["run-twice"]
    assert room.table.variant == with_house_rules(loads(room.plain_rules), ["run-twice"])
    assert "The host has changed the house rules to: run it twice" in room.notices


def test_a_room_keeps_its_tournament_with_a_late_entry_a_re_entry_and_one_who_stays_out():
    room = Room.from_json(saved("room-tournament"))
    entries = {account.name: account.buy_ins for account in ledger_of(room.table)}
    assert entries == {"North": 1, "East": 1, "South": 2, "West": 1}
    assert list(room.table.prizes) == [70, 30]
    assert sorted(room.table.seat_names) == ["North", "South", "West"]
    assert room.table.variant == with_house_rules(room.table.variant, ["muck", "seven-deuce"])
    with pytest.raises(IllegalAction, match="chosen to stay out"):
        room.rebuy(room.members[1])
