"""Every five-card hand, counted by category. The figures are the textbook ones."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

import rulekit
from rulekit.scoring.shares import share_judges
from rulekit.scoring.strength import ranker

NAMES = [
    "straight-flush",
    "four-of-a-kind",
    "full-house",
    "flush",
    "straight",
    "three-of-a-kind",
    "two-pair",
    "pair",
    "high-card",
]


def census(name):
    variant = rulekit.load(name)
    return Counter(map(share_judges(variant)[0].ranker.pattern, combinations(variant.deck.cards, 5)))


def by_category(patterns):
    counts = Counter()
    for made, hands in patterns.items():
        counts[made.category] += hands
    return [counts[name] for name in NAMES]


def from_the_top(patterns):
    return list(dict.fromkeys(made.category for made in sorted(patterns, reverse=True)))


def test_52_cards():
    patterns = census("holdem")
    assert by_category(patterns) == [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]
    assert len({made.strength for made in patterns}) == 7462
    assert from_the_top(patterns) == NAMES


def test_36_cards():
    patterns = census("short-deck")
    assert by_category(patterns) == [24, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400]
    assert from_the_top(patterns)[:4] == ["straight-flush", "four-of-a-kind", "flush", "full-house"]


@pytest.mark.parametrize(("ranking", "strengths"), [("ace-to-five", 6175), ("deuce-to-seven", 7462)])
def test_low_strengths(ranking, strengths):
    variant = rulekit.load("holdem")
    judge, ranks = ranker(variant, ranking), variant.deck.ranks
    mixed = [
        [rank + "cdhs"[at % 4] for at, rank in enumerate(hand)]
        for hand in combinations_with_replacement(ranks, 5)
        if len(set(hand)) > 1
    ]
    suited = [[rank + "s" for rank in hand] for hand in combinations(ranks, 5)]
    assert len({judge.strength(hand) for hand in mixed + suited}) == strengths
