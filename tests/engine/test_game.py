import copy
import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

import rulekit
from rulekit import Action, Game, IllegalAction, RulekitError
from rulekit.display.narration import narrate
from tests.invariants import play_out

HOUSE, HOLDEM, DRAW = map(rulekit.load, ("house", "holdem", "five-card-draw"))


def dealt(game):
    return [card for event in game.events if event.kind == "deal" for card in event.cards]


def test_seats_default_to_the_fewest_or_to_the_stacks():
    assert Game(HOUSE).stacks == [1000]
    assert len(Game(HOLDEM).stacks) == 2
    assert Game(HOUSE, stacks=[10, "20.5", 30]).stacks == [10, Fraction(41, 2), 30]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seats": 8}, "seats 1-7, not 8"),
        ({"seats": 0}, "seats 1-7, not 0"),
        ({"seats": "2"}, "seats 1-7, not '2'"),
        ({"seats": 2, "stacks": [5]}, "2 seats need 2 stacks"),
        ({"stacks": [0]}, "above 0"),
        ({"stacks": [float("inf")]}, "not a number"),
        ({"cards": "As Zz"}, "'Zz' is not a card"),
        ({"cards": "??"}, "must be known"),
        ({"cards": 7}, "written as text"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": [1]}, "whole number"),
    ],
)
def test_a_bad_start_names_its_cause(arguments, cause):
    with pytest.raises(RulekitError, match=cause):
        Game(HOUSE, **arguments)


def test_a_name_is_not_a_variant():
    with pytest.raises(RulekitError, match=r"rulekit\.load"):
        Game("house")


def test_a_seed_fixes_the_deal_in_every_release():
    assert dealt(Game(HOLDEM, seed=7)) == ["3d", "Ac", "5d", "Jd"]
    assert dealt(Game(HOLDEM, seed=8)) != dealt(Game(HOLDEM, seed=7))


def test_with_no_seed_deals_differ_and_the_global_generator_is_untouched():
    deals = []
    for _ in range(2):
        random.seed(1)
        before = random.getstate()
        deals.append(dealt(Game(HOLDEM, 10)))
        assert random.getstate() == before
    assert deals[0] != deals[1]


@pytest.mark.parametrize("cards", ["As Td Kh 2c", "AsTdKh2c", "as, 10D; K♥\ufe0f 2♣", ["As", "Td", "Kh", "2c"]])
def test_stacked_cards_go_round_the_table_however_they_are_typed(cards):
    assert dealt(Game(HOLDEM, cards=cards)) == ["As", "Kh", "Td", "2c"]


def test_a_bare_rank_never_takes_a_card_that_is_named_later():
    for seed in range(20):
        assert sorted(dealt(Game(HOLDEM, cards="A ace As Ah", seed=seed))) == ["Ac", "Ad", "Ah", "As"]
    with pytest.raises(RulekitError, match="too many of A: the deck has 4"):
        Game(HOLDEM, cards="A A A A A")


@pytest.mark.parametrize("amount", [20, 20.0, "20", Fraction(40, 2), Decimal("20.00")])
def test_amounts_of_any_type_become_exact(amount):
    game = Game(HOUSE, cards="5 5 5 5")
    game.act(Action("wager", amount))
    assert game.stacks == [980]
    assert type(game.stacks[0]) is int


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        (9, "too low"),
        (501, "too high"),
        (10.5, "steps of 1"),
        ("ten", "not a number"),
        (True, "not a number"),
        (float("nan"), "not a number"),
        ("1e999999999", "at most 40 digits"),
    ],
)
def test_a_refused_amount_says_what_is_allowed(amount, cause):
    with pytest.raises(IllegalAction, match=f"{cause}.*you may wager 10-500"):
        Game(HOUSE).act("wager", amount)


def test_an_amount_left_out_is_the_least():
    game = Game(HOLDEM)
    game.act("raise")
    assert game.events[-1][:3] == ("raise", 1, 4)


def test_a_finished_game_takes_no_action():
    game = play_out(Game(HOUSE), random.Random(0))
    assert (game.to_act, game.options) == (None, ())
    with pytest.raises(IllegalAction, match="over"):
        game.act("hit")


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent_and_has_the_same_cards_to_come(clone):
    game = Game(DRAW, 4)
    before, twin = game.view(0), clone(game)
    play_out(twin, random.Random(5))
    assert game.view(0) == before
    assert play_out(game, random.Random(5)).events == twin.events


def test_a_view_hides_the_hole_card_and_never_changes():
    game = Game(HOUSE, cards="9s 8s 7h 6h 5h")
    game.act("wager")
    view = game.view(0)
    assert (view.dealer.cards, view.dealer.layout, view.dealer.hidden) == (("6h",), ("??", "6h"), 1)
    assert view.dealer.total == 6
    assert "7h" not in json.dumps(view.to_json()) + str(view)
    assert b"7h" not in pickle.dumps(view)
    game.act("stand")
    assert view.dealer.cards == ("6h",)
    assert game.view(0).dealer.cards == ("7h", "6h", "5h")


def test_a_view_shows_a_seat_its_own_cards_and_options_alone():
    game = Game(HOLDEM, cards="As Kd Ah Kh")
    assert [seat.cards for seat in game.view(0).seats] == [("As", "Ah"), ()]
    assert [seat.cards for seat in game.view().seats] == [(), ()]
    assert (game.view(0).options, game.view(1).options) == ((), game.options)
    game.act("fold")
    assert "Kd" not in json.dumps(game.view(0).to_json())
    assert "As" not in json.dumps(game.view(1).to_json())
    with pytest.raises(RulekitError, match="no seat 2"):
        game.view(2)


def test_from_view_deals_only_the_unseen_cards_afresh():
    view = Game(HOLDEM, cards="As Kd Ah Kh").view(0)
    others = {Game.from_view(view, seed=seed).view(1).seats[1].cards for seed in range(30)}
    assert len(others) > 25
    assert not {"As", "Ah"} & {card for hand in others for card in hand}


def test_from_view_respects_a_peek():
    game = Game(HOUSE, cards="9 8 5 A")
    game.act("wager")
    holes = set()
    for seed in range(100):
        other = Game.from_view(game.view(0), seed=seed)
        other.act("stand")
        holes.add(other.view(0).dealer.cards[0].rank)
    assert holes == set("23456789A")


def test_events_read_as_sentences():
    game = Game(HOLDEM, cards="Ks 7d Kh 2c 3c 4s 4d 9h 3d Ac 3h Jd")
    game.act("raise", 200)
    game.act("call")
    lines = [narrate(event, ["North", "South"]) for event in game.view(0).events]
    assert lines[:6] == [
        "South posts a blind of 1",
        "North posts a blind of 2",
        "North gets Ks Kh",
        "South gets 2 cards",
        "South raises to 200 and is all in",
        "North calls 198 and is all in",
    ]
    assert lines[-1] == "North wins 400 from the pot with two pair, kings and fours, ace kicker (Ks Kh 4s 4d Ac)"


def test_an_option_may_be_played_as_it_is():
    game = Game(HOLDEM)
    game.act(game.options[-1], 10)
    game.act(game.options[0])
    assert game.payoffs == [-2, 2]


def test_arguments_of_the_wrong_kind_are_refused():
    with pytest.raises(RulekitError, match="stacks is a list"):
        Game(HOLDEM, 2, stacks=100)
    with pytest.raises(RulekitError, match="needs a view"):
        Game.from_view(Game(HOLDEM))
    assert type(Game(HOLDEM).view(Fraction(1)).seat) is int


def test_from_view_keeps_a_seats_own_discards_out_of_the_shuffle_that_replaced_them():
    game = Game(rulekit.load("deuce-to-seven-triple-draw"), 6, seed=1)
    while "shuffle" not in [event.kind for event in game.events]:
        seat, option = game.to_act, next(o for o in game.options if o.name in ("check", "call", "discard"))
        game.act(option, option.cards)
    for seed in range(20):
        other = Game.from_view(game.view(seat), seed=seed)
        assert not set(option.cards) & {card for held in range(6) for card in other.view(held).seats[held].cards}


def test_from_view_fits_face_down_hands_to_how_they_were_played():
    text = rulekit.dumps(HOUSE).replace('to="players" up="2"', 'to="players" down="2"')
    game = Game(rulekit.loads(text, changes={"stand.total": "15+"}), 3, cards="A 9 5 K K 9 6 7")
    for action in ("wager", "wager", "wager", "stand"):
        game.act(action)
    for seed in range(20):
        other = Game.from_view(game.view(2), seed=seed)
        assert other.view(0).seats[0].hands[0].blackjack
        assert 15 <= other.view(1).seats[1].hands[0].total < 21
