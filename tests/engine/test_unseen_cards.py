"""Outward and blind cards, and the betting of brag."""

import json

import pytest

import rulekit
from rulekit import Game, IllegalAction
from rulekit.display.commentary import commentary
from rulekit.engine.game import state_of
from tests.engine.pot_games import amounts, offer, play, rules, start

TRAIL, RUN, PAIR, RAGS = "As Ad Ah", "9s 8d 7c", "Ks Kd 2c", "Jh 6d 3s"
NAMES = ["North", "East", "South"]


def teen_patti(stacks=(100, 100, 100), hands=(TRAIL, RUN, PAIR), **changes):
    return start("teen-patti", list(stacks), hands[: len(stacks)], **changes)


def tells(game, seat, cards):
    """Whether anything in a seat's view names one of some cards."""
    text = json.dumps(game.view(seat).to_json())
    return any(f'"{card}"' in text for card in cards.split())


def pots(game):
    return [tuple(pot) for pot in game.view().pots]


def test_everyone_sees_an_outward_card_but_its_owner_and_onlookers():
    game = start("indian-poker", [20, 20, 20], ["As", "Kd", "2c"])
    assert [seat.hands[0].layout for seat in game.view(0).seats] == [("??",), ("Kd",), ("2c",)]
    assert not tells(game, 0, "As")
    assert not tells(game, None, "As Kd 2c")
    assert [event.cards for event in game.events if event.kind == "deal"] == [("As",), ("Kd",), ("2c",)]


def test_an_outward_card_that_is_folded_is_never_seen_by_its_owner():
    game = play(start("indian-poker", [20, 20, 20], ["As", "Kd", "2c"]), "check, raise, fold, fold")
    assert game.over
    assert not any(tells(game, seat, card) for seat, card in enumerate(["As", "Kd", "2c"]))
    assert [event.cards for event in game.view(2).events if event.kind == "fold"] == [("??",), ("As",)]


def test_outward_cards_are_shown_at_the_showdown():
    game = play(start("indian-poker", [20, 20], ["As", "Kd"]), "raise, call")
    assert (game.payoffs, game.view(0).seats[0].cards) == ([3, -3], ("As",))


@pytest.mark.parametrize(("name", "hands"), [("indian-poker", ["As", "Kd"]), ("teen-patti", [TRAIL, RUN])])
def test_from_view_deals_a_players_own_unseen_cards_afresh(name, hands):
    view = start(name, [20, 20], hands).view(0)
    games = [Game.from_view(view, seed=seed) for seed in range(20)]
    assert all(game.view(0) == view for game in games)
    first_cards = {state_of(game).hand(0).cards for game in games}
    assert len(first_cards) > 10


def test_looking_is_public_and_does_not_end_the_turn():
    game = teen_patti()
    assert not any(tells(game, seat, f"{TRAIL} {RUN} {PAIR}") for seat in (0, 1, 2, None))
    assert offer(game) == "0: fold, raise 1-2, look"
    assert offer(play(game, "look")) == "0: fold, raise 2-4"
    assert game.view(0).seats[0].cards == tuple(TRAIL.split())
    assert not tells(game, 1, TRAIL)
    assert [seat.hands[0].blind for seat in game.view(1).seats] == [False, True, True]
    assert commentary(game.view(1), NAMES, str)[-1] == "North looks"
    assert commentary(game.view(0), NAMES, str)[-1] == "North looks, and sees As Ad Ah"


def test_one_who_folds_blind_never_sees_the_cards():
    game = play(teen_patti(), "fold, fold")
    assert game.payoffs == [-1, -1, 2]
    assert not any(tells(game, seat, f"{TRAIL} {RUN} {PAIR}") for seat in (0, 1, 2))


def test_the_stake_is_what_a_blind_player_puts_in_or_half_of_anothers():
    game = play(teen_patti(), "raise 2")
    assert offer(game) == "1: fold, raise 2-4, look"
    with pytest.raises(IllegalAction, match="steps of 2"):
        game.act("raise", 3)
    assert offer(play(game, "look, raise 8")) == "2: fold, raise 4-8, look"
    assert offer(play(game, "raise 4")) == "0: fold, raise 4-8, look"
    assert pots(game) == [(17, (0, 1, 2))]
    assert commentary(game.view(), NAMES, str)[-2:] == ["East bets 8", "South bets 4 blind"]


def test_the_stake_stops_at_its_most():
    game = play(teen_patti(brag_max_stake=4), "raise 2, raise 4")
    assert offer(game) == "2: fold, raise 4, look"
    assert offer(play(game, "look")) == "2: fold, raise 8"


def test_either_of_the_last_two_may_pay_for_a_show():
    game = play(teen_patti(), "raise 1, look, raise 2, fold")
    assert offer(game) == "0: fold, raise 1-2, show 1, look"
    assert offer(play(game, "raise 1")) == "1: fold, raise 2-4, show 2"
    assert play(game, "show").payoffs == [6, -5, -1]


def test_at_three_card_brag_a_show_costs_double_and_threes_are_the_best_prial():
    game = play(start("three-card-brag", [50, 50], [TRAIL, "3s 3d 3h"]), "look")
    assert offer(game) == "0: fold, raise 2-4, show 4"
    assert play(game, "show").payoffs == [-5, 5]


def test_all_show_when_the_pot_reaches_its_limit():
    game = play(teen_patti(brag_max_pot=9), "raise 2, raise 2")
    assert not game.over
    assert play(game, "raise 2").payoffs == [6, -3, -3]


def test_equal_hands_divide_the_pot():
    assert play(teen_patti((50, 50), (RUN, "9h 8c 7d")), "raise 2, show").payoffs == [0, 0]


def test_a_short_stack_plays_for_the_pot_as_it_stood():
    game = play(teen_patti((100, 100, 2), (RUN, PAIR, TRAIL)), "raise 2, raise 2")
    assert offer(game) == "2: fold, raise 1, look"
    play(game, "raise 1")
    assert offer(game) == "0: fold, raise 2-4, show 2, look"
    play(game, "raise 4, raise 4")
    assert pots(game) == [(8, (0, 1, 2)), (8, (0, 1))]
    play(game, "show")
    assert amounts(game, "win") == [(2, 8), (0, 12)]


def test_the_last_player_with_chips_has_only_the_short_stack_to_beat():
    game = play(teen_patti((1, 100, 100), (TRAIL, PAIR, RUN)), "raise 2, fold")
    assert game.over
    assert game.payoffs == [2, -1, -1]


def test_blind_cards_may_be_played_in_ordinary_betting_and_are_seen_before_a_draw():
    variant = rules('<ante amount="1"/><deal to="players" blind="3"/><bet/><draw/>')
    game = start(variant, [20, 20], [TRAIL, RUN])
    assert offer(game) == "0: check, raise to 1-19, look"
    play(game, "check, look, check")
    assert game.options[0].cards == game.view(0).seats[0].cards == tuple(TRAIL.split())


def test_a_blind_player_must_look_before_opening():
    variant = rules('<ante amount="1"/><deal to="players" blind="3"/><bet opens-with="pair J"/>')
    game = start(variant, [20, 20], [TRAIL, RUN])
    assert offer(game) == "0: check, look"
    assert offer(play(game, "look")) == "0: check, raise to 1-19"


def test_a_hands_own_wild_rank_is_not_told_before_its_owner_looks():
    variant = rules('<ante amount="1"/><deal to="players" blind="3"/><bet/>', '<wild lowest="down"/>')
    game = start(variant, [20, 20], [RAGS, RUN])
    assert game.view(0).wild == ()
    assert "wild" not in " ".join(commentary(game.view(0), NAMES, str))
    assert play(game, "look").view(0).wild == ("3",)
    assert commentary(game.view(0), NAMES, str)[-1].endswith("threes are wild in this hand")


def test_a_shoe_remembers_for_nobody_the_cards_that_they_never_saw():
    variant = rulekit.load("teen-patti", changes={"deck.copies": 2, "deck.penetration": 0.9})
    table = rulekit.Table(variant, 2, seed=1)
    play(table.deal(), "fold")
    assert [table.deal().view(0).seen, table.game.view(1).seen] == [(), ()]
