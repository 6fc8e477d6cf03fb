"""An order of the hands that a game starts with, learned from random showdowns in a fraction of a second."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice
from random import Random

import numpy as np

from benchmarks.league.showdowns import Holding, Layout, common_cards, strengths, with_later_deals
from rulekit import Variant
from rulekit.rules.cards import Card
from rulekit.scoring.referee import Referee

BETTING_STEPS = ("bet", "brag", "stay")
"""The tags of the steps that count as betting rounds."""

_HANDS = 10_000
_MOST_HANDS_TO_A_DEAL = 8
_STRAIGHT_SPAN = 4


class StartingHands:
    """
    Scores first cards by their ranks, pairs, suits and gaps. Use it through `variant.derived`.

    What each of those is worth is fitted, by least squares, to how many others such hands beat at a showdown.
    """

    def __init__(self, variant: Variant) -> None:
        self._ranks = {rank: height for height, rank in enumerate([*variant.deck.ranks, "joker"])}
        hands, results = _random_showdowns(variant)
        features = np.array([self._features(hand) for hand in hands])
        self._weights = np.linalg.lstsq(features, np.array(results), rcond=None)[0].tolist()
        self._scores = sorted(self._score(row) for row in features.tolist())

    def rank(self, cards: Sequence[Card]) -> float:
        """The part of all starting hands that these cards are better than."""
        return percentile(self._scores, self._score(self._features(cards)))

    def _score(self, features: Sequence[float]) -> float:
        return float(sum([weight * feature for weight, feature in zip(self._weights, features, strict=True)]))

    def _features(self, cards: Sequence[Card]) -> list[float]:
        counts = Counter([self._ranks[card.rank] for card in cards])
        suits = Counter([card.suit for card in cards]).values()
        paired = [height for height, count in counts.items() if count > 1]
        gaps = [abs(one - other) for one, other in combinations(counts, 2)]
        return [
            *[counts.get(height, 0) for height in self._ranks.values()],
            max(counts, default=0),
            len(paired),
            sum(paired),
            max(counts.values(), default=0) > 2,
            max(suits, default=0),
            sum(count > 1 for count in suits),
            sum(max(0, _STRAIGHT_SPAN + 1 - gap) for gap in gaps),
        ]


def first_bet(variant: Variant) -> int:
    """The place of the first betting round among the steps; that of the last step if there is none."""
    places = (place for place, step in enumerate(variant.steps) if step.tag in BETTING_STEPS)
    return next(places, len(variant.steps) - 1)


def percentile(ordered: Sequence[float], value: float) -> float:
    """The part of some sorted values that are below one, with half of those that equal it."""
    return (bisect_left(ordered, value) + bisect_right(ordered, value)) / (2 * len(ordered))


def _random_showdowns(variant: Variant) -> tuple[list[Sequence[Card]], list[float]]:
    """Random starting hands, and the part of the other hands on the same boards that each goes on to beat."""
    rng = Random(0)
    referee = variant.derived(Referee)
    first_cards = variant.dealt[first_bet(variant)].fewest
    layout = with_later_deals(Layout((Holding(),)), variant, -1)
    (whole_hand,) = layout.hands
    hand_size = whole_hand.more_down + whole_hand.more_up
    deck = list(variant.deck.cards or variant.deck.pack)
    spare = len(deck) - (layout.unknown - hand_size)
    players = max(2, min(_MOST_HANDS_TO_A_DEAL, spare // max(1, hand_size)))
    hands: list[Sequence[Card]] = []
    results = []
    while len(hands) < _HANDS:
        rng.shuffle(deck)
        supply = iter(deck)
        common = common_cards(layout, supply)
        dealt = [list(islice(supply, hand_size)) for _ in range(players)]
        judged = [strengths(referee, whole_hand.completed(iter(cards)), common) for cards in dealt]
        by_share = [sorted(share) for share in zip(*judged, strict=True)]
        for cards, own in zip(dealt, judged, strict=True):
            hands.append(cards[:first_cards])
            results.append(sum(map(percentile, by_share, own)))
    return hands, results
