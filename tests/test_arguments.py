"""The wrong kind of argument gets an error that says what to give."""

from itertools import product
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis import edge
from rulekit.interop import rl


@pytest.mark.parametrize(
    "call",
    [
        rulekit.Game,
        rulekit.Table,
        rulekit.count,
        rulekit.deal_card,
        rulekit.dumps,
        rulekit.house_edge,
        rulekit.simulate,
        lambda variant: rulekit.calculate_score([10], variant),
        lambda variant: rulekit.compare(20, 19, variant),
        lambda variant: rulekit.equity(variant, ["random", "random"]),
    ],
)
def test_a_name_in_place_of_a_variant(call):
    with pytest.raises(rulekit.RulekitError, match=r"a variant from rulekit\.load\(\), not 'house'"):
        call("house")


@pytest.mark.parametrize("cards", [11, "11"])
def test_one_value_in_place_of_a_hand(cards):
    with pytest.raises(rulekit.RulekitError, match="as a list"):
        rulekit.calculate_score(cards)


def test_a_path_in_place_of_a_hand_history():
    with pytest.raises(rulekit.RulekitError, match="the text of a file"):
        rulekit.replay_phh(Path("hand.phh"))


HOUSE, KUHN = rulekit.load("house"), rulekit.load("kuhn")
WRONG = [None, 2.0, -1, "holdem", "\x1b[2J", b"x", object(), [], [None], {"a": None}]


def finished():
    game = rulekit.Game(rulekit.load("holdem"), seed=1)
    game.act("fold")
    return game


def calls():
    """Each public call that takes arguments, with some that it accepts."""
    view, event = rulekit.Game(KUHN).view(0), finished().events[0]
    start = {"variant": HOUSE, "seed": 1, "stacks": [100], "cards": "As"}
    simulation = {"rounds": 2, "seats": 1, "bots": "caller", "duplicate": False, "seed": 1, "workers": 1}
    simulation |= {"executor": None, "progress": None}
    hands = {"hands": ["Ks", "Qs"], "board": None, "dead": None, "samples": 9, "seed": 1, "workers": 1}
    return {
        "load": (rulekit.load, {"variant": "house", "changes": {}}),
        "loads": (rulekit.loads, {"text": rulekit.dumps(HOUSE), "changes": {}, "file": "x"}),
        "describe": (rulekit.describe, {"variant": HOUSE}),
        "Game": (rulekit.Game, start | {"seats": 1}),
        "act": (lambda **given: rulekit.Game(HOUSE).act(**given), {"action": "wager", "argument": 10}),
        "view": (rulekit.Game(HOUSE).view, {"seat": 0}),
        "from_view": (rulekit.Game.from_view, {"view": view, "seed": 1}),
        "Table": (lambda **given: rulekit.Table(**given).deal(), start | {"players": ["North"]}),
        "rebuy": (rulekit.Table(HOUSE, 3).rebuy, {"player": 2}),
        "narrate": (rulekit.narrate, {"event": event, "names": ["North", "South"], "card_text": str}),
        "calculate_score": (rulekit.calculate_score, {"cards": [10], "variant": HOUSE}),
        "compare": (rulekit.compare, {"player": 20, "dealer": 19}),
        "hint": (rulekit.hint, {"view": view, "seed": 1}),
        "make_bot": (rulekit.make_bot, {"spec": "random", "seed": 1}),
        "equity": (rulekit.equity, {"variant": KUHN} | hands),
        "simulate": (rulekit.simulate, {"variant": HOUSE} | simulation),
        "plot": (rulekit.simulate(KUHN, 2, bots="caller", workers=1).plot, {"file": "plot.svg"}),
        "write_phh": (rulekit.write_phh, {"game": finished(), "players": ["North", "South"]}),
        "replay_phh": (lambda **given: list(rulekit.replay_phh(**given)), {"text": "", "chip": 1, "file": "x"}),
        "action_values": (edge.action_values, {"view": rulekit.Game(HOUSE).view(0)}),
        "strategy": (edge.strategy, {"variant": HOUSE}),
        "strategy_chart": (edge.strategy_chart, {"variant": HOUSE}),
        "GymnasiumEnv": (rl.GymnasiumEnv, {"variant": HOUSE, "render_mode": None}),
        "PettingZooEnv": (rl.PettingZooEnv, {"variant": KUHN, "seats": 2, "render_mode": None}),
    }


def test_any_argument_of_any_call_is_taken_or_refused_in_printable_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = []
    for name, (call, good) in calls().items():
        call(**good)
        for argument, wrong in product(good, WRONG):
            try:
                call(**good | {argument: wrong})
            except rulekit.RulekitError as error:
                assert "\x1b" not in str(error)
            except Exception as error:
                raw.append(f"{name}({argument}={wrong!r}): {error!r}")
    assert raw == []


def test_an_action_in_capitals_is_told_its_spelling():
    with pytest.raises(rulekit.IllegalAction, match='write "call", not "Call"; you may fold, call 1'):
        rulekit.Game(rulekit.load("holdem")).act("Call")
