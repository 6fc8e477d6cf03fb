"""
The kernel. It deals cards and follows `Tables`, and knows no rule of any game. Importing it imports Numba.

The shoe is one array: the discards, then this round's cards from `start`, then the undealt ones from `top`. Those
below `ready` have been shuffled into place. Indexes are cast to unsigned, which spares a test for negative ones.
"""

from typing import Any

import numpy as np

from rulekit.analysis.jit import inline, inner, kernel

_U: Any = np.uint64

_END, _TAKE, _PAY, _SPLIT = range(4)
# How far before a player's node each of its fields lies.
_KIND, _VERDICTS, _WAITS, _THEN, _NO_CARDS, _NO_CHIPS, _NO_HANDS = range(1, 8)
_COST, _MOST_HANDS = _VERDICTS, _WAITS
_COLUMN = 1

# Numba compiles a function once more for each plain number that it is called with.
_ONE: Any = np.int64(1)
_STRIDE = 4
_AHEAD = 2 * _STRIDE


@inline
def _random(a: Any, b: Any, c: Any, count: Any) -> tuple[Any, Any, Any, Any, Any]:
    # SFC64, by Chris Doty-Humphrey; NumPy has the same generator.
    word = a + b + count
    return word, b ^ (b >> _U(11)), c + (c << _U(3)), ((c << _U(24)) | (c >> _U(40))) + word, count + _U(1)


@inner
def _shuffle(cards: Any, first: int, last: int, pack: Any, random: Any) -> None:
    """
    Put random cards in the places from `first` up to `last`, and perhaps in one more.

    They are drawn from the rest of the shoe, or, if `pack` is not empty, each from the whole of that. A draw takes 32
    random bits, so its bias is below the number of cards in 2**32.
    """
    a, b, c, count = random[0], random[1], random[2], random[3]
    size, choices, one, half, low = _U(len(cards)), _U(len(pack)), _U(1), _U(32), _U(0xFFFFFFFF)
    place, end = _U(first), min(_U(last), size - one)
    while place < end:
        word, a, b, c, count = _random(a, b, c, count)
        beside = place + one
        if choices:
            cards[place] = pack[(word >> half) * choices >> half]
            cards[beside] = pack[(word & low) * choices >> half]
        else:
            other = place + ((word >> half) * (size - place) >> half)
            cards[place], cards[other] = cards[other], cards[place]
            other = beside + ((word & low) * (size - beside) >> half)
            cards[beside], cards[other] = cards[other], cards[beside]
        place = beside + one
    random[0], random[1], random[2], random[3] = a, b, c, count


@inner
def _rotate(cards: Any, first: int, middle: int, last: int) -> None:
    for _ in range(last - middle):
        moved = cards[last - 1]
        for place in range(last - 1, first, -1):
            cards[place] = cards[place - 1]
        cards[first] = moved


@inner
def _provide(cards: Any, start: int, top: int, ready: int, count: int, pack: Any, random: Any) -> tuple[int, int, int]:
    # Makes so many cards ready, if there are so many. When the undealt ones are too few, the discards go behind them.
    size = len(cards)
    if top + count > size and start:
        _shuffle(cards, ready, size, pack, random)
        _rotate(cards, _ONE - 1, start, size)
        start, top, ready = 0, top - start, size - start
    wanted = min(size, top + count + _AHEAD)
    _shuffle(cards, ready, wanted, pack, random)
    return start, top, max(ready, wanted)


@kernel
def play(
    player: Any,
    dealer: Any,
    starts: Any,
    verdicts: Any,
    nets: Any,
    player_places: Any,
    dealer_places: Any,
    deals: Any,
    pack: Any,
    classes: int,
    width: int,
    columns: int,
    spare: int,
    cut: int,
    by_shoe: bool,
    cards: Any,
    shoe: Any,
    random: Any,
    work: Any,
    times: Any,
    sums: Any,
    squares: Any,
    rounds: int,
    last: bool,
) -> None:
    """
    Play rounds.

    @param player See `Tables`, as for the next four.
    @param dealer The dealer's nodes.
    @param starts The first nodes, flattened.
    @param verdicts The outcomes' numbers.
    @param nets What each outcome wins.
    @param player_places See `Opening`, as for the next two.
    @param dealer_places The places of the dealer's first cards.
    @param deals The cards burnt and dealt by each step.
    @param pack The cards of an unlimited deck; else empty.
    @param classes How many classes of card there are.
    @param width The length of a row of `starts`.
    @param columns The length of a row of `verdicts`.
    @param spare How many more wagers a seat can afford.
    @param cut How many cards are dealt before a shuffle.
    @param by_shoe Whether a group of rounds is a whole shoe, and not one round.
    @param cards The shoe. It and the arrays after it are changed.
    @param shoe `start`, `top`, `ready`, and whether a shuffle is due.
    @param random The generator's four words.
    @param work Four rows with room for every hand at the table.
    @param times How often each outcome came about.
    @param sums For the open group, each seat's net and then the rounds; for the closed, the nets and their number.
    @param squares Over groups: each seat's net squared, then the table's; each net by the rounds, then those squared.
    @param rounds How many to play.
    @param last Whether the last of them closes its group.
    """
    size, seats = len(cards), sums.shape[1] - 1
    dealt = burns = 0
    for step in range(len(deals)):
        burns, dealt = burns + deals[step, 0], dealt + deals[step, 1]
    start, top, ready, spent = shoe[0], shoe[1], shoe[2], shoe[3]
    ends, owners, halves, firsts, group = work[0], work[1], work[2], work[3], sums[0]
    plain = seats == 1 and not burns and len(player_places) <= 2 and 1 <= len(dealer_places) <= 2 and cut > dealt
    mine, my_last, theirs, their_last, weight = player_places[0], player_places[-1], 0, 0, 0
    if plain:
        theirs, their_last = dealer_places[0], dealer_places[-1]
        weight = width * classes if their_last > theirs else 0
    while rounds:
        if spent:
            top = ready = spent = 0
        start = top
        if ready - top < dealt + _AHEAD:
            wanted = min(size, max(cut, top) + dealt + _AHEAD)
            _shuffle(cards, ready, wanted, pack, random)
            ready = max(ready, wanted)

        # Most of one seat's rounds need no branch on the cards. This loop leaves the others to the code below: a
        # split, a long hand, and the last of a shoe or a block.
        played, won, squared = 0, 0, 0.0
        while plain and played < rounds - last and top + dealt + _AHEAD <= ready:
            opening = cards[_U(top + theirs)] * weight + cards[_U(top + their_last)] * width
            node = player[_U(starts[_U(opening)] + cards[_U(top + mine)])]
            if my_last > mine:
                node = player[_U(node + cards[_U(top + my_last)])]
            after, taken = top + dealt, 0
            for ahead in range(_STRIDE - 1):
                taken += node & 1
                node = player[_U(node + cards[_U(after + ahead)])]
            # The dealer's cards are walked as if the hand waited for all of them, so as not to wait for the look-up.
            after, taken, other = after + taken, 0, starts[_U(opening + width - 1)]
            for ahead in range(_STRIDE):
                taken += other & 1
                other = dealer[_U(other + cards[_U(after + ahead)])]
            waits = player[_U(node - _WAITS)]
            mask = -_ONE * (waits != 0)
            taken, other = taken & mask, np.uint32(other & mask | starts[_U(opening + 1)] & ~mask)
            if player[_U(node - _KIND)] != _END or waits != (width - 2) & mask or other & 1 or after + taken >= cut:
                break
            outcome = verdicts[_U(player[_U(node - _VERDICTS)] + dealer[_U(other - _COLUMN)])]
            times[outcome] += 1
            gain = nets[outcome]
            top, played, won, squared = after + taken, played + 1, won + gain, squared + gain * gain
        if played and by_shoe:
            sums[0, 0] += won
            sums[0, 1] += played
        elif played:
            sums[1, 0] += won
            sums[1, 1] += played
            squares[0, 0] += squared
            squares[0, 1] += squared
            squares[1, 0] += won
            squares[1, 1] += played
        rounds -= played
        if not rounds:
            break

        rounds -= 1
        start = top
        if burns or ready - top < dealt:
            for step in range(len(deals)):
                for part in range(2):
                    count = deals[step, part]
                    if top + count > ready:
                        spent |= top + count > size
                        start, top, ready = _provide(cards, start, top, ready, count, pack, random)
                    top += count
                    if part == 0:
                        _rotate(cards, start, top - count, top)
                        start += count
        else:
            top += dealt

        opening = 0
        for card in range(len(dealer_places)):
            opening = opening * classes + cards[_U(start + dealer_places[card])]
        finished = waits = 0
        for seat in range(seats):
            node = starts[_U(opening * width)]
            for card in range(len(player_places)):
                node = player[_U(node + cards[_U(start + seat + player_places[card])])]
            hands, pending, chips, later, first = 1, 0, spare, 0, cards[_U(start + seat + player_places[0])]
            while True:
                if top + _STRIDE <= ready:
                    taken = 0
                    for ahead in range(_STRIDE - 1):
                        taken += node & 1
                        node = player[_U(node + cards[_U(top + ahead)])]
                    top += taken
                kind = player[_U(node - _KIND)]
                if kind == _END:
                    ends[_U(finished)] = player[_U(node - _VERDICTS)] + later
                    owners[_U(finished)] = seat
                    finished += 1
                    waits |= player[_U(node - _WAITS)]
                    if not pending:
                        break
                    pending -= 1
                    node, first, later = np.uint32(halves[pending]), firsts[pending], columns
                elif top == size and start == 0:
                    node = player[_U(node - _NO_CARDS)]
                elif kind == _TAKE:
                    if top == ready:
                        spent |= top == size
                        start, top, ready = _provide(cards, start, top, ready, _ONE, pack, random)
                    node = player[_U(node + cards[_U(top)])]
                    top += 1
                elif chips < player[_U(node - _COST)]:
                    node = player[_U(node - _NO_CHIPS)]
                elif kind == _PAY:
                    chips -= player[_U(node - _COST)]
                    node = player[_U(node - _THEN)]
                elif hands >= player[_U(node - _MOST_HANDS)]:
                    node = player[_U(node - _NO_HANDS)]
                else:
                    chips -= player[_U(node - _COST)]
                    as_dealt = hands == 1 and len(player_places) == 2
                    second = cards[_U(start + seat + player_places[1] if as_dealt else top - 1)]
                    node = player[_U(node - _THEN)]
                    halves[pending], firsts[pending] = player[_U(node + second)], second
                    node = player[_U(node + first)]
                    hands, pending = hands + 1, pending + 1

        node = starts[_U(opening * width + 1 + waits)]
        while True:
            if top + _STRIDE <= ready:
                taken = 0
                for ahead in range(_STRIDE):
                    taken += node & 1
                    node = dealer[_U(node + cards[_U(top + ahead)])]
                top += taken
            if not node & 1 or (top == size and start == 0):
                break
            if top == ready:
                spent |= top == size
                start, top, ready = _provide(cards, start, top, ready, _ONE, pack, random)
            node = dealer[_U(node + cards[_U(top)])]
            top += 1

        column = dealer[_U(node - _COLUMN)]
        for hand in range(finished):
            outcome = verdicts[_U(ends[hand] + column)]
            times[outcome] += 1
            group[_U(owners[hand])] += nets[outcome]
        group[seats] += 1
        spent |= top >= cut
        if spent or not by_shoe or (last and not rounds):
            length, table = float(group[seats]), 0.0
            for seat in range(seats):
                net = float(group[seat])
                table += net
                squares[0, seat] += net * net
                squares[1, seat] += net * length
                sums[1, seat] += group[seat]
                group[seat] = 0
            squares[0, seats] += table * table
            squares[1, seats] += length * length
            sums[1, seats] += 1
            group[seats] = 0
    shoe[0], shoe[1], shoe[2], shoe[3] = start, top, ready, spent
