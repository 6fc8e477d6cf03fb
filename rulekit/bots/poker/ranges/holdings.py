"""
The hands that a seat could hold, and how they change as cards come and go.

A range is a list of holdings with a weight for each. The list has every holding where they are few, and otherwise a
sample that depends only on what everyone has seen. Seats with the same cards showing share one list.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from hashlib import blake2b
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from rulekit.bots.poker.keeping import Keeper
from rulekit.bots.poker.ranges.equity import as_parts
from rulekit.bots.poker.ranges.evaluator import Column, Evaluator, Laid, SharedCards, Strengths
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers, generator_for
from rulekit.compute.arrays import Bools, Floats, Indices
from rulekit.rules.variant import Variant
from rulekit.scoring.qualifiers import qualifying_strength
from rulekit.scoring.shares import share_judges
from rulekit.steps.deal import Deal

# How many holdings a list has: where more cards are dealt to the hands, where only to a board, and otherwise.
_WITH_CARDS_TO_COME = 400
_WITH_A_BOARD = 800
_WITH_NEITHER = 2000
# A list of every holding is worth this many times the length of a sample.
_WORTH_OF_ALL = 1.7
# The microseconds that a list may take to judge once, where that is done a hand at a time.
_SLOW_BUDGET = 1200
_FEWEST_HOLDINGS = 6
# The chance that a hand draws one card more or fewer than the rule of thumb says: if it draws, and if it stands pat.
_STRAY_DRAW = 0.02
_STRAY_PAT = 0.005
# After a draw, hands that would have drawn otherwise keep at least this part of the weight, and this part of the list.
_MISFIT_WEIGHT = 0.12
_MISFIT_PLACES = 0.4
# The power of its weight by which a hand is then repeated in the list.
_AFTER_A_DRAW = 0.2
_MOST_WAYS_TO_KEEP = 40
# Hands that fit an exposed card are picked from this many times the list's length, by these parts of the old range.
_CANDIDATES = 15
_BANDS = (0.03, 0.1, 0.25, 0.45, 0.65, 0.8, 0.92)


@dataclass(frozen=True)
class Holdings:
    """A list of the hands that a seat could have. Two lists are equal if they have the same hands."""

    hidden: Indices = field(compare=False, repr=False)
    """By holding, its face-down cards."""
    digest: bytes
    """A digest of those."""
    up: Numbers = ()
    """The face-up cards, which all the holdings share."""
    declared: tuple[int, ...] = ()
    """The shares that the seat has declared, if it has."""
    length: int = field(default=1, repr=False)
    """How many holdings there are, which the digest does not tell where they have no face-down cards."""

    def __len__(self) -> int:
        return self.length

    def with_hidden(self, hidden: Indices) -> "Holdings":
        """A list with the same cards showing, and these face down."""
        digest = blake2b(hidden.tobytes(), digest_size=8).digest()
        return replace(self, hidden=hidden, digest=digest, length=len(hidden))

    @cached_property
    def cards(self) -> Indices:
        """By holding, all its cards: those face down, and then those face up."""
        return np.hstack([self.hidden, np.tile(np.array(self.up, np.intp), (len(self), 1))])

    @property
    def laid(self) -> Laid:
        """The holdings as the evaluator takes them, along the second of two axes."""
        return Laid([column[None, :] for column in self.hidden.T], [np.full((1, 1), card) for card in self.up])

    def free_of(self, marked: Bools) -> Bools:
        """Which holdings have none of the marked cards face down."""
        return np.asarray(~marked[self.hidden].any(axis=1))


NO_CARDS = Holdings(np.zeros((1, 0), np.intp), b"")
"""What a seat holds before the deal."""


class WeightedRange(NamedTuple):
    """What a seat is taken to hold."""

    holdings: Holdings
    """The hands that it could have."""
    weights: Floats
    """How likely each is, in proportion to the others."""


def evenly(holdings: Holdings) -> WeightedRange:
    """The range in which every holding is as likely as any other."""
    return WeightedRange(holdings, np.ones(len(holdings)))


class RangeDealer:
    """Moves cards into and out of ranges. Use it through `variant.derived`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._numbering = variant.derived(Numbering)
        self._evaluator = variant.derived(Evaluator)
        judges = variant.derived(share_judges)
        self._keepers = [Keeper(judge.ranker, variant.deck) for judge in judges]
        self._hand_size = judges[0].ranker.order.size
        self._first_length = self._length(_first_length(variant))
        self._later_length = self._length(_WITH_CARDS_TO_COME)
        self._first_holdings = lru_cache(4)(self._list_first_holdings)
        self._keeping = lru_cache(16)(self._sort_for_keeping)
        self._reaching = lru_cache(4)(self._judge_each)

    def dealt(self, held: WeightedRange, count: int, dead: Numbers) -> WeightedRange:
        """A range with so many more face-down cards, none of which is `dead`."""
        holdings = held.holdings
        if not holdings.hidden.size:
            return evenly(replace(self._first_holdings(count), up=holdings.up))
        if len(holdings) < self._later_length:
            held = self._resampled(held, held.weights > 0)
            holdings = held.holdings
        fresh = shuffled_for_each(self._numbering, holdings.hidden, dead, generator_for(holdings, dead), count)
        return WeightedRange(holdings.with_hidden(np.hstack([holdings.hidden, fresh])), held.weights)

    def afresh(self, holdings: Holdings, dead: Numbers) -> WeightedRange:
        """A range of random hands with as many cards, for when the cards seen have ruled out all that were listed."""
        count = holdings.hidden.shape[1]
        return evenly(holdings.with_hidden(self._random_hands(count, self._later_length, dead, holdings)))

    def drawn(self, held: WeightedRange, count: int, limits: tuple[int, int], *, last: bool) -> WeightedRange:
        """A range that has given up so many face-down cards at a draw, and so is mostly of hands that would."""
        holdings = held.holdings
        size = holdings.cards.shape[1]
        ordered, worth_keeping = self._keeping(holdings, last)
        miss = np.abs(np.clip(size - worth_keeping, *limits) - count)
        fits = miss == 0
        fitting = held.weights * fits
        others = held.weights * ~fits / np.maximum(miss, 1) ** 2
        stray = others.sum() * (_STRAY_DRAW if count else _STRAY_PAT)
        doubt = max(_MISFIT_WEIGHT, stray / (stray + fitting.sum() or 1))
        weights = (1 - doubt) * as_parts(fitting) + doubt * as_parts(others)
        return self._resampled(WeightedRange(self._first_of(holdings, ordered, count), weights), fits, _AFTER_A_DRAW)

    def discarded(self, held: WeightedRange, count: int, shared: SharedCards) -> WeightedRange:
        """A range in which each hand has given up its worst face-down cards, by a discard or a pass."""
        holdings = held.holdings
        size = holdings.hidden.shape[1]
        keep = max(0, size - count)
        on_boards = sum(len(board.up) for board in shared.boards.values())
        makes_a_hand = keep + len(holdings.up) + on_boards >= self._hand_size
        if not makes_a_hand or not keep or comb(size, keep) > _MOST_WAYS_TO_KEEP:
            ordered, _ = self._keeping(holdings, True)
            return WeightedRange(self._first_of(holdings, ordered, count), held.weights)
        ways = holdings.hidden[:, list(combinations(range(size), keep))]
        strengths = self._made(holdings.with_hidden(ways.reshape(-1, keep)), shared).reshape(len(holdings), -1)
        return WeightedRange(
            holdings.with_hidden(ways[np.arange(len(holdings)), strengths.argmax(axis=1)]), held.weights
        )

    def exposed(self, held: WeightedRange, cards: Numbers, dead: Numbers, shared: SharedCards) -> WeightedRange:
        """
        A range that has turned some cards up. Few of the listed hands had those, so a new list is made.

        Each band of strength was so many times as likely in the old range as in a random hand, and stays so.
        """
        old = held.holdings
        hidden = old.hidden.shape[1]
        many = self._later_length * _CANDIDATES
        made = self._made(old, shared)
        order = np.argsort(made)
        edges = made[order][np.searchsorted(np.cumsum(as_parts(held.weights + 1e-9)[order]), _BANDS)]
        bands = len(edges) + 1
        in_range = np.bincount(edges.searchsorted(made), held.weights + 1e-9, bands)
        random = old.with_hidden(self._random_hands(hidden, many, old.up, old))
        at_random = np.bincount(edges.searchsorted(self._made(random, shared)), minlength=bands) + 1

        fitting = self._random_hands(max(0, hidden - len(cards)), many, dead, old)
        new = replace(old.with_hidden(fitting), up=old.up + cards)
        weights = (in_range / at_random)[edges.searchsorted(self._made(new, shared))] + 1e-12
        return self._resampled(WeightedRange(new, weights), weights > weights.mean())

    def unwanted(self, holdings: Holdings, limits: tuple[int, int], *, last: bool) -> Bools:
        """For each of the `cards` of each holding, whether it would be replaced at a draw with these limits."""
        ordered, worth_keeping = self._keeping(holdings, last)
        size = holdings.cards.shape[1]
        keep = size - np.clip(size - worth_keeping, *limits)
        unwanted: Bools = np.argsort(ordered, axis=1) >= keep[:, None]
        return unwanted

    def reaching(self, holdings: Holdings, least: tuple[str, ...]) -> Bools:
        """Which holdings are by themselves as good as the `least` hand, by the first share's ranking."""
        return self._reaching(holdings, least)

    def _judge_each(self, holdings: Holdings, least: tuple[str, ...]) -> Bools:
        judge = self._variant.derived(share_judges)[0]
        floor = qualifying_strength(self._variant, least, judge.share.ranking)
        names = self._numbering.cards
        return np.array([judge.ranker.strength([names[card] for card in hand]) >= floor for hand in holdings.cards])

    def _length(self, usual: int) -> int:
        cost = self._evaluator.cost
        return min(usual, max(_FEWEST_HOLDINGS, _SLOW_BUDGET // cost)) if cost else usual

    def _list_first_holdings(self, count: int) -> Holdings:
        size = self._numbering.size
        if 0 < comb(size, count) <= self._first_length * _WORTH_OF_ALL:
            return NO_CARDS.with_hidden(np.array(list(combinations(range(size), count))))
        return NO_CARDS.with_hidden(self._random_hands(count, self._first_length, (), NO_CARDS))

    def _random_hands(self, count: int, length: int, dead: Numbers, seed: Holdings) -> Indices:
        empty = np.zeros((length, 0), np.intp)
        return shuffled_for_each(self._numbering, empty, dead, generator_for(seed, dead, count), count)

    def _made(self, holdings: Holdings, shared: SharedCards) -> Strengths:
        """What each holding makes now, for the first share."""
        return np.broadcast_to(self._evaluator.strengths(holdings.laid, shared)[0].ravel(), len(holdings))

    def _sort_for_keeping(self, holdings: Holdings, last: bool) -> tuple[Indices, Indices]:
        """By holding, the places of its cards from the best, and how many to keep, for the share that keeps most."""
        names = self._numbering.cards
        sorted_hands: dict[Numbers, tuple[list[int], int]] = {}
        hands = list(map(tuple, holdings.cards.tolist()))
        for hand in dict.fromkeys(hands):
            cards = [names[number] for number in hand]
            ordered, keep = max((keeper.sort(cards, last) for keeper in self._keepers), key=lambda plan: plan[1])
            worth = [ordered.index(names[number]) for number in hand]
            sorted_hands[hand] = sorted(range(len(hand)), key=worth.__getitem__), keep
        places = np.array([sorted_hands[hand][0] for hand in hands], np.intp)
        return places, np.array([sorted_hands[hand][1] for hand in hands])

    def _first_of(self, holdings: Holdings, ordered: Indices, count: int) -> Holdings:
        """The holdings without the last so many of their face-down cards, in an order of all their cards."""
        size = holdings.hidden.shape[1]
        down = ordered[ordered < size].reshape(len(holdings), size)
        return holdings.with_hidden(np.take_along_axis(holdings.hidden, down[:, : max(0, size - count)], axis=1))

    def _resampled(self, held: WeightedRange, likely: Bools, power: float = 1) -> WeightedRange:
        """
        A range put into a list of the usual length, in which each hand is repeated by some power of its weight.

        The hands that are not `likely` keep a good part of the list however little weight they have. That, and a low
        power, leave the list itself much as if nothing had been read into the play, so that a bluff is still seen.
        """
        picks = []
        weights = []
        groups = [group for group in (held.weights * likely, held.weights * ~likely) if group.sum()]
        groups = groups or [np.ones(len(likely))]
        parts = (1 - _MISFIT_PLACES, _MISFIT_PLACES) if len(groups) == 2 else (1,)
        for group, part in zip(groups, parts, strict=True):
            length = round(self._later_length * part)
            picked = np.searchsorted(np.cumsum(as_parts(group**power)), (np.arange(length) + 0.5) / length)
            picks.append(picked)
            weights.append(group.sum() * as_parts(group[picked] ** (1 - power)))
        hidden = held.holdings.hidden[np.concatenate(picks)]
        return WeightedRange(held.holdings.with_hidden(hidden), np.concatenate(weights))


def shuffled_for_each(
    numbering: Numbering, hands: Indices, dead: Numbers, rng: np.random.Generator, count: int | None = None
) -> Indices:
    """
    For each hand, the cards that are neither in it nor `dead`, in a random order of its own.

    With a `count` there are just so many, and they come round again if there are fewer.
    """
    keys = rng.random((len(hands), numbering.size + 1))
    keys[:, list(dead)] = 2
    np.put_along_axis(keys, hands, 3, axis=1)
    left = max(1, numbering.size - len(set(dead)) - hands.shape[1])
    shuffled = np.argsort(keys[:, : numbering.size], axis=1)
    return shuffled[:, :left] if count is None else shuffled[:, np.arange(count) % left]


def any_marked(marked: Bools, columns: list[Column]) -> Bools:
    """For each hand, whether any of some of its cards is marked."""
    return reduce(np.logical_or, [marked[column] for column in columns], np.zeros((1, 1), bool))


def _first_length(variant: Variant) -> int:
    deals = variant.rules_of(Deal)
    if sum(deal.to == "players" for deal in deals) > 1:
        return _WITH_CARDS_TO_COME
    return _WITH_A_BOARD if variant.boards else _WITH_NEITHER
