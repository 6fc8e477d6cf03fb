import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from statistics import mean, stdev

import pytest

import rulekit
from benchmarks.league.__main__ import main
from benchmarks.league.deals import Outcome, play_deal, unit_of
from benchmarks.league.matches import Length, Match, play
from benchmarks.league.plans import PLANS
from benchmarks.league.reading import reading_of
from benchmarks.league.results import estimate, plain_estimate
from rulekit import Action, Game

ROOT = Path(__file__).parents[2]
FOR_A_POT = [path.stem for path in sorted((ROOT / "variants").glob("*.xml")) if "<showdown" in path.read_text("utf-8")]
CALLER = rulekit.make_bot("caller")


def view_of(name, cards, *actions, seats=2):
    game = Game(rulekit.load(name), seats, seed=1, cards=cards)
    for action in actions:
        game.act(*action.split(maxsplit=1))
    return game.view(game.to_act)


def dealt(first, second):
    return " ".join(card for pair in zip(first.split(), second.split(), strict=True) for card in pair)


def outcomes(name, seats, challenger, defender, deals):
    variant = rulekit.load(name)
    return [play_deal(variant, seats, str(deal), {"it": challenger}, defender)["it"] for deal in range(deals)]


@pytest.mark.long
@pytest.mark.parametrize("name", FOR_A_POT)
def test_every_plan_plays_every_game_and_is_even_with_itself(name):
    variant = rulekit.load(name)
    for seats in {variant.seats[0], variant.seats[-1]}:
        results = play_deal(variant, seats, "1", PLANS, PLANS["call-down"])
        assert results.keys() == PLANS.keys()
        assert results["call-down"] == pytest.approx((0, 0, 0), abs=1e-9)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "seats"), [("holdem", 4), ("five-card-draw", 2), ("baseball", 3), ("guts", 3), ("teen-patti", 3)]
)
def test_hands_that_share_their_work_win_what_separate_games_do(name, seats):
    variant = rulekit.load(name)
    for seed in "123":
        results = play_deal(variant, seats, seed, PLANS, PLANS["chart"])
        for plan, bot in PLANS.items():
            won = 0
            for seat in range(seats):
                game = Game(variant, seats, seed=seed)
                while not game.over:
                    game.act((bot if game.to_act == seat else PLANS["chart"]).choose(game.view(game.to_act)))
                won += game.payoffs[seat] + game.carried / seats
            assert results[plan].won == pytest.approx(won / seats / unit_of(variant).chips)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "seats", "deals"),
    [("leduc", 2, 1500), ("holdem", 3, 300), ("five-card-draw", 2, 300), ("baseball", 2, 150)],
)
def test_luck_is_zero_on_average_and_taking_it_off_narrows_the_error(name, seats, deals):
    played = outcomes(name, seats, PLANS["always-raise"], PLANS["value-bet"], deals)
    luck = [outcome.luck_with_betting + outcome.luck_all_in for outcome in played]
    assert abs(mean(luck)) < 3 * stdev(luck) / deals**0.5
    assert estimate(played).error < plain_estimate(played).error


@pytest.mark.long
@pytest.mark.parametrize("runs", [1, 2])
def test_once_all_are_in_a_hand_is_worth_its_equity(runs):
    class AllInWithTheButton:
        def choose(self, view):
            may_move_in = view.seat == 1 and view.options[-1].name == "raise"
            return Action("raise", 200) if may_move_in else CALLER.choose(view)

    variant = rulekit.load("holdem", changes={"showdown.runs": runs})
    gaps = []
    for seed in "12345678":
        outcome = play_deal(variant, 2, seed, {"it": AllInWithTheButton()}, CALLER)["it"]
        hands = [" ".join(Game(variant, seed=seed).view(seat).seats[seat].cards) for seat in (1, 0)]
        worth = 200 * rulekit.equity(rulekit.load("holdem"), hands).players[0].equity - 100
        gaps.append(2 * (outcome.won - outcome.luck_all_in) - worth)
    # The run-out itself is about 100 big blinds from the equity, and 200 sampled showdowns are about 7.
    assert max(map(abs, gaps)) < 25


@pytest.mark.long
def test_a_player_who_has_folded_still_pays_a_bounty():
    class Folder:
        def choose(self, view):
            return Action("fold") if view.options[0].name == "fold" else CALLER.choose(view)

    text = rulekit.dumps(rulekit.load("home-holdem"))
    variant = rulekit.loads(text.replace('holding="7 2"', 'holding="A"'))
    # With three seats, one that folds when it can loses at most the two blinds.
    assert min(play_deal(variant, 3, seed, {"it": Folder()}, CALLER)["it"].won for seed in "12345678") < -1


def test_the_multiple_of_luck_is_never_fitted_on_the_deals_that_it_corrects():
    luck = [(-1) ** (deal // 2) for deal in range(400)]
    played = [Outcome((1 if deal % 2 else 3) * one, one, 0) for deal, one in enumerate(luck)]
    assert estimate(played).error == pytest.approx(100 * 2 / 399**0.5)
    assert estimate([Outcome(2 * one + 5, one, 4) for one in luck]) == pytest.approx((100, 0))


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "better", "worse"),
    [
        ("holdem", "Ah Kh", "2s 2d"),
        ("holdem", "Jh Th", "Qs 2d"),
        ("omaha", "Ah Kh As Ks", "9c 7d 4d 2c"),
        ("seven-card-stud", "9h 9d Ks", "Ac 7d 2h"),
        ("razz", "Ah 2d 3s", "Kc Kd 9h"),
        ("baseball", "9h 9d 5s", "Ac Kd Qh"),
        ("five-card-draw", "Ah Ad 5s 7c 9d", "Kc Qd 8h 4s 2c"),
        ("deuce-to-seven-single-draw", "2h 3d 4s 7c Kd", "Qc Jd 9h 8s 6c"),
    ],
)
def test_better_first_cards_rank_higher(name, better, worse):
    game = Game(rulekit.load(name), seed=1, cards=dealt(better, worse))
    assert reading_of(game.view(0)).rank > reading_of(game.view(1)).rank + 0.1


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "hand", "opening", "discards"),
    [
        ("five-card-draw", "Ah Ad 5s 5c 9d", ("check", "check"), {"9d"}),
        ("five-card-draw", "5h 6d 7s 8c 9d", ("check", "check"), set()),
        ("deuce-to-seven-single-draw", "2h 3d 4s 7c Kd", ("call", "check"), {"Kd"}),
        ("badugi", "Ah 2d 3s Kh", ("call", "check"), {"Kh"}),
    ],
)
def test_plans_draw_sensibly(name, hand, opening, discards):
    others = " ".join(["Qc", "Jc", "Tc", "Qs", "Js"][: len(hand.split())])
    assert set(PLANS["chart"].choose(view_of(name, dealt(hand, others), *opening)).argument) == discards


def test_plans_declare_the_share_that_they_can_win():
    view = view_of("stud-declare", "As 7c 2d 8c 3s 9h 4c 9d Kd 9c Qc Jc 6h Td", *["check"] * 10)
    assert PLANS["chart"].choose(view) == ("declare", ("low",))


@pytest.mark.parametrize(("plan", "amount"), [("least", 4), ("half-pot", 4), ("pot", 6), ("all-in", 200)])
def test_each_steal_has_its_size(plan, amount):
    assert PLANS[f"steal-{plan}"].choose(view_of("holdem", "As 7c Ad 2d")) == ("raise", amount)


def test_the_chart_follows_its_own_raise_with_a_bet_and_not_another_players():
    cards = "7c 7d 2d 2c 3s Ah Kd Qs"
    assert PLANS["chart"].choose(view_of("holdem", cards, "raise 6", "call", "check")).name == "raise"
    assert PLANS["chart"].choose(view_of("holdem", cards, "raise 6", "call")).name == "check"


def test_sizes_keep_to_a_chip_that_is_not_whole():
    variant = rulekit.load("holdem", changes={"table.chip": "0.5"})
    assert PLANS["steal-half-pot"].choose(Game(variant, 3).view(2)) == ("raise", Fraction(9, 2))


@pytest.mark.long
def test_a_challenger_stops_at_the_wanted_error_or_when_beaten_or_at_the_cap():
    match = Match("kuhn", 2, "chart")

    def hands(length):
        return {result.challenger: result.hands for result in play(match, ["chart", "always-raise"], length)}

    assert hands(Length(1400)) == {"chart": 1000, "always-raise": 1400}
    assert hands(Length(1400, error=50)) == {"chart": 1000, "always-raise": 1000}
    assert hands(Length(1400, seconds=0)) == {"chart": 20, "always-raise": 20}
    (beaten,) = play(Match("leduc", 2, "chart"), ["random"], Length(4000, beaten=2))
    assert beaten.hands < 4000


@pytest.mark.long
def test_the_command_prints_the_same_tables_on_any_number_of_workers():
    command = [sys.executable, "-m", "benchmarks.league", "kuhn", "leduc", "--against=random", "--hands=100"]
    one, two = (subprocess.check_output([*command, f"--workers={count}"], cwd=ROOT, text=True) for count in (1, 2))
    assert one == two
    assert one.count("| chart |") == 3


@pytest.mark.long
def test_check_fails_if_a_challenger_wins():
    with pytest.raises(SystemExit, match="value-bet wins"):
        main(["leduc", "--against=caller", "--plans=value-bet", "--hands=600", "--workers=1", "--check"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["casino"], "against a dealer"),
        (["kuhn", "--seats=6"], "seats 2, not 6"),
        (["kuhn", "--plans=nobody"], "no bot 'nobody'"),
        (["kuhn", "--hands=0"], "above 0"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
