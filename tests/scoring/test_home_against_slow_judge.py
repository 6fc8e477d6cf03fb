"""Four-flushes and four-straights, wild cards that move, and alternatives, against the slow judge."""

import random
from functools import partial
from itertools import pairwise

import pytest

import rulekit
from tests.scoring import slow
from tests.scoring.test_against_slow_judge import agree, hands, judge_of

SOKO = ["high-card", "pair", "four-straight", "four-flush", *slow.USUAL[2:]]
ORDERS = {
    "usual": SOKO,
    "above trips": ["high-card", "pair", "two-pair", "three-of-a-kind", "four-flush", "four-straight", *slow.USUAL[4:]],
    "no flush": ["high-card", "pair", "four-flush", "four-straight"],
}
WILDS = {
    "none": ("", [], []),
    "two decks": ('<deck copies="2"/>', [], []),
    "deuces": ('<wild cards="2"/>', ["2c", "2d", "2h", "2s"], []),
    "bug": ('<deck jokers="2"/><wild as="bug"/>', [], ["joker"]),
}


@pytest.mark.parametrize("wilds", WILDS)
@pytest.mark.parametrize(("order", "best"), [*((order, "high") for order in ORDERS), ("usual", "low")])
def test_four_flushes_and_four_straights(order, best, wilds):
    rules, wild, bugs = WILDS[wilds]
    judge, deck = judge_of("", f'{rules}<ranking best="{best}" categories="{" ".join(ORDERS[order][::-1])}"/>')
    obvious = partial(slow.with_fours, order=ORDERS[order], low=best == "low")
    if wild or bugs:
        dealt = [*hands(deck, 5, 70, wild + bugs, 1), *hands(deck, 5, 7, wild + bugs, 2)]
        agree(judge, partial(slow.with_wilds, obvious, wild=wild, bugs=bugs), dealt)
    else:
        assert agree(judge, obvious, hands(deck, 5, 400)) >= {"four-flush", "four-straight", "pair"}
        agree(judge, partial(slow.best_of, obvious), hands(deck, 7, 40))


def best_with(cards, ranks):
    wild = [card for card in cards if card[0] in ranks]
    return slow.best_of(partial(slow.with_wilds, slow.high, wild=wild), cards)


def iron_cross(cards):
    hand, row, column, centre = cards[:4], cards[4:6], cards[6:8], cards[8:]
    return (
        {"hand": hand, "board": {"row": row, "column": column, "centre": centre}},
        centre[0][0],
        (row, column),
        centre,
    )


def low_hole(cards):
    return {"hand": cards[:7]}, min((cards[at][0] for at in (0, 1, 6)), key=slow.ACE_HIGH.index), [[]], []


def after_a_queen(cards):
    return {"hand": cards[:7], "wild": cards[8]}, cards[8][0] + "Q", [[]], []


@pytest.mark.parametrize(
    ("name", "case"), [("iron-cross", iron_cross), ("low-hole-wild", low_hole), ("follow-the-queen", after_a_queen)]
)
def test_wild_cards_that_move_and_alternatives(name, case):
    variant, rng, rows = rulekit.load(name), random.Random(name), []
    while len(rows) < 30:
        arguments, ranks, arms, centre = case(rng.sample(variant.deck.cards, 9))
        ways = [[*arguments["hand"], *arm, *centre] for arm in arms]
        # The slow judge takes a second over two wild cards, so it gets those only now and then.
        if max(sum(card[0] in ranks for card in way) for way in ways) <= 1 + (len(rows) == 7):
            rows.append((max(best_with(way, ranks) for way in ways), rulekit.rank(variant, **arguments)))
    assert all(key[2] == ranked.category for key, ranked in rows)
    for (key, ranked), (next_key, next_ranked) in pairwise(sorted(rows)):
        assert (ranked == next_ranked) if key == next_key else (ranked < next_ranked)


def test_a_rank_that_play_makes_wild_is_judged_like_one_that_always_is():
    moving, rng = rulekit.load("follow-the-queen"), random.Random(1)
    for rank in "27A":
        fixed = rulekit.load("baseball", changes={"wild.cards": f"Q {rank}"})
        for cards in (rng.sample(moving.deck.cards, 7) for _ in range(100)):
            one, other = rulekit.rank(moving, cards, wild=rank), rulekit.rank(fixed, cards)
            assert (one, one.cards, one.text) == (other, other.cards, other.text)
