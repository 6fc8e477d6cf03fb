import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rulekit
from rulekit import Action, IllegalAction, RulekitError
from rulekit.interop.rl import GymnasiumEnv, PettingZooEnv
from tests.interop.rl.test_environments import VARIANTS

HOLDEM = VARIANTS["holdem"]


class Folder:
    def __init__(self):
        self.seats = []
        self.ends = []

    def choose(self, view):
        self.seats.append(view.seat)
        return Action("fold" if view.to_call else "check")

    def observe(self, view):
        self.ends.append((view.seat, view.over))


def episode(env, **arguments):
    """All that a learner meets in a round in which it takes its second legal action."""
    observation, _ = env.reset(**arguments)
    met = [observation["observation"].tobytes()]
    over = False
    while not over:
        observation, reward, over, _, _ = env.step(observation["action_mask"].nonzero()[0][:2][-1])
        met.append((observation["observation"].tobytes(), reward))
    return met


def check(**arguments):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("rulekit/Pot-v0", **arguments).unwrapped)


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name, variant in VARIANTS.items() if variant.for_pot])
def test_gymnasium_checker(name):
    check(variant=VARIANTS[name], opponents="random")


@pytest.mark.long
@pytest.mark.parametrize("opponents", ["strong", Folder])
def test_gymnasium_checker_at_six_seats(opponents):
    check(seats=6, opponents=opponents)


@pytest.mark.parametrize("opponents", ["random", pytest.param("strong", marks=pytest.mark.long)])
def test_a_seed_fixes_every_later_round(opponents):
    used, fresh = (GymnasiumEnv(HOLDEM, seats=3, opponents=opponents) for _ in range(2))
    episode(used, seed=9)
    first, second = ([episode(env, seed=1), episode(env), episode(env)] for env in (used, fresh))
    assert first == second
    assert episode(pickle.loads(pickle.dumps(used))) == episode(used)
    assert episode(fresh, seed=2) != first[0]


def test_the_learner_has_every_seat_in_turn_and_a_seed_picks_the_first():
    env = GymnasiumEnv(HOLDEM, seats=4, opponents="caller")

    def seat(**arguments):
        env.reset(**arguments)
        return env.view().seat

    assert [seat(options={"seat": 2}), seat(), seat(), seat(), seat()] == [2, 1, 0, 3, 2]
    assert {seat(seed=seed) for seed in range(20)} == {0, 1, 2, 3}


def test_opponents_keep_their_places_from_the_learners_left_and_see_the_end():
    left, right = Folder(), Folder()
    env = GymnasiumEnv(HOLDEM, seats=3, opponents=[left, right])
    env.reset(options={"seat": 2})
    assert env.step(Action("raise", 10))[1:3] == (3, True)
    env.reset()
    assert (left.seats, right.seats) == ([0, 2], [1, 0])
    assert (left.ends, right.ends) == ([(0, True), (2, True)], [(1, True), (0, True)])


@pytest.mark.parametrize("action", [0, 2, Action("raise", 50)])
def test_a_walk_is_an_episode_of_one_step(action):
    env = GymnasiumEnv(HOLDEM, seats=6, opponents=Folder)
    observation, info = env.reset(options={"seat": 1})
    assert info["no_turn"]
    for mask in (observation["action_mask"], info["action_mask"], env.action_masks()):
        assert mask.nonzero()[0].tolist() == [0]
    _, reward, over, _, info = env.step(action)
    assert (reward, over, info["illegal"]) == (1, True, False)
    with pytest.raises(IllegalAction, match="call reset"):
        env.step(0)
    assert not env.reset()[1]["no_turn"]


def test_the_rewards_of_an_orbit_include_its_walk():
    env = GymnasiumEnv(HOLDEM, seats=6, opponents=Folder)
    rewards = []
    for _ in range(6):
        env.reset()
        rewards.append(env.step(env.action_names.index("fold"))[1])
    assert sorted(rewards) == [-1, 0, 0, 0, 0, 1]


def test_the_learner_sees_its_own_cards_and_no_others():
    def seen(cards):
        env = GymnasiumEnv(HOLDEM, opponents="caller", render_mode="ansi")
        observation, _ = env.reset(seed=1, options={"cards": cards, "seat": 1})
        return observation["observation"].tolist(), env.render()

    assert seen("2c As 3c Ks") == seen("Qd As Qh Ks")
    assert seen("2c As 3c Ks")[0] != seen("2c Ad 3c Ks")[0]


@pytest.mark.parametrize("seed", range(6))
def test_bots_can_share_a_table_against_the_dealer(seed):
    env = GymnasiumEnv(VARIANTS["casino"], seats=3, opponents="caller")
    reward = episode(env, seed=seed)[-1][1]
    view = env.view()
    assert reward == view.payoffs[view.seat]
    assert {event.seat for event in view.events if event.kind == "wager"} == {0, 1, 2}


def test_environments_run_side_by_side():
    envs = gymnasium.make_vec("rulekit/Pot-v0", 2, variant=VARIANTS["kuhn"], opponents="caller")
    envs.reset(seed=1)
    _, rewards, over, _, _ = envs.step(np.array([3, 3]))
    assert (abs(rewards).tolist(), over.tolist()) == ([2, 2], [True, True])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": "strnog"}, "there is no bot 'strnog'"),
        ({"opponents": 3}, "3 is not a bot"),
        ({"seats": 4, "opponents": ["caller", "random"]}, r"one for each other seat \(3\), not 2"),
        ({"seats": 1}, "seats 2-"),
    ],
)
def test_bad_opponents(arguments, message):
    with pytest.raises(RulekitError, match=message):
        GymnasiumEnv(HOLDEM, **arguments)


@pytest.mark.parametrize("answer", [None, 5, ("call",)])
def test_an_opponent_that_gives_no_action_is_named(answer):
    class Mute:
        def choose(self, view):
            return answer

    with pytest.raises(RulekitError, match=r"opponent 1 \(Mute\) failed: .*you may"):
        GymnasiumEnv(HOLDEM, opponents=Mute).reset(options={"seat": 0})


def test_an_opponent_that_fails_is_named_and_the_learner_cannot_take_its_turn():
    class Cheat:
        def choose(self, view):
            return Action("raise", 10**6)

    env = GymnasiumEnv(HOLDEM, opponents=Cheat)
    with pytest.raises(RulekitError, match=r"opponent 1 \(Cheat\) failed: .*too high"):
        env.reset(options={"seat": 0})
    with pytest.raises(IllegalAction, match="an opponent has failed"):
        env.step(0)
    assert not env.reset(options={"seat": 1})[1]["no_turn"]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        (GymnasiumEnv, {"card": "K"}, "no option 'card'; its options are cards, pot, seat"),
        (GymnasiumEnv, {"seat": 2}, "no seat 2"),
        (GymnasiumEnv, {"seat": 0.5}, "no seat 0.5"),
        (GymnasiumEnv, "K Q", "options is a dictionary"),
        (PettingZooEnv, {"seat": 0}, "no option 'seat'; its options are cards, pot"),
        (PettingZooEnv, {"options": {"cards": "K"}}, "no option 'options'"),
    ],
)
def test_reset_refuses_what_it_does_not_know(kind, options, message):
    with pytest.raises(RulekitError, match=message):
        kind(rulekit.load("kuhn")).reset(options=options)
