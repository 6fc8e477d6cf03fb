"""Playing a block of rounds through the kernel."""

import math
from fractions import Fraction
from functools import partial
from hashlib import blake2b

import numpy as np

from rulekit.analysis import jit
from rulekit.rules.numbers import Exact, whole
from rulekit.simulation.plan import Block, Plan
from rulekit.simulation.totals import Ratio, Totals, result_of
from rulekit.simulation.tuned.layout import Felt, Graphs, Routine, Sums
from rulekit.simulation.tuned.order import Untuned, opening
from rulekit.simulation.tuned.tables import Array, Tables
from rulekit.simulation.workers import uninterrupted

ENDLESS_SHOE = 1 << 16
"""How many cards stand for an unlimited deck. No round may use more."""

_ENDLESS_CUT = 1024


def play_block(plan: Plan, tables: Tables, block: Block) -> Totals:
    """Play a block, from a full shoe."""
    dealing, curve = Dealing(plan, tables, f"{plan.seed}/cards/{block.first}"), []
    for mark in plan.marks(block):
        dealing.play(mark - dealing.rounds, last=mark == block.deals)
        curve.append((mark, dealing.nets()))
    totals = dealing.totals()
    totals.curve = curve
    return totals


class Dealing:
    """The arrays that the kernel works on, which carry the shoe and the sums from one call to the next."""

    rounds: int
    """How many rounds have been played."""

    def __init__(self, plan: Plan, tables: Tables, seed: str) -> None:
        if not jit.ready():
            raise Untuned("Numba cannot be imported where the rounds are played")
        from rulekit.simulation.tuned import kernel

        deck, seats = plan.variant.deck, len(plan.players)
        first = opening(plan.variant, seats)
        self.rounds, self._tables, self._hands = 0, tables, seats * first.hands
        if deck.copies:
            cards, pack = np.tile(tables.pack, deck.copies), tables.pack[:0]
            cut = math.ceil((deck.penetration or 0) * len(deck.cards))
        else:
            cards, pack, cut = np.zeros(ENDLESS_SHOE, np.int64), tables.pack, _ENDLESS_CUT
        random = np.frombuffer(blake2b(seed.encode(errors="replace"), digest_size=32).digest(), "<u8").astype(np.uint64)
        self._felt = Felt(
            cards, pack, np.zeros(4, np.int64), random, np.zeros((4, seats * tables.most_hands), np.int64)
        )
        self._sums = Sums(
            np.zeros(len(tables.nets), np.int64), *np.zeros((2, seats + 1), np.int64), *np.zeros((2, seats + 1))
        )
        graphs = Graphs(
            tables.player,
            tables.dealer,
            tables.starts.ravel(),
            tables.switches,
            tables.swaps,
            tables.verdicts,
            tables.nets,
            int(tables.pack.max()) + 1,
            tables.starts.shape[1],
            tables.columns,
        )
        burns, dealt = map(sum, zip(*first.steps, strict=True))
        short = len(first.player) <= 2 and 1 <= len(first.dealer) <= 2
        plain, by_shoe = self._hands == 1 and not burns and short and cut > dealt, plan.carried and plan.grouped
        player, dealer, steps = (np.array(part, np.int64) for part in (first.player, first.dealer, first.steps))
        routine = Routine(player, dealer, steps, dealt, burns, seats, first.hands, tables.spare, cut, by_shoe, plain)
        self._play = partial(kernel.play, graphs, routine, self._felt, self._sums)
        # The first call may compile, and a Ctrl-C inside LLVM's callbacks would be lost, with a traceback.
        with uninterrupted():
            self._play(0, False)

    def play(self, rounds: int, last: bool = False) -> None:
        """Play some more rounds. After the `last`, an unfinished shoe counts as a group."""
        self._play(rounds, last)
        self.rounds += rounds

    def table(self) -> tuple[Array, bool]:
        """The classes of the latest round's cards, burns aside, as dealt; and whether a shuffle follows it."""
        start, top, _, spent = self._felt.marks
        return self._felt.cards[start:top].copy(), bool(spent)

    def nets(self) -> tuple[Exact, ...]:
        """Each seat's net chips so far."""
        return tuple(whole(net * self._tables.unit) for net in (self._sums.open + self._sums.closed)[:-1].tolist())

    def totals(self) -> Totals:
        """The sums, in chips, once the last round is played."""
        tables, nets, groups = self._tables, self.nets(), int(self._sums.closed[-1])
        unit, wagers = tables.unit, tables.wager * self._hands
        (*squares, table_squares), (*products, round_squares) = (map(Fraction, row.tolist()) for row in self._sums[-2:])
        players = [
            Ratio(groups, net, self.rounds, square * unit**2, product * unit, round_squares)
            for net, square, product in zip(nets, squares, products, strict=True)
        ]
        house = Ratio(
            groups,
            -sum(nets),
            self.rounds * wagers,
            table_squares * unit**2,
            -sum(products) * unit * wagers,
            round_squares * wagers**2,
        )
        totals = Totals(players, house, self.rounds)
        for net, reason, times in zip(tables.nets.tolist(), tables.reasons, self._sums.times.tolist(), strict=True):
            if times:
                totals.outcomes[result_of(net), reason] += times
        return totals
