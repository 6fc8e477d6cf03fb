import shutil
import subprocess
from pathlib import Path

import pytest

import rulekit
from benchmarks.league import earlier
from benchmarks.league.deals import play_deal
from benchmarks.league.plans import PLANS
from benchmarks.league.players import player

ROOT = Path(__file__).parents[2]
FOLDER = """
from rulekit import Action

class Folder:
    def choose(self, view):
        return Action(view.options[0].name)
"""

pytestmark = pytest.mark.long


@pytest.fixture(scope="module", autouse=True)
def repository(tmp_path_factory):
    """A repository of one commit, which has a bot that this checkout lacks."""
    folder = tmp_path_factory.mktemp("repository")
    for part in ("rulekit", "variants", "schemas"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__", "static", "*.so"))
    (folder / "rulekit" / "folder.py").write_text(FOLDER)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *command], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(earlier, "_CHECKOUT", folder)
        yield


@pytest.mark.parametrize(("name", "seats"), [("holdem", 3), ("five-card-draw", 2), ("anaconda", 2)])
def test_a_bot_plays_the_same_in_its_own_process(name, seats):
    variant = rulekit.load(name)
    here, there = (play_deal(variant, seats, "1", PLANS, player(bot)("1")) for bot in ("caller", "caller@HEAD"))
    assert here == there


def test_the_bot_is_that_of_the_commit():
    bot = player("rulekit.folder:Folder@HEAD")("1")
    assert play_deal(rulekit.load("holdem"), 2, "1", {"it": bot}, PLANS["always-raise"])["it"].won == -0.75


def test_a_round_that_goes_differently_there_is_refused():
    bot = player("caller@HEAD")("1")
    bot.follow("another seed", [])
    with pytest.raises(rulekit.RulekitError, match="plays this round differently"):
        bot.choose(rulekit.Game(rulekit.load("holdem"), seed=1).view(1))


def test_a_commit_that_does_not_exist_is_named():
    with pytest.raises(rulekit.RulekitError, match="cannot give the commit nowhere"):
        player("strong@nowhere")
