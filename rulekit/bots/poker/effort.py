"""
Judging hands on a budget.

A decision may not look at the clock, or a seed would not fix it. So work is counted, and priced in the microseconds
that it takes on a slow core when the scoring tables start empty.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, expm1

from rulekit.bots.poker.keeping import Keeper
from rulekit.rules.cards import Card
from rulekit.rules.rankings import FOURS
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Common, Held
from rulekit.scoring.shares import ShareJudge, share_judges, takes
from rulekit.scoring.wilds import WildRanks

_CALL, _SORT, _LOOK_UP, _DISTINCT, _FILL = 9.0, 12.0, 0.7, 25.0, 9.0
_CLAIM, _BY_SUITS, _NEW_WILDS = 12.0, 6.0, 150.0
# How many times as long a wild card's stand-ins take where four cards make a hand.
_WITH_FOURS = 8
_MOST_KEEPERS = 256


class _Costs:
    def __init__(self, judge: ShareJudge, variant: Variant) -> None:
        ranker, pack = judge.ranker, variant.deck.pack
        size, ranks = ranker.order.size, len(ranker.order.order)
        self.judge, self.keeper = judge, Keeper(ranker, variant.deck)
        self.wild_keeper = lru_cache(_MOST_KEEPERS)(lambda wild: Keeper(judge.with_wild(wild).ranker, variant.deck))
        self.ways = judge.share.ways(variant)
        self.each = _DISTINCT if ranker.order.distinct else _LOOK_UP
        self.each = _BY_SUITS if "four-flush" in ranker.order.categories else self.each
        self._hands: dict[tuple[int, int], int] = {}
        self._claimed: dict[tuple[int, tuple[tuple[str, int], ...]], int] = {}
        wild = sum(card in ranker.wild for card in pack) / len(pack)
        moving = sum(
            variant.dealt[-1].on_board(one.board.casefold()) if one.board else 1 for one in variant.moving_wilds
        )
        wild = min(1.0, wild + moving / ranks)
        slow = _WITH_FOURS if set(FOURS) & set(ranker.order.categories) else 1
        # For each number of wild cards: its chance, the table's entries, and the stand-ins tried to fill one.
        self._tables = [
            (
                chance,
                comb(ranks + size - count - 1, size - count),
                comb(size + 2 * count, count) * (slow if count else 1),
            )
            for count in range(0 if ranker.order.distinct else size + 1)
            if (chance := comb(size, count) * wild**count * (1 - wild) ** (size - count))
        ]

    def hands(self, hole: int, board: int) -> int:
        count = self._hands.get((hole, board))
        if count is None:
            ways = self.judge.takes(hole, board)
            count = self._hands[hole, board] = sum(comb(hole, own) * comb(board, shared) for own, shared in ways)
        return count

    def claimed(self, hole: int, boards: tuple[tuple[str, int], ...]) -> int:
        count = self._claimed.get((hole, boards))
        if count is None:
            count, size = 0, self.judge.ranker.order.size
            for way, names in self.ways:
                board = sum(cards for name, cards in boards if names is None or name in names)
                count += sum(comb(hole, own) * comb(board, shared) for own, shared in takes(way, size, hole, board))
            self._claimed[hole, boards] = count
        return count

    def filling(self, hands: int) -> float:
        return _FILL * sum([-expm1(-hands * chance / size) * size * tries for chance, size, tries in self._tables])


def _costs(variant: Variant) -> tuple[_Costs, ...]:
    return tuple(_Costs(judge, variant) for judge in variant.derived(share_judges))


class Effort:
    """Judges and sorts hands for one decision, and counts the work."""

    def __init__(self, variant: Variant) -> None:
        self._costs = variant.derived(_costs)
        self._hands = [0] * len(self._costs)
        self._overhead = 0.0
        self._wilds: set[WildRanks] = {()}

    @property
    def spent(self) -> float:
        """The price of the work so far."""
        # Shares with one ranking fill one table.
        tables: dict[object, tuple[_Costs, int]] = {}
        for costs, hands in zip(self._costs, self._hands, strict=True):
            tables[costs.judge.ranker] = costs, hands + tables.get(costs.judge.ranker, (costs, 0))[1]
        return self._overhead + sum([hands * costs.each + costs.filling(hands) for costs, hands in tables.values()])

    def keeper(self, share: int, wild: WildRanks = ()) -> Keeper:
        """The rules of thumb for a share's ranking, with the ranks that play has made wild."""
        return self._costs[share].wild_keeper(wild) if wild else self._costs[share].keeper

    def spend(self, price: float) -> None:
        """Count work that judges no hand."""
        self._overhead += price

    def count(self, share: int, hands: int) -> None:
        """Count the judging of so many ways to pick a hand."""
        self._overhead += _CALL
        self._hands[share] += hands

    def claim(self, share: int, hand: Held, common: Common) -> None:
        """Count the referee's work on one claim."""
        costs, boards = self._costs[share], tuple([(name, len(one.cards)) for name, one in common.boards.items()])
        self._overhead += _CLAIM * len(costs.ways)
        self._hands[share] += costs.claimed(len(hand.cards), boards)
        if common.wild not in self._wilds:
            self._wilds.add(common.wild)
            self._overhead += _NEW_WILDS * sum(len(one.ways) for one in self._costs)

    def strength(self, share: int, hole: Sequence[Card], board: Sequence[Card]) -> int:
        """The strength of a hand at the showdown."""
        costs = self._costs[share]
        self._overhead += _CALL
        self._hands[share] += costs.hands(len(hole), len(board))
        return costs.judge.strength(hole, board)

    def promise(self, share: int, hole: Sequence[Card], board: Sequence[Card]) -> tuple[int, int]:
        """How good a hand looks so far. Where it makes no hand yet, the hole cards alone are compared."""
        if board and (made := self.strength(share, hole, board)):
            return made, 0
        ranker = self._costs[share].judge.ranker
        self._overhead += _CALL
        self._hands[share] += comb(len(hole), ranker.order.size) or 1
        return 0, ranker.strength(hole)

    def sort(self, share: int, cards: Sequence[Card], last: bool, wild: WildRanks = ()) -> tuple[list[Card], int]:
        """`Keeper.sort` for a share."""
        costs = self._costs[share]
        self._overhead += _SORT
        if not costs.judge.ranker.order.low:
            self._hands[share] += comb(len(cards), costs.judge.ranker.order.size)
        return (costs.wild_keeper(wild) if wild else costs.keeper).sort(cards, last)
