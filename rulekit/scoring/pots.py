"""Forming pots from what was paid, and dividing them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Exact, whole


class Pot(NamedTuple):
    """The main pot or a side pot."""

    amount: Exact
    """Its chips."""
    seats: tuple[int, ...]
    """The seats that can win it."""


def form_pots(paid: Sequence[Exact], live: Sequence[int], dead: Exact) -> list[Pot]:
    """
    The main pot and then the side pots.

    @param paid Each seat's live chips, folded seats included.
    @param live The seats still in.
    @param dead Money that goes whole to the main pot.
    @return The pots that hold chips.
    """
    levels = sorted({paid[seat] for seat in live})
    if len(levels) == 1:
        total = whole(dead + sum(paid))
        return [packed(Pot, (total, tuple(live)))] if total else []
    pots = []
    below: Exact = 0
    for level in levels:
        top = max(paid) if level == levels[-1] else level
        amount = dead + sum([min(chips, top) - below for chips in paid if chips > below])
        if amount:
            pots.append(Pot(whole(amount), tuple([seat for seat in live if paid[seat] >= level])))
        below = level
        dead = 0
    return pots


def form_covered_pots(
    paid: Sequence[Exact], live: Sequence[int], dead: Exact, covers: Sequence[tuple[int, Exact]]
) -> list[Pot]:
    """
    The pots, where players have run out of chips in betting that is not matched, as at brag.

    @param paid Each seat's live chips, folded seats included.
    @param live The seats still in.
    @param dead All the dead money.
    @param covers In order, each seat that ran out, with the dead money that there was then. It wins no more of that.
    @return The pots that hold chips, the main pot first.
    """
    bounds = [min(bound, dead) for _, bound in covers] + [dead]
    amounts = {pot.seats: pot.amount for pot in form_pots(paid, live, bounds[0])}
    seats = tuple(live)
    for number, (covering, _) in enumerate(covers):
        seats = tuple([seat for seat in seats if seat != covering]) or seats
        amounts[seats] = whole(amounts.get(seats, 0) + bounds[number + 1] - bounds[number])
    found = [Pot(amount, seats) for seats, amount in amounts.items() if amount]
    return sorted(found, key=lambda pot: -len(pot.seats))


def share_winners(strengths: Sequence[Mapping[int, int]], seats: Sequence[int]) -> list[tuple[int | None, list[int]]]:
    """
    Who wins each share of one pot.

    @param strengths For each share, each seat's strength; 0 does not qualify.
    @param seats The seats in the pot, in order.
    @return The number and the winners of each share that someone qualifies for. If there is none, one share with
    no number, won by all.
    """
    won: list[tuple[int | None, list[int]]] = []
    for number, strength in enumerate(strengths):
        if best := max([strength[seat] for seat in seats]):
            won.append((number, [seat for seat in seats if strength[seat] == best]))
    return won or [(None, list(seats))]


def within_declarations(
    strengths: Sequence[Mapping[int, int]], declared: Mapping[int, Collection[int]]
) -> tuple[list[dict[int, int]], list[int]]:
    """
    Leave each seat of one pot in only the shares that it may win.

    @param strengths For each share, the strength of each seat in the pot.
    @param declared The numbers of the shares that each seat declared.
    @return The strengths, with 0 for each seat that is left out; and the seats that declared several shares and did
    not win or tie them all. Those are all found at once, so one of them may be the undoing of another.
    """
    entered = [{seat: one[seat] * (at in declared[seat]) for seat in one} for at, one in enumerate(strengths)]
    bests = [max(1, *share.values()) for share in entered]
    several = [seat for seat in strengths[0] if len(declared[seat]) > 1]
    failed = [seat for seat in several if any(entered[at][seat] < bests[at] for at in declared[seat])]
    return [share | dict.fromkeys(failed, 0) for share in entered], failed


def divide_among_shares(amount: Exact, shares: int, chip: Exact) -> list[Exact]:
    """Equal parts in whole chips, with all that is left over in the first."""
    if shares == 1:
        return [amount]
    each = whole(amount // (chip * shares) * chip)
    return [whole(amount - each * (shares - 1))] + [each] * (shares - 1)


def divide_among_winners(amount: Exact, winners: int, chip: Exact) -> list[Exact]:
    """Equal parts in whole chips, with the odd chips one each to the first winners."""
    if winners == 1:
        return [amount]
    each = amount // (chip * winners) * chip
    odd = amount - each * winners
    return [whole(each + min(chip, max(0, odd - chip * place))) for place in range(winners)]
