"""Carried pots, unseen cards, brag and house rules in the learning environments."""

import random

import numpy as np
import pytest

import rulekit
from rulekit.interop.encoding.observations import Observer
from rulekit.interop.rl import PettingZooEnv
from tests.interop.rl.test_environments import legal, play
from tests.interop.rl.test_home_observations import cards, dealt, part

GAMES = ["guts", "jackpots", "indian-poker", "teen-patti", "three-card-brag", "archie", "home-holdem"]


def rewards(env):
    return list(env.rewards.values())


def test_a_pot_that_is_passed_out_costs_nothing():
    assert rewards(dealt("guts", "", "fold", "fold", "fold", seats=3)) == [0, 0, 0]
    env = dealt("jackpots", "2s 2h 3s 3h 5d 5c 7s 7h 9s 9h")
    assert legal(env) == ["check"]
    play(env, "check", "check")
    assert (rewards(env), part(env, 0, "carried")) == ([0, 0], [0, pytest.approx(2 / 200)])


def test_a_loser_at_guts_keeps_only_an_equal_part_of_the_next_pot():
    assert rewards(dealt("guts", "As Ks Ad Kd", "stay", "stay")) == [2, -2]
    assert rewards(dealt("guts", "As Ks 2c Ad Kd 3c", "stay", "stay", "fold", seats=3)) == [3, -3, 0]


def test_a_round_may_start_with_a_pot():
    env = PettingZooEnv("guts")
    env.reset(seed=1, options={"pot": 10})
    assert (part(env, 0, "pot")[0], part(env, 0, "carried")) == (pytest.approx(0.06), [pytest.approx(0.05), 0])
    play(env, "stay", "fold")
    assert rewards(env) == [6, -6]


def test_nobody_sees_who_stays_until_all_have_chosen():
    stayed, folded = (dealt("guts", "As Ks Ad Kd", choice).observe("player_1") for choice in ("stay", "fold"))
    assert np.array_equal(stayed["observation"], folded["observation"])


def test_an_outward_card_is_seen_by_the_others_alone():
    env = dealt("indian-poker", "As 2c 9d", seats=3)
    assert [cards(env, 0, name) for name in ("hand", "player 1 known", "player 2 known")] == ["", "2c", "9d"]
    assert [cards(env, 1, name) for name in ("hand", "player 1 known", "player 2 known")] == ["", "9d", "As"]


def test_brag_tells_who_is_blind_and_the_stake():
    env = dealt("teen-patti", "As 2c Ks 3c Qs 4d")
    assert legal(env) == ["fold", "raise", "show", "look", "raise most"]
    assert (cards(env, 0, "hand"), part(env, 0, "blind")) == ("", [1, 1])
    play(env, "look")
    assert (env.agent_selection, cards(env, 0, "hand"), part(env, 1, "blind")) == ("player_0", "Qs Ks As", [1, 0])
    play(env, "raise most")
    assert part(env, 1, "brag stake") + part(env, 1, "pot") == pytest.approx([2 / 500, 6 / 500, 2 / 500])
    play(env, "show")
    assert rewards(env) == [3, -3]
    # The latest action is the other player's, its kind is the third, and it cost 2.
    assert part(env, 0, "history")[:7] == pytest.approx([0, 1, 0, 0, 1, 0, 2 / 500])


def test_a_straddle_and_a_second_run():
    deck = "As Ks 2c Ad Kd 3c 4h 7c 8d 9h 4d Jc 4s 2d 5h Kh 5c 6d 5d Th 6h 3d"
    env = dealt("home-holdem", deck, "straddle", "raise most", "call", "fold", seats=3)
    assert legal(env) == ["decline", "run-twice"]
    play(env, "run-twice", "run-twice")
    assert (cards(env, 0, "board board"), cards(env, 0, "board second run")) == ("2d 7c 8d 9h Jc", "3d 5c 6d Th Kh")
    assert rewards(env) == [2, 2, -4]


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_an_observation_fits_its_space_and_is_the_same_whatever_its_seat_has_not_seen(name):
    env, rng = PettingZooEnv(name, 3), random.Random(name)
    for seed in range(6):
        env.reset(seed=seed)
        observer = Observer(env.view("player_0"))
        while not any(env.terminations.values()):
            for seat, agent in enumerate(env.agents):
                assert env.observation_space(agent).contains(env.observe(agent))
                redealt = rulekit.Game.from_view(env.view(agent), seed=seed).view(seat)
                assert np.array_equal(observer.observe(redealt, ()), observer.observe(env.view(agent), ()))
            play(env, rng.choice([action for action in legal(env) if not action.startswith("pick")]))
        assert sum(rewards(env)) == pytest.approx(0)
