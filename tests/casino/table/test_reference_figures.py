"""The shipped table games against separate model-written enumerations in C++, one for each game."""

import re
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis.edge import action_values, strategy_chart
from rulekit.casino.methods import Method, method_of
from rulekit.format.catalog import shipped
from tests.casino.table.walking import loaded

MANUAL = (Path(__file__).parents[3] / "docs" / "table-games.md").read_text(encoding="utf-8")
PERCENTS = {
    "ultimate-holdem": (2.1849714, {"Trips": 3.4979373}),
    "baccarat": (
        1.0579058,
        {"Player": 1.2350813, "Tie": 14.3596288, "Player Pair": 10.3614458, "Banker Seven": 7.6113345},
    ),
    "dragon-tiger": (3.7349398, {"Tiger": 3.7349398, "Tie": 32.7710843}),
    "andar-bahar": (2.1488596, {"Bahar": 3.0012005}),
    "war": (2.8771338, {"Tie": 18.6495177}),
    "three-card-poker": (3.3729809, {"Pair Plus": 2.3167421}),
    "casino-holdem": (2.1576458, {}),
    "jacks-or-better": (0.4560956, {}),
    "double-double-bonus": (1.0192165, {}),
    "deuces-wild-video": (-0.7619612, {}),
    "joker-poker": (-0.6462966, {}),
    "let-it-ride": (3.5056792, {}),
    "mississippi-stud": (4.9148583, {}),
    "caribbean-stud": (5.2243058, {}),
    "red-dog": (2.7508921, {}),
    "baccarat-side-bets": (1.0579058, {"Player": 1.2350813, "Dragon Bonus": 2.6516745, "Either Pair": 13.7098769}),
    "three-card-bonus": (3.3729809, {"Six-Card Bonus": 10.2247904, "Bad Beat": 27.0529528, "Two Pairs": 10.0666650}),
    "criss-cross": (8.6570678, {}),
}
ESTIMATED = {"high-card-flush", "pai-gow"}
"""The games whose estimates are held to their references in tests of their own."""


def assert_gives(variant, percent, others):
    edge = rulekit.house_edge(variant)
    assert edge.exact
    assert all(bet.exact for bet in edge.side_bets.values())
    assert 100 * edge.house_edge == pytest.approx(percent, abs=1e-7)
    assert {name: 100 * edge.side_bets[name].house_edge for name in others} == pytest.approx(others, abs=1e-7)


def test_every_shipped_table_game_has_a_figure():
    assert {*PERCENTS, *ESTIMATED} == {name for name in shipped() if method_of(loaded(name)) is Method.TABLE}


def check_ultimate_holdem(chart):
    """The well-known first raise: any pair from threes, any ace, K-2 suited, K-5, Q-6 suited, Q-8, J-8 suited, J-10."""
    lowest = {
        heading: {
            high: low
            for high, row in rows.items()
            for low, code in zip(chart["columns"], row, strict=True)
            if code == "4x"
        }
        for heading, rows in ((section["heading"], section["rows"]) for section in chart["sections"])
    }
    pairs = {rank: rank for rank in ("10", *"9876543")}
    assert lowest == {
        "Suited": {"A": "2", "K": "2", "Q": "6", "J": "8"},
        "Not suited": {"A": "2", "K": "5", "Q": "8", "J": "10", **pairs},
    }


def check_caribbean_stud(chart):
    assert chart["advice"][:2] == ["Raise with A-K-Q-J or better.", "Fold with less than A-K."]
    against = dict(zip(chart["columns"], chart["sections"][0]["rows"]["A K 4 …"], strict=True))
    assert [up for up, code in against.items() if code == "2x"] == ["2", "3", "4"]


def check_red_dog(chart):
    assert chart["advice"] == [
        "Raise if seven or more ranks lie between the lowest and the highest card.",
        "Otherwise check.",
    ]
    assert [section["heading"] for section in chart["sections"]] == ["Starting hands"]


def check_criss_cross(chart):
    assert {
        "With your 2 cards: raise 3x with a pair or better.",
        "With 2 board cards: raise 3x with a pair of sixes or better in your own cards.",
        "With 4 board cards: raise 3x with a pair of sixes or better.",
        "Raise 3x if all 4 cards of any of your hands are of one suit.",
    } <= set(chart["advice"])
    folded = {(high, low) for section in chart["sections"] for high, row in section["rows"].items()
              for low, code in zip(chart["columns"], row, strict=True) if code == "F"}  # fmt: skip
    assert folded == {("5", "4"), ("5", "3"), ("5", "2"), ("4", "3"), ("4", "2"), ("3", "2")}


CHARTS = {
    "ultimate-holdem": check_ultimate_holdem,
    "caribbean-stud": check_caribbean_stud,
    "red-dog": check_red_dog,
    "criss-cross": check_criss_cross,
}


LONG = {"ultimate-holdem", "casino-holdem", "caribbean-stud", "criss-cross"}


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.long] * (name in LONG)) for name in PERCENTS])
def test_a_shipped_game_to_the_last_digit_and_as_the_manual_says(name):
    # A fresh variant, so that its large tables do not outlast the test.
    variant, (percent, others) = rulekit.load(name), PERCENTS[name]
    if name in CHARTS:
        CHARTS[name](strategy_chart(variant).to_json())
    assert_gives(variant, percent, others)
    bets = ", ".join(f"{bet} {figure:.4f}%" for bet, figure in others.items())
    assert re.search(rf"^\| `{name}` \| {percent:.4f}% \|[^|]*\| {bets} ?\|$", MANUAL, re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "changes", "percent", "others"),
    [
        ("baccarat", {"deck.copies": 6}, 1.0558487, {"Player": 1.2374149, "Tie": 14.4381598}),
        ("red-dog", {"deck.copies": 1}, 3.1553544, {}),
        ("baccarat-side-bets", {"Dragon Bonus.on": "Banker"}, 1.0579058, {"Dragon Bonus": 9.3730740}),
        ("war", {"second-tie.odds": "2:1"}, 2.3300568, {}),
        ("jacks-or-better", {"full-house.odds": "8 for 1", "flush.odds": "5 for 1"}, 2.7015662, {}),
    ],
)
def test_a_shipped_game_with_other_rules(name, changes, percent, others):
    assert_gives(rulekit.load(name, changes=changes), percent, others)


def test_every_way_to_hold_five_cards_has_a_value():
    game = rulekit.Game(rulekit.load("jacks-or-better"), cards="Ah Kh Qh Jh 9h")
    game.act("wager")
    assert len(action_values(game.view(0))) == 32
