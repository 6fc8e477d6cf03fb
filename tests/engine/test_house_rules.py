"""The straddle, running it twice, mucking and bounties."""

import pytest

import rulekit
from rulekit import Game, IllegalAction, RulekitError
from rulekit.display.commentary import commentary
from rulekit.engine.game import may_show, show_hand
from rulekit.format.catalog import shipped
from rulekit.format.house_rules import HOUSE_RULES, with_house_rules
from tests.engine.pot_games import CARDS, amounts, check_down, offer, play, rules, start

ACES, KINGS, QUEENS, SEVEN_DEUCE = "As Ad", "Ks Kd", "Qs Qd", "7c 2d"
# Each street has its burn.
DRY = "3c 9h 8c 4d 3d Jh 3h 5s"
A_KING = "3s Kh 6c 4c 2h Tc 2s 9d"
NAMES = ["North", "East", "South", "West"]


def home(stacks, hands, rest=DRY, **changes):
    return start("home-holdem", stacks, hands, rest, **changes)


def showdown(game):
    return [(event.kind, event.seat) for event in game.events if event.kind in ("show", "muck")]


def test_a_straddle_is_chosen_before_the_cards_and_is_a_live_blind():
    game = home([100] * 4, [ACES, KINGS, QUEENS, SEVEN_DEUCE])
    assert offer(game) == "2: straddle 4, decline"
    assert game.view(2).seats[2].hands[0].layout == ()
    assert offer(play(game, "straddle")) == "3: fold, call 4, raise to 8-100"
    assert offer(play(game, "call, call, call")) == "2: check, raise to 8-100"
    assert offer(play(game, "check")) == "0: check, raise to 2-96"


def test_a_straddle_that_is_declined_changes_nothing():
    game = play(home([100] * 3, [ACES, KINGS, QUEENS]), "decline")
    assert offer(game) == "2: fold, call 2, raise to 4-100"


def test_two_players_have_no_straddle():
    assert offer(home([100, 100], [ACES, KINGS])) == "1: fold, call 1, raise to 4-100"


@pytest.mark.parametrize(("stack", "payoffs"), [(4, [-4, -4, 8]), (3, [-4, -2, 6])])
def test_a_straddle_that_is_all_in_keeps_its_price_and_wins_what_it_covers(stack, payoffs):
    game = home([100, 100, stack], [QUEENS, KINGS, ACES])
    assert offer(game) == f"2: straddle {stack}, decline"
    assert offer(play(game, "straddle")) == "0: fold, call 3, raise to 8-100"
    assert check_down(play(game, "call, call")).payoffs == payoffs


def test_a_stack_that_cannot_top_the_big_blind_is_offered_no_straddle():
    assert offer(home([100, 100, 2], [QUEENS, KINGS, ACES])) == "2: fold, call 2"


def test_each_run_takes_half_of_every_pot_and_the_first_has_the_odd_chip():
    game = home([11, 30, 100], [ACES, QUEENS, KINGS], f"{DRY} {A_KING}")
    play(game, "decline, raise 100, call, call")
    assert offer(game) == "0: run-twice, decline"
    assert game.view(0).seats[1].cards == ()
    play(game, "run-twice, run-twice, run-twice")
    wins = [(event.pot, event.board, event.seat, event.amount) for event in game.events if event.kind == "win"]
    assert wins == [
        (0, "first run", 0, 17),
        (0, "second run", 2, 16),
        (1, "first run", 2, 19),
        (1, "second run", 2, 19),
    ]
    assert game.stacks == [17, 0, 124]
    boards = [(board.name, " ".join(board.cards)) for board in game.view().boards]
    assert boards == [("board", "9h 8c 4d Jh 5s"), ("second run", "Kh 6c 4c Tc 9d")]
    told = commentary(game.view(), NAMES, str)
    assert "The second run gets Kh 6c 4c" in told
    assert told[-3].startswith("South wins 16 from the pot on the second run with three of a kind")


def test_the_second_run_shares_the_cards_that_were_dealt_already():
    game = home([50, 50], [ACES, KINGS], "3c Kh 8c 4d 3d Jh 3h 5s 2s Ah")
    play(game, "call, check, check, check, raise 48, call, run-twice, run-twice")
    assert [board.cards for board in game.view().boards][1] == ("Ah",)
    assert amounts(game, "win") == [(1, 50), (0, 50)]


def test_one_player_who_declines_has_it_run_once():
    game = play(home([50, 50], [ACES, KINGS], f"{DRY} {A_KING}"), "raise 50, call, run-twice, decline")
    assert (game.stacks, len(game.view().boards)) == ([100, 0], 1)
    kinds = [event.kind for event in game.events]
    assert kinds.index("show") < kinds.index("burn")


def test_nothing_is_run_twice_after_the_last_card():
    game = play(home([50, 50], [ACES, KINGS]), "call, check, check, check, check, check, raise 48, call")
    assert game.over


def test_nothing_is_run_twice_without_the_cards_for_it():
    game = play(home([50, 50], [ACES, KINGS], "", deck_ranks="2 7 K A", table_seats=2), "raise 50, call")
    assert game.over


def test_hands_are_shown_from_the_last_raiser_and_beaten_ones_are_mucked():
    game = play(home([100] * 3, [QUEENS, KINGS, ACES]), "decline, call, call, check" + ", check" * 6)
    play(game, "check, raise 10, call, call")
    assert showdown(game) == [("show", 1), ("show", 2), ("muck", 0)]
    assert game.view(1).seats[0].cards == ()
    assert game.view(0).seats[0].cards == ("Qs", "Qd")


def test_with_no_bet_in_the_last_round_its_opener_shows_first():
    game = play(home([100] * 3, [KINGS, QUEENS, "Kh Kc"]), "decline, raise 6, call, call")
    assert showdown(check_down(game)) == [("show", 0), ("muck", 1), ("show", 2)]


def test_a_player_who_is_all_in_never_mucks():
    game = play(home([100, 100, 2], [ACES, KINGS, QUEENS]), "call, call, check")
    assert showdown(check_down(game)) == [("show", 0), ("muck", 1), ("show", 2)]


def test_a_hand_is_shown_if_it_can_win_a_side_pot():
    game = play(home([2, 100, 100], [ACES, QUEENS, KINGS]), "decline, raise 6, call, call")
    assert showdown(check_down(game)) == [("show", 0), ("show", 1), ("show", 2)]


def test_a_hand_is_shown_if_it_can_win_one_share():
    split = '<showdown muck="true"><share/><share ranking="ace-to-five" qualifier="8"/></showdown>'
    hands = ["As Ad Kc Kd 2c", "8h 7h 5s 3s 2s", "Qs Qd 9c 4c 3d"]
    game = start(rules(f'<ante amount="2"/>{CARDS}', showdown=split), [9, 9, 9], hands)
    assert showdown(game) == [("show", 0), ("show", 1), ("muck", 2)]


def test_a_hand_that_its_owner_has_not_seen_is_never_mucked():
    variant = with_house_rules(rulekit.load("teen-patti"), ["muck"])
    game = play(start(variant, [9, 9], ["As Ad Ah", "2d 5c 9s"]), "raise, show")
    assert showdown(game) == [("show", 0), ("show", 1)]


def test_a_hand_that_declared_both_ways_is_mucked_once_it_has_lost_one():
    split = '<showdown muck="true"><share/><share ranking="ace-to-five"/></showdown>'
    variant = rules(f'<ante amount="2"/>{CARDS}<declare/>', showdown=split)
    game = play(start(variant, [9, 9], ["As Ad Ah Kd Kc", "7h 5s 4s 3s 2c"]), "declare high, declare high low")
    assert showdown(game) == [("show", 0), ("muck", 1)]


@pytest.mark.parametrize("typed", ["7-2", "seven-deuce", "7, 2"])
def test_a_bountys_hand_may_be_typed_with_a_dash(typed):
    assert rulekit.load("home-holdem", changes={"bounty.holding": typed}) == rulekit.load("home-holdem")


def test_a_mucked_hand_may_be_shown_afterwards_and_a_save_remembers():
    game = check_down(play(home([100, 100], [ACES, KINGS]), "call, check"))
    assert [may_show(game, seat) for seat in (0, 1)] == [False, True]
    show_hand(game, 1)
    assert Game.from_json(game.to_json()).view(0).seats[1].cards == ("Ks", "Kd")
    with pytest.raises(IllegalAction):
        show_hand(game, 1)


def test_no_hand_may_be_shown_during_the_round_or_after_a_fold():
    game = home([100, 100], [ACES, KINGS])
    assert not may_show(game, 1)
    assert [may_show(play(game, "fold"), 0), may_show(game, 1)] == [True, False]


def test_a_bounty_is_collected_from_everyone_dealt_in_as_far_as_they_can_pay():
    game = play(home([100, 6, 100], [ACES, KINGS, SEVEN_DEUCE]), "decline, raise 20, fold, fold")
    assert game.payoffs == [-11, -6, 17]
    assert game.view(0).seats[2].cards == ("7c", "2d")
    assert commentary(game.view(), NAMES, str)[-1] == "South collects 14 in bounties for winning with 7 and 2"


def test_a_divided_pot_earns_no_bounty():
    game = check_down(play(home([100, 100], [SEVEN_DEUCE, "7d 2c"]), "call, check"))
    assert (game.payoffs, amounts(game, "bounty")) == ([0, 0], [])


def test_a_side_pot_earns_no_bounty():
    game = play(home([100, 100, 2], [SEVEN_DEUCE, "6d 2c", ACES]), "call, raise 6, call")
    assert check_down(game).payoffs == [2, -6, 4]


@pytest.mark.parametrize(
    ("name", "fitting"),
    [
        ("holdem", "straddle run-twice muck seven-deuce"),
        ("omaha", "straddle run-twice muck"),
        ("five-card-draw", "muck"),
        ("seven-card-stud", "muck"),
        ("home-holdem", ""),
        ("house", ""),
    ],
)
def test_a_house_rule_fits_only_some_games(name, fitting):
    variant = rulekit.load(name)
    assert [rule.key for rule in HOUSE_RULES if rule.fits(variant)] == fitting.split()


def test_holdem_with_every_house_rule_plays_as_home_holdem():
    added = with_house_rules(rulekit.load("holdem"), [rule.key for rule in HOUSE_RULES])
    own = rulekit.load("home-holdem")
    assert (added.steps[0], added.steps[-1]) == (own.steps[0], own.steps[-1])


def test_every_shipped_game_with_its_house_rules_is_a_file_that_loads():
    for variant in map(rulekit.load, shipped()):
        added = with_house_rules(variant, [rule.key for rule in HOUSE_RULES])
        assert added == variant or rulekit.loads(rulekit.dumps(added)) == added


def test_an_unknown_house_rule_is_refused():
    with pytest.raises(RulekitError, match="no house rule 'rake'"):
        with_house_rules(rulekit.load("holdem"), ["rake"])
