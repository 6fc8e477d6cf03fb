"""
A game's hands in the order of their equity against one random hand, for ranges such as `15%`.

Hands that differ only by the names of their suits form a group. One seeded sample deals an example of each group
against a random hand, which estimates all their equities at once. Those are kept in the disk cache.
"""

from collections import Counter
from collections.abc import Hashable
from math import comb, factorial, prod

import numpy as np

from rulekit.cache import Entry
from rulekit.compute.arrays import Floats, Indices
from rulekit.poker.equity.job import Job
from rulekit.poker.equity.listings import CardPlaces
from rulekit.poker.equity.outcomes import Outcomes
from rulekit.poker.equity.question import read_question
from rulekit.poker.equity.ranges import HandRange, SortedHand, every_hand
from rulekit.poker.equity.showdowns import carries_unclaimed
from rulekit.rules.cards import JOKER, Card
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import share_judges

_BATCH_SIZE = 2**15
# The sample is this many times an ordinary estimate's, but no larger than is worth spending on each group.
_SAMPLE_MULTIPLE = 10
_MOST_DEALS_PER_GROUP = 60_000


class EquityOrder:
    """The order of one variant's hands. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._question = read_question(variant, ["random", "random"], None, None)
        groups = self._group_hands()
        equities = self._cached_equities([group[0] for group in groups])
        self._groups = [groups[number] for number in np.argsort(-equities, kind="stable")]
        weights = np.array([sum(map(self._ways_to_deal, group)) for group in self._groups], float)
        # How far down the order the middle of each group lies, from 0 to 1.
        self._middles = (weights.cumsum() - weights / 2) / weights.sum()

    def between(self, low: float, high: float) -> list[SortedHand]:
        """The hands between two places, from 0 to 1: the groups whose middles lie there, and at least one."""
        first, end = np.searchsorted(self._middles, [low, high])
        return [hand for group in self._groups[first : max(end, first + 1)] for hand in group]

    def _group_hands(self) -> list[list[SortedHand]]:
        deck = self._variant.deck
        wild = self._variant.derived(share_judges)[0].ranker.wild
        ranks = {card.rank for card in deck.pack}
        # Suits can be renamed unless a rank is wild in only some of them.
        suits_alike = len({(card.rank, wild.get(card)) for card in deck.pack}) == len(ranks)
        groups: dict[Hashable, list[SortedHand]] = {}
        for hand in every_hand(deck, self._question.hands[0].keeps):
            key = _ranks_by_suit(hand) if suits_alike else hand
            groups.setdefault(key, []).append(hand)
        return list(groups.values())

    def _ways_to_deal(self, hand: SortedHand) -> float:
        """A number in proportion to the chance of being dealt a hand."""
        deck = self._variant.deck
        factors: list[float] = []
        for card, held in Counter(hand).items():
            in_one_pack = deck.jokers if card == JOKER else 1
            if deck.copies is None:
                factors.append(in_one_pack**held / factorial(held))
            else:
                factors.append(comb(in_one_pack * deck.copies, held))
        return prod(factors)

    def _cached_equities(self, hands: list[SortedHand]) -> Floats:
        variant = self._variant
        question = self._question
        showdown = variant.steps[-1]
        key = repr((variant.deck, variant.rankings, variant.wilds, question.hands, question.boards, showdown))
        stored = Entry("equity", f"order {key}").read_or_make(lambda: self._equities(hands).astype("<f8").tobytes())
        return np.frombuffer(stored, "<f8")

    def _equities(self, hands: list[SortedHand]) -> Floats:
        """The estimated equity of each of some hands against a random one."""
        first, stranger = self._question.hands
        first = first._replace(unknown=0, range=HandRange(dict.fromkeys(hands, 1.0), {}))
        job = Job(self._question._replace(hands=(first, stranger)), samples=1, seed=0)
        finder = _HandFinder(hands, job.deals.cards)
        shares = len(self._variant.derived(share_judges))
        total = min(_SAMPLE_MULTIPLE * job.usual_samples, _MOST_DEALS_PER_GROUP * len(hands))
        batch_size = min(_BATCH_SIZE, job.usual_samples)
        unclaimed = 0.0 if carries_unclaimed(self._variant) else 0.5
        won = np.zeros(len(hands))
        dealt = np.zeros(len(hands))
        for start in range(0, total, batch_size):
            batch = job.batch(start, batch_size)
            hand_numbers = finder.find(batch[: first.keeps])
            parts = _first_hands_part(job.outcomes(batch), shares, unclaimed)
            won += np.bincount(hand_numbers, parts, len(hands))
            dealt += np.bincount(hand_numbers, minlength=len(hands))
        # One more deal, a tie, gives a value to a hand that never came.
        return (won + 0.5) / (dealt + 1)


class _HandFinder:
    """Says which of some hands was dealt. A hand's code is a number whose digits are its cards, in order."""

    def __init__(self, hands: list[SortedHand], cards: tuple[Card, ...]) -> None:
        digit_of = {card: digit for digit, card in enumerate(sorted(set(cards)))}
        self._digit_at_place = np.array([digit_of[card] for card in cards])
        self._digit_values = len(digit_of) ** np.arange(len(hands[0]))
        codes = np.array([[digit_of[card] for card in hand] for hand in hands]) @ self._digit_values
        self._hands_by_code = np.argsort(codes)
        self._sorted_codes = codes[self._hands_by_code]

    def find(self, places: CardPlaces) -> Indices:
        """The number of the hand in each column of some cards."""
        codes = self._digit_values @ np.sort(self._digit_at_place[places], axis=0)
        numbers: Indices = self._hands_by_code[np.searchsorted(self._sorted_codes, codes)]
        return numbers


def _ranks_by_suit(hand: SortedHand) -> Hashable:
    """What a hand has in common with those that differ from it only by the names of suits."""
    ranks_of_suit: dict[str, list[str]] = {}
    for card in hand:
        ranks_of_suit.setdefault(card.suit, []).append(card.rank)
    return tuple(sorted(map(tuple, ranks_of_suit.values())))


def _first_hands_part(outcomes: Outcomes, shares: int, unclaimed: float) -> Floats:
    """The part of the pot that the first of two hands takes in each deal; `unclaimed` where neither qualifies."""
    bits = (outcomes >> np.arange(2 * shares)[:, None]) & 1
    # By share, hand and deal.
    is_best = bits.reshape(shares, 2, -1)
    winners = is_best.sum(axis=1)
    shares_taken = (is_best[:, 0] / np.maximum(winners, 1)).sum(axis=0)
    shares_claimed = np.count_nonzero(winners, axis=0)
    return np.where(shares_claimed, shares_taken / np.maximum(shares_claimed, 1), unclaimed)
