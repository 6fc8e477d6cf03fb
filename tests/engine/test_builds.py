"""What mypyc would change if it were let. tools/check_compiled.py runs these on the compiled engine."""

import copy
import inspect
import pickle
import re
import subprocess
import sys
import weakref
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import numpy as np
import pytest

import rulekit
from rulekit import Game, RulekitError
from rulekit.core import loop
from rulekit.core.actions import Option, arguments
from rulekit.core.source import CardSource
from rulekit.engine.game import state_of
from rulekit.rules.base import Rule
from rulekit.rules.compiling import cached, docstring
from rulekit.steps import STEPS, Step, attribute
from rulekit.steps.bet import Bet
from rulekit.steps.deal import Deal
from rulekit.steps.hands import contest
from rulekit.steps.moves import Hit

HOUSE, HOLDEM = rulekit.load("house"), rulekit.load("holdem")
COPIES = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


class Counted(Game):
    turns = 0

    def act(self, action, argument=None):
        self.turns += 1
        super().act(action, argument)


class InOrder(CardSource):
    def __init__(self, cards):
        self.cards = list(cards)

    def take(self, count, places):
        taken, self.cards = self.cards[:count], self.cards[count:]
        return tuple(taken)

    def discard(self, cards):
        pass

    def reshuffle(self):
        return False

    def has_cards(self):
        return bool(self.cards)

    def copy(self):
        return InOrder(self.cards)


@dataclass(frozen=True, kw_only=True)
class NoRaises(Bet):
    def options(self, state, seat):
        return tuple(option for option in super().options(state, seat) if option.name != "raise")


@dataclass(frozen=True, kw_only=True)
class Silent(Step):
    tag = "silent"
    times: int = attribute("count", "Unused.", 0)

    def begin(self, state):
        pass


def with_steps(variant, steps):
    return replace(variant, play=replace(variant.play, steps=tuple(steps)))


def test_the_version_names_the_build():
    build = "plain" if loop.__file__.endswith(".py") else "compiled"
    said = subprocess.run([sys.executable, "-m", "rulekit", "--version"], capture_output=True, text=True, check=True)
    assert said.stdout == f"rulekit {rulekit.__version__} ({build} engine)\n"


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_subclass_of_game_plays_and_is_copied_as_itself(duplicate):
    game = Counted(HOLDEM, 3, seed=1)
    game.act("call")
    twin = duplicate(game)
    assert (game.turns, type(twin), twin.view(1)) == (1, Counted, game.view(1))
    twin.act("fold")
    assert twin.events[:-1] == game.events
    assert type(Counted.from_view(game.view(0))) is type(Counted.from_json(game.to_json())) is Counted


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_source_from_outside_deals_and_is_copied(duplicate):
    game = duplicate(Game(HOUSE, source=InOrder(HOUSE.deck.read("As Kd 9c 9d"))))
    game.act("wager", 10)
    assert game.payoffs == [15]


@pytest.mark.parametrize("duplicate", COPIES)
def test_views_options_and_chance_nodes_are_copied(duplicate):
    view = Game(HOLDEM, seed=1).view(1)
    assert (duplicate(view), duplicate(view.options), weakref.ref(view)()) == (view, view.options, view)
    node = rulekit.tree(HOUSE).child(rulekit.Action("wager"))
    for move in ("2c", "3c", "4c", "5c", "hit", "6c"):
        node = duplicate(node).child(move)
    assert node.view(0).seats[0].hands[0].total == 11


def test_a_subclass_of_a_built_in_step_is_obeyed():
    variant = with_steps(HOLDEM, [NoRaises() if isinstance(step, Bet) else step for step in HOLDEM.steps])
    assert [option.name for option in Game(variant).options] == ["fold", "call"]
    assert variant.steps[2].follows_blinds(variant)


def test_a_step_that_says_nothing_is_named():
    with pytest.raises(RulekitError, match=r"`<silent>` must say what is next, such as DONE, and it gave None"):
        Game(with_steps(HOLDEM, [Silent(), *HOLDEM.steps]))


def test_fractions_and_numpy_integers_pass():
    game = Game(HOLDEM, np.int64(2), seed=np.int32(1), stacks=[np.int16(50), Fraction(np.int64(101), 2)])
    assert game.events == Game(HOLDEM, seed=1, stacks=[50, "50.5"]).events
    game.act("raise", np.int64(6))
    game.act("raise", Fraction(50))
    assert (game.stacks, game.view(np.uint8(1)).seat) == ([0, Fraction(89, 2)], 1)


def test_a_rule_keeps_its_fields_and_its_help():
    assert [own.name for own in fields(Silent)] == ["name", "times"]
    for kind in (*STEPS.values(), Hit):
        assert {own.name for own in fields(kind) if not own.metadata} == set()
        assert re.sub(r"\s", "", docstring(kind)) in re.sub(r"\s", "", source_of(kind))


def source_of(kind):
    return Path(rulekit.__file__).parents[1].joinpath(*kind.__module__.split(".")).with_suffix(".py").read_text("utf-8")


def test_what_a_rule_works_out_is_kept():
    deal = Deal(to="board", board="Top")
    assert deal.board_name is deal.board_name
    kinds, seen = [Rule], []
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__module__.startswith(("rulekit.steps", "rulekit.core")):
            seen += [type(member) for member in vars(kind).values() if isinstance(member, cached_property)]
    assert set(seen) == {cached}


def test_the_ways_to_pick_cards_come_one_at_a_time():
    ways = arguments(Option("discard", 0, 52, cards=HOLDEM.deck.pack))
    assert [next(ways), next(ways)] == [(), ("2c",)]


def test_tuples_that_are_packed_have_every_field():
    game = Game(HOUSE, cards="9 8 7 6")
    game.act("wager")
    seat, judged = game.view(0).seats[0], contest(state_of(game), state_of(game).hand(0))
    for made in (seat, seat.hands[0], judged.facts, judged.facts.hand, judged.dealer):
        assert len(made) == len(made._fields)


def test_a_game_keeps_its_signature():
    assert list(inspect.signature(Game).parameters) == ["variant", "seats", "seed", "stacks", "cards", "source", "pot"]
