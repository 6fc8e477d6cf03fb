"""The pot, the price to call, and a view in words."""

import random
import re

import pytest

import rulekit
from rulekit import Game, RulekitError, load
from rulekit.core.actions import random_action
from rulekit.format.catalog import shipped


def prices(game):
    return [game.view(seat).to_call for seat in range(len(game.stacks))]


def test_the_pot_holds_live_bets_and_each_seat_owes_what_it_lacks():
    game = Game(load("holdem"), stacks=[200, 15, 200], seed=1)
    assert (game.view().pot, prices(game), game.view().to_call) == (3, [1, 0, 2], 0)
    game.act("raise", 20)
    assert (game.view().pot, prices(game)) == (23, [19, 13, 0])
    game.act("fold")
    assert prices(game) == [0, 13, 0]
    game.act("call")
    assert (game.over, game.view().pot, prices(game)) == (True, 0, [0, 0, 0])


def test_a_bring_in_and_a_stake_at_brag_are_owed_too():
    stud = Game(load("seven-card-stud"), 3, seed=1)
    assert stud.view(stud.to_act).to_call == stud.options[0].cost > 0
    brag = Game(load("teen-patti"), 3, seed=1)
    blind = prices(brag)[0]
    brag.act("look")
    assert prices(brag) == [2 * blind, blind, blind] != [0, 0, 0]


def test_against_a_dealer_there_is_no_pot():
    game = Game(load(), cards="9 5 7 T")
    game.act("wager", 10)
    assert (game.view(0).pot, game.view(0).to_call) == (0, 0)


def test_a_view_prints_as_the_table():
    game = Game(load("holdem"), 2, cards="As Kd Ah Kh")
    _, *lines = game.view(1).text(["North", "South\nPot: 9"]).splitlines()
    assert len(lines) == 3
    assert lines[0].startswith("  North:")
    assert "??  ??" in lines[0]
    assert "Kd  Kh" in lines[1]
    assert lines[2] == "South Pot: 9 may fold, call 1 or raise to 4-200."
    assert str(game.view(0)).endswith("\nSeat 1 is to act.")
    game.act("fold")
    assert str(game.view()).endswith("\nThe round is over: Seat 0 won 1 and Seat 1 lost 1.")


@pytest.mark.parametrize("names", ["ab", ["one"], 2])
def test_names_that_do_not_fit_are_refused(names):
    with pytest.raises(RulekitError, match="one name for each of the 2 seats"):
        Game(load("holdem"), 2).view().text(names)


def test_a_chance_node_prints_too():
    assert str(rulekit.tree(load("kuhn")).view(0)).endswith("A card is to be dealt.")


@pytest.mark.long
@pytest.mark.parametrize("name", shipped())
def test_in_every_game_the_pot_adds_up_and_the_text_shows_no_hidden_card(name):
    variant = load(name)
    luck = random.Random(name)
    game = Game(variant, seed=name)
    while not game.over:
        view = game.view(game.to_act)
        if variant.for_pot:
            assert view.pot == -sum(view.payoffs)
        hands = [hand for seat in view.seats for hand in seat.hands] + [*view.boards, *filter(None, [view.dealer])]
        visible = {card for hand in hands for card in hand.cards} | set(view.wild)
        assert set(re.findall(r"\w+", str(view))) & set(variant.deck.pack) <= visible
        assert len(repr(view)) < 100
        game.act(random_action(luck.choice(game.options), luck.randrange))
    assert "The round is over" in str(game.view())


def test_the_json_has_the_pot_and_the_price_of_a_call():
    game = rulekit.Game(rulekit.load("holdem"), 2)
    game.act("raise", 10)
    views = [game.view(seat).to_json() for seat in (0, 1, None)]
    assert [(view["pot"], view["to_call"]) for view in views] == [(12, 8), (12, 0), (12, 0)]


def test_a_table_names_the_seats_of_those_who_have_left():
    table = rulekit.Table(rulekit.load("holdem"), ["North", "South"])
    assert table.seat_names == ()
    table.deal().act("fold")
    table.join("East")
    table.leave("North")
    assert table.seat_names == rulekit.Table.from_json(table.to_json()).seat_names == ("North", "South")
    with pytest.raises(rulekit.RulekitError, match="there is no player 'North' at the table"):
        table.leave("North")
