"""Random hands fall into the same order, ties included, as they do for the slow judge."""

import random
from functools import partial
from itertools import pairwise

import pytest

import rulekit
from rulekit.scoring.shares import share_judges
from tests.scoring import slow

SHORT = [
    "high-card",
    "pair",
    "two-pair",
    "three-of-a-kind",
    "straight",
    "full-house",
    "flush",
    "four-of-a-kind",
    "straight-flush",
]
JUDGES = {"high": slow.high, "ace-to-five": slow.ace_to_five, "deuce-to-seven": slow.deuce_to_seven}


def judge_of(share="", rules=""):
    variant = rulekit.loads(
        f'<variant title="Test" format="1"><table seats="2"/>{rules}<play><ante amount="1"/>'
        f'<deal to="players" down="5"/><deal to="board" up="5"/><bet/><showdown><share {share}/></showdown>'
        "</play></variant>"
    )
    return share_judges(variant)[0], variant.deck


def hands(deck, size, count, wild=(), wilds=0):
    """Hands from a few neighbouring ranks or a few suits as often as from the whole deck, so that all kinds turn up."""
    rng = random.Random(size * count)
    natural = [card for card in deck.cards if card not in wild]
    while count:
        start, suits = rng.randrange(len(deck.ranks)), rng.sample("cdhs", rng.choice([1, 2, 4, 4]))
        ranks = (deck.ranks * 2)[start : start + rng.choice([2, 3, 6, 8, 13])]
        pool = [card for card in natural if card.rank in ranks and card.suit in suits]
        if len(pool) >= size:
            jokers = rng.sample([card for card in deck.cards if card in wild], rng.randint(0, wilds))
            yield rng.sample(rng.sample(pool, size - len(jokers)) + jokers, size)
            count -= 1


def agree(judge, obvious, dealt, hole=None):
    rows = []
    for cards in dealt:
        own, board = cards[:hole], cards[hole:] if hole else []
        key, best = obvious(cards), judge.best(own, board)
        rows.append((key, judge.strength(own, board), cards))
        if key:
            assert best.category == key[2], cards
            assert all(best.cards.count(card) <= cards.count(card) for card in best.cards), cards
            assert judge.ranker.strength(best.cards) == rows[-1][1], cards
        else:
            assert (best, rows[-1][1]) == (None, 0), cards
    for (key, strength, cards), (next_key, next_strength, others) in pairwise(sorted(rows)):
        assert (strength == next_strength) if key == next_key else (strength < next_strength), (cards, others)
    return {key[2] for key, _, _ in rows if key}


@pytest.mark.parametrize("size", [5, 7])
@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("ranking", JUDGES)
def test_best_five(ranking, copies, size):
    judge, deck = judge_of(f'ranking="{ranking}"', f'<deck copies="{copies}"/>')
    seen = agree(judge, partial(slow.best_of, JUDGES[ranking]), hands(deck, size, 3500 // size))
    if ranking == "high":
        assert seen >= set(slow.USUAL[: 9 if copies == 1 else 10])


def test_more_than_ten_cards():
    judge, deck = judge_of()
    agree(judge, partial(slow.best_of, slow.high), hands(deck, 11, 25))


def test_short_deck():
    variant = rulekit.load("short-deck")
    obvious = partial(slow.best_of, partial(slow.high, ranks="6789TJQKA", order=SHORT))
    assert agree(share_judges(variant)[0], obvious, hands(variant.deck, 7, 500)) >= set(SHORT[1:])


def test_reordered_ranks():
    judge, deck = judge_of(rules='<deck ranks="3 4 5 6 7 8 9 T J Q K A 2"/>')
    agree(judge, partial(slow.best_of, partial(slow.high, ranks="3456789TJQKA2")), hands(deck, 7, 300))


@pytest.mark.parametrize("hole", [4, 5])
@pytest.mark.parametrize(
    ("share", "obvious"), [("", slow.high), ('ranking="ace-to-five" qualifier="8"', slow.eight_or_better)]
)
def test_omaha(share, obvious, hole):
    judge, deck = judge_of(f'hole-cards="2" board-cards="3" {share}')
    assert agree(judge, lambda c: slow.omaha(obvious, c[:hole], c[hole:]), hands(deck, hole + 5, 200), hole)


def test_stud_low_with_a_qualifier():
    judge, deck = judge_of('ranking="ace-to-five" qualifier="8"')
    assert agree(judge, partial(slow.best_of, slow.eight_or_better), hands(deck, 7, 500))


@pytest.mark.parametrize(("size", "copies"), [(4, 1), (4, 2), (6, 1)])
def test_badugi(size, copies):
    judge, deck = judge_of('ranking="badugi"', f'<deck copies="{copies}"/>')
    agree(judge, slow.badugi, hands(deck, size, 600))


@pytest.mark.parametrize("ranking", JUDGES)
@pytest.mark.parametrize(
    ("rules", "wild", "bugs"),
    [
        ('<wild cards="2"/>', ["2c", "2d", "2h", "2s"], []),
        ('<deck jokers="2"/><wild cards="joker" as="bug"/>', [], ["joker"]),
        ('<deck jokers="1" copies="2"/><wild cards="Jh"/><wild cards="joker" as="bug"/>', ["Jh"], ["joker"]),
    ],
)
def test_wild_cards_and_the_bug(ranking, rules, wild, bugs):
    judge, deck = judge_of(f'ranking="{ranking}"', rules)
    obvious = partial(slow.with_wilds, JUDGES[ranking], wild=wild, bugs=bugs)
    agree(judge, obvious, [*hands(deck, 5, 200, wild + bugs, 1), *hands(deck, 5, 50, wild + bugs, 2)])


def test_a_joker_among_seven_cards():
    judge, deck = judge_of(rules='<deck jokers="1"/>')
    obvious = partial(slow.best_of, partial(slow.with_wilds, slow.high, wild=["joker"]))
    agree(judge, obvious, hands(deck, 7, 80, ["joker"], 1))


@pytest.mark.parametrize("kind", ["any", "bug"])
def test_wild_badugi(kind):
    judge, deck = judge_of('ranking="badugi"', f'<deck jokers="1"/><wild cards="joker" as="{kind}"/>')
    wild, bugs = (["joker"], []) if kind == "any" else ([], ["joker"])
    agree(judge, partial(slow.with_wilds, slow.badugi, wild=wild, bugs=bugs), hands(deck, 4, 200, ["joker"], 1))
