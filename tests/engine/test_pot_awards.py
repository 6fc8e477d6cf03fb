"""Who wins what."""

from fractions import Fraction

import pytest

import rulekit
from tests.engine.pot_games import CARDS, amounts, check_down, offer, play, rules, start

PAIRS = ["As Ah", "Ks Kh", "Qs Qh", "Js Jh"]
BLANKS = "4s 2c 7d 9c 4h 3d 4d 5c"
BEST_FIRST = ["As Ah 9c 7d 2c", "Ks Kh 9d 7h 2d", "Qs Qh 9h 7s 2h"]
HI_LO = '<showdown><share ranking="high"/><share ranking="ace-to-five" qualifier="8"/></showdown>'


def wins(game):
    return [(event.pot, event.name, event.seat, event.amount) for event in game.events if event.kind == "win"]


def test_the_last_player_in_wins_at_once_and_shows_nothing():
    game = play(start("holdem", [100] * 3), "raise 30, fold, fold")
    assert (game.over, game.payoffs, amounts(game, "return")) == (True, [-1, -2, 3], [(2, 28)])
    assert game.view(0).seats[2].cards == game.view(0).boards[0].cards == ()


def test_side_pots():
    game = play(start("holdem", [20, 50, 120, 150], PAIRS, BLANKS), "raise 120, call, call, call")
    assert wins(game) == [(0, "", 0, 80), (1, "", 1, 90), (2, "", 2, 140)]
    assert game.stacks == [80, 90, 140, 30]


def test_an_uncalled_bet_goes_back_to_a_loser():
    assert play(start("holdem", [30, 100], PAIRS[:2], BLANKS), "raise 100, call").stacks == [60, 70]


def test_an_uncalled_blind_goes_back_to_a_seat_that_folded():
    game = play(start("holdem", [100, 100, 100, 3], blinds_amounts="5 10 0 20"), "fold, fold, call")
    assert amounts(game, "return") == [(1, 5)]


def test_a_seat_that_folds_the_best_hand_wins_nothing():
    game = play(start("holdem", [100, 100, 10], PAIRS[:3], BLANKS), "raise 10, call, call, raise 5, raise 20, fold")
    assert game.stacks == [85, 125, 0]


@pytest.mark.parametrize(
    ("ante", "stacks"),
    [('amount="5"', [6, 51, 45]), ('amount="5" dead="true"', [12, 45, 45]), ('amounts="5 5 5"', [12, 45, 45])],
)
def test_a_short_stack_wins_all_of_dead_antes_and_part_of_live_ones(ante, stacks):
    assert check_down(start(rules(f"<ante {ante}/>{CARDS}<bet/>"), [2, 50, 50], BEST_FIRST)).stacks == stacks


@pytest.mark.parametrize(("seats", "payer"), [(2, 0), (3, 1)])
def test_a_big_blind_ante_is_paid_by_the_big_blind_and_never_comes_back(seats, payer):
    game = start(rules(f'<ante amounts="0 3"/><blinds amounts="1 2"/>{CARDS}<bet/>'), [50] * seats)
    assert amounts(game, "ante") == [(payer, 3)]
    while not game.over:
        game.act("fold" if game.to_act == payer or amounts(game, "raise") else "raise")
    assert game.payoffs[payer] == -5


def test_forced_bets_with_no_betting_round():
    game = start(rules(f'<ante amount="5"/>{CARDS}'), [2, 50], BEST_FIRST[:2])
    assert (game.stacks, amounts(game, "return")) == ([4, 48], [(1, 3)])


@pytest.mark.parametrize(
    ("chip", "won"), [(1, [4, 4, 3]), ("0.5", [4, Fraction(7, 2), Fraction(7, 2)]), (2, [4, 4, 3])]
)
def test_odd_chips_go_one_each_to_the_winners_nearest_seat_0(chip, won):
    variant = rules(f'<ante amounts="2 3 3 3"/>{CARDS}<bet size="2"/>', table=f'chip="{chip}"')
    hands = ["9c 7d 5c 3c 2d", "As Kh Qc Jd 9d", "Ah Ks Qd Jc 9h", "Ad Kc Qh Js 9s"]
    assert amounts(check_down(start(variant, [50] * 4, hands)), "win") == list(zip([1, 2, 3], won, strict=True))


def test_the_odd_chip_between_shares_goes_to_the_first():
    hands = ["8c 5d 4c 3c 2d", "Ks Kh 9d 7h 2h", "8d 5c 4d 3d 2c"]
    game = check_down(start(rules(f'<ante amount="5"/>{CARDS}<bet/>', showdown=HI_LO), [50] * 3, hands))
    assert wins(game) == [(0, "high", 1, 8), (0, "ace-to-five", 0, 4), (0, "ace-to-five", 2, 3)]


def test_a_side_pot_with_no_low_goes_whole_to_the_high_hand():
    hands = ["8c 5d 4c 3c 2s", *BEST_FIRST[1:]]
    game = start(rules(f'<ante amount="2"/>{CARDS}<bet/>', showdown=HI_LO), [2, 50, 50], hands)
    play(game, "raise 10, call")
    assert wins(game) == [(0, "high", 1, 3), (0, "ace-to-five", 0, 3), (1, "high", 1, 20)]


def test_a_win_names_the_hand_of_each_share():
    hands = ["Ah 2d Ks Kd", "Qc Qd Jh Th"]
    game = check_down(play(start("omaha-hi-lo", [50, 50], hands, "9d 3c 4d 8h 9h Kc 9c 9s"), "call"))
    assert [(event.text, " ".join(event.cards)) for event in game.events if event.kind == "win"] == [
        ("three of a kind, kings, nine-eight kickers", "Ks Kd Kc 9s 8h"),
        ("eight low, 8-4-3-2-A", "8h 4d 3c 2d Ah"),
    ]


def test_each_board_has_its_share():
    hands = ["As Ah 2c 3d", "Ks Kh 2d 3c"]
    rest = "4c Ad 9c 7h Kd 9d 7s 4d Jc Js 4h 8d 8c"
    game = check_down(play(start("double-board-omaha", [50, 50], hands, rest), "call"))
    assert wins(game) == [(0, "top high", 0, 2), (0, "bottom high", 1, 2)]


def test_a_flop_of_four_cards():
    game = play(start("holdem", [50, 50], ["As Ah", "Kc Qc"], "4s 2c 7c 9d 3h 4h Jd 4d 5c", flop_up=4), "call, check")
    assert game.view().boards[0].cards == ("2c", "7c", "9d", "3h")
    assert len(check_down(game).view().boards[0].cards) == 6
    assert game.payoffs == [-2, 2]


def test_one_raise_a_round():
    game = start("holdem", [50] * 3, betting_raises=1)
    assert offer(play(game, "raise 6")) == "0: fold, call 5"
    assert offer(play(game, "call, call")) == "0: check, raise to 2-44"
    assert offer(play(game, "raise 2")) == "1: fold, call 2"


@pytest.mark.parametrize(
    ("ranks", "hands", "text"),
    [
        ("2 3 4 5 6 7 8 9 T J Q K A", ["2s 2h", "As Ah"], "pair of aces, king-queen-jack kickers"),
        ("3 4 5 6 7 8 9 T J Q K A 2", ["As Ah", "2s 2h"], "pair of twos, king-queen-jack kickers"),
        ("3 4 5 6 7 8 9 T J Q K A 2", ["Ks Kh", "As 2h"], "straight, two high"),
    ],
)
def test_reordered_ranks(ranks, hands, text):
    game = check_down(play(start("holdem", [50, 50], hands, "4s Kc Qd Jc 4h 7d 4d 5h", deck_ranks=ranks), "call"))
    assert (game.payoffs, game.events[-1].text) == ([-2, 2], text)


def test_a_showdown_at_which_no_hand_qualifies_is_shared_and_counted_as_that():
    variant = rulekit.loads("""<variant title="Best spade"><ranking name="one" size="1" categories="high-card"/>
      <play><ante amount="1"/><deal to="players" down="1"/><showdown><share ranking="one" suit="s"/></showdown></play>
    </variant>""")
    assert rulekit.Game(variant, cards="Ah 2c").payoffs == [0, 0]
    rates = {outcome.name: outcome.rate for outcome in rulekit.simulate(variant, 400, seed=1, workers=1).outcomes}
    assert rates.keys() == {"no hand qualified", "high-card"}
    assert rates["no hand qualified"] == pytest.approx(39 * 38 / (52 * 51), abs=0.08)
