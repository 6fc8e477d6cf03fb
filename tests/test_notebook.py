"""How things look in a notebook, and their short `repr`."""

import subprocess
import sys
from dataclasses import replace

import pytest
from lxml import html

import rulekit
from rulekit import Action, Game, load
from rulekit.analysis.edge import ActionValue, Chart, Edge, SideBetEdge, SideBetRow, strategy, strategy_chart
from rulekit.casino.chart import Cell, ChartSection
from rulekit.format.catalog import shipped
from rulekit.rules.base import spelled_out

MARKUP = "<b id=x>$1 & $2"


def page(shown):
    return html.fromstring(shown._repr_html_())


def words(shown):
    return " ".join(" ".join(page(shown).itertext()).split())


def side_bet(name="pair", **more):
    return SideBetEdge((SideBetRow(name, 0.1, 8), SideBetRow("other", 0.9, -1)), **more)


def test_an_edge_says_whether_it_is_exact():
    exact = Edge(0.005, (), {"Pairs": side_bet()})
    assert repr(exact) == "<Edge 0.5000%, exact; 1 side bet>"
    assert "Pairs: 10.0000%, exact Result Pays Chance Value pair 8:1 10.0000% +0.8000" in words(exact)
    rough = Edge(0.005, ("short stacks are left out",), {})
    assert repr(rough) == "<Edge 0.5000%, not exact>"
    assert "Short stacks are left out." in words(rough)
    estimate = Edge(0.01234, ("too large",), {}, stderr=0.0011, rounds=5000, upper_bound=True)
    assert repr(estimate) == "<Edge 1.23% ± 0.11%, an estimate and an upper bound>"
    for part in ("1.23% ± 0.11%, an estimate", "5,000 rounds", "best play may give a lower one"):
        assert part in words(estimate)


def test_a_view_shows_only_what_its_seat_may_see_and_a_game_only_what_is_public():
    game = Game(load("holdem"), 2, cards="As Kd Ah Kh")
    assert "Seat 0 ?? ?? | bet 2" in words(game.view(1))
    assert "Seat 1 K♦ K♥ | bet 1" in words(game.view(1))
    assert words(game).count("??") == 4


def test_text_from_users_stays_text():
    variant = load().changed({"variant.title": MARKUP})
    chart = Chart(MARKUP, (MARKUP,), (ChartSection(MARKUP, {MARKUP: (Cell("hit", None, False, MARKUP),)}),), (MARKUP,))
    hint = rulekit.Hint(Action("hit"), None, 0, MARKUP)
    replay = rulekit.Replay(MARKUP, MARKUP, error=MARKUP, warnings=(MARKUP,))
    edge = Edge(0, (MARKUP,), {MARKUP: side_bet(MARKUP)})
    for shown in (variant, Game(variant).view(0), chart, hint, replay, edge):
        assert MARKUP in words(shown)
        assert not page(shown).xpath("//*[@id]")


def test_variants_that_differ_have_different_short_reprs_and_cache_keys():
    house = load()
    other = house.changed({"dealer.stands-on": 16})
    assert repr(house) == repr(load()) != repr(other)
    assert len(repr(house)) < 50
    assert "stands_on=16" in spelled_out(other)
    assert repr(house.steps[1]) == "Deal(to='players', up=2)"


def test_the_parts_of_a_round_have_short_reprs():
    table = rulekit.Table(load(), 1, cards="As 5d 7h Tc")
    game = table.deal()
    game.act("wager", 10)
    view = game.view(0)
    assert list(map(repr, [table, view, view.seats[0], view.seats[0].hands[0], view.options[0], view.events[0]])) == [
        "<Table of House Blackjack: 1 player, 1 round dealt>",
        "<View of House Blackjack for seat 0: seat 0 to act>",
        "<SeatView As 5d, stack 990, bet 10>",
        "<HandView As 5d, soft 16, stake 10>",
        "<Option hit>",
        "Event(kind='wager', seat=0, amount=10)",
    ]


@pytest.mark.long
def test_every_result_has_a_short_repr_and_a_display_with_its_figures():
    holdem = load("holdem")
    kuhn = load("kuhn")
    game = Game(holdem, 2, cards="As Kd Ah Kh")
    game.act("fold")
    (replay,) = rulekit.replay_phh(rulekit.write_phh(game))
    simulation = rulekit.simulate(load(), 50, bots="random", seed=1, engine=True, workers=1)
    counting = rulekit.count(load("casino"), rounds=50, indices=False, seed=1, engine=True, workers=1)
    expected = [
        (rulekit.equity(holdem, ["As Ah", "Kd Kh"], "2c 7d 9s Jh"), "exact over 44 deals", "95.45%"),
        (rulekit.equity(holdem, ["As Ah", "random"], samples=200, seed=1), "estimated from 200 random deals", "±"),
        (rulekit.solve(kuhn), "Seat 0 wins -0.05", "first to act"),
        (rulekit.exploit(kuhn, "random", samples=5), "an estimate", "±"),
        (strategy_chart(load()), "Strategy for House Blackjack", "S stand"),
        (simulation, "50 rounds", "±"),
        (replace(simulation, stderr=None, bets=(simulation.bets[0]._replace(stderr=None),)), "error unknown"),
        (counting, "50 rounds", "Win in a round", "±"),
        (replay, "ok", "p1 1 201"),
    ]
    for shown, *parts in expected:
        assert len(repr(shown)) < 100
        assert [part for part in parts if part not in words(shown)] == []
    others = [rulekit.load_schedule("horse"), strategy(load()), ActionValue(0.1, 0.5, 0.1), expected[0][0].players[0]]
    assert [text for text in map(repr, others) if len(text) > 60 or " at 0x" in text] == []


@pytest.mark.long
def test_every_shipped_game_has_a_display():
    for variant in map(load, shipped()):
        assert variant.title in words(variant)
        assert "Seat 0" in words(Game(variant, seed=1).view(0))


@pytest.mark.long
def test_showing_a_game_imports_nothing_heavy():
    program = (
        "import rulekit, sys; v = rulekit.load(); v._repr_html_(); rulekit.Game(v)._repr_html_(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "rulekit.notebook.games" in done.stdout.split()
    assert not {"numpy", "numba", "rich"} & set(done.stdout.split())
