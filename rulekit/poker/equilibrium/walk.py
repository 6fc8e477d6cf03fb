"""
The plain way to the sequence form of any game: every node of its tree, on the engine.

Nodes at which a seat has the same view are one situation. Each ending adds seat 0's payoff, times the chance of its
cards, to the pair of sequences that led to it.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekit.compute.arrays import Floats, Indices, UInt64s
from rulekit.compute.progress import report_progress
from rulekit.core.actions import Action
from rulekit.engine.rewards import rewards
from rulekit.engine.tree import Node, is_thinned, offered, state_at
from rulekit.engine.view import View, known_state
from rulekit.poker.equilibrium import limits
from rulekit.poker.equilibrium.keys import whole_key
from rulekit.poker.equilibrium.sequence_form import SEATS, SequenceForm, SequenceTree, Situation
from rulekit.poker.equilibrium.words import event_words, play_text
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant

Chooser: TypeAlias = Callable[[View], Sequence[Action]]
"""Gives the actions to follow in a situation. It is asked once for each, in the order of their numbers."""

# A tree's size is only estimated, so the walk is given up at this many times the limit.
_OVERRUN = 3
_NODES_BETWEEN_REPORTS = 256


def form_by_walking(
    root: Node, variant: Variant, size: float, choosers: Sequence[Chooser | None] = (None, None)
) -> SequenceForm:
    """
    The sequence form of a tree. Raises `Unsolvable`.

    @param root The tree.
    @param variant Its rules.
    @param size Its `limits.positions`.
    @param choosers For each seat, what narrows its actions; None for all that the tree has.
    @return The form.
    """
    walk = _TreeWalk(variant, choosers)
    walk.visit_every_node(root, size)
    return walk.form()


class _PairPayoffs(NamedTuple):
    """The `EndingPayoffs` of some pairs of sequences."""

    sequences: list[Indices]
    """By seat and pair."""
    chips: Floats
    """By pair: seat 0's payoff, times the chance of the cards."""

    def add_gains(self, seat: int, other_plan: Floats, gains: Floats) -> None:
        np.add.at(gains, self.sequences[seat], self.chips * other_plan[self.sequences[1 - seat]])


class _SequenceSoFar(NamedTuple):
    number: int
    length: int


class _MetSituation(NamedTuple):
    situation: Situation
    first_sequence: int
    parent: _SequenceSoFar


class _MetSituations:
    """The `SituationIndex` of a walk."""

    def __init__(self) -> None:
        self.by_key: list[dict[int, _MetSituation]] = [{}, {}]

    def situations(self, seat: int) -> Iterator[Situation]:
        return (met.situation for met in self.by_key[seat].values())

    def keys(self, seat: int) -> UInt64s:
        return np.fromiter(self.by_key[seat], np.uint64)

    def tree(self, seat: int) -> SequenceTree:
        situations = self.by_key[seat].values()
        return SequenceTree(
            [met.parent.number for met in situations],
            [len(met.situation.actions) for met in situations],
            [met.parent.length for met in situations],
        )


class _TreeWalk:
    """Gathers the situations and the endings of a tree."""

    def __init__(self, variant: Variant, choosers: Sequence[Chooser | None]) -> None:
        self._variant = variant
        self._choosers = choosers
        self._met = _MetSituations()
        self._sequence_counts = [1, 1]
        # For each ending: both seats' sequences, and the chips. There may be millions, so they are packed.
        self._ending_sequences = [array("q"), array("q")]
        self._ending_chips = array("d")
        self._thinned = False
        self._first_pot: Exact | None = None
        self._most_staked: Exact = 0

    def visit_every_node(self, root: Node, size: float) -> None:
        no_choice_yet = _SequenceSoFar(0, 0)
        # Each node comes with the chance of its cards, and with both seats' sequences.
        unvisited = [(root, 1.0, [no_choice_yet, no_choice_yet])]
        visited = 0
        while unvisited:
            node, chance, sequences = unvisited.pop()
            if visited == limits.POSITIONS * _OVERRUN:
                raise limits.too_large(self._variant, f"its tree has more than {visited:,} positions")
            visited += 1
            if visited % _NODES_BETWEEN_REPORTS == 0:
                report_progress(f"{visited:,} positions", min(visited / size, 1))

            if node.chance:
                for card, card_chance in reversed(node.outcomes()):
                    unvisited.append((node.child(card), chance * float(card_chance), sequences))
                continue
            payoffs = node.payoffs
            self._most_staked = max(self._most_staked, -min(payoffs))
            seat = node.to_act
            if seat is None:
                self._add_ending(rewards(state_at(node)), chance, sequences)
                continue
            if self._first_pot is None:
                self._first_pot = -sum(payoffs)
            met = self._situation(node.view(seat), seat, sequences[seat])
            for number, action in reversed(list(enumerate(met.situation.actions, met.first_sequence))):
                after = sequences.copy()
                after[seat] = _SequenceSoFar(number, met.parent.length + 1)
                unvisited.append((node.child(action), chance, after))

    def form(self) -> SequenceForm:
        return SequenceForm(
            trees=[self._met.tree(seat) for seat in SEATS],
            endings=[self._payoffs()],
            index=self._met,
            information_sets=sum(map(len, self._met.by_key)),
            first_pot=self._first_pot or 0,
            most_staked=self._most_staked,
            thinned=self._thinned,
        )

    def _add_ending(self, payoffs: Sequence[float], chance: float, sequences: list[_SequenceSoFar]) -> None:
        # The engine refuses a round whose chips do not add up, so seat 1 loses just what seat 0 wins.
        self._ending_chips.append(chance * payoffs[0])
        for seat in SEATS:
            self._ending_sequences[seat].append(sequences[seat].number)

    def _situation(self, view: View, seat: int, parent: _SequenceSoFar) -> _MetSituation:
        """The situation of a view, which is numbered if it is new."""
        known = self._met.by_key[seat]
        key = whole_key(view)
        if key in known:
            if known[key].parent != parent:
                title = self._variant.title
                raise limits.Unsolvable(f"a step of {title} logs no event of a choice, so its seat forgets it")
            return known[key]

        state = known_state(view)
        if chooser := self._choosers[seat]:
            actions = chooser(view)
        else:
            actions = offered(state)
            self._thinned = self._thinned or is_thinned(state)
        cards = " ".join(state.hand(seat).facing(down=True))
        play = play_text([event_words(event, seat) for event in view.events], cards)
        known[key] = _MetSituation(Situation(len(known), cards, play, actions), self._sequence_counts[seat], parent)
        self._sequence_counts[seat] += len(actions)
        return known[key]

    def _payoffs(self) -> _PairPayoffs:
        """The endings, with those of the same pair of sequences added together."""
        sequences = [np.asarray(own) for own in self._ending_sequences]
        pairs, pair_of_ending = np.unique(np.ravel_multi_index(sequences, self._sequence_counts), return_inverse=True)
        chips = np.bincount(pair_of_ending, np.asarray(self._ending_chips)).astype(np.float64)
        return _PairPayoffs([own.copy() for own in np.unravel_index(pairs, self._sequence_counts)], chips)
