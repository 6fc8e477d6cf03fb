import pickle
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import rulekit
from rulekit import Action, IllegalAction, RulekitError
from rulekit.bots.catalog import make_bot
from rulekit.format.catalog import shipped
from rulekit.interop.rl import GymnasiumEnv, PettingZooEnv

VARIANTS = {name: rulekit.load(name) for name in shipped()}
ALONE = [name for name, variant in VARIANTS.items() if 1 in variant.seats]


def legal(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [env.action_names[number] for number in mask.nonzero()[0]]


def play(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def assert_agrees_with_the_view(env, agent):
    """The encoder makes no `SeatView`, so it is held to what one says."""
    view = env.view(agent)
    seat = view.seats[view.seat]
    chips = [amount / view.variant.table.stack for amount in (seat.stack, seat.bet, seat.paid)]
    expected = np.array([*chips, seat.out, sum(hand.hidden for hand in seat.hands)], np.float32)
    assert part(env, "player 0", env.observe(agent)) == expected.tolist()


@pytest.mark.parametrize("name", ALONE)
def test_gymnasium_checker(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("rulekit/Dealer-v0", variant=VARIANTS[name]).unwrapped)


@pytest.mark.parametrize("name", VARIANTS)
def test_pettingzoo_checkers(name):
    variant = VARIANTS[name]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # An agent whose round is over has no legal action.
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        for seats in {variant.seats[0], variant.seats[-1]}:
            env = PettingZooEnv(variant, seats)
            for number, agent in enumerate(env.possible_agents):
                env.action_space(agent).seed(number)
            api_test(env, num_cycles=15)
        seed_test(lambda: PettingZooEnv(variant), num_cycles=15)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_mask_covers_every_option_and_the_rewards_are_the_payoffs(name):
    env, rng = PettingZooEnv(VARIANTS[name]), random.Random(name)
    for seed in range(4):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            _, reward, over, _, _ = env.last(observe=False)
            view = env.view(agent)
            assert_agrees_with_the_view(env, agent)
            assert reward == (view.payoffs[view.seat] + view.carried / len(view.seats) if over else 0)
            if over:
                env.step(None)
                continue
            kinds = {name.split()[0].replace("pick", view.options[0].name) for name in legal(env)}
            assert kinds == {option.name for option in view.options}
            play(env, rng.choice(legal(env)))
        assert env.agents == []


def test_an_observation_does_not_depend_on_hidden_cards():
    def seen(cards):
        env = PettingZooEnv("five-card-draw")
        env.reset(seed=1, options={"cards": cards})
        play(env, "check", "check", "pick As")
        return [env.observe(agent)["observation"].tolist() for agent in env.agents]

    first, second = seen("As 2c Ks 3c Qs 4c Js 5c 9d 7h"), seen("As 2d Ks 3d Qs 4d Js 5d 9d 8h")
    assert first[0] == second[0]
    assert first[1] != second[1]


def test_picks_are_private_until_the_discard():
    env = PettingZooEnv("five-card-draw")
    env.reset(seed=1, options={"cards": "As 2c Ks 3c Qs 4c Js 5c 9d 7h Ts"})
    play(env, "check", "check")
    before = env.observe("player_1")["observation"]
    play(env, "pick 9d")
    assert np.array_equal(env.observe("player_1")["observation"], before)
    assert env.observe("player_0")["observation"][env.layout["picked"]].sum() == 1
    assert legal(env) == ["discard", "pick Js", "pick Qs", "pick Ks", "pick As"]
    play(env, "discard")
    assert env.view("player_0").seats[0].cards == ("As", "Ks", "Qs", "Js", "Ts")
    play(env, "pick 2c", "pick 3c", "pick 4c")
    assert legal(env) == ["discard"]


@pytest.mark.parametrize(("name", "amount"), [("raise", 4), ("raise pot", 6), ("raise most", 200)])
def test_raise_sizes(name, amount):
    env = PettingZooEnv("holdem")
    env.reset(seed=0)
    assert legal(env) == ["fold", "call", "raise", "raise pot", "raise most"]
    play(env, name)
    assert env.view("player_0").seats[1].bet == amount


def test_every_decision_of_kuhn_poker_looks_different():
    env, seen = PettingZooEnv("kuhn"), set()
    for cards in ("J Q", "Q K", "K J"):
        for line in ([], ["check"], ["raise"], ["check", "raise"]):
            env.reset(options={"cards": cards})
            play(env, *line)
            seen.add(env.observe(env.agent_selection)["observation"].tobytes())
    assert len(seen) == 12


def test_a_round_against_the_dealer():
    env = GymnasiumEnv("house", render_mode="ansi")
    env.reset(options={"cards": "Ts 6d 9c 8h 5s"})
    seen, reward, over, _, info = env.step(Action("wager", 50))
    assert (reward, over, info["illegal"]) == (0, False, False)
    assert seen["observation"][env.layout["hand total"]] == pytest.approx([16 / 21, 0, 2])
    assert seen["observation"][env.layout["dealer"]].sum() == 1
    assert env.action_names == ("wager", "hit", "stand")
    assert env.action_masks().tolist() == [False, True, True]
    assert "8h" in env.render()
    assert "9c" not in env.render()
    _, reward, over, _, info = env.step(0)
    assert (reward, over, info["illegal"]) == (50, True, True)
    with pytest.raises(IllegalAction, match="call reset"):
        env.step(1)


def test_an_observation_may_be_changed_by_whoever_gets_it():
    env = GymnasiumEnv(VARIANTS["house"])
    first, info = env.reset()
    expected = {name: numbers.tolist() for name, numbers in first.items()}
    for numbers in (*first.values(), info["action_mask"]):
        numbers[:] = 7
    assert {name: numbers.tolist() for name, numbers in env.reset()[0].items()} == expected


def part(env, name, observation):
    return observation["observation"][env.layout[name]].tolist()


def take(env, cards, *actions):
    env.reset(options={"cards": cards})
    for action in actions:
        seen, reward, *_ = env.step(env.action_names.index(action) if isinstance(action, str) else action)
    return seen, reward


def test_stakes_are_seen_by_name_and_a_raise_has_its_sizes():
    env = GymnasiumEnv(VARIANTS["mississippi-stud"])
    seen, _ = take(env, "As Ah Ad", Action("wager", 20), "raise 3x")
    names = ("stake Ante", "stake Third Street", "stake Fourth Street", "first wager", "hand marks", "board board")
    assert [sum(part(env, name, seen)) for name in names] == pytest.approx([0.02, 0.06, 0, 0.02, 1, 1])
    assert part(env, "step", seen).index(1) == env.view().step
    env = GymnasiumEnv(VARIANTS["baccarat"])
    seen, _ = take(env, "", "decline", "wager", "side-bet")
    assert [part(env, f"stake {name}", seen)[0] for name in ("Banker", "Player", "Tie")] == pytest.approx(
        [0, 0.01, 0.005]
    )


def test_positions_that_are_played_differently_look_different():
    env = GymnasiumEnv(VARIANTS["switch"])
    # The same two hands, but a switch makes 11 and 20 of one pair and 15 and 16 of the other.
    one, other = (take(env, cards, "wager")[0] for cards in ("5s Kd Ks 6d 9c 9h", "5s 6d Ks Kd 9c 9h"))
    assert part(env, "hand", one) == part(env, "hand", other)
    assert part(env, "other hands", one) == part(env, "other hands", other)
    assert part(env, "next second card", one) != part(env, "next second card", other)
    env = GymnasiumEnv(VARIANTS["free-bet"])
    own, free = (take(env, "8s 8d 9c 9h 2s 2d", "wager", "split", *more)[0] for more in ([], ["stand"]))
    assert [part(env, "first wager", seen)[1] for seen in (own, free)] == pytest.approx([0, 0.01])


def test_video_poker_is_played_by_picking_the_discards():
    env = GymnasiumEnv(VARIANTS["jacks-or-better"])
    seen, reward = take(env, "As Ks Qs Js 2d Ts", "wager", "pick 2d", "discard")
    assert (reward, sum(part(env, "discards", seen))) == (5 * 799, 1)


@pytest.mark.parametrize(
    ("name", "size", "actions"),
    [
        ("casino", 358, "wager insure decline hit stand double split surrender"),
        ("side-bets", 333, "wager side-bet decline hit stand double"),
    ],
)
def test_blackjack_keeps_the_spaces_that_learners_were_trained_on(name, size, actions):
    env = GymnasiumEnv(VARIANTS[name])
    assert (env.layout["history"].stop, list(env.layout)[-1]) == (size, "history")
    assert env.action_names == tuple(actions.split())


def test_a_bot_plays_a_seat_and_a_pickled_copy_goes_on_alike():
    env, bot = PettingZooEnv("badugi", 3), make_bot("random", 5)
    env.reset(seed=5)
    twin = pickle.loads(pickle.dumps(env))
    while not any(env.terminations.values()):
        action = bot.choose(env.view(env.agent_selection))
        env.step(action)
        twin.step(action)
    assert env.rewards == twin.rewards
    assert any(env.rewards.values())
    assert sum(env.rewards.values()) == 0


def test_bad_calls():
    with pytest.raises(RulekitError, match="render_mode"):
        GymnasiumEnv(render_mode="rgb_array")
    with pytest.raises(RulekitError, match="before anyone has a choice"):
        PettingZooEnv(rulekit.load("kuhn", changes={"table.stack": 1}))
    env = PettingZooEnv("kuhn")
    with pytest.raises(RulekitError, match="call reset"):
        env.step(0)
    env.reset(seed=0)
    with pytest.raises(RulekitError, match="no agent"):
        env.observe("player_2")
    with pytest.raises(IllegalAction, match=r"masked; player_0 may take 1 \(check\), 3 \(raise\)"):
        env.step(0)
    for action in (-1, 4, 1.0, "check", None):
        with pytest.raises(IllegalAction, match="a number from 0 to 3"):
            env.step(action)
    assert legal(env) == ["check", "raise"]


@pytest.mark.parametrize(("missing", "name"), [("gymnasium", "GymnasiumEnv"), ("pettingzoo", "PettingZooEnv")])
def test_a_missing_extra_says_how_to_install_it(missing, name):
    code = f"import sys; sys.modules['{missing}'] = None; from rulekit.interop.rl import {name}"
    assert "needs the [rl] extra" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


@pytest.mark.parametrize("arguments", [{}, {"max_episode_steps": 9, "render_mode": "human"}])
def test_the_masks_are_there_after_gymnasium_make(arguments):
    env = gymnasium.make("rulekit/Dealer-v0", variant="casino", **arguments)
    observation, _ = env.reset(seed=1)
    assert env.action_masks().tolist() == observation["action_mask"].astype(bool).tolist()
    assert gymnasium.make(env.spec).action_names == env.action_names


@pytest.mark.parametrize(
    ("kind", "variant", "action"), [(GymnasiumEnv, "house", "wager"), (PettingZooEnv, "kuhn", "check")]
)
def test_human_mode_prints_once_what_ansi_mode_returns(kind, variant, action, capsys):
    human, ansi = (kind(variant, render_mode=mode) for mode in ("human", "ansi"))
    for env in (human, ansi):
        env.reset(seed=1)
        env.step(rulekit.Action(action))
    assert capsys.readouterr().out == ansi.render() + "\n"
    assert (human.render(), capsys.readouterr().out) == (None, "")
