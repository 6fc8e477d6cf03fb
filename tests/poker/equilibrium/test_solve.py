"""The solver finds the known values, and its figures are those of the engine's own tree."""

import csv
import io
import json
import pickle
import random
from dataclasses import dataclass

import pytest

import rulekit
from rulekit import Action, Game, Option, RulekitError
from rulekit.compute import coverage
from rulekit.compute.progress import watching
from rulekit.poker.equilibrium import limits
from rulekit.steps import DONE, ActionKind, SeatBySeat
from rulekit.steps.registry import register
from tests.poker.equilibrium.games import figures, game, small_game

START, BET = '<ante amount="1"/><deal to="players" down="1"/>', '<bet limit="fixed" raises="1"/>'
LOW = '<ranking name="low" size="1" best="low" categories="high-card"/>'
UP = '<deal to="players" up="1"/>'


def held_to_the_tree(variant, **given):
    # A few iterations leave strategies that differ in every situation, and any slip then shows.
    solution = rulekit.solve(variant, 1e-9, iterations=7, **given)
    found = solution.values[0], solution.exploitability, solution.information_sets
    assert found == pytest.approx(figures(rulekit.tree(variant, 2, **given), solution.chances), abs=1e-9)
    rows = [row[:3] for row in solution.rows()]
    assert len(set(rows)) == len(rows) <= solution.information_sets
    return solution


@pytest.mark.parametrize(("name", "value", "sets"), [("kuhn", -1 / 18, 12), ("leduc", -0.0856064, 936)])
def test_the_research_games_have_their_known_values(name, value, sets):
    solution = rulekit.solve(rulekit.load(name), exploitability=0.0002)
    assert 0 < solution.exploitability <= 0.0002
    assert solution.values == pytest.approx((value, -value), abs=solution.exploitability)
    assert (solution.information_sets, solution.first_pot, solution.notes) == (sets, 2, ())
    assert json.loads(json.dumps(solution.to_json()))["iterations"] == solution.iterations
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_the_second_seat_at_kuhn_bluffs_and_calls_a_third_of_the_time():
    table = {row[:3]: row.chances for row in rulekit.solve(rulekit.load("kuhn"), 0.0001).rows()}
    assert table[1, "J", "they check"]["raise to 1"] == pytest.approx(1 / 3, abs=0.005)
    assert table[1, "Q", "they raise to 1"] == pytest.approx({"fold": 2 / 3, "call": 1 / 3}, abs=0.005)


@pytest.mark.parametrize("seed", range(20))
def test_the_shortcut_agrees_with_the_tree_of_a_random_game(seed):
    rng = random.Random(seed)
    variant = small_game(rng)
    held_to_the_tree(variant, stacks=[variant.table.stack, rng.choice([variant.table.stack, 1, 4])])


def test_up_cards_may_say_who_opens_each_round():
    first = '<bet limit="fixed" size="2" raises="0" opener="lowest-card" bring-in="1"/>'
    variant = game(f'<ante amount="1"/>{UP}{first}{UP}<bet limit="fixed" raises="1" opener="best-hand"/>', "J Q", "sh")
    assert held_to_the_tree(variant).path == "vectors"


@pytest.mark.parametrize(
    ("steps", "more", "gap"),
    [
        (f"{START}<draw/>{BET}", "", "`<draw>`"),
        (f"{START}{BET}<pass/>", "", "`<pass>`"),
        (f'{START}<declare/>{BET}<showdown><share/><share ranking="low"/></showdown>', LOW, "`<declare>`"),
        (f'{START}{BET}<showdown odd-chips="suit"/>', "", "`odd-chips` on `<showdown>`"),
        (f'{START}{BET}<deal to="board" burn="2" up="1"/>', "", "a deck that may run out"),
        (f'{START}<call-side most="2"/>{BET}', "", "`<call-side>`"),
    ],
)
def test_any_other_rule_is_played_on_the_engine(steps, more, gap, own_steps):
    solution = held_to_the_tree(game(steps, "T J Q K", more=more))
    assert solution.path == "tree"
    assert f"does not model {gap}" in solution.notes[0]


def test_both_paths_find_the_one_equilibrium_strategy_of_kuhns_second_seat(monkeypatch):
    quick = rulekit.solve(rulekit.load("kuhn"), 0.0002)
    monkeypatch.setitem(coverage.VECTORS.elements, "ante", "")
    plain = rulekit.solve(rulekit.load("kuhn"), 0.0002)
    ours, theirs = ({(r.cards[0], r.play): r.chances for r in one.rows() if r.seat} for one in (quick, plain))
    assert (quick.path, plain.path) == ("vectors", "tree")
    assert ours == {situation: pytest.approx(chances, abs=0.01) for situation, chances in theirs.items()}


def test_a_row_tells_what_its_seat_has_seen():
    rows = [row[:3] for row in rulekit.solve(game(f"{START}<draw/>{BET}", "T J Q K"), iterations=1).rows()]
    assert (0, "Ks", "you get Ts, you discard Ts, you get Ks, they discard nothing") in rows
    assert (1, "Js", "they discard ??") in rows


def test_thinned_bet_sizes_are_said():
    wide, narrow = (rulekit.solve(game(f'{START}<bet raises="1"/>', stack=stack)) for stack in (20, 3))
    assert (wide.thinned, narrow.thinned, narrow.notes) == (True, False, ())
    assert "for that smaller game" in wide.notes[0]
    (played := Game(game(f'{START}<bet raises="1"/>'))).act("raise", 7)
    with pytest.raises(RulekitError, match="has left the game that was solved"):
        wide.chances(played.view(1))


def test_a_game_with_no_choice_has_its_value():
    solution = rulekit.solve(game('<ante amounts="1 3"/><deal to="players" down="1"/>'))
    assert (solution.values, solution.information_sets, list(solution.rows())) == (pytest.approx((-1, 1)), 0, [])


def test_stopping_short_is_said_and_progress_is_told():
    told = []
    with watching(lambda what, done: told.append(done)):
        solution = rulekit.solve(rulekit.load("leduc"), 1e-9, iterations=30)
    assert (solution.iterations, "short of an exploitability of 1e-09" in solution.notes[0]) == (30, True)
    assert 0 < told[0] < told[-1] < 1


def test_the_csv_has_every_action_and_no_formula():
    variant = game(f'{START}<deal to="board" board="=SUM(A1)" up="1"/>{BET}')
    head, *rows = csv.reader(io.StringIO(rulekit.solve(variant).to_csv()))
    assert (head, rows[0][:4]) == (["seat", "cards", "play", "action", "chance"], ["0", "Q", "'=sum(a1) J", "check"])
    assert sum(float(row[4]) for row in rows) == pytest.approx(24)


@pytest.mark.parametrize(
    ("name", "changes", "refusal"),
    [
        ("holdem", {}, r"too large to solve: a sample puts its tree at about 10\^2\d positions"),
        ("five-card-draw", {}, r"10\^\d\d positions.*does not model `<draw>`"),
        ("casino", {}, "against a dealer; `rulekit edge`"),
        ("holdem", {"table.seats": "3-6"}, "seats at least 3"),
    ],
)
def test_a_game_that_cannot_be_solved_is_refused_with_the_cause(name, changes, refusal):
    with pytest.raises(RulekitError, match=refusal):
        rulekit.solve(rulekit.load(name, changes=changes))


def test_the_other_limits_are_named(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 40)
    with pytest.raises(RulekitError, match="more than 40 cards and actions"):
        rulekit.solve(game(f'{START}<bet limit="fixed"/>', stack=10**9))
    with pytest.raises(RulekitError, match="4,096 ways to discard"):
        rulekit.solve(game('<ante amount="1"/><deal to="players" down="12"/><draw/>', copies=9))
    monkeypatch.setattr(limits, "LINES", 3)
    assert "at most 3 positions of the betting" in rulekit.solve(rulekit.load("kuhn")).notes[0]


@pytest.mark.parametrize("bad", [0, -1, float("nan"), float("inf"), "0.1", True])
def test_the_exploitability_is_a_number_above_zero(bad):
    with pytest.raises(RulekitError, match="above 0"):
        rulekit.solve(rulekit.load("kuhn"), bad)


@dataclass(frozen=True, kw_only=True)
class Mutter(SeatBySeat):
    """Each player makes a choice of which no event tells."""

    tag = "mutter"
    actions = (ActionKind("yes", passive=True), ActionKind("no"))

    def options(self, state, seat):
        return Option("yes"), Option("no")

    def act(self, state, seat, option, value):
        return self.after(seat, state)


@dataclass(frozen=True, kw_only=True)
class Rake(SeatBySeat):
    """The house takes a chip."""

    tag = "rake"

    def finish(self, state):
        state.seats[0].stack -= 1
        return DONE


@pytest.mark.parametrize(("kind", "refusal"), [(Mutter, "forgets it"), (Rake, "the chips do not add up")])
def test_a_step_that_takes_away_what_an_equilibrium_rests_on_is_refused(kind, refusal, own_steps):
    register(kind)
    with pytest.raises(RulekitError, match=refusal):
        rulekit.solve(game(f"{START}<{kind.tag}/>{BET}"))


def test_chances_are_only_for_the_seat_to_act_in_the_game_that_was_solved():
    kuhn = rulekit.load("kuhn")
    solution = rulekit.solve(kuhn)
    assert list(solution.chances(Game(kuhn, stacks=[7, 300]).view(0))) == [Action("check"), Action("raise", 1)]
    others = Game(kuhn).view(1), Game(kuhn, stacks=[1.5, 9]).view(0), Game(rulekit.load("leduc")).view(0), None
    for view, refusal in zip(others, ["to act", "other seats or stacks", "not of the Kuhn", "a view"], strict=True):
        with pytest.raises(RulekitError, match=refusal):
            solution.chances(view)


def test_a_carried_pot_counts_as_divided_equally():
    guts = rulekit.loads(
        '<variant title="Small Guts"><table seats="2"/><deck ranks="T J Q K"><suit letter="s"/></deck>'
        '<ranking size="1" categories="high-card"/><play><ante amount="1"/><deal to="players" down="1"/><stay/>'
        '<showdown losers-pay="pot" unclaimed="carry"/></play></variant>'
    )
    assert rulekit.solve(guts).to_json()["values"] == pytest.approx([0, 0], abs=0.005)
