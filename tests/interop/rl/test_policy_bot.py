import pickle
import subprocess
import sys
import zlib

import numpy as np
import pytest

import rulekit
from rulekit import Action, Game, IllegalAction, RulekitError
from rulekit.interop.rl import GymnasiumEnv, PettingZooEnv
from tests.interop.rl.test_environments import VARIANTS

KUHN = VARIANTS["kuhn"]


def arbitrary(observation):
    """A legal action that depends on every number of the observation."""
    legal = observation["action_mask"].nonzero()[0]
    return legal[zlib.crc32(observation["observation"].tobytes()) % len(legal)]


def last_legal(observation):
    return observation["action_mask"].nonzero()[0][-1]


@pytest.mark.parametrize("name", ["casino", "holdem", "anaconda", "stud-declare", "jacks-or-better", "pai-gow"])
def test_a_bot_plays_as_its_policy_does_in_the_environment(name):
    by_policy, by_bot = (PettingZooEnv(VARIANTS[name]) for _ in range(2))
    bot = pickle.loads(pickle.dumps(by_bot.as_bot(arbitrary)))
    for seed in range(3):
        by_policy.reset(seed=seed)
        while not any(by_policy.terminations.values()):
            by_policy.step(arbitrary(by_policy.observe(by_policy.agent_selection)))
        by_bot.reset(seed=seed)
        while not any(by_bot.terminations.values()):
            by_bot.step(bot.choose(by_bot.view(by_bot.agent_selection)))
        assert by_bot.view("player_0") == by_policy.view("player_0")


def test_several_cards_are_picked_in_one_choice():
    env = GymnasiumEnv(VARIANTS["jacks-or-better"])
    names = iter(["pick 2d", "pick Js", "discard"])
    game = Game(VARIANTS["jacks-or-better"], cards="As Ks Qs Js 2d")
    game.act("wager")
    bot = env.as_bot(lambda observation: np.array(env.action_names.index(next(names))))
    assert bot.choose(game.view(0)) == Action("discard", ("2d", "Js"))


def test_a_masked_number_is_an_error_unless_the_bot_is_lenient():
    env = GymnasiumEnv(KUHN)
    view = Game(KUHN).view(0)
    with pytest.raises(IllegalAction, match=r"chose 0 \(fold\), which is masked; it may take 1 \(check\), 3 \(raise\)"):
        env.as_bot(lambda observation: 0).choose(view)
    assert env.as_bot(lambda observation: 0, strict=False).choose(view) == Action("check")


@pytest.mark.parametrize("answer", [-1, 4, 1.0, "check", None, (1, None), np.array([1, 3])])
def test_an_answer_that_is_no_number_is_always_an_error(answer):
    bot = GymnasiumEnv(KUHN).as_bot(lambda observation: answer, strict=False)
    with pytest.raises(IllegalAction, match="policy's answer is no action: an action is a number from 0 to 3"):
        bot.choose(Game(KUHN).view(0))


def test_a_bot_refuses_a_round_that_its_policy_cannot_read():
    holdem = VARIANTS["holdem"]
    env = PettingZooEnv(holdem)
    bot = env.as_bot(last_legal)
    with pytest.raises(RulekitError, match="seats=2, and this round has 3"):
        bot.choose(Game(holdem, 3).view(2))
    with pytest.raises(RulekitError, match=r"Kuhn.* has other observations or actions"):
        bot.choose(Game(KUHN).view(0))
    with pytest.raises(RulekitError, match="seat 1 is to act"):
        bot.choose(Game(holdem).view(0))
    with pytest.raises(RulekitError, match="a policy is a function"):
        env.as_bot({})
    assert bot.choose(Game(rulekit.load("holdem", changes={"table.stack": 50})).view(1)) == Action("raise", 50)


def test_a_bot_is_measured_by_exploit():
    # One who always bets and calls loses 2 to a king, 0 on average to a queen, and takes the ante from a jack.
    bot = GymnasiumEnv(KUHN).as_bot(last_legal)
    assert rulekit.exploit(KUHN, bot, samples=2).exploitability == pytest.approx(1 / 3)


@pytest.mark.long
def test_a_bot_plays_in_workers_as_it_does_here():
    env = GymnasiumEnv(KUHN, opponents="caller")

    def agent():
        return env.as_bot(lambda observation: observation["action_mask"].nonzero()[0][-1])

    here = rulekit.simulate(KUHN, 4000, bots=[agent(), "caller"], seed=1, workers=1)
    there = rulekit.simulate(KUHN, 4000, bots=[agent, "caller"], seed=1, workers=2)
    assert there.players[0].mean == here.players[0].mean != 0
    assert not any("this process" in note for note in there.notes)


@pytest.mark.long
def test_a_bot_is_a_plug_in(tmp_path):
    code = "from rulekit.interop.rl import GymnasiumEnv\nbot = GymnasiumEnv('kuhn').as_bot(lambda seen: 0)\n"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "rulekit", "simulate", "kuhn", "--bots", f"{tmp_path / 'mine.py'}:bot,caller"]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert "the policy chose 0 (fold), which is masked" in " ".join(said.split())
    assert "Traceback" not in said
