"""Whole tables dealt to the showdown, with each hand from its range. A hint takes its chance from these."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from rulekit.bots.poker.ranges.evaluator import Evaluator
from rulekit.bots.poker.ranges.holdings import WeightedRange, shuffled_for_each
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers
from rulekit.bots.poker.ranges.runouts import Scene, runouts_of
from rulekit.compute.arrays import Bools, Floats, Indices, Ints
from rulekit.rules.variant import Variant

_DEALS = 2000
_FEWEST_DEALS = 4
# The microseconds that the deals may take, where hands are judged one at a time.
_SLOW_BUDGET = 300_000
# How often a hand is picked again because one of its cards is in another.
_TRIES = 25


class Showdowns:
    """Many deals of the rest of a round, in which nobody folds."""

    def __init__(
        self,
        variant: Variant,
        scene: Scene,
        ranges: Mapping[int, WeightedRange],
        gone: Numbers,
        rng: np.random.Generator,
    ) -> None:
        """The `ranges` are by seat, and are dealt in that order. Besides the open cards, some may be `gone`."""
        numbering = variant.derived(Numbering)
        cost = variant.derived(Evaluator).cost * len(ranges)
        deals = max(_FEWEST_DEALS, min(_DEALS, _SLOW_BUDGET // cost)) if cost else _DEALS
        dead = scene.open.dead + gone
        taken = np.tile(numbering.marked(dead), (deals, 1))
        picks = {seat: _picked(held, taken, rng) for seat, held in ranges.items()}
        in_hands = np.hstack([held.holdings.hidden[picks[seat]] for seat, held in ranges.items()])
        decks = shuffled_for_each(numbering, in_hands, dead, rng)
        places = count()

        def take() -> Indices:
            return decks[None, :, next(places) % decks.shape[1]]

        runouts = runouts_of(variant, scene)
        shared = runouts.shared(scene.open, take, len(ranges), rng)
        self._declared = {seat: held.holdings.declared for seat, held in ranges.items()}
        # By seat, share and deal.
        self._strengths: dict[int, Ints] = {}
        for seat, held in ranges.items():
            by_share = runouts.strengths(held.holdings, shared, take, picks[seat])
            self._strengths[seat] = np.vstack([np.broadcast_to(found, (1, deals)) for found in by_share])

    def parts_won(self, seat: int, pots: Iterable[tuple[float, Sequence[int]]]) -> Floats:
        """By deal, what a seat takes of some pots. Each is given as its part of them all, and the opponents in it."""
        won: Floats = np.sum([part * self._part_of_one([seat, *rivals]) for part, rivals in pots], axis=0)
        return won

    def _part_of_one(self, seats: list[int]) -> Floats:
        """By deal, what the first of some seats takes of a pot that they all contest."""
        strengths = np.array([self._strengths[seat] for seat in seats])
        is_best = strengths == strengths.max(axis=0)
        for place, seat in enumerate(seats):
            if len(declared := list(self._declared[seat])) > 1:
                # Whoever declares several shares must win or tie each.
                strengths[place] *= is_best[place, declared].all(axis=0)
        wins = (strengths == strengths.max(axis=0)) & (strengths > 0)
        winners = wins.sum(axis=0)
        claimed = (winners > 0).sum(axis=0)
        won = (wins[0] / np.maximum(1, winners)).sum(axis=0) / np.maximum(1, claimed)
        return np.where(claimed, won, 1 / len(seats))


def _picked(held: WeightedRange, taken: Bools, rng: np.random.Generator) -> Indices:
    """A holding for each deal, by its weight, with no card that is `taken` in that deal. Its cards then are."""
    hidden = held.holdings.hidden
    weights = held.weights * held.holdings.free_of(np.asarray(taken.all(axis=0))) + 1e-12
    running = np.cumsum(weights / weights.sum())
    picks = np.zeros(len(taken), np.intp)
    unsettled = np.arange(len(taken))
    for _ in range(_TRIES):
        picks[unsettled] = np.minimum(running.searchsorted(rng.random(len(unsettled))), len(hidden) - 1)
        unsettled = unsettled[taken[unsettled[:, None], hidden[picks[unsettled]]].any(axis=1)]
    np.put_along_axis(taken, hidden[picks], True, axis=1)
    return picks
