import pickle
import runpy
import sys
from pathlib import Path

import pytest

import rulekit
from rulekit import RulekitError
from rulekit.bots.catalog import make_bot
from rulekit.bots.players import Strong
from rulekit.runs.protocol import Bot
from rulekit.simulation.run import simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
MODULE = """
from rulekit import Action

class Plain:
    def choose(self, view):
        return Action(view.options[0].name)

class Seeded(Plain):
    def __init__(self, seed=None):
        self.seed = seed

class Needy(Plain):
    def __init__(self, depth):
        pass

def factory(seed):
    return Seeded(seed)

def broken():
    raise OSError("no weights")

ready = Plain()
number = 3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my_bots.py").write_text(MODULE)
    yield tmp_path
    for name in ("my_bots", "own_bot", "nested", "nested.deep"):
        sys.modules.pop(name, None)


def test_a_class_a_factory_and_an_instance():
    assert type(make_bot("my_bots:Plain", 4)).__name__ == "Plain"
    assert make_bot("my_bots:Seeded", 4).seed == make_bot("my_bots:factory", 4).seed == 4
    assert make_bot("my_bots:ready") is sys.modules["my_bots"].ready
    assert isinstance(pickle.loads(pickle.dumps(make_bot("my_bots:Plain"))), Bot)


def test_names_as_people_type_them(folder):
    (folder / "nested").mkdir()
    (folder / "nested" / "deep.py").write_text(MODULE)
    assert isinstance(make_bot(" Strong "), Strong)
    for spec in ("my_bots.py:Plain", " my_bots : Plain ", f"{folder / 'my_bots.py'}:Plain", "nested.deep:Plain"):
        assert type(make_bot(spec)).__name__ == "Plain"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (
            "stronk",
            "no bot 'stronk'; use strong, loose, tight, reckless, caller, random, counter, solved, or module:name",
        ),
        ("my_bots:", "no bot"),
        (None, "named by a text"),
        ("nowhere.deep:Bot", "no module 'nowhere.deep'"),
        ("nowhere.py:Bot", "no file nowhere.py"),
        ("my_bots:Missing", "my_bots has no 'Missing'; it has Plain, Seeded, Needy, ready"),
        ("my_bots:number", "not a bot: 3 is not"),
        ("my_bots:Needy", "with no arguments failed: TypeError.*depth"),
        ("my_bots:broken", "OSError: no weights"),
    ],
)
def test_bad_names(spec, message):
    with pytest.raises(RulekitError, match=message):
        make_bot(spec)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("faulty", "def (", "SyntaxError.*line 1"),
        ("faulty", "import not_installed", "importing faulty failed.*not_installed"),
        ("faulty", "raise SystemExit(3)", "SystemExit"),
        ("random", MODULE, "already called random; rename random.py"),
    ],
)
def test_bad_modules(folder, name, text, message):
    (folder / f"{name}.py").write_text(text)
    with pytest.raises(RulekitError, match=message):
        make_bot(f"{name}:Plain")


def test_the_example_runs_and_plugs_in(capsys, monkeypatch):
    runpy.run_path(EXAMPLES / "own_bot.py", run_name="__main__")
    won, lost = (int(line.split()[1]) for line in capsys.readouterr().out.splitlines())
    assert won == -lost > 0
    monkeypatch.chdir(EXAMPLES)
    result = simulate(rulekit.load("holdem"), 400, bots="own_bot:PairBettor,caller", duplicate=True, seed=1, workers=1)
    assert result.players[0].mean > 3 * result.players[0].stderr
