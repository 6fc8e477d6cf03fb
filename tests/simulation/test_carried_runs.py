"""Simulating games whose pot is carried from round to round."""

import statistics

import pytest

import rulekit
from rulekit import Action, simulate
from rulekit.simulation.run import make_plan

GUTS = rulekit.load("guts")


class Folder:
    def choose(self, view):
        return Action("fold")


class Stayer:
    def choose(self, view):
        return Action("stay")


class Patient:
    """Stays only for a pot that has been carried four times between two players."""

    def choose(self, view):
        return Action("stay" if view.pots[0].amount >= 10 else "fold")


def totals(result):
    return [player.total for player in result.players]


def test_a_pot_that_is_never_won_goes_back():
    result = simulate(GUTS, 250, bots=Folder, seats=3, seed=1, workers=1)
    assert (result.rounds, totals(result)) == (250, [0, 0, 0])
    assert [(outcome.name, outcome.rate) for outcome in result.outcomes] == [("pot carried", 1)]
    assert "join these rounds into 3 independent runs" in result.notes[0]


@pytest.mark.parametrize("duplicate", [False, True])
def test_a_pot_goes_on_until_it_is_won_and_what_is_left_at_the_end_goes_back(duplicate):
    # Of 24 rounds at one table, or 12 at each of two, 20 lead to a pot that is won.
    result = simulate(GUTS, 24, bots=[Patient, Folder], duplicate=duplicate, seed=1, workers=1)
    assert totals(result) == [20, -20]


@pytest.mark.parametrize("name", ["guts", "jackpots"])
@pytest.mark.parametrize("duplicate", [False, True])
def test_the_results_add_up_to_zero_all_the_way(name, duplicate):
    result = simulate(rulekit.load(name), 150, bots="random", seats=3, duplicate=duplicate, seed=1, workers=1)
    assert (sum(totals(result)), any(totals(result))) == (0, True)
    assert {sum(nets) for _, nets in result.curve} == {0}


def test_duplicate_deals_cancel_all_luck_between_players_who_are_alike():
    assert totals(simulate(GUTS, 90, bots=Stayer, seats=3, duplicate=True, seed=1, workers=1)) == [0, 0, 0]


def test_no_block_ends_while_a_pot_may_go_on():
    plan = make_plan(GUTS, 123_456, 3, "caller", False, 1)
    assert (plan.session, {block.first % 102 for block in plan.blocks(False)}) == (102, {0})


@pytest.mark.long
def test_the_workers_change_nothing():
    one, two = (simulate(GUTS, 450, bots="random", seats=3, seed=1, workers=workers) for workers in (1, 2))
    assert one == two


@pytest.mark.long
def test_the_standard_error_is_the_spread_from_run_to_run():
    players = [simulate(GUTS, 300, bots=[Stayer, "random"], seed=seed, workers=1).players[0] for seed in range(50)]
    spread = statistics.stdev(player.mean for player in players)
    assert 0.75 < statistics.mean(player.stderr for player in players) / spread < 1.33
