"""A slow, obvious judge of hands, which shares no code with the library. Keys compare: greater is better."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

ACE_HIGH, ACE_LOW = "23456789TJQKA", "A23456789TJQK"
USUAL = [
    "high-card",
    "pair",
    "two-pair",
    "three-of-a-kind",
    "straight",
    "flush",
    "full-house",
    "four-of-a-kind",
    "straight-flush",
    "five-of-a-kind",
]
SHAPES = {
    (5,): "five-of-a-kind",
    (4, 1): "four-of-a-kind",
    (3, 2): "full-house",
    (3, 1, 1): "three-of-a-kind",
    (2, 2, 1): "two-pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high-card",
}


def classify(cards, ranks=ACE_HIGH, order=USUAL, *, wheel=True, runs=True):
    """The category of five cards, and the ranks that break ties."""
    values = sorted((ranks.index(card[0]) for card in cards), reverse=True)
    counts = Counter(values)
    made = [(SHAPES[tuple(sorted(counts.values(), reverse=True))], sorted(values, key=lambda v: -counts[v]))]
    flush = runs and len({card[1] for card in cards}) == 1
    if flush:
        made.append(("flush", values))
    if runs and len(counts) == 5:
        top = values[0] if values[0] - values[4] == 4 else None
        if wheel and values == [len(ranks) - 1, 3, 2, 1, 0]:
            top = 3
        if top is not None:
            made.append(("straight-flush" if flush else "straight", [top]))
    return max(made, key=lambda hand: order.index(hand[0]))


def high(cards, ranks=ACE_HIGH, order=USUAL):
    category, values = classify(cards, ranks, order)
    return order.index(category), values, category


def ace_to_five(cards):
    category, values = classify(cards, ACE_LOW, runs=False)
    return -USUAL.index(category), [-value for value in values], category


def deuce_to_seven(cards):
    category, values = classify(cards, wheel=False)
    return -USUAL.index(category), [-value for value in values], category


def eight_or_better(cards):
    ranks = {card[0] for card in cards}
    return ace_to_five(cards) if len(ranks) == 5 and ranks <= set("A2345678") else ()


def badugi(cards):
    return max(
        (size, sorted(-ACE_LOW.index(card[0]) for card in hand), "high-card")
        for size in range(1, 5)
        for hand in combinations(cards, size)
        if len({card[0] for card in hand}) == len({card[1] for card in hand}) == size
    )


def best_of(judge, cards, size=5):
    return max(judge(hand) for hand in combinations(cards, size))


def omaha(judge, hole, board):
    return max(judge(two + three) for two in combinations(hole, 2) for three in combinations(board, 3))


def with_wilds(judge, cards, wild, bugs=(), suits="cdhs"):
    """Try every card in the place of each wild one."""
    natural = tuple(card for card in cards if card not in wild and card not in bugs)
    aces = sum(card in bugs for card in cards)
    keys = []
    for chosen in combinations_with_replacement([r + s for r in ACE_HIGH for s in suits], len(cards) - len(natural)):
        hand = natural + chosen
        in_suit = Counter(card[1] for card in hand)
        if len(hand) == 5 and any(hand.count(card) > 1 and in_suit[card[1]] >= 4 for card in chosen):
            continue
        key = judge(hand)
        if sum(card[0] == "A" for card in chosen) >= aces or key[2] in ("straight", "flush", "straight-flush"):
            keys.append(key)
    return max(keys)


def with_fours(cards, order, low=False):
    """Five cards by an order that may have four-flushes and four-straights, and may leave other categories out."""
    values = sorted((ACE_HIGH.index(card[0]) for card in cards), reverse=True)
    category, ties = classify(cards)
    made = [(category, ties), ("high-card", values)]
    for pair in {value for value in values if values.count(value) > 1}:
        at = values.index(pair)
        made.append(("pair", [pair, pair, *values[:at], *values[at + 2 :]]))
    for fifth in range(5):
        four, kicker = [*cards[:fifth], *cards[fifth + 1 :]], ACE_HIGH.index(cards[fifth][0])
        ranks = sorted((ACE_HIGH.index(card[0]) for card in four), reverse=True)
        if len({card[1] for card in four}) == 1:
            made.append(("four-flush", [*ranks, kicker]))
        if len(set(ranks)) == 4 and (ranks[0] - ranks[3] == 3 or ranks == [12, 2, 1, 0]):
            made.append(("four-straight", [ranks[0] if ranks[0] - ranks[3] == 3 else 2, kicker]))
    place, ties, category = max((order.index(name), ties, name) for name, ties in made if name in order)
    return (-place, [-value for value in ties], category) if low else (place, ties, category)
