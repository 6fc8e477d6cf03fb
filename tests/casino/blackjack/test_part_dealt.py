"""
Shoes that lack some cards, and the effects of removal.

The figures for `casino` are from Eric Farmer's blackjack analyser 7.6, with the strategy solved afresh.
"""

import random
from collections import Counter
from dataclasses import replace

import pytest

import rulekit
from rulekit.casino.blackjack.policy import Strategy
from rulekit.casino.classes import CardClasses
from rulekit.casino.removal import effects_of_removal
from rulekit.casino.table import showdown, solver
from rulekit.casino.table.budget import WorkBudget
from rulekit.casino.table.edges import solve, value_and_chances
from rulekit.casino.table.problem import main_problem
from rulekit.compute.coverage import cards_needed
from rulekit.compute.progress import watching
from tests.casino.blackjack.walking import loaded, part_dealt, random_game, walked_edges
from tests.casino.table.walking import best_value, root, small_game, walked_bet

FARMER = dict(
    zip(
        "A23456789T",
        (0.423679, 0.260994, 0.247071, 0.216857, 0.185075, 0.252077, 0.290129, 0.341295, 0.371634, 0.422207),
        strict=True,
    )
)


def test_casino_less_each_card():
    variant = loaded("casino")
    full, effects = rulekit.house_edge(variant).house_edge, effects_of_removal(variant)
    assert list(effects) == list(variant.deck.ranks)
    wanted = FARMER | dict.fromkeys("JQK", FARMER["T"])
    assert {rank: 100 * (full + change) for rank, change in effects.items()} == pytest.approx(wanted, abs=2e-6)
    assert rulekit.house_edge(variant, without="5").house_edge == pytest.approx(full + effects["5"], abs=1e-13)
    assert rulekit.house_edge(variant).house_edge == full


@pytest.mark.parametrize("hands", [1, 2])
def test_games_of_totals_on_every_deal(hands):
    checked = 0
    for seed in range(500):
        variant, rng = random_game(seed, hands), random.Random(seed)
        if not variant or not variant.deck.copies or len(variant.deck.cards) < 6 + 2 * hands:
            continue
        gone = tuple(rng.sample(variant.deck.cards, rng.randint(1, len(variant.deck.cards) - 5 - 2 * hands)))
        edge, smaller = rulekit.house_edge(variant, gone), part_dealt(variant, gone)
        smaller._derived[Strategy] = Strategy(variant, gone)
        if edge.exact and (walked := walked_edges(smaller, 120)):
            checked += 1
            assert edge.house_edge == pytest.approx(walked[None], abs=1e-11)
            for name, bet in edge.side_bets.items():
                assert not bet.exact or bet.house_edge == pytest.approx(walked[name], abs=1e-11)
        if checked == 2:
            break
    assert checked == 2


def test_table_games_on_every_deal(monkeypatch, seeds=range(14)):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    checked = 0
    for seed in seeds:
        monkeypatch.setattr(showdown, "FEW_HANDS", 100 * (seed % 2))
        variant = small_game(rng := random.Random(seed), range(20, 400))
        if variant.deck.copies and (spare := len(variant.deck.cards) - cards_needed(variant)):
            gone = rng.sample(variant.deck.cards, rng.randint(1, spare))
            edge, smaller, checked = rulekit.house_edge(variant, gone), part_dealt(variant, gone), checked + 1
            assert edge.house_edge == pytest.approx(-best_value(root(smaller)), abs=1e-9)
            for name, bet in edge.side_bets.items():
                assert bet.house_edge == pytest.approx(-walked_bet(root(smaller), name)[1], abs=1e-9)
    assert checked >= 5


@pytest.mark.parametrize("shape", [pytest.param("holdem", marks=pytest.mark.long), "draw", "any"])
def test_suits_that_lack_the_same_cards_stay_alike(shape, monkeypatch):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    rng, real, spent = random.Random(shape), CardClasses.without, []
    variants = [small_game(rng, range(10**4, 10**8), ranks=(3, 5), cards=2, shape=shape) for _ in range(6)]
    shoes = [(one, (rng.choice(one.deck.cards),)) for one in variants if len(one.deck.cards) > cards_needed(one)]

    def values():
        spent.append(effort := WorkBudget())
        return [solve(main_problem(one), value_and_chances, effort, gone=gone).means[0] for one, gone in shoes]

    found = values()
    monkeypatch.setattr(
        CardClasses, "without", lambda kinds, gone: replace(real(kinds, gone), twins=range(kinds.suits))
    )
    assert found == pytest.approx(values(), abs=1e-12)
    assert spent[0].spent < spent[1].spent


def test_the_progress_of_removal_is_that_of_all_the_shoes(monkeypatch):
    monkeypatch.setattr(solver, "PIECE", 500)
    told = []
    with watching(lambda *report: told.append(report)):
        effects_of_removal(rulekit.load("three-card-poker", changes={"deck.ranks": "J Q K A", "table.seats": 1}))
    assert told == [("effects of removal on Ante", at / 5) for at in range(5)]


def test_a_shoe_less_whole_decks_is_a_smaller_shoe():
    edge = rulekit.house_edge(loaded("baccarat"), loaded("baccarat").deck.pack * 2)
    assert (edge.house_edge, edge.side_bets["Tie"].house_edge) == pytest.approx((0.010558487, 0.144381598), abs=1e-9)


@pytest.mark.parametrize(("name", "bet"), [("side-bets", "Pairs"), ("three-card-poker", "Pair Plus")])
def test_where_suits_matter_an_effect_is_the_mean_over_the_ranks_cards(name, bet):
    variant = rulekit.load(name, changes={"deck.ranks": "9 J Q K A", "deck.copies": 1, "table.seats": 1})

    def edge(without):
        return rulekit.house_edge(variant, without).side_bets[bet].house_edge

    mean = sum(edge(f"Ks 9{suit}") for suit in "cdhs") / 4
    assert effects_of_removal(variant, bet.upper(), "Ks")["9"] == pytest.approx(mean - edge("Ks"), abs=1e-12)
    mean = sum(edge(f"9{suit}") for suit in "cdhs") / 4
    assert effects_of_removal(variant, bet)["9"] == pytest.approx(mean - edge(None), abs=1e-12)


def test_ranks_take_their_suits_evenly_and_leave_named_cards_alone():
    variant = loaded("dragon-tiger")
    assert rulekit.house_edge(variant, "5, 5 king 10♣").without == ("5d", "5h", "Tc", "Ks")
    one = rulekit.load("dragon-tiger", changes={"deck.copies": 1})
    assert Counter(rulekit.house_edge(one, ["5", "5", "5", "5c"]).without) == Counter(["5c", "5d", "5h", "5s"])
    assert "5" not in effects_of_removal(one, without="5 5 5 5")


@pytest.mark.parametrize(
    ("name", "without", "message"),
    [
        ("house", "5", "unlimited deck"),
        ("single-deck", "5 5 5 5 5", "too many of 5: the deck has 4"),
        ("single-deck", "5s 5s", "too many of 5s: the deck has 1"),
        ("single-deck", "??", "must be known"),
        ("single-deck", "X", "not a card of this deck"),
        ("single-deck", 5, "written as text"),
        ("single-deck", " ".join("23456789TJQK" * 4 + "A"), "it may need 4, and the shoe would hold 3"),
        ("three-card-poker", " ".join("23456789TJQK" * 4), "it may need 6, and the shoe would hold 4"),
    ],
)
def test_cards_that_cannot_be_taken_out(name, without, message):
    with pytest.raises(rulekit.RulekitError, match=message):
        rulekit.house_edge(loaded(name), without)


def test_a_bet_that_the_game_lacks():
    with pytest.raises(rulekit.RulekitError, match="no bet 'Dragon'; it has Banker, Player, Tie"):
        effects_of_removal(loaded("baccarat"), "Dragon")
