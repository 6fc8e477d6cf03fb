"""
The value of a split from a shoe that may run out.

Then it does matter how many cards the other hands take, so the seat's hands are followed together, card by card.
"""

from typing import TypeAlias

import numpy as np

from rulekit.analysis.edge.classes import Floats
from rulekit.analysis.edge.graph import BACK, DOUBLE, HIT, STAND, SURRENDER
from rulekit.analysis.edge.resplits import Splitting
from rulekit.analysis.edge.solution import Solution, surrendered

_MOST_CARDS = 40
_MOST_STATES = 40_000

# A state's row is the figures of the hand in play, with its net win first; then the net win of the hands that wait;
# then the chances of the dealer's outcomes, with none for those that end the round at the peek.
_WAITING = 4
_DEALER = 5

_Waiting: TypeAlias = tuple[int, ...]


class TooLong(Exception):
    """There are too many deals to follow."""


class ShortShoe:
    """Follows splits from one solution's shoe."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._graph = solution, solution.graph
        self._states = 0
        self._shoes: dict[int, tuple[list[tuple[int, float]], Floats]] = {}
        self._known: dict[tuple[int, int, _Waiting, int], Floats] = {}
        self._splitting = Splitting((0, 0), False, 2, 2, frozenset())

    def value(self, splitting: Splitting) -> Floats:
        """The figures of a split, with the net win in place of what comes back. Raises `TooLong`."""
        if self._solution.shoe.sum() > _MOST_CARDS:
            raise TooLong
        if splitting[3:] != self._splitting[3:]:
            self._known = {}
        self._splitting = splitting
        one, other = (self._graph.halves[kind, splitting.one_card] for kind in splitting.pair)
        gone = sum(self._graph.classes.units[kind] for kind in splitting.pair)
        if (self._left(gone) < 0).any():
            return np.zeros(4)
        row = self._row(gone, one, (other,), splitting.hands)
        figures = row[:_WAITING].copy()
        figures[BACK] += row[_WAITING]
        return figures

    def _left(self, gone: int) -> Floats:
        left: Floats = self._solution.shoe - self._graph.classes.unpack([gone])[0]
        return left

    def _shoe(self, gone: int) -> tuple[list[tuple[int, float]], Floats]:
        """The chance of each card that can be dealt, and the row of a seat that has finished."""
        if gone not in self._shoes:
            left, dealer = self._left(gone), self._solution.dealer
            draws = [(kind, share) for kind, share in enumerate((left / max(1, left.sum())).tolist()) if share > 0]
            outcomes = dealer.chances(left[None] @ self._graph.classes.to_worths)[0] * ~dealer.peeked
            row = np.concatenate([np.zeros(_DEALER), outcomes])
            self._shoes[gone] = draws if self._solution.dealable(left) else [], row
        return self._shoes[gone]

    def _row(self, gone: int, node: int, waiting: _Waiting, hands: int) -> Floats:
        key = gone, node, waiting, hands
        if key not in self._known:
            self._states += 1
            if self._states > _MOST_STATES:
                raise TooLong
            self._known[key] = self._play(*key)
        return self._known[key]

    def _play(self, gone: int, node: int, waiting: _Waiting, hands: int) -> Floats:
        solution, graph, splitting = self._solution, self._graph, self._splitting
        draws, finished = self._shoe(gone)
        action = solution.choice[node]
        if not draws:
            stands, gives_up = graph.allowed[node, [STAND, SURRENDER]]
            better = solution.scores[node, SURRENDER] > solution.scores[node, STAND]
            action = SURRENDER if gives_up and (better or not stands) else STAND
        if action in (HIT, DOUBLE):
            children = (graph.hit if action == HIT else graph.double)[node].tolist()
            again = splitting.resplits(graph, node, hands) if graph.dealt[node] else ()
            splits = {kind: one_card for kind, _, one_card in again}
            row = np.zeros(len(finished))
            for kind, share in draws:
                after = gone + graph.classes.units[kind]
                if kind in splits and self._shoe(after)[0]:
                    own = graph.classes.of[graph.hands[graph.shape[node]].cards[0]]
                    one, other = graph.halves[own, splits[kind]], graph.halves[kind, splits[kind]]
                    row += share * self._row(after, one, (other, *waiting), hands + 1)
                else:
                    row += share * self._row(after, children[kind], waiting, hands)
            row[BACK] *= 2 if action == DOUBLE else 1
            return row
        row = (self._row(gone, waiting[0], waiting[1:], hands) if waiting else finished).copy()
        row[_WAITING] += row[BACK]
        alive = row[_DEALER:].sum()
        row[:_WAITING] = (
            surrendered(alive) if action == SURRENDER else row[_DEALER:] @ solution.payoffs[graph.shape[node]]
        )
        row[BACK] -= alive
        return row
