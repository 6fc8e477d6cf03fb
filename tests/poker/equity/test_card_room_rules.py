"""Equity with carried pots, high qualifiers, unseen cards, brag and house rules."""

from fractions import Fraction
from math import comb

import pytest

import rulekit
from rulekit import equity
from rulekit.compute.coverage import EQUITY
from tests.poker.equity.test_home_rules import PAIRS, small

CARRY = {"showdown.unclaimed": "carry"}


def equities(found):
    return [hand.equity for hand in found.players]


@pytest.mark.parametrize(
    ("name", "hands", "board", "first", "note"),
    [
        # Ace-king loses to 72 pairs, and ties with nine of its like.
        ("guts", ["As Kd", "random"], None, 1 - (72 + Fraction(9, 2)) / comb(50, 2), "Everyone stays"),
        ("indian-poker", ["??", "9s"], None, (20 + Fraction(3, 2)) / 51, "whether or not its owner has seen it"),
        ("teen-patti", ["3s 3d 3c", "As Ad"], None, Fraction(45, 47), "whether or not its owner has seen it"),
        ("three-card-brag", ["3s 3d 3c", "As Ad"], None, 1, "whether or not its owner has seen it"),
        ("jackpots", ["Js Jd 9c 8c 7d", "As Ks Qs 2s"], None, Fraction(26, 43), "The pot has been opened"),
        # Six cards make the eights two pair or trips. With any other, neither qualifies and they divide the pot.
        ("archie", ["As Kd Qh Js 2c", "8s 8d Ks Qd"], None, Fraction(37, 2 * 43), "nobody draws again"),
        ("home-holdem", ["7s 2d", "As Kd"], "7h 9c 3s 4d", Fraction(38, 44), "Bounties are left out"),
    ],
)
def test_each_game_is_counted_exactly(name, hands, board, first, note):
    found = equity(rulekit.load(name), hands, board)
    assert (found.exact, found.carried) == (True, 0)
    assert found.path != "engine"
    assert equities(found) == [float(first), float(1 - first)]
    assert note in " ".join(found.notes)


def test_a_pot_that_is_carried_is_nobodys_equity():
    found = equity(rulekit.load("archie", changes=CARRY), ["As Kd Qh Js 2c", "8s 8d Ks Qd"])
    assert (equities(found), found.carried, found.to_json()["carried"]) == ([0, 6 / 43], 37 / 43, 37 / 43)
    assert [(hand.win, hand.tie) for hand in found.players] == [(0, 0), (6 / 43, 0)]


def with_a_qualifier(steps, share=""):
    text = rulekit.dumps(small(PAIRS, steps, f'<share qualifier="pair 4" {share}/>', suits="dhs"))
    return rulekit.loads(text.replace("<showdown>", '<showdown unclaimed="carry">'))


def walked(node, script):
    """Each seat's part of the pot, and the part that is carried. The deck starts with the script."""
    if node.over:
        ante = node.view().variant.steps[0].amount
        parts = [*(net + ante for net in node.payoffs), node.view().carried]
        return [Fraction(chips, sum(parts)) for chips in parts]
    if not node.chance:
        return walked(node.child(node.actions()[0]), script)
    if script:
        return walked(node.child(script[0]), script[1:])
    each = [[chance * part for part in walked(node.child(card), ())] for card, chance in node.outcomes()]
    return list(map(sum, zip(*each, strict=True)))


@pytest.mark.parametrize(
    "variant",
    [
        with_a_qualifier('<deal to="players" blind="1" outward="1" up="1"/>', 'facing="down"'),
        with_a_qualifier('<deal to="players" outward="1" up="2"/>', 'facing="up"'),
        with_a_qualifier('<deal to="players" blind="2"/><deal to="players" down="1"/><stay/>'),
    ],
    ids=["down", "up", "stay"],
)
def test_the_referee_counts_what_the_tree_gives(variant):
    found = equity(variant, ["2h 4h", "5h"])
    parts = walked(rulekit.tree(variant), ["2h", "5h", "4h"])
    assert found.exact
    assert [*equities(found), found.carried] == list(map(float, parts))
    assert 0 < found.carried < 1


def test_cards_that_are_passed_meet_the_qualifier_too():
    variant = with_a_qualifier('<deal to="players" blind="3"/><pass/>')
    found = equity(variant, ["5h 5s 2h", "3h 3s 4h"])
    assert (found.path, equities(found), found.carried) == ("engine", [1, 0], 0)
    assert equity(variant, ["2s 2d 5h", "3h 3s 4h"]).carried == 1


@pytest.mark.parametrize(
    ("name", "changes", "hands", "expected"),
    [
        ("guts", {}, ["As Ad", "Ks Kd"], [1, 0, 0]),
        ("teen-patti", {}, ["As Ad 2c", "Ks Kd 3c"], [1, 0, 0]),
        ("jackpots", {}, ["2s 2d 4c 5c 7h", "3s 3d 4h 5h 7d"], [0, 1, 0]),
        ("archie", CARRY, ["As Kd Qh Js 2c", "8s 8d Ks Qd 3c"], [0, 0, 1]),
    ],
)
def test_whole_rounds_on_the_engine_reach_the_showdown(name, changes, hands, expected, monkeypatch):
    monkeypatch.delitem(EQUITY.elements, "table")
    found = equity(rulekit.load(name, changes=changes), hands, samples=5, seed=1)
    assert (found.path, found.exact, [*equities(found), found.carried]) == ("engine", False, expected)
