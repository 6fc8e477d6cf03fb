from collections import Counter
from math import hypot, sqrt

import pytest

import rulekit
from benchmarks.league.matches import Length, Match, play
from rulekit import Action, Game
from rulekit.bots.catalog import make_bot
from rulekit.bots.hints import hint
from rulekit.bots.poker.reading import read_opponents
from rulekit.format.catalog import shipped


def after(name, cards, *actions, changes=None, **table):
    game = Game(rulekit.load(name, changes=changes or {}), cards=cards, seed=1, **table)
    for action in actions:
        game.act(Action(*action.split(maxsplit=1)))
    return game.view(game.to_act)


def choices(view, times):
    return Counter(make_bot("strong", seed).choose(view) for seed in range(times))


def names(view, times=10):
    return {action.name for action in choices(view, times)}


@pytest.mark.long
@pytest.mark.parametrize("variant", ["holdem", "five-card-stud", "five-card-draw", "five-card-omaha"])
def test_strong_beats_the_simple_players(variant):
    rounds = 300 if variant == "five-card-omaha" else 500
    results = list(play(Match(variant, 2), ["random", "caller", "always-raise"], Length(rounds)))
    # Each match alone takes the thousands of rounds that the benchmark plays, so their errors are pooled.
    assert sum(one.winnings.mean / one.winnings.error for one in results) / sqrt(len(results)) < -3


@pytest.mark.parametrize(
    ("view", "chance"),
    [
        # A queen beats one card of two.
        (lambda: after("kuhn", "Q J"), 1 / 2),
        # The well-known chances of aces against one random hand and against nine.
        (lambda: after("holdem", "7c As 2d Ah"), 0.852),
        (lambda: after("holdem", "2 3 As 4 5 6 7 8 9 T 2 3 Ah", seats=10), 0.311),
    ],
)
def test_the_chance_against_hands_that_have_shown_nothing(view, chance):
    hints = [hint(view(), seed=seed) for seed in range(3)]
    assert sum(each.win for each in hints) / 3 == pytest.approx(chance, abs=2 * hints[0].stderr)


def test_a_hint_does_not_depend_on_hidden_cards():
    assert hint(after("holdem", "As 9c Ah 9d")) == hint(after("holdem", "7s 9c 2h 9d"))


def test_half_a_pot_counts_as_half():
    # The board is a royal flush.
    view = after("holdem", "2c 3d 4c 5d 6c As Ks Qs 7c Js 8c Ts", "call", *["check"] * 5, "raise 100")
    assert (hint(view).win, hint(view).action.name) == (0.5, "call")


def test_a_side_pot_counts_when_the_main_pot_is_lost():
    # Seat 0 is all in with four aces showing, and seat 1 has four kings against seat 2's rags.
    cards = "2c Kc 3d As Ks 4d 9c Ah Kh 6s 9d Ad Kd 8h 9h Ac 2h Jc"
    view = after("five-card-stud", cards, "bring-in", "call", *["check"] * 4, stacks=[1, 50, 50])
    assert [pot.amount for pot in view.pots] == [3, 4]
    assert hint(view).win == pytest.approx(4 / 7)
    assert hint(view).action.name == "raise"


def test_pot_odds_decide_a_draw():
    line = "holdem", "2s Ad 3s Kd 4c Qs Js 8h 5c 9d", "raise 20", "call", "check", "check", "check"
    assert names(after(*line, "raise 2")) <= {"call", "raise"}
    assert names(after(*line, "raise 180")) == {"fold"}


def test_aces_call_a_shove_and_rags_fold():
    assert names(after("holdem", "As 7c Ah 2d", "raise 200")) == {"call"}
    assert names(after("holdem", "7c As 2d Ah", "raise 200")) == {"fold"}


def test_a_raise_lowers_the_chance():
    line = "holdem", "5c 7s 5d 2h 3c Kd 9s 8h", "call", "check", "check"
    unopposed, raised = hint(after(*line[:-1])), hint(after(*line, "raise 8"))
    assert unopposed.win - raised.win > 2 * hypot(unopposed.stderr, raised.stderr)


def test_a_pat_hand_lowers_the_chance():
    cards = "2c Ks 3c Kd 4d 9c 5s 7h 9h 3d Jc Jd 8s"
    pat, drew = (
        hint(after("five-card-draw", cards, "check", "check", draw, "discard", "check"))
        for draw in ("discard", "discard 2c 3c 4d")
    )
    assert drew.win - pat.win > 0.2


def test_what_is_read_from_draws():
    view = after("badugi", "As Kc 2d Qc 3c Jc 9c Tc", "raise", "call", "discard 9c", "discard", "raise")
    (opponent,) = read_opponents(view)
    assert (opponent.seat, opponent.draws) == (0, [(1, pytest.approx(1.3))])


@pytest.mark.parametrize(
    ("name", "cards", "actions", "discards"),
    [
        ("five-card-draw", "As 2 Ad 3 9c 4 5h 8 3s J", ["check", "check"], "9c 5h 3s"),
        ("five-card-draw", "As 2 Js 3 9s 4 5s 8 3d J", ["check", "check"], "3d"),
        ("five-card-draw", "5s 2 6d 3 7c 4 8h K 9s J", ["check", "check"], ""),
        ("deuce-to-seven-triple-draw", "2s 9 3d 9 7c 4 Kh 8 Ks J", ["call", "check"], "Kh Ks"),
        ("deuce-to-seven-triple-draw", "2s 9 3d 9 7c J 4h 8 5s J", ["call", "check"], ""),
        ("badugi", "As K 2d Q 3c J 9c T", ["call", "check"], "9c"),
        ("deuces-wild", "2s K 9d Q 9c J 4c T Kd 3", ["check", "check"], "4c Kd"),
        ("crazy-pineapple", "9h As 8h Ad Kc Qd 2c Th 7h 2s", ["call", *["check"] * 3], "Kc"),
    ],
)
def test_discards(name, cards, actions, discards):
    view, expected = after(name, cards, *actions), ("discard", tuple(discards.split()))
    assert hint(view).action == expected
    assert choices(view, 5).most_common(1)[0][0] == expected


def test_dear_cards_are_not_drawn():
    view = after("five-card-draw", "As 2 Ad 3 9c 4 5h 8 3s J", "check", "check", changes={"draw.price": 20})
    assert hint(view).text == "stand pat"


def test_a_card_is_bought_when_the_pot_is_worth_it():
    cards = "3f Kl 4m Ks 5s Qs 6m Qm"
    assert hint(after("friday-night", cards, "check", "check")).action.name == "decline"
    assert hint(after("friday-night", cards, "raise 10", "raise 20", "call")).action.name == "buy"


def against_three_all_ins(hand):
    cards = f"{hand[0]} 7d 2c 4s 5s {hand[1]} 8d 2d 4h 5h Jc Ks Qd 9h"
    return after("holdem", cards, "call", "call", "call", "raise 60", "call", stacks=[200, 200, 2, 2, 2])


def test_a_bet_is_weighed_against_those_who_can_call_it():
    weak, strong = against_three_all_ins(["Ac", "3h"]), against_three_all_ins(["Kc", "Kh"])
    assert (hint(weak).action.name, hint(strong).action.name) == ("check", "raise")
    assert choices(weak, 20)["check", None] >= 17


def test_an_opponent_with_a_stub_of_a_stack_counts_for_no_more_than_that():
    cards = "Ac 7d 2c 4s 5s 3h 8d 2d 4h 5h Jc Ks Qd 9h"
    view = after("holdem", cards, "raise 60", *["call"] * 4, stacks=[200, 200, 61, 61, 61])
    assert hint(view).action.name == "check"


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in shipped() if rulekit.load(name).for_pot])
def test_a_hints_error_is_at_most_a_point_and_a_half_at_a_full_table(name):
    variant = rulekit.load(name)
    game, asked = Game(variant, variant.seats[-1], seed=3), set()
    while not game.over:
        view = game.view(game.to_act)
        if (kind := type(variant.steps[view.step])) not in asked:
            asked.add(kind)
            advice = hint(view)
            assert advice.win is None or 0 < advice.stderr <= 0.015
        game.act(make_bot("caller").choose(view))


def test_a_hint_on_huge_hands_makes_do_with_few_deals_and_shows_its_error():
    steps = '<play><ante amount="1"/><deal to="players" down="18"/><bet/><showdown/></play>'
    variant = rulekit.loads(f'<variant title="Huge" format="1"><table seats="2"/><wild cards="2"/>{steps}</variant>')
    game = Game(variant, seed=1)
    advice = hint(game.view(game.to_act))
    assert advice.samples < 70
    assert advice.stderr > 0.015
    assert f"an estimate from {advice.samples} deals" in advice.lines()[2]


def test_renaming_the_suits_changes_neither_the_advice_nor_much_of_the_chance():
    hints = []
    for one, other in ("sh", "hd", "dc", "cs"):
        mine = iter([f"A{one}", f"2{one}", f"K{other}", f"Q{other}"])
        cards = [next(mine) if place % 9 == 2 else "3456789TJ"[place % 9] for place in range(36)]
        hints.append(hint(after("omaha-hi-lo", cards, seats=9)))
    assert len({each.action.name for each in hints}) == 1
    assert max(each.win for each in hints) - min(each.win for each in hints) < 0.06
