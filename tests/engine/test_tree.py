"""The tree of a game has the sizes that the literature gives, and agrees with the engine."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings

import rulekit
from rulekit import Action, Game, IllegalAction, RulekitError
from rulekit.core.redeal import out_of_play
from rulekit.engine.game import state_of
from rulekit.engine.view import known_state
from rulekit.format.catalog import shipped
from tests.invariants import random_action
from tests.strategies import generators, variants


def walk(node, chance=Fraction(1)):
    """Every node, with its chance if each seat picks its actions evenly."""
    yield node, chance
    actions = node.actions()
    for move, share in node.outcomes() or [(action, Fraction(1, len(actions))) for action in actions]:
        yield from walk(node.child(move), chance * share)


@pytest.mark.parametrize(("name", "sets", "endings"), [("kuhn", 12, 30), ("leduc", 936, 5520)])
def test_the_information_sets_and_endings_of_the_research_games(name, sets, endings):
    nodes = list(walk(rulekit.tree(rulekit.load(name), seats=2)))
    offers = {(node.key(node.to_act), tuple(node.actions())) for node, _ in nodes if node.to_act is not None}
    ends = [(node, chance) for node, chance in nodes if node.over]
    assert (len(offers), len({key for key, _ in offers}), len(ends)) == (sets, sets, endings)
    assert sum(chance for _, chance in ends) == 1
    assert {sum(node.payoffs) for node, _ in ends} == {0}


def test_kuhn_at_random_is_worth_an_eighth_to_the_first_seat():
    ends = walk(rulekit.tree(rulekit.load("kuhn")))
    assert sum(node.payoffs[0] * chance for node, chance in ends if node.over) == Fraction(1, 8)


@pytest.mark.parametrize("name", shipped())
def test_a_path_through_the_tree_is_the_game_with_those_cards(name):
    check_a_path(rulekit.load(name), random.Random(name))


@settings(max_examples=40)
@given(variants(), generators())
def test_so_is_a_path_through_the_tree_of_a_random_game(variant, rng):
    # Stacked cards cannot say what comes after a shuffle.
    check_a_path(replace(variant, deck=replace(variant.deck, copies=variant.deck.copies and 40)), rng)


def check_a_path(variant, rng):
    cards, actions = [], []
    node = rulekit.tree(variant, seats := min(2, variant.seats[-1]))
    while not node.over:
        moves = cards if node.chance else actions
        moves.append(rng.choice(node.outcomes())[0] if node.chance else rng.choice(node.actions()))
        node = node.child(moves[-1])
    game = Game(variant, seats, cards=cards)
    for action in actions:
        game.act(action)
    assert (game.view(0), game.payoffs) == (node.view(0), node.payoffs)


def test_a_node_never_changes_and_refuses_what_cannot_come():
    root = rulekit.tree(rulekit.load("kuhn"))
    first, _ = root.outcomes()[0]
    dealt = root.child(first)
    assert (root.chance, root.to_act, root.actions(), root.view().over) == (True, None, [], False)
    assert ([share for _, share in root.outcomes()], len(dealt.outcomes())) == ([Fraction(1, 3)] * 3, 2)
    for node, move in [(dealt, first), (root, Action("check")), (dealt.child(dealt.outcomes()[0][0]), "fold")]:
        with pytest.raises(IllegalAction):
            node.child(move)
    with pytest.raises(RulekitError, match="chance node"):
        Game.from_view(root.view(0))


def test_a_range_of_amounts_gives_the_sizes_that_a_learner_has():
    node = rulekit.tree(rulekit.load("holdem"), stacks=[50, 50])
    while node.chance:
        node = node.child(node.outcomes()[0][0])
    assert [amount for name, amount in node.actions() if name == "raise"] == [4, 6, 50]
    assert node.child(Action("raise", 7)).payoffs == [-2, -7]


@pytest.mark.parametrize("name", shipped())
def test_from_view_keeps_every_card_that_the_seat_has_seen_where_it_is(name):
    variant = rulekit.load(name)
    game, rng = Game(variant, min(2, variant.seats[-1]), seed=name), random.Random(name)
    while not game.over:
        view = game.view(game.to_act)
        twin = state_of(Game.from_view(view, seed=1))
        for known, zone in zip(known_state(view).zones(), twin.zones(), strict=True):
            assert all(seen in ("??", card) for seen, card in zip(known.cards, zone.cards, strict=True))
        if game.variant.deck.copies:
            assert set(out_of_play(known_state(view))) - {"??"} <= {*twin.source.discards, *twin.aside}
        game.act(random_action(rng.choice(game.options), rng))
