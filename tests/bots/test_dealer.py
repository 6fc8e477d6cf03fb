import json

import pytest

import rulekit
from rulekit import Game
from rulekit.analysis.edge import TooLarge, action_values, house_edge, strategy
from rulekit.bots.catalog import make_bot
from rulekit.bots.hints import hint
from rulekit.simulation.run import simulate

CASINO = rulekit.load("casino")
TOO_LARGE = rulekit.load("casino", changes={"points.target": 100, "dealer.stands-on": 96})


def dealt(variant, cards):
    game = Game(variant, cards=cards, seed=1)
    game.act("wager")
    return game


@pytest.mark.parametrize(
    ("cards", "strong", "caller"),
    [
        ("T 5 3 9", "stand", "hit"),
        ("6 6 5 9", "double", "hit"),
        ("8 7 8 9", "split", "hit"),
        ("T T 6 9", "surrender", "hit"),
        ("A 9 7 8", "hit", "stand"),
        ("T A 9 8", "decline", "decline"),
    ],
)
def test_basic_strategy_and_the_dealers_rule(cards, strong, caller):
    view = dealt(CASINO, cards).view(0)
    assert make_bot("strong").choose(view) == hint(view).action == (strong, None)
    assert make_bot("caller").choose(view) == (caller, None)


def test_caller_follows_the_files_own_dealer():
    for hits_soft, action in [("true", "hit"), ("false", "stand")]:
        variant = rulekit.load("house", changes={"dealer.hits-soft": hits_soft})
        assert make_bot("caller").choose(dealt(variant, "A 6 9 8").view(0)).name == action


def test_a_hint_gives_the_calculated_figures():
    view = dealt(CASINO, "6 6 5 9").view(0)
    advice, values = hint(view), action_values(view)
    assert list(advice.values.items()) == [(name, each.value) for name, each in values.items()]
    assert (advice.win, advice.stderr, advice.exact) == (values["double"].win, 0, True)
    assert "stimate" not in " ".join(advice.lines())
    assert json.loads(json.dumps(advice.to_json()))["values"] == advice.values
    assert advice.to_json()["unit"] == advice.unit == "chip staked"


def test_a_hint_on_the_wager_is_the_exact_edge_where_suits_matter():
    advice = rulekit.hint(rulekit.Game(rulekit.load("spanish")).view(0))
    assert advice.exact
    assert advice.values["wager"] == pytest.approx(-0.0036451624, abs=1e-10)


def test_strong_earns_the_calculated_edge_and_caller_less():
    # Against a dealer who draws so far, best play is far from the dealer's own.
    variant = rulekit.load("house", changes={"dealer.stands-on": 20})
    strong, caller = (simulate(variant, 4000, bots=b, seed=1, workers=1, engine=True) for b in ("strong", "caller"))
    assert strong.house_edge == pytest.approx(house_edge(variant).house_edge, abs=3 * strong.stderr)
    assert caller.house_edge > strong.house_edge + 6 * strong.stderr
    assert hint(Game(variant).view(0)).values == {"wager": pytest.approx(-house_edge(variant).house_edge)}


@pytest.mark.parametrize(("odds", "action"), [("11:1", "decline"), ("12:1", "decline"), ("13:1", "side-bet")])
def test_a_side_bet_is_taken_only_if_it_favours_the_player(odds, action):
    # From an unlimited deck, one hand in thirteen is a pair.
    bet = f'<side-bet min="5"><pay pair="true" odds="{odds}"/></side-bet><deal to="players"'
    variant = rulekit.loads(rulekit.dumps(rulekit.load()).replace('<deal to="players"', bet))
    expected, view = (action, 5 if action == "side-bet" else None), dealt(variant, None).view(0)
    assert make_bot("strong").choose(view) == make_bot("caller").choose(view) == hint(view).action == expected


def test_a_calculated_hint_is_not_exact_where_an_action_value_is_not():
    # These chips cover the split and one double, but not a second.
    advice = hint(dealt(rulekit.load("casino", changes={"table.stack": 15}), "8 6 8 T").view(0))
    assert (advice.exact, advice.samples) == (False, 0)
    assert "not exact" in advice.reason


def test_a_game_too_large_to_solve_gets_an_estimate():
    with pytest.raises(TooLarge):
        strategy(TOO_LARGE)
    game, bot = dealt(TOO_LARGE, "T 8 9 7 T T T T T T T T"), make_bot("strong", 1)
    advice = hint(game.view(0))
    assert (advice.action.name, advice.exact, advice.values["surrender"]) == ("hit", False, -0.5)
    assert advice.value_stderrs["hit"] > 0
    assert "too large to calculate" in advice.reason
    assert "an estimate" in advice.lines()[2]
    while not game.over:
        game.act(bot.choose(game.view(0)))
    assert game.view(0).seats[0].hands[0].total == 99


def test_an_estimate_leaves_the_dealers_rule_where_that_is_clearly_wrong():
    # This dealer draws on until bust or on the target, so standing on anything nearly always wins.
    variant = rulekit.load("casino", changes={"points.target": 100, "dealer.stands-on": 100})
    advice = hint(dealt(variant, "T 9 8 7").view(0))
    assert advice.samples > 0
    assert advice.action.name in ("stand", "double")
