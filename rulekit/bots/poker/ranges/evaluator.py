"""
The strengths of many hands at once.

The hands are given as columns: an array for their first cards, one for their second, and so on. Columns are broadcast
against each other, so a board that many hands share is given once. Most rankings are read from the tables of
`poker/equity`. Any other is put to the scoring, a hand at a time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekit.bots.poker.ranges.numbering import Numbering
from rulekit.compute.arrays import Bools, Indices, Ints
from rulekit.poker.equity.tables import WILD_SYMBOLS, best_hand_table, next_states, scale_of, symbol_of
from rulekit.rules.cards import Card
from rulekit.rules.rankings import Wild
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import Share, ShareJudge, choices, share_judges, takes
from rulekit.scoring.strength import Ranker

Column: TypeAlias = Indices
"""One card of each hand, by its number. It has two axes, of which either may have a length of 1."""

Strengths: TypeAlias = Ints
"""How good each hand is, for comparing with others in the same share. It is 0 for one that does not qualify."""

_Splits: TypeAlias = Sequence[tuple[int, int]]

# The most bags of ranks in a table: those that the scoring must judge, and those that are built up from them.
_MOST_JUDGED = 32_000
_MOST_BAGS = 700_000
_MOST_PAIRS_OF_BAGS = 2_500_000
_MOST_LOOKUPS = 300
# A hand may have this many cards more than a table takes. It is then looked up with each run of them left out.
_MOST_LEFT_OUT = 2
# A word of 64 bits has a counter for each suit.
_COUNTER_BITS = 8
_TOP_BIT = 1 << _COUNTER_BITS - 1
_MOST_SUITS = 7
_STRENGTH_BITS = 40


class Laid(NamedTuple):
    """Many hands, or many boards, as they lie."""

    down: list[Column]
    """Their face-down cards."""
    up: list[Column]
    """Their face-up cards."""

    def facing(self, way: str | None) -> list[Column]:
        """The cards that are `down`, or `up`; for None, all."""
        if way is None:
            return self.down + self.up
        return self.down if way == "down" else self.up


class SharedCards(NamedTuple):
    """What all the hands at many showdowns have in common."""

    boards: Mapping[str, Laid]
    """The boards, by name."""
    wild: Sequence[tuple[Indices, str]]
    """Each rank that play has made wild, by its place in the deck, and whether it is `any` card or the `bug`."""


class Evaluator:
    """Judges arrays of hands by a variant's showdown. Use it through `variant.derived`."""

    cost: int
    """Roughly the microseconds that one hand takes; 0 if every share is read from tables."""

    def __init__(self, variant: Variant) -> None:
        self._numbering = variant.derived(Numbering)
        self._lowest_down = [wild.as_ for wild in variant.moving_wilds if wild.lowest]
        self._shares = [_ShareEvaluator(variant, judge) for judge in variant.derived(share_judges)]
        self.cost = sum(share.cost for share in self._shares)

    def strengths(self, hands: Laid, shared: SharedCards, most_kept: int | None = None) -> list[Strengths]:
        """By share, the strength of each hand. With a discard to come, it may use only `most_kept` of its cards."""
        wild = list(shared.wild)
        if self._lowest_down and hands.down:
            lowest = reduce(np.minimum, [self._numbering.ranks[column] for column in hands.down])
            wild += [(lowest, role) for role in self._lowest_down]
        return [share.strengths(hands, SharedCards(shared.boards, wild), most_kept) for share in self._shares]


class _ShareEvaluator:
    """Picks out the cards that count for one share, and has them judged."""

    def __init__(self, variant: Variant, judge: ShareJudge) -> None:
        numbering = variant.derived(Numbering)
        self._numbering = numbering
        self._share = judge.share
        self._size = judge.ranker.order.size
        self._ways = judge.share.ways(variant)
        self._no_rank = len(variant.deck.ranks)
        suit = variant.deck.suit(judge.share.suit or "")
        self._counts = None
        if suit:
            self._counts = numbering.marked(at for at, card in enumerate(numbering.cards) if card.suit == suit.letter)

        most_held = max(so_far.most for so_far in variant.dealt)
        boards = variant.dealt[-1].boards
        ways = [(way, sum(cards for name, cards in boards if name in (names or [name]))) for way, names in self._ways]
        tables = _Tables(variant, judge)
        self._judge: _Tables | _Scoring = tables
        self.cost = 0
        if not all(tables.can_judge(way, most_held, on_boards) for way, on_boards in ways):
            self._judge = _Scoring(variant, judge)
            self.cost = sum(5 + choices(judge.ranker.order, way, most_held, on_boards) for way, on_boards in ways)

    def strengths(self, hands: Laid, shared: SharedCards, most_kept: int | None) -> Strengths:
        facing = self._share.facing
        hole = self._as_they_count(hands.facing(facing), shared)
        best: Strengths = np.zeros((1, 1), np.uint16)
        for way, names in self._ways:
            boards = [laid for name, laid in shared.boards.items() if names is None or name in names]
            board = self._as_they_count([column for laid in boards for column in laid.facing(facing)], shared)
            usable = len(hole) if most_kept is None else min(len(hole), most_kept)
            splits = takes(way, self._size, usable, len(board))
            if not splits:
                continue
            if _takes_any_cards(way) and usable >= min(len(hole), self._size):
                found = self._judge.best_of_any(hole + board)
            else:
                found = self._judge.best_of_splits(hole, board, splits)
            if facing or self._share.suit:
                found = found * (sum(column != self._numbering.blank for column in hole + board) >= self._size)
            best = np.maximum(best, found)
        return best

    def _as_they_count(self, columns: list[Column], shared: SharedCards) -> list[Column]:
        """The cards with a blank for each that is of the wrong suit, and a stand-in for each that is wild."""
        numbering = self._numbering
        if self._counts is not None:
            columns = [np.where(self._counts[column], column, numbering.blank) for column in columns]
        for ranks, role in shared.wild:
            wild_ranks = np.where(ranks == self._no_rank, -1, ranks)
            columns = [np.where(numbering.ranks[one] == wild_ranks, numbering.wild[role], one) for one in columns]
        return columns


class _Tables:
    """Looks hands up by their ranks, and then again by the ranks of any suit that could make a flush."""

    def __init__(self, variant: Variant, judge: ShareJudge) -> None:
        numbering = variant.derived(Numbering)
        scale = scale_of(judge, variant.deck)
        most_held = dict(zip(scale.symbols, scale.most_held, strict=True))
        most_held |= {WILD_SYMBOLS[wild.as_]: scale.order.size for wild in variant.moving_wilds}
        self._scale = scale._replace(symbols=tuple(most_held), most_held=tuple(most_held.values()))
        self._order = scale.order
        self._widest = max(cards for cards in range(1, 16) if self._scale.states(cards) <= _MOST_BAGS)

        # By card number, its symbol. A blank has the one past the last, which adds nothing to a bag.
        nothing = len(most_held)
        names = [symbol_of(judge, card) for card in numbering.cards]
        names += ["", WILD_SYMBOLS["any"], WILD_SYMBOLS["bug"]]
        self._symbols = np.array([list(most_held).index(name) if name in most_held else nothing for name in names])
        self._is_card = self._symbols != nothing
        is_wild = np.isin(names, list(WILD_SYMBOLS.values()))
        suits = np.array([card.suit for card in numbering.cards] + [""] * 3)
        natural_in_suit = [(suits == suit.letter) & ~is_wild for suit in variant.deck.suits[:_MOST_SUITS]]
        # A wild card joins every flush, and shares a suit with no card of a badugi.
        self._in_suit = [natural | is_wild for natural in natural_in_suit]
        self._symbols_in_suit = [np.where(fits, self._symbols, nothing) for fits in self._in_suit]
        self._suit_bits = _packed(natural_in_suit, 1)
        self._suit_counters = _packed(self._in_suit, _COUNTER_BITS)
        self._units = sum(1 << _COUNTER_BITS * suit for suit in range(len(self._in_suit)))

    def can_judge(self, way: Share, hole: int, board: int) -> bool:
        """Whether tables of a bearable size serve for hands of up to so many cards."""
        scale = self._scale
        order = self._order
        has_part_flushes = order.longest or "four-flush" in order.categories
        if has_part_flushes or scale.suits > _MOST_SUITS or scale.states(order.size) > _MOST_JUDGED:
            return False
        if order.distinct:
            return choices(order, way, hole, board) <= 2 * _MOST_LOOKUPS
        if _takes_any_cards(way):
            return hole + board <= self._widest + _MOST_LEFT_OUT
        splits = takes(way, order.size, hole, board)
        return all(self._is_small(own, board) and comb(hole, own) <= _MOST_LOOKUPS for own, _ in splits)

    def best_of_any(self, cards: list[Column]) -> Strengths:
        """The best hand that any of the cards make."""
        size = self._order.size
        if self._order.distinct:
            return self._best_distinct(cards)
        if len(cards) > self._widest:
            runs = [(cards + cards)[start : start + self._widest] for start in range(len(cards))]
            return reduce(np.maximum, map(self.best_of_any, runs))
        sizes = tuple([(count, 0) for count in range(1, min(size, len(cards)) + 1)])
        mixed, suited = best_hand_table(self._scale, len(cards), 0, sizes)[:, :, 0]
        bags = self._bags(cards, self._symbols)
        found: Strengths = mixed.take(bags)
        if not self._scale.has_flushes or len(cards) < size:
            return found

        counters = reduce(np.add, [self._suit_counters.take(column) for column in _smallest_first(cards)])
        # Each counter starts so that it runs into its top bit when its suit has a whole hand.
        places = np.flatnonzero((counters + self._units * (_TOP_BIT - size) & self._units * _TOP_BIT) != 0)
        if not len(places):
            return found
        rows, hands = np.divmod(places, found.shape[1])
        flushes = [column[rows % len(column), hands % column.shape[1]] for column in cards]
        as_flush = reduce(np.maximum, [suited.take(self._bags(flushes, symbols)) for symbols in self._symbols_in_suit])
        if self._order.low:
            # A flush spoils the hand only if there is no other card to play.
            has_no_choice = sum(self._is_card.take(column) for column in flushes) == size
            found[rows, hands] = np.where(has_no_choice, suited.take(bags[rows, hands]), found[rows, hands])
        else:
            found[rows, hands] = np.maximum(found[rows, hands], as_flush)
        return found

    def best_of_splits(self, hole: list[Column], board: list[Column], splits: _Splits) -> Strengths:
        """The best hand that takes so many of the hole cards and so many of the board's, by any of the splits."""
        best: Strengths = np.zeros((1, 1), np.uint16)
        for own, shared in splits:
            if self._order.distinct or not self._is_small(own, len(board)):
                hands = [[*some, *more] for some in combinations(hole, own) for more in combinations(board, shared)]
                best = reduce(np.maximum, map(self.best_of_any, hands), best)
                continue
            mixed, suited = best_hand_table(self._scale, own, len(board), ((own, shared),))
            readings = [(mixed, self._symbols)]
            if self._scale.has_flushes and not self._order.low:
                for fits, symbols in zip(self._in_suit, self._symbols_in_suit, strict=True):
                    if np.max(sum(fits.take(column) for column in board)) >= shared:
                        readings.append((suited, symbols))
            for table, symbols in readings:
                board_bags = self._bags(board, symbols)
                for some in combinations(hole, own):
                    best = np.maximum(best, table.take(self._bags(some, symbols) * table.shape[1] + board_bags))
        return best

    def _is_small(self, hole: int, board: int) -> bool:
        return board <= self._widest and self._scale.states(hole) * self._scale.states(board) <= _MOST_PAIRS_OF_BAGS

    def _bags(self, cards: Sequence[Column], symbols: Indices) -> Ints:
        """The number of each hand's bag of symbols."""
        if not cards:
            return np.zeros((1, 1), np.intp)
        steps = _steps(len(self._scale.symbols), len(cards))
        starts = symbols * steps.shape[1]
        first, *rest = _smallest_first(cards)
        bags: Ints = steps.take(starts.take(first))
        for column in rest:
            bags = steps.take(starts.take(column) + bags)
        return bags

    def _best_distinct(self, cards: list[Column]) -> Strengths:
        """The best of all the hands in which no two cards share a suit. The table rules out those that share a rank."""
        size = self._order.size
        sizes = tuple([(count, 0) for count in range(1, size + 1)])
        table = best_hand_table(self._scale, size, 0, sizes)[0, :, 0]
        steps = _steps(len(self._scale.symbols), size)
        nothing = len(self._scale.symbols)
        best: Strengths = np.zeros((1, 1), np.uint16)
        # Each is some of the cards so far: how many, their bag and their suits. A card whose suit is taken is left out.
        parts: list[tuple[int, Ints, Ints]] = [(0, np.zeros((1, 1), np.intp), np.zeros((1, 1), np.intp))]
        for column in _smallest_first(cards):
            suit = self._suit_bits.take(column)
            symbol = self._symbols.take(column)
            for count, bags, suits in [part for part in parts if part[0] < size]:
                larger = steps.take(np.where(suits & suit, nothing, symbol) * steps.shape[1] + bags)
                parts.append((count + 1, larger, suits | suit))
                best = np.maximum(best, table.take(larger))
        return best


class _Scoring:
    """Asks the scoring about each hand, with a deck that has two more ranks for the stand-ins of wild cards."""

    def __init__(self, variant: Variant, judge: ShareJudge) -> None:
        deck = variant.deck
        order = judge.ranker.order
        wilds = tuple(Wild(cards=(symbol,), as_=role) for role, symbol in WILD_SYMBOLS.items())
        with_stand_ins = replace(deck, ranks=(*deck.ranks, *WILD_SYMBOLS.values()))
        self._ranker = Ranker(order, with_stand_ins, variant.wilds + wilds)
        self._floor = judge.floor
        stand_ins = [Card(WILD_SYMBOLS[role] + deck.suits[0].letter) for role in ("any", "bug")]
        self._cards = np.array([*variant.derived(Numbering).cards, None, *stand_ins], object)
        # In a ranking of very many cards, the last kickers are dropped so that a strength fits an array.
        largest = len(order.categories) * (len(order.order) + 1) ** order.size * (order.size + 1)
        self._shift = max(0, largest.bit_length() - _STRENGTH_BITS)

    def best_of_any(self, cards: list[Column]) -> Strengths:
        """The best hand that any of the cards make."""
        shape = np.broadcast_shapes(*[column.shape for column in cards])
        hands = self._each(cards, shape)
        return self._array([self._ranker.strength(hand) if hand else 0 for hand in hands], shape)

    def best_of_splits(self, hole: list[Column], board: list[Column], splits: _Splits) -> Strengths:
        """The best hand that takes so many of the hole cards and so many of the board's, by any of the splits."""
        shape = np.broadcast_shapes(*[column.shape for column in hole + board])
        strengths = []
        for held, common in zip(self._each(hole, shape), self._each(board, shape), strict=True):
            possible = [(own, shared) for own, shared in splits if own <= len(held) and shared <= len(common)]
            made = [self._ranker.best_taking(held, own, common, shared).strength for own, shared in possible]
            strengths.append(max(made, default=0))
        return self._array(strengths, shape)

    def _each(self, columns: list[Column], shape: tuple[int, ...]) -> list[list[Card]]:
        """The cards of each hand, with no blanks."""
        numbers = np.empty((*shape, len(columns)), np.intp)
        for place, column in enumerate(columns):
            numbers[..., place] = column
        hands = self._cards[numbers.reshape(int(np.prod(shape)), len(columns))].tolist()
        return [list(filter(None, hand)) for hand in hands]

    def _array(self, strengths: list[int], shape: tuple[int, ...]) -> Strengths:
        scaled = [(strength >> self._shift) + 1 if strength >= self._floor else 0 for strength in strengths]
        return np.array(scaled, np.int64).reshape(shape)


def _takes_any_cards(way: Share) -> bool:
    return way.hole_cards is None and way.board_cards is None


def _smallest_first(columns: Sequence[Column]) -> list[Column]:
    """The order in which to add columns up, so that the fewest sums are of the full size."""
    return sorted(columns, key=lambda column: column.size)


def _packed(marks_by_suit: Sequence[Bools], bits: int) -> Indices:
    """By card number, a word with so many bits for each suit, of which the lowest says whether the card is marked."""
    return reduce(np.add, [marks.astype(np.intp) << bits * suit for suit, marks in enumerate(marks_by_suit)])


@lru_cache(maxsize=32)
def _steps(symbols: int, cards: int) -> Ints:
    """`next_states`, with one more symbol that leaves a bag as it is."""
    successors = next_states(symbols, cards)
    return np.vstack([successors, np.arange(successors.shape[1], dtype=successors.dtype)])
