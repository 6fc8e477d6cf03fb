"""Guts, Jackpots and qualifiers: pots that outlive their round."""

from fractions import Fraction

import pytest

import rulekit
from rulekit import Game, IllegalAction, RulekitError
from rulekit.engine.game import state_of
from rulekit.steps.carrying import sources_of
from tests.engine.pot_games import CARDS, check_down, offer, play, rules, start

GUTS = rulekit.load("guts")
JACKPOTS = rulekit.load("jackpots")
ACES, KINGS, RAGS = "As Ad", "Ks Kd", "7c 2d"
JACKS, TENS, NOTHING = "Js Jd 4c 3c 2d", "Ts Td Ac Kc Qd", "9h 7h 5s 3s 2s"


def with_pot(variant, stacks, hands, pot):
    cards = [card for turn in zip(*map(str.split, hands), strict=True) for card in turn]
    return Game(variant, stacks=stacks, seed=1, cards=cards, pot=pot)


def lines(game, seat=None):
    return [rulekit.narrate(event, ["North", "East", "South"]) for event in game.view(seat).events]


def test_when_everyone_folds_at_guts_the_antes_are_carried():
    game = play(start(GUTS, [10, 10, 10], [ACES, KINGS, RAGS]), "fold, fold, fold")
    assert (game.over, game.stacks, game.carried, game.view().carried) == (True, [9, 9, 9], 3, 3)
    assert lines(game)[-1] == "The pot of 3 is carried to the next round, as nobody stays"
    assert sources_of(state_of(game)) == (0, (1, 1, 1))
    assert game.view().pots == ()


def test_a_pot_that_is_carried_again_keeps_the_earlier_chips():
    game = play(with_pot(GUTS, [10, 10], [ACES, KINGS], 6), "fold, fold")
    assert game.carried == 8
    assert sources_of(state_of(game)) == (6, (1, 1))


def test_a_lone_stayer_takes_the_carried_pot_and_shows_nothing():
    game = with_pot(GUTS, [10, 10, 10], [ACES, KINGS, RAGS], 6)
    assert lines(game)[0] == "The pot starts with 6, carried over"
    assert (game.carried, [pot.amount for pot in game.view().pots]) == (0, [9])
    play(game, "fold, fold, stay")
    assert (game.stacks, game.carried) == ([9, 9, 18], 0)
    assert game.view(0).seats[2].cards == ()


def test_nobody_learns_who_stays_until_all_have_chosen():
    views = [play(start(GUTS, [10, 10, 10], [ACES, KINGS, RAGS]), choice).view(1) for choice in ("stay", "fold")]
    assert views[0] == views[1]


def test_each_loser_matches_the_pot():
    game = play(with_pot(GUTS, [30, 30, 30], [ACES, KINGS, RAGS], 6), "stay, stay, stay")
    assert (game.stacks, game.carried) == ([38, 20, 20], 18)
    assert sources_of(state_of(game)) == (0, (0, 9, 9))


def test_a_loser_who_cannot_match_the_pot_pays_all_that_is_left():
    game = play(with_pot(GUTS, [30, 5, 30], [ACES, KINGS, RAGS], 6), "stay, stay, fold")
    assert (game.stacks, game.carried) == ([38, 0, 29], 4)
    assert "East pays 4 to the next pot and is all in" in lines(game)


def test_a_loss_is_capped():
    game = play(with_pot(GUTS, [200, 200], [ACES, KINGS], 70), "stay, stay")
    assert (game.stacks, game.carried) == ([271, 149], 50)


def test_equal_hands_divide_the_pot_and_neither_pays():
    game = play(start(GUTS, [10, 10, 10], [ACES, "Ah Ac", RAGS]), "stay, stay, stay")
    assert (game.stacks, game.carried) == ([11, 10, 6], 3)


def test_losers_may_pay_a_fixed_amount():
    variant = rulekit.load("guts", changes={"showdown.losers-pay": 5})
    assert play(start(variant, [10, 10], [ACES, KINGS]), "stay, stay").stacks == [11, 4]


def test_without_a_carry_those_who_all_fold_divide_the_pot():
    variant = rulekit.load("guts", changes={"showdown.unclaimed": "share"})
    game = play(with_pot(variant, [10, 10], [ACES, KINGS], 4), "fold, fold")
    assert (game.stacks, game.carried) == ([12, 12], 0)


def test_a_short_stack_that_stays_alone_wins_only_what_it_covered():
    variant = rulekit.load("guts", changes={"ante.amount": 5})
    game = play(start(variant, [2, 10, 10], [RAGS, ACES, KINGS]), "stay, fold, fold")
    assert game.stacks == [6, 8, 8]


def test_only_jacks_or_better_may_open_and_anyone_may_then_raise():
    game = start(JACKPOTS, [20, 20, 20], [TENS, JACKS, NOTHING])
    assert offer(game) == "0: check"
    with pytest.raises(IllegalAction):
        game.act("raise")
    assert offer(play(game, "check")) == "1: check, raise to 2"
    assert offer(play(game, "raise")) == "2: fold, call 2, raise to 4"


def test_nobody_learns_whether_another_could_have_opened():
    games = [start(JACKPOTS, [20, 20], [first, NOTHING]) for first in (TENS, JACKS)]
    for _ in range(2):
        assert games[0].view(1) == games[1].view(1)
        for game in games:
            game.act("check")
    assert games[0].view(1) == games[1].view(1)
    assert (games[0].over, games[0].stacks, games[0].carried) == (True, [19, 19], 2)
    assert lines(games[0])[-1] == "The pot of 2 is carried to the next round, as nobody opens"


def test_a_hand_that_opened_is_dealt_afresh_as_one_that_could():
    view = play(start(JACKPOTS, [20, 20], [JACKS, NOTHING]), "raise").view(1)
    jacks = rulekit.rank(JACKPOTS, "Jh Jc 4d 3d 2h")
    hands = {Game.from_view(view, seed=seed).view(0).seats[0].cards for seed in range(30)}
    assert len(hands) > 20
    assert all(rulekit.rank(JACKPOTS, hand) >= jacks for hand in hands)


def test_a_round_that_nobody_opens_puts_no_all_in_player_out():
    game = play(start(JACKPOTS, [1, 20, 20], [TENS, JACKS, NOTHING]), "check, check")
    assert (game.stacks, game.carried) == ([1, 20, 20], 0)


def test_a_round_of_guts_that_all_fold_puts_no_short_stack_out():
    variant = rulekit.load("guts", changes={"ante.amount": 5})
    game = play(start(variant, [2, 50, 50], [RAGS, ACES, KINGS]), "fold, fold, fold")
    assert (game.stacks, game.carried) == ([2, 47, 47], 6)


def test_a_lone_stayer_with_chips_wins_the_blinds():
    variant = rules('<blinds amounts="5 5"/><deal to="players" down="2"/><stay/><bet/>')
    assert play(start(variant, [50] * 3, [ACES, KINGS, RAGS]), "fold, fold, stay").payoffs == [-5, -5, 10]


def test_a_loser_who_pays_their_last_chips_does_not_get_them_back_when_that_stops_play():
    table = rulekit.Table(GUTS, 2, stacks=[20, 3], cards="As Ks Ad Kd")
    play(table.deal(), "stay, stay")
    assert (table.stacks, table.carried, table.can_deal) == ([23, 0], 0, False)


@pytest.mark.parametrize("typed", ["jacks", "Jacks or better", "JJ", "J J", "J's", "a pair of jacks"])
def test_openers_may_be_typed_as_people_say_them(typed):
    assert rules(f'{CARDS}<bet opens-with="{typed}"/>').steps[1].opens_with == ("pair", "J")


def test_a_round_is_played_on_when_nobody_has_the_chips_to_open():
    game = start(JACKPOTS, [1, 20], [TENS, NOTHING])
    assert play(game, "discard, discard").stacks == [2, 19]


def test_a_wild_card_counts_toward_openers():
    variant = rules(f'<ante amount="1"/>{CARDS}<bet opens-with="pair J"/>', '<wild cards="2"/>')
    assert "raise" in offer(start(variant, [20, 20], ["Js 2d 9c 7c 4h", TENS]))


HIGH_QUALIFIER = '<showdown unclaimed="{}"><share qualifier="pair J"/></showdown>'


@pytest.mark.parametrize(
    ("unclaimed", "hands", "stacks", "carried"),
    [
        ("carry", [JACKS, TENS], [11, 9], 0),
        ("carry", [NOTHING, TENS], [9, 9], 2),
        ("share", [NOTHING, TENS], [10, 10], 0),
    ],
)
def test_a_high_share_takes_only_hands_that_qualify(unclaimed, hands, stacks, carried):
    game = start(rules(f'<ante amount="1"/>{CARDS}', showdown=HIGH_QUALIFIER.format(unclaimed)), [10, 10], hands)
    assert (game.stacks, game.carried) == (stacks, carried)


def test_players_who_are_all_in_and_unbeaten_take_their_stakes_back():
    variant = rules(f'<ante amount="1"/>{CARDS}<bet/>', showdown=HIGH_QUALIFIER.format("carry"))
    game = play(start(variant, [50, 80, 80], [NOTHING, TENS, JACKS]), "raise 49, call, fold")
    assert (game.stacks, game.carried) == ([50, 80, 79], 1)


def test_a_main_pot_is_carried_while_a_side_pot_is_won():
    variant = rules(f'<ante amount="1"/>{CARDS}<bet/><bet/>', showdown=HIGH_QUALIFIER.format("carry"))
    game = start(variant, [5, 500, 500], [NOTHING, TENS, JACKS])
    play(game, "raise 4, raise 300, call, raise 10, fold")
    assert (game.stacks, game.carried) == ([5, 796, 199], 5)
    assert sources_of(state_of(game)) == (0, (0, 0, 5))


def test_a_side_pot_is_carried_while_the_main_pot_is_won():
    variant = rules(f'<ante amount="5"/>{CARDS}', showdown=HIGH_QUALIFIER.format("carry"))
    game = with_pot(variant, [2, 10, 10], [JACKS, TENS, NOTHING], 4)
    assert (game.stacks, game.carried) == ([10, 5, 5], 6)
    assert sources_of(state_of(game)) == (0, (0, 3, 3))


@pytest.mark.parametrize(
    ("hands", "payoffs"),
    [
        (["9s 9d 4c 3c 2d", "8h 7h 5s 3s 2s"], [0, 0]),
        (["8s 8d Ac Kc Qd", "8h 7h 5s 3s 2s"], [-2, 2]),
        (["9s 9d 4c 3c 2d", NOTHING], [2, -2]),
        (["8s 8d Ac Kc Qd", NOTHING], [0, 0]),
    ],
    ids=["both", "only a low", "only a high", "neither"],
)
def test_archie_has_a_qualifier_for_each_half(hands, payoffs):
    game = play(start("archie", [50, 50], hands), "call, check")
    for _ in range(3):
        play(game, "discard, discard, check, check")
    assert check_down(game).payoffs == payoffs


@pytest.mark.parametrize("typed", ["pair 9", "Pair of 9s", "a pair of 9s or better", "pair-9"])
def test_a_qualifier_may_be_typed_as_people_say_it(typed):
    showdown = '<showdown><share qualifier="{}"/></showdown>'
    assert rules(CARDS, showdown=showdown.format(typed)) == rules(CARDS, showdown=showdown.format("pair 9"))


def test_a_low_qualifier_may_say_or_better():
    showdown = '<showdown><share ranking="ace-to-five" qualifier="{}"/></showdown>'
    assert rules(CARDS, showdown=showdown.format("8 or better")) == rules(CARDS, showdown=showdown.format("8"))


def test_a_saved_round_keeps_the_pot_that_it_began_with():
    game = play(with_pot(GUTS, [30, 30], [ACES, KINGS], Fraction(13, 2)), "stay")
    again = play(Game.from_json(game.to_json()), "stay")
    assert (again.stacks, again.carried) == (play(game, "stay").stacks, Fraction(17, 2))
    assert Game.from_json(again.to_json()).carried == again.carried


@pytest.mark.parametrize(
    ("name", "pot", "cause"), [("guts", -1, "below 0"), ("house", 5, "no pot"), ("guts", "lots", "lots")]
)
def test_a_bad_pot_is_refused(name, pot, cause):
    with pytest.raises(RulekitError, match=cause):
        Game(rulekit.load(name), pot=pot)
