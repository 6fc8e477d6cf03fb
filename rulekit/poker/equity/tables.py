"""
Lookup tables of hand strength, filled by calling the scoring.

A card's symbol is its rank, or the sort of wild card that it is. A bag is some symbols in no order, and a state is the
number of a bag: the empty bag first, then the bags of one symbol, of two and so on. Bags of one size are in order of
their highest symbol, and then of the bag that is left without it.

Suits matter to a ranking in just one way, so a table has two halves. The *mixed* half is for cards of several suits.
The *suited* half is for cards that share a suit, which may be a flush, and which in a ranking like badugi make no hand.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekit.cache import Entry
from rulekit.compute.arrays import Indices, Int32s, UInt16s
from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck, Suit
from rulekit.rules.rankings import FLUSHES, HandOrder, Wild
from rulekit.scoring.shares import ShareJudge
from rulekit.scoring.strength import Ranker

CardSplit: TypeAlias = tuple[int, int]
"""One way to make up a hand: a number of hole cards and a number of board cards."""

StrengthRanks: TypeAlias = UInt16s
"""Strengths, each as its rank among all that qualify, from 1 for the weakest; 0 for no hand."""

WILD_SYMBOLS = {"any": "wild card", "bug": "wild bug"}
"""The symbol of each sort of wild card."""

# The axes of a table, after the one for its two halves.
_HOLE_AXIS = 1
_BOARD_AXIS = 2


class StrengthScale(NamedTuple):
    """All that decides the strengths in a share. Shares with equal scales use the same tables."""

    order: HandOrder
    """The ranking."""
    floor: int
    """The least strength that qualifies."""
    suits: int
    """How many suits the deck has."""
    symbols: tuple[str, ...]
    """The symbols of its cards."""
    most_held: tuple[int, ...]
    """How many of each symbol one hand can hold."""
    twins: bool
    """Whether a hand can hold the same card twice."""

    @property
    def has_flushes(self) -> bool:
        """Whether the ranking has a category for cards of one suit."""
        return not self.order.distinct and not FLUSHES.isdisjoint(self.order.categories)

    @property
    def counted_suits(self) -> int:
        """How many suits a lookup must count the cards of: all of them, or none if the ranking ignores suits."""
        return self.suits if self.order.distinct or self.has_flushes else 0

    def states(self, cards: int) -> int:
        """How many bags hold at most so many cards."""
        return _bags_up_to(len(self.symbols), cards)


def symbol_of(judge: ShareJudge, card: Card) -> str:
    """A card's rank, or the name of the sort of wild card that it is."""
    wild = judge.ranker.wild.get(card)
    return WILD_SYMBOLS[wild] if wild else card.rank


def scale_of(judge: ShareJudge, deck: Deck) -> StrengthScale:
    """The scale of the share that a judge is for."""
    order = judge.ranker.order
    in_one_pack = Counter(symbol_of(judge, card) for card in deck.pack)
    packs = deck.copies or order.size
    most_held = tuple(min(order.size, count * packs) for count in in_one_pack.values())
    return StrengthScale(order, judge.floor, len(deck.suits), tuple(in_one_pack), most_held, twins=deck.copies != 1)


@lru_cache(maxsize=16)
def next_states(symbols: int, cards: int) -> Int32s:
    """By symbol, and by state of fewer than so many cards, the state with that symbol added."""
    # Among the bags of its size, a bag's number is the count of those with a lower highest symbol, plus the number
    # of the bag that is left without its highest.
    added = np.arange(symbols)[:, None]
    by_size = [added]
    for size in range(1, cards):
        highest, rest = _highest_and_rest(symbols, size)
        bags_below = np.array([comb(symbol + size, size + 1) for symbol in range(symbols)])
        if_added_is_highest = bags_below[added] + np.arange(len(rest))
        if_added_joins_the_rest = bags_below[highest] + by_size[-1][:, rest]
        by_size.append(np.where(added >= highest, if_added_is_highest, if_added_joins_the_rest))
    states = [numbers + _bags_up_to(symbols, size) for size, numbers in enumerate(by_size)]
    return np.hstack(states).astype(np.int32)


@lru_cache(maxsize=24)
def best_hand_table(scale: StrengthScale, hole: int, board: int, splits: tuple[CardSplit, ...]) -> StrengthRanks:
    """By half, state of up to so many hole cards and state of board cards, the best hand that any split takes."""
    symbols = len(scale.symbols)
    successors = next_states(symbols, max(hole, board, scale.order.size))
    table = np.zeros((2, scale.states(hole), scale.states(board)), np.uint16)
    for own, shared in splits:
        board_states = _states_of_size(symbols, shared)
        # By hole bag and board bag, the state of both together. The hole bags grow by a card at a time.
        together = np.arange(board_states.start, board_states.stop)[None, :]
        for size in range(1, own + 1):
            highest, rest = _highest_and_rest(symbols, size)
            together = successors[highest[:, None], together[rest]]
        table[:, _states_of_size(symbols, own), board_states] = _hand_table(scale)[:, together]
    table = _with_spare_cards(table, _HOLE_AXIS, range(min(own for own, _ in splits), hole), successors)
    table = _with_spare_cards(table, _BOARD_AXIS, range(min(shared for _, shared in splits), board), successors)
    return np.ascontiguousarray(table)


def _with_spare_cards(table: StrengthRanks, axis: int, sizes: range, successors: Int32s) -> StrengthRanks:
    """The table in which, along one axis, a bag of one of these sizes with another card is at least as strong."""
    by_state = np.ascontiguousarray(np.moveaxis(table, axis, 0))
    for size in sizes:
        smaller = _states_of_size(len(successors), size)
        for larger in successors[:, smaller]:
            by_state[larger] = np.maximum(by_state[larger], by_state[smaller])
    return np.moveaxis(by_state, 0, axis)


def _bags_up_to(symbols: int, cards: int) -> int:
    return comb(symbols + cards, cards) if cards >= 0 else 0


def _states_of_size(symbols: int, cards: int) -> slice:
    return slice(_bags_up_to(symbols, cards - 1), _bags_up_to(symbols, cards))


def _highest_and_rest(symbols: int, size: int) -> tuple[Indices, Indices]:
    """For each bag of a size: its highest symbol, and the number of the rest among the bags of one card fewer."""
    counts = [comb(symbol + size - 1, size - 1) for symbol in range(symbols)]
    highest = np.repeat(np.arange(symbols), counts)
    rest = np.concatenate([np.arange(count) for count in counts])
    return highest, rest


@lru_cache(maxsize=16)
def _hand_table(scale: StrengthScale) -> StrengthRanks:
    """By half and state, the strength of a bag of up to a hand's size, with all of its cards used."""
    stored = Entry("equity", repr(scale)).read_or_make(lambda: _judge_every_bag(scale).astype("<u2").tobytes())
    return np.frombuffer(stored, "<u2").reshape(2, -1)


def _judge_every_bag(scale: StrengthScale) -> Indices:
    judge = _BagJudge(scale)
    by_state = [(0, 0)]
    highest_first = range(len(scale.symbols) - 1, -1, -1)
    for size in range(1, scale.order.size + 1):
        bags = list(combinations_with_replacement(highest_first, size))
        by_state += [judge.mixed_and_suited(bag) for bag in reversed(bags)]
    qualifying = sorted({strength for pair in by_state for strength in pair if strength >= scale.floor})
    rank_of = {strength: rank for rank, strength in enumerate(qualifying, 1)}
    mixed = [rank_of.get(strength, 0) for strength, _ in by_state]
    suited = [rank_of.get(strength, 0) for _, strength in by_state]
    return np.array([mixed, suited])


class _BagJudge:
    """Asks the scoring about bags, with a made-up deck in which every symbol is a rank and comes in every suit."""

    def __init__(self, scale: StrengthScale) -> None:
        suits = tuple(Suit(letter=chr(ord("a") + number)) for number in range(scale.suits))
        wilds = tuple(Wild(cards=(symbol,), as_=sort) for sort, symbol in WILD_SYMBOLS.items())
        self._scale = scale
        self._ranker = Ranker(scale.order, Deck(ranks=scale.symbols, suits=suits), wilds)
        # By symbol and suit.
        self._cards = [[Card(symbol + suit.letter) for suit in suits] for symbol in scale.symbols]
        self._is_wild = [cards[0] in self._ranker.wild for cards in self._cards]

    def mixed_and_suited(self, bag: tuple[int, ...]) -> tuple[int, int]:
        """A bag's strength in each of the two halves of a table."""
        scale = self._scale
        if any(bag.count(symbol) > scale.most_held[symbol] for symbol in bag):
            return 0, 0
        naturals = [symbol for symbol in bag if not self._is_wild[symbol]]
        wild_cards = [self._cards[symbol][0] for symbol in bag if self._is_wild[symbol]]
        in_turn = [self._cards[symbol][number % scale.suits] for number, symbol in enumerate(naturals)]
        mixed = self._ranker.pattern(in_turn + wild_cards).strength
        if scale.order.distinct:
            return mixed, 0
        can_share_a_suit = scale.twins or len(set(naturals)) == len(naturals)
        if scale.has_flushes and can_share_a_suit:
            in_one_suit = [self._cards[symbol][0] for symbol in naturals]
            return mixed, self._ranker.pattern(in_one_suit + wild_cards).strength
        return mixed, mixed
