from collections import Counter

import pytest

import rulekit
from benchmarks.league.__main__ import main
from benchmarks.league.best_response import LocalBestResponse
from benchmarks.league.deals import play_deal
from benchmarks.league.history import CALL, FOLD, LARGE_RAISE, SMALL_RAISE, Exchange, History
from benchmarks.league.matches import Length, Match, play
from benchmarks.league.model import Model, ask
from benchmarks.league.plans import PLANS
from rulekit import Game


def after(name, *actions, cards=None):
    game = Game(rulekit.load(name), seed=1, cards=cards)
    for action in actions:
        game.act(*action.split(maxsplit=1))
    return game


def response_to(plan, name, questions):
    return LocalBestResponse(Model(ask(rulekit.load(name), PLANS[plan], questions, "1")))


def test_a_history_has_each_of_the_defenders_moves_and_what_it_faced():
    game = after("holdem", "raise 4", "raise 12", "call", "check", "raise 24")
    history = History(game.view(0).events, 1, 2)
    assert [decision.move for decision in history.decisions] == [SMALL_RAISE, CALL, LARGE_RAISE]
    assert [decision.situation.raises for decision in history.decisions] == [0, 2, 0]
    assert history.decisions[-1].situation.had_the_lead is False
    assert history.showing.cards == list(game.view(0).boards[0].cards)


def test_a_draw_starts_the_history_afresh():
    game = after("five-card-draw", "raise 2", "call", "discard 2c 3c", "discard", cards="2c As 3c")
    history = History(game.view(1).events, 0, 1)
    assert (history.decisions, history.exchange) == ((), Exchange(2, 1, True))
    assert history.showing.defender.more_down == 5


def test_a_situation_that_was_never_seen_borrows_from_a_rougher_one():
    seen = History(after("holdem", "raise 6").events, 0, 2).situation
    model = Model(Counter({(seen, 0, FOLD): 96}))
    assert model.chances_of(FOLD, seen._replace(round=3, is_first_round=False))[:2] == pytest.approx([0.97, 0.25])


@pytest.mark.long
def test_it_bluffs_a_player_who_folds_and_not_one_who_never_does():
    river = after("holdem", "call", *["check"] * 6, cards="As 2c Ad 3d 4s Kh Qd 9s 4c 8c 4d 7h").view(1)
    assert response_to("best-hands", "holdem", 1500).choose(river).name == "raise"
    assert response_to("always-raise", "holdem", 1500).choose(river).name == "check"


@pytest.mark.long
def test_it_beats_a_plan_that_gives_its_hand_away():
    (result,) = play(Match("leduc", 2, "best-hands", questions=1000), ["best-response"], Length(400))
    assert result.winnings.mean > 3 * result.winnings.error


@pytest.mark.long
@pytest.mark.parametrize("name", ["kuhn", "baseball", "badugi", "anaconda", "stud-declare", "jackpots"])
def test_it_plays_any_kind_of_game_and_always_alike(name):
    response = response_to("call-down", name, 10)
    outcome = play_deal(rulekit.load(name), 2, "1", {"it": response}, rulekit.make_bot("caller"))["it"]
    assert outcome == play_deal(rulekit.load(name), 2, "1", {"it": response}, rulekit.make_bot("caller"))["it"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["holdem", "--seats=6", "--plans=best-response"], "only heads-up"),
        (["indian-poker", "--plans=best-response"], "no blind or outward cards"),
        (["kuhn", "--against=best-response"], "only be a challenger"),
    ],
)
def test_it_is_refused_where_it_cannot_play(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
