"""The chances of the dealer's final hands, from many shoes at once."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from rulekit.analysis.edge.classes import Classes, Floats, log_left
from rulekit.analysis.edge.limits import MOST_DEALER_HANDS, check
from rulekit.analysis.edge.order import Order
from rulekit.rules.cards import Card
from rulekit.rules.dealer_steps import Dealer, Settle, SideBet
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.hands import DealerHand
from rulekit.scoring.moves import dealer_draws
from rulekit.scoring.payouts import dealer_fits
from rulekit.scoring.totals import Tally

# So many chances are worked out at a time, which keeps them in the processor's cache.
_BLOCK = 60_000


class DealerOdds:
    """
    Every way in which the dealer can finish from some face-up cards.

    Each order of the same cards is as likely as any other, so a final hand is a set of cards and a count of the orders
    that the dealer's rule allows. The logarithm of its chance is a sum with a term for each card, and so one product
    of matrices gives the chance of every final hand from every shoe.
    """

    outcomes: list[DealerHand]
    """One final hand for each kind that the payouts tell apart."""
    peeked: NDArray[np.bool_]
    """Which outcomes end the round before the turn."""
    size: int
    """How many hands the dealer can pass through."""

    def __init__(self, variant: Variant, classes: Classes, seen: Sequence[Card], short: bool) -> None:
        """
        List the final hands.

        @param variant The rules.
        @param classes The classes of cards, of which only the worths matter here.
        @param seen The dealer's cards that are known.
        @param short Whether the shoe may run out, which leaves the dealer with any hand on the way.
        """
        self._classes, self._counting, self._order = classes, variant.derived(Counting), variant.derived(Order)
        self._rule = variant.step_of(Dealer)
        self._rows = [row for step in variant.steps if isinstance(step, Settle | SideBet) for row in step.rows]
        self._places: dict[Hashable, int] = {}
        self._known: dict[DealerHand, int] = {}
        self.outcomes, self.size = [], 0
        packed, ways, places, unfinished = zip(*self._walk(tuple(seen), short), strict=True)
        self.peeked = np.array([hand.blackjack and self._order.cards_at_peek is not None for hand in self.outcomes])
        self._ways = np.zeros((len(ways), len(self.outcomes)))
        self._ways[np.arange(len(ways)), places] = np.array(ways, float)
        drawn = classes.unpack(packed) @ classes.to_worths
        sizes = drawn.sum(axis=1)
        self._unfinished = np.flatnonzero(unfinished)
        self._last_card = sizes[self._unfinished]
        # A term for the first, second and later card of each worth, and of the whole shoe, which is the last column.
        counts = np.column_stack([drawn, sizes])
        depths = counts.max(axis=0).astype(int)
        self._column = np.repeat(np.arange(len(depths)), depths)
        self._gone = np.concatenate([np.arange(depth) for depth in depths])
        self._terms = np.ascontiguousarray((counts[:, self._column] > self._gone).T, float)
        self._of_shoe = self._column == len(depths) - 1

    def chances(self, shoes: Floats) -> Floats:
        """The chance of each outcome from each shoe. A shoe is a row of the unseen cards, by worth."""
        sizes = shoes.sum(axis=1)
        left = np.column_stack([shoes, sizes])[:, self._column] - self._gone
        logs = np.where(self._of_shoe, -np.log(np.maximum(left, 1)), log_left(left))
        found = np.empty((len(shoes), len(self.outcomes)))
        step = max(16, _BLOCK // len(self._ways))
        for at in range(0, len(shoes), step):
            block = logs[at : at + step] @ self._terms
            np.exp(block, out=block)
            if len(self._unfinished):
                block[:, self._unfinished] *= sizes[at : at + step, None] == self._last_card
            found[at : at + step] = block @ self._ways
        return found

    def _walk(self, seen: tuple[Card, ...], short: bool) -> list[tuple[int, float, int, bool]]:
        classes, counting = self._classes, self._counting
        # An unlimited deck has no cards to keep track of, so its chances go straight into the counts of orders.
        shares = (classes.counts @ classes.to_worths / classes.counts.sum()).tolist()
        draws = [
            (kind, classes.cards[kind], classes.units[kind], share if classes.unlimited else 1)
            for kind, share in zip(classes.worths, shares, strict=True)
        ]
        ends = []
        hands: dict[Hashable, tuple[tuple[Card, ...], Tally, int]] = {0: (seen, counting.tally(seen), 0)}
        ways: dict[Hashable, float] = {0: 1.0}
        while hands:
            level, orders, hands, ways = hands, ways, {}, {}
            for key, (cards, tally, packed) in level.items():
                blackjack = counting.is_blackjack(cards)
                goes_on = self._draws(tally, len(cards), blackjack)
                if short or not goes_on:
                    place = self._place(DealerHand(None, tally.total, len(cards), blackjack))
                    ends.append((packed, orders[key], place, goes_on))
                if not goes_on:
                    continue
                for kind, card, unit, share in draws:
                    after = packed + unit if unit else tally[card].sums
                    if after in ways:
                        ways[after] += orders[key] * share
                    elif classes.has_more(packed, kind):
                        ways[after] = orders[key] * share
                        hands[after] = (*cards, card), tally[card], packed + unit
                check(self.size + len(hands), MOST_DEALER_HANDS, "hands for the dealer")
            self.size += len(level)
        return ends

    def _draws(self, tally: Tally, cards: int, blackjack: bool) -> bool:
        if blackjack and self._order.peek is not None:
            return False
        return cards < self._order.dealer_cards or (self._rule is not None and dealer_draws(self._rule, tally, cards))

    def _place(self, hand: DealerHand) -> int:
        if hand not in self._known:
            total = None if hand.total > self._counting.target else hand.total
            key = total, hand.blackjack, *(dealer_fits(row, hand) for row in self._rows)
            if key not in self._places:
                self._places[key] = len(self.outcomes)
                self.outcomes.append(hand)
            self._known[hand] = self._places[key]
        return self._known[hand]
