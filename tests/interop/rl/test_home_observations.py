"""Home poker in the learning environments."""

import numpy as np
import pytest

import rulekit
from rulekit.interop.rl import PettingZooEnv
from tests.interop.rl.test_environments import legal, play

ANACONDA = "2s 2h 3s 3h As Ah 4s 4h 5s 5h 6s 6h 7s 7h"


def dealt(name, cards, *actions, seats=2):
    env = PettingZooEnv(name, seats)
    env.reset(seed=1, options={"cards": cards})
    play(env, *actions)
    return env


def part(env, seat, name):
    return env.observe(f"player_{seat}")["observation"][env.layout[name]].tolist()


def cards(env, seat, name):
    pack = env.view("player_0").variant.deck.pack
    return " ".join(card for card, count in zip(pack, part(env, seat, name), strict=True) if count)


def choose(name, *picks):
    return (*(f"pick {pick}" for pick in picks), name)


def test_what_is_wild_moves_and_may_differ_by_seat():
    env = dealt("follow-the-queen", "8c 3c 5d 6d Qs 8h 2c Qd")
    assert (cards(env, 0, "wild"), part(env, 0, "wild next")) == ("8c 8d 8h 8s Qc Qd Qh Qs", [0])
    play(env, "check", "check")
    assert (cards(env, 0, "wild"), part(env, 0, "wild next")) == ("Qc Qd Qh Qs", [1])
    env = dealt(rulekit.load("low-hole-wild", changes={"wild.as": "bug"}), "8c 3c 5d 6d Qs 8h")
    assert [cards(env, seat, "wild") for seat in (0, 1)] == ["5c 5d 5h 5s", "3c 3d 3h 3s"]
    assert (max(part(env, 0, "wild")), cards(env, 0, "hand down")) == (0.5, "5d 8c")


def test_a_trigger_says_which_step_asks_and_grows_the_hand():
    env = dealt("baseball", "As Kd Ah Kh 3c 4d 7s")
    assert legal(env) == ["pay", "fold"]
    assert (part(env, 0, "trigger step"), cards(env, 0, "trigger card")) == ([0, 1], "3c")
    assert part(env, 0, "triggers due") == [0, 0, 1, 0]
    assert part(env, 0, "pot") == pytest.approx([0.01, 0.01])
    play(env, "pay")
    assert (part(env, 0, "trigger step"), cards(env, 1, "hand down")) == ([0, 0], "7s Kd Kh")
    assert part(env, 0, "player 1")[-1] == 3


def test_passed_cards_stay_known_and_only_down_cards_are_exposed():
    env = dealt("anaconda", ANACONDA, "check", "check", *choose("pass", "2s", "3s", "As"))
    assert cards(env, 0, "chosen") == "2s 3s As"
    play(env, *choose("pass", "2h", "3h", "Ah"))
    seen = [cards(env, 0, name) for name in ("chosen", "passed", "received", "player 1 known")]
    assert seen == ["", "2s 3s As", "2h 3h Ah", "2s 3s As"]
    play(env, *choose("discard", "2h", "3h"), *choose("discard", "2s", "3s"))
    play(env, *choose("expose", "Ah"), *choose("expose", "4h"), "check", "check")
    assert legal(env) == ["pick 4s", "pick 5s", "pick 6s", "pick 7s"]


@pytest.mark.parametrize(
    ("name", "before", "choices"),
    [
        ("anaconda", ["check"] * 2, [choose("pass", "2s", "3s", "As"), choose("pass", "4s", "5s", "6s")]),
        ("stud-declare", ["check"] * 10, [choose("declare", "low"), choose("declare", "high", "low")]),
    ],
)
def test_no_observation_holds_another_seats_secret_choice(name, before, choices):
    one, other = (dealt(name, ANACONDA, *before, *choice) for choice in choices)
    same = [
        np.array_equal(one.observe(agent)["observation"], other.observe(agent)["observation"]) for agent in one.agents
    ]
    assert same == [False, True]


def test_declarations_are_seen_once_all_have_chosen():
    env = dealt("stud-declare", ANACONDA, *["check"] * 10, *choose("declare", "high", "low"), *choose("declare", "low"))
    assert [part(env, 1, f"player {place} declared") for place in (0, 1)] == [[0, 1], [1, 1]]


def test_only_a_table_that_can_run_short_has_a_part_for_the_shared_card():
    env = dealt("seven-card-stud", "", seats=8)
    while not env.view("player_0").boards:
        play(env, next(name for name in legal(env) if name in ("check", "call", "bring-in")))
    assert cards(env, 0, "board board") == env.view("player_0").boards[0].cards[0]
    assert env.observation_space("player_0").contains(env.observe("player_0"))
    layout = PettingZooEnv("seven-card-stud", 7).layout
    assert (list(layout)[-1], layout["history"].stop) == ("history", 1051)
