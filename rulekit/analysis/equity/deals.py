"""
The deals of a spot, numbered so that any stretch of them can be made on its own.

A batch of deals is a matrix with a column for each deal and a row for each card, which holds the card's place in
`Deals.cards`. The cards of ranges come first, then those dealt at random, then the known ones. A sampled deal depends
only on the seed and its number, so neither the workers nor the path can change a result.
"""

from collections.abc import Sequence
from itertools import count as count_from
from itertools import islice
from math import comb, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekit.analysis.equity.spot import Holding, Spot
from rulekit.errors import CardError, RulekitError
from rulekit.rules.cards import Card

Places: TypeAlias = NDArray[np.uint16]
"""Places of cards in `Deals.cards`."""

MOST_ROWS = 5_000_000
"""The most ways to deal one range, or several together, that are listed."""

_FEW_ROWS = 300_000
_TRIALS = 50_000
_LEAST_FITS = 5
_GAMMA = np.uint64(0x9E3779B97F4A7C15)


class _Listing(NamedTuple):
    seats: tuple[int, ...]
    rows: Places


class Deals:
    """Makes the deals of one spot."""

    cards: tuple[Card, ...]
    """The pile, and then the known cards."""
    pile: int
    """How many of `cards` are in the pile."""
    finite: bool
    """Whether a card that is dealt leaves the pile."""
    listings: list[Places]
    """The ways to deal the ranges, a row for each. A deal takes one row of every listing."""
    ranged: int
    """How many rows of a batch come from ranges."""
    radices: list[int]
    """For each card that is dealt at random, how many it is picked from."""
    runs: list[int]
    """The lengths of the runs of those cards in which order makes no difference."""
    known: Places
    """The last rows of a batch, which are the same in every deal."""
    hands: list[list[int]]
    """The rows of each hand."""
    boards: dict[str, list[int]]
    """The rows of each board."""
    total: int | None
    """How many deals there are, all equally likely; None if the ranges allow too many to count."""

    def __init__(self, spot: Spot, most_wanted: int) -> None:
        """
        Lay out the deals. Raises `RulekitError` if the ranges leave none.

        @param spot The question.
        @param most_wanted Up to about this many deals, it is worth the time to find `total`.
        """
        holdings = [*spot.hands, *spot.boards.values()]
        self.pile, self.finite = len(spot.pile), spot.variant.deck.copies is not None
        self.cards = (*spot.pile, *(card for holding in holdings for card in holding.known))
        self.known = np.arange(self.pile, len(self.cards), dtype=np.uint16)
        alone = [_Listing((seat,), self._list(hand, seat)) for seat, hand in enumerate(spot.hands) if hand.pairs]
        self.ranged = 2 * len(alone)
        free = sum(holding.unknown for holding in holdings)
        self.radices = [self.pile - self.finite * (self.ranged + card) for card in range(free)]
        self.runs = [holding.unknown for holding in holdings if holding.unknown] if self.finite else [1] * free
        rest = prod(comb(radix, run) for _, run, radix in self._each_run())
        wanted = rest * prod(len(listing.rows) for listing in alone) <= 10 * most_wanted
        merged = self._merge(alone, MOST_ROWS if wanted else _FEW_ROWS)
        self.listings = [listing.rows for listing in merged]
        self.total = rest * prod(map(len, self.listings)) if len(merged) < 2 or not self.finite else None

        seats = [seat for listing in merged for seat in listing.seats]
        dealt, named = count_from(self.ranged), count_from(self.ranged + free)
        rows = [[*islice(dealt, holding.unknown), *islice(named, len(holding.known))] for holding in holdings]
        for place, seat in enumerate(seats):
            rows[seat] = [2 * place, 2 * place + 1]
        self.hands, self.boards = rows[: len(spot.hands)], dict(zip(spot.boards, rows[len(spot.hands) :], strict=True))

    @property
    def varying(self) -> int:
        """How many rows of a batch change from deal to deal."""
        return self.ranged + len(self.radices)

    def tries(self) -> float:
        """About how many tries it takes to deal the ranges with no card twice. Raises `RulekitError` if too many."""
        if self.total is not None:
            return 1
        fits = np.count_nonzero(~_clashes(self._try(_mix(np.arange(_TRIALS, dtype=np.uint64) * _GAMMA), 0)))
        if fits < _LEAST_FITS:
            raise RulekitError(
                "the ranges want the same cards so often that they can hardly ever be dealt together"
                f" (under once in {_TRIALS // _LEAST_FITS:,} tries); widen some, or name fewer"
            )
        return _TRIALS / int(fits)

    def listed(self, start: int, count: int) -> Places:
        """So many of all the deals, in order, from the one numbered `start`."""
        batch = self._blank(count)
        picks = self.picks(start, count, batch[self.ranged : self.varying])
        if picks:
            batch[: self.ranged] = np.hstack([rows[pick] for rows, pick in zip(self.listings, picks, strict=True)]).T
        return self._spread(batch)

    def picks(self, start: int, count: int, digits: Places) -> list[NDArray[np.int64]]:
        """For deals in order: fill in each random card's place among those left, and give each listing's rows."""
        numbers = np.arange(start, start + count, dtype=np.int64)
        for first, run, radix in self._each_run():
            ways = comb(radix, run)
            numbers, number = np.divmod(numbers, ways)
            # The combinatorial number system gives a set's members from the highest down, so that taking one
            # out does not move the next.
            for left in range(run, 1, -1):
                below = np.array([min(ways, comb(place, left)) for place in range(radix)])
                digits[first + run - left] = digit = np.searchsorted(below, number, side="right") - 1
                number -= below[digit]
            digits[first + run - 1] = number
        picks = []
        for rows in self.listings:
            numbers, pick = np.divmod(numbers, len(rows))
            picks.append(pick)
        return picks

    def sampled(self, key: int, start: int, count: int) -> Places:
        """So many random deals, from the one numbered `start` in the stream that the key chooses."""
        batch = self._blank(count)
        numbers = np.arange(start, start + count, dtype=np.uint64)
        words = (len(self.radices) + 1) // 2 + 1
        base = numbers * np.uint64(words) * _GAMMA + np.uint64(key)
        for card, radix in enumerate(self.radices):
            if card % 2 == 0:
                word = _mix(base + _gammas(card // 2 + 1))
            half = word & np.uint64(0xFFFFFFFF) if card % 2 else word >> np.uint64(32)
            batch[self.ranged + card] = half * np.uint64(radix) >> np.uint64(32)
        # After a clash every range is dealt again. Dealing only the later one again would favour the earlier.
        waiting, streams, attempt = np.arange(count), _mix(base), 0
        while self.listings and len(waiting):
            batch[: self.ranged, waiting] = tried = self._try(streams, attempt)
            if self.total is not None:
                break
            again = _clashes(tried)
            waiting, streams, attempt = waiting[again], streams[again], attempt + 1
        return self._spread(batch)

    def _each_run(self) -> list[tuple[int, int, int]]:
        firsts = [sum(self.runs[:at]) for at in range(len(self.runs))]
        return [(first, run, self.radices[first]) for first, run in zip(firsts, self.runs, strict=True)]

    def _blank(self, count: int) -> Places:
        batch = np.empty((self.varying + len(self.known), count), np.uint16)
        batch[self.varying :] = self.known[:, None]
        return batch

    def _try(self, streams: NDArray[np.uint64], attempt: int) -> Places:
        taken = []
        for number, rows in enumerate(self.listings, attempt * len(self.listings) + 1):
            fraction = (_mix(streams + _gammas(number)) >> np.uint64(11)) * 2.0**-53
            taken.append(rows.take((fraction * len(rows)).astype(np.intp), axis=0).T)
        return np.ascontiguousarray(np.vstack(taken))

    def _spread(self, batch: Places) -> Places:
        # A random card is a place among the cards that the rows above it left: a Lehmer code. The ranges' cards are
        # put into that code too, and then all are decoded together.
        if self.finite and self.radices:
            for row in range(self.ranged - 1):
                later = batch[row + 1 : self.ranged]
                later -= later > batch[row]
            for row in range(self.varying - 2, -1, -1):
                later = batch[row + 1 : self.varying]
                later += later >= batch[row]
        return batch

    def _list(self, hand: Holding, seat: int) -> Places:
        places: dict[Card, list[int]] = {}
        for place, card in enumerate(self.cards[: self.pile]):
            places.setdefault(card, []).append(place)
        pairs = [(places[first], places[second]) for first, second in hand.pairs if {first, second} <= places.keys()]
        if sum(len(firsts) * len(seconds) for firsts, seconds in pairs) > MOST_ROWS:
            raise RulekitError(f"hand {seat + 1}: a range may hold at most {MOST_ROWS:,} pairs of the shoe's cards")
        rows = [(a, b) for firsts, seconds in pairs for a in firsts for b in seconds if firsts is not seconds or a < b]
        if not self.finite:
            # Two independent draws give two different cards in either order, and the same card twice in only one.
            rows += [(b, a) for a, b in rows]
            rows += [(a, a) for firsts, seconds in pairs if firsts is seconds for a in firsts]
        if not rows:
            raise CardError(f"hand {seat + 1}: every hand of {hand.text!r:.40} needs a card that is named elsewhere")
        return np.array(rows, np.uint16)

    def _merge(self, listings: Sequence[_Listing], most: int) -> list[_Listing]:
        if not self.finite:
            return list(listings)
        merged: list[_Listing] = []
        # Narrow ranges clash the most, so they are the first to be listed together.
        for listing in sorted(listings, key=lambda listing: len(listing.rows)):
            if not merged or len(merged[-1].rows) * len(listing.rows) > most:
                merged.append(listing)
                continue
            seats, rows = merged.pop()
            fits = np.ones((len(rows), len(listing.rows)), bool)
            for held in rows.T:
                for wanted in listing.rows.T:
                    fits &= held[:, None] != wanted
            old, new = np.nonzero(fits)
            merged.append(_Listing(seats + listing.seats, np.hstack([rows[old], listing.rows[new]])))
            if not len(old):
                numbers = ", ".join(str(seat + 1) for seat in sorted(merged[-1].seats))
                raise CardError(f"hands {numbers}: the deck has too few cards to deal these ranges together")
        return merged


def _gammas(count: int) -> np.uint64:
    return np.uint64(count * int(_GAMMA) % 2**64)


def _mix(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    # The output function of SplitMix64 (Steele, Lea and Flood, 2014), with the constants of Stafford's Mix13.
    words = words ^ words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words


def _clashes(places: Places) -> NDArray[np.bool_]:
    found = np.zeros(places.shape[1], bool)
    for row in range(1, len(places)):
        found |= (places[:row] == places[row]).any(axis=0)
    return found
