"""
How every holding fares, at one point of a round, before anything is known of the betting.

Each holding is dealt out to the showdown many times. Its *standing* is its place among all the holdings, from 0 to 1,
by a score: the mean cube of the part of all hands that it ends up beating. That is like its chance against three, so
it favours hands which sometimes end very strong, as draws do. Holdings of like standing form a *grade*.
A hand's *profile* is its chance against each grade of an opponent's holdings. So its chance against a range, whatever
the weights, is its profile times the weight in each grade.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from math import comb, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekit.bots.poker.ranges.equity import as_parts
from rulekit.bots.poker.ranges.evaluator import Evaluator
from rulekit.bots.poker.ranges.holdings import Holdings, shuffled_for_each
from rulekit.bots.poker.ranges.ladder import Ladder, Tally
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers, generator_for
from rulekit.bots.poker.ranges.runouts import Scene, runouts_of
from rulekit.compute.arrays import Bools, Floats, Indices, Ints
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import share_judges

Profiles: TypeAlias = Floats
"""By hand and grade, the part of the pot that the hand takes against one opponent who holds that grade."""

GRADE_EDGES = 1 - np.array(
    [1, 0.86, 0.72, 0.59, 0.47, 0.37, 0.28, 0.21, 0.15, 0.1, 0.065, 0.04, 0.022, 0.011, 0.005, 0]
)
"""The standing at which each grade starts, and then 1. They are narrow at the top, where large pots are played."""

GRADES = len(GRADE_EDGES) - 1
"""How many grades there are."""

# Before a board is dealt, the score is the part beaten and this times its ninth power. Small pots go to high cards, and
# large ones to the hands that can make a set, a straight or a flush.
_NUT_WEIGHT = 2
# How many times the holdings are dealt out: where the runouts are shared, and where each hand has only its own.
_SHARED_RUNOUTS = 48
_OWN_RUNOUTS = 16
# Before any card is seen, the street is the same in every round. So it is worth this many hands dealt out.
_OPENING_HANDS = {"every holding": 2_000_000, "shared": 800_000, "own": 150_000}
# How many times the hand of the seat itself is dealt out, where hands get more cards.
_OWN_HAND_RUNOUTS = 400
# The microseconds that a street may take, where hands are judged one at a time.
_SLOW_BUDGET = 25_000
# So many hands are looked up together, which keeps the work in the processor's cache.
_AT_A_TIME = 6000


class Prospects(NamedTuple):
    """How some hands fare, by hand."""

    standing: Floats
    """Its place among all the holdings at the table, from 0 to 1."""
    steadiness: Floats
    """How little the cards to come change the part of all hands that it beats; see `equity.against_all`."""
    profiles: dict[Holdings, Profiles]
    """Its profile against each list of holdings."""

    def joined(self, more: "Prospects") -> "Prospects":
        """The prospects of these hands and then some more."""
        profiles = {rival: np.vstack([found, more.profiles[rival]]) for rival, found in self.profiles.items()}
        return Prospects(np.append(self.standing, more.standing), np.append(self.steadiness, more.steadiness), profiles)


class _DealtOut(NamedTuple):
    """Some hands at the showdown."""

    strengths: list[Ints]
    """By share, runout and hand, the strength."""
    possible: Bools
    """By runout and hand, whether the two can go together, which they cannot if they share a card."""


class Street:
    """The holdings of one scene, dealt out and graded. Use it through `street_of`."""

    alive: dict[Holdings, Bools]
    """For each list, the holdings that have no card which has been seen elsewhere."""
    grades: dict[Holdings, Indices]
    """For each list, the grade of each holding."""
    upset: float
    """Roughly the chance that a weak hand ends up beating a strong one. It is 0 with no cards to come."""

    def __init__(self, variant: Variant, scene: Scene) -> None:
        self._numbering = variant.derived(Numbering)
        self._scene = scene
        self._runouts = runouts_of(variant, scene)
        self._rng = generator_for(scene)
        self._is_before_the_board = bool(self._runouts.to_boards) and not scene.open.dead
        seen = self._numbering.marked(scene.open.dead)
        self.alive = {holdings: holdings.free_of(seen) for holdings in scene.holdings}
        self._deal_shared_cards(variant)
        self._dealt = {holdings: self._deal_out(holdings, scene.open.dead, self._rng) for holdings in scene.holdings}
        self._alike = _alike_but_for_suits(variant, scene)

        dealt = list(self._dealt.values())
        shares = range(len(dealt[0].strengths))
        self._tops = [max(int(one.strengths[share].max()) for one in dealt) + 1 for share in shares]
        contested = [self._contested(one.strengths) for one in dealt]
        self._ladders = [Ladder([found[share] for found in contested], self._groups) for share in shares]
        self._rungs = {one: [ladder.rungs[at] for ladder in self._ladders] for at, one in enumerate(scene.holdings)}
        possible = [one.possible for one in dealt]
        self._beaten = [ladder.parts_beaten(possible) for ladder in self._ladders]
        self._grade()
        self._tallies: dict[Holdings, list[Tally]] = {}
        self._profiles_by_pair: dict[tuple[Holdings, Holdings], Profiles] = {}

    def prospects(self, holdings: Holdings, rivals: set[Holdings]) -> Prospects:
        """How each holding of one list fares against some lists."""
        for rival in rivals:
            if (holdings, rival) not in self._profiles_by_pair:
                profiles = self._profiles(self._rungs[holdings], self._dealt[holdings].possible, rival)
                self._profiles_by_pair[holdings, rival] = self._evened(profiles)
        profiles_by_rival = {rival: self._profiles_by_pair[holdings, rival] for rival in rivals}
        return Prospects(self._standings[holdings], self._steadiness[holdings], profiles_by_rival)

    def by_grade(self, holdings: Holdings, weights: Floats | None = None) -> Floats:
        """The part of a range that is in each grade. With no weights, every holding of the list is as likely."""
        alive = self.alive[holdings]
        in_grade = np.bincount(self.grades[holdings], alive if weights is None else alive * weights, GRADES)
        return as_parts(in_grade.astype(float))

    def row_of(self, holdings: Holdings, hidden: Numbers) -> int | None:
        """Where a list has some cards, if it has every holding and no more cards will come to the hands."""
        return _rows(holdings).get(tuple(sorted(hidden))) if self._is_complete(holdings) else None

    def own_prospects(self, holdings: Holdings, hidden: Numbers, gone: Numbers, rivals: set[Holdings]) -> Prospects:
        """How one hand fares, which has a list's up cards and these face down, if some more cards are `gone`."""
        if (row := self.row_of(holdings, hidden)) is not None:
            listed = self.prospects(holdings, rivals)
            profiles = {rival: found[[row]] for rival, found in listed.profiles.items()}
            return Prospects(listed.standing[[row]], listed.steadiness[[row]], profiles)
        copies = 1
        if self._runouts.to_hands:
            copies = max(1, min(_OWN_HAND_RUNOUTS // len(self._groups), len(holdings) // 4))
        hands = holdings.with_hidden(np.tile(np.array(hidden, np.intp), (copies, 1)))
        dealt = self._deal_out(hands, self._scene.open.dead + gone, generator_for(self._scene, hidden))
        possible = dealt.possible if dealt.possible.any() else ~dealt.possible
        rungs = [
            ladder.find(found) for ladder, found in zip(self._ladders, self._contested(dealt.strengths), strict=True)
        ]
        moments = self._moments(rungs, possible).mean(axis=1, keepdims=True)
        profiles = {rival: self._profiles(rungs, possible, rival).mean(axis=0, keepdims=True) for rival in rivals}
        return Prospects(self._standing(moments[2]), _steadiness(moments), profiles)

    def _is_complete(self, holdings: Holdings) -> bool:
        every = comb(self._numbering.size, holdings.hidden.shape[1])
        return len(holdings) == every and not self._runouts.to_hands

    def _deal_shared_cards(self, variant: Variant) -> None:
        """Choose how many runouts there are, and deal the boards of each."""
        seen = self._scene.open
        runouts = self._runouts
        unseen = self._numbering.others(seen.dead)
        if not len(unseen):
            unseen = np.array([self._numbering.blank])
        to_boards = runouts.to_boards + sum(board.down for board in seen.boards)
        is_shared = bool(to_boards or runouts.moves_wilds)
        hands = sum(map(len, self._scene.holdings))
        if not is_shared and not runouts.to_hands:
            rows = 1
        elif not seen.dead:
            kind = "every holding" if self._is_complete(self._scene.holdings[0]) else "shared"
            rows = min(1500, _OPENING_HANDS[kind if is_shared else "own"] // hands)
        elif to_boards == 1 and not runouts.to_hands:
            rows = min(len(unseen), 2 * _SHARED_RUNOUTS)
        else:
            rows = _SHARED_RUNOUTS if is_shared else _OWN_RUNOUTS
        if cost := variant.derived(Evaluator).cost:
            rows = min(rows, max(2, _SLOW_BUDGET // (cost * hands)))

        # Hands are compared within a group of runouts. With no shared cards to come, any runout compares with any.
        self._groups = np.arange(rows)[:, None] if is_shared else np.zeros((rows, 1), np.intp)
        cards = unseen[_evenly_dealt(len(unseen), rows, max(1, to_boards + runouts.moves_wilds), self._rng)]
        taken = count()
        players = max(2, len(self._scene.holdings))
        self._shared = runouts.shared(seen, lambda: cards[:, [next(taken) % cards.shape[1]]], players, self._rng)
        self._on_boards = np.zeros((rows, len(self._numbering.ranks)), bool)
        np.put_along_axis(self._on_boards, cards[:, :to_boards], True, axis=1)

    def _deal_out(self, holdings: Holdings, dead: Numbers, rng: np.random.Generator) -> _DealtOut:
        shape = (len(self._groups), len(holdings))
        cards = self._own_cards(holdings, dead, rng)
        strengths = self._runouts.strengths(holdings, self._shared, lambda: next(cards))
        impossible = np.broadcast_to(~holdings.free_of(self._numbering.marked(self._scene.open.dead)), shape)
        for column in holdings.hidden.T:
            impossible = impossible | self._on_boards.take(column, axis=1)
        return _DealtOut([np.broadcast_to(found, shape) for found in strengths], ~impossible)

    def _own_cards(self, holdings: Holdings, dead: Numbers, rng: np.random.Generator) -> Iterator[Indices]:
        """Card after card for each runout and holding. Each runout takes other places in the holding's own deck."""
        decks = shuffled_for_each(self._numbering, holdings.hidden, dead, rng).T
        places = _evenly_dealt(len(decks), len(self._groups), min(len(decks), 5), rng)
        rest = (places[:, -1:] + np.arange(1, len(decks) + 1)) % len(decks)
        for column in np.hstack([places, rest]).T:
            yield decks[column]
        while True:
            yield decks[places[:, 0]]

    def _grade(self) -> None:
        """Give each holding its standing and its grade."""
        moments = {}
        for holdings, dealt in self._dealt.items():
            moments[holdings] = self._evened(self._moments(self._rungs[holdings], dealt.possible).T).T
        living = np.hstack([found[:, self.alive[holdings]] for holdings, found in moments.items()])
        self._scores = np.sort(living[2])
        self._standings = {holdings: self._standing(found[2]) for holdings, found in moments.items()}
        self._steadiness = {holdings: _steadiness(found) for holdings, found in moments.items()}
        self.grades = {one: GRADE_EDGES[1:-1].searchsorted(found) for one, found in self._standings.items()}
        # It goes by how much of the spread of the results is between the hands, and how much is the luck of the cards.
        means = living[0] if living.size else np.zeros(1)
        luck = max(0.0, float(living[3].sum() / len(means) - np.mean(means**2))) if len(self._groups) > 1 else 0.0
        self.upset = (1 - sqrt(1 - luck / (luck + float(means.var())))) / 2 if luck else 0.0

    def _standing(self, scores: Floats) -> Floats:
        below = self._scores.searchsorted(scores, "left") + self._scores.searchsorted(scores, "right")
        standings: Floats = below / (2 * max(1, len(self._scores)))
        return standings

    def _moments(self, rungs: list[Indices], possible: Bools) -> Floats:
        """
        By hand, four means over its runouts of the part of all hands that it beats.

        They are the part itself; its square, share by share; the score; and its square, with the shares together.
        """
        weights = possible.astype(np.float32)
        parts = [beaten.take(share_rungs) for beaten, share_rungs in zip(self._beaten, rungs, strict=True)]
        part = parts[0] if len(parts) == 1 else np.mean(parts, axis=0)
        square = part * part
        squares_by_share = square if len(parts) == 1 else np.mean(np.square(parts), axis=0)
        cube = square * part
        score = part + _NUT_WEIGHT * cube * cube * cube if self._is_before_the_board else cube
        powers = (part, squares_by_share, score, square)
        sums = np.array([np.einsum("rh,rh->h", power, weights) for power in powers], float)
        means: Floats = sums / np.maximum(1, weights.sum(axis=0))
        return means

    def _profiles(self, rungs: list[Indices], possible: Bools, rival: Holdings) -> Profiles:
        if rival not in self._tallies:
            self._tallies[rival] = [
                ladder.tally(rival_rungs, self._dealt[rival].possible, self.grades[rival], GRADES)
                for ladder, rival_rungs in zip(self._ladders, self._rungs[rival], strict=True)
            ]
        tallies = self._tallies[rival]
        met = possible.T.astype(np.float32) @ tallies[0].hands[self._groups[:, 0]]
        won = np.zeros(met.shape, np.float32)
        for tally, share_rungs in zip(tallies, rungs, strict=True):
            # The lowest rung beats nothing, so a runout that is not possible adds nothing.
            for runouts in np.array_split(share_rungs * possible, 1 + share_rungs.size // _AT_A_TIME):
                won += tally.beaten.take(runouts, axis=0).sum(axis=0)
        profiles: Profiles = won.astype(float) / (len(tallies) * np.maximum(1, met))
        return profiles

    def _contested(self, strengths: list[Ints]) -> list[Ints]:
        """
        The strengths by which two hands are compared in each share.

        A share for which neither qualifies goes with another, so those that do not qualify are ranked by that one.
        """
        if len(strengths) == 1:
            return strengths
        contested = []
        for share, found in enumerate(strengths):
            other = 0 if share else 1
            top = self._tops[other]
            contested.append(np.where(found > 0, found + np.int64(top), np.minimum(strengths[other], np.int64(top))))
        return contested

    def _evened(self, by_holding: Floats) -> Floats:
        """Some figures with each replaced by its mean over the holdings that are alike, if any are known to be."""
        if self._alike is None:
            return by_holding
        sums = np.zeros((self._alike.max() + 1, by_holding.shape[1]))
        np.add.at(sums, self._alike, by_holding)
        means: Floats = (sums / np.bincount(self._alike)[:, None])[self._alike]
        return means


class _VariantKey:
    """Stands for a variant, and for any equal one, as a key of the caches. A variant is slow to hash."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant


def street_of(variant: Variant, scene: Scene) -> Street:
    """The street of a scene. The latest are kept, and apart from them those that start every round."""
    is_opening = not scene.open.dead and len(scene.holdings) == 1
    make = _opening_street if is_opening else _recent_street
    return make(variant.derived(_key_of), scene)


def _new_street(key: _VariantKey, scene: Scene) -> Street:
    return Street(key.variant, scene)


_key_of = lru_cache(maxsize=32)(_VariantKey)
_recent_street = lru_cache(maxsize=16)(_new_street)
# Each of these may take 40 MB.
_opening_street = lru_cache(maxsize=6)(_new_street)


@lru_cache(maxsize=8)
def _rows(holdings: Holdings) -> dict[Numbers, int]:
    return {tuple(hand): row for row, hand in enumerate(holdings.hidden.tolist())}


def _steadiness(moments: Floats) -> Floats:
    """The sum of the two parameters of the beta distribution that has a hand's mean and mean square."""
    mean, square = moments[:2]
    steadiness: Floats = np.maximum(mean - square, 1e-4) / np.maximum(square - mean**2, 1e-6)
    return steadiness


def _evenly_dealt(cards: int, rows: int, each: int, rng: np.random.Generator) -> Indices:
    """Places in a deck for so many runouts. Each shuffle is dealt to its end, so all cards come about equally often."""
    rows_a_shuffle = max(1, cards // each)
    shuffles = rng.permuted(np.tile(np.arange(cards), (-(-rows // rows_a_shuffle), 1)), axis=1)
    return shuffles[:, np.arange(rows_a_shuffle * each) % cards].reshape(-1, each)[:rows]


def _alike_but_for_suits(variant: Variant, scene: Scene) -> Indices | None:
    """Before any card is seen, a number for each holding that is the same for those which differ only by suits."""
    judges = variant.derived(share_judges)
    if scene.open.dead or len(scene.holdings) > 1 or any(judge.share.suit for judge in judges):
        return None
    cards = variant.derived(Numbering).cards
    wild = judges[0].ranker.wild
    numbers: dict[tuple[tuple[str, ...], ...], int] = {}
    alike = []
    for hand in scene.holdings[0].hidden.tolist():
        by_suit: dict[str, list[str]] = {}
        for card in [cards[number] for number in hand]:
            by_suit.setdefault("" if card in wild else card.suit, []).append(wild.get(card) or card.rank)
        shape = tuple(sorted(tuple(sorted(ranks)) for ranks in by_suit.values()))
        alike.append(numbers.setdefault(shape, len(numbers)))
    return np.array(alike)
