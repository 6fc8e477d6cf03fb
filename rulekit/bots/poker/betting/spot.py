"""What one seat faces: the price, the players, its position, the stacks, and the size that it would raise."""

from math import floor
from typing import NamedTuple, TypeAlias

from rulekit.bots.poker.betting.chips import Chips, LastRaise
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.steps.pay_or_fold import PayOrFold

Pots: TypeAlias = tuple[tuple[float, tuple[int, ...]], ...]
"""The main pot and any side pots. Each is given as its part of them all, and the opponents who contest it."""

# Bets and raises, as parts of the pot after a call. A spot has one size whatever the hand, so that gives nothing away.
_OPENING = 0.625
_EARLY_BET = 0.55
_LATE_BET = 0.75
_RAISE = 0.8
_FIRST_RERAISE = {True: 1.0, False: 1.25}
_LATER_RERAISE = 0.65
# A stack of at most so many times the first pot, which is about 13 big blinds, moves all in or folds.
_SHORT = 8.7
# A raise of this part of the stack may as well be all of it: in the first round, and later.
_COMMITS = {True: 0.38, False: 0.6}
# With no limit, each later round is taken to multiply the pot by this much.
_POT_GROWTH = 2.2


class Spot(NamedTuple):
    """One seat's decision, apart from the cards."""

    seat: int
    """The seat."""
    pot: float
    """The chips in the middle that it can win."""
    cost: float
    """The chips that it takes to stay in."""
    bet: float
    """What it has bet in this round."""
    raise_to: float
    """The amount that it would raise to; 0 if it may not."""
    depth: float
    """The most that it can have in front of it in this round, and be called for."""
    rivals: tuple[int, ...]
    """The opponents who are still in."""
    matched: tuple[int, ...]
    """Those who have nothing more to pay."""
    bets: tuple[float, ...]
    """By seat, what it has bet in this round."""
    reaches: tuple[float, ...]
    """By seat, the most that it can bet in this round."""
    pots: Pots
    """The pots that it contests if it calls and nobody else does."""
    raises: int
    """The bets and raises so far in this round."""
    last_raise: LastRaise | None
    """The latest of them."""
    behind: tuple[int, ...]
    """The opponents who will act after it in this round, even if it does not raise."""
    aggressor: int | None
    """Who raised last in the round before."""
    position: bool | None
    """Whether it will act last in the later rounds; None if the cards decide that."""
    rounds_left: int
    """How many betting rounds follow."""
    exposure: float
    """How much the later betting weighs beside the pot, from 0 for none towards 1."""
    is_first_round: bool
    """Whether this is the first betting round."""
    is_fixed: bool
    """Whether bets are of a fixed size."""
    has_bring_in: bool
    """Whether the round starts with a bring-in."""
    later_price: float = 0.0
    """What it must pay at later steps to stay in."""

    @property
    def price(self) -> float:
        """The bet that a call must match."""
        return max(self.bets)

    @property
    def needed(self) -> float:
        """The chance of winning at which a call breaks even, with no more betting."""
        theirs = sum(min(self.later_price, self.reaches[rival] - self.bets[rival]) for rival in self.matched)
        own = self.cost + self.later_price
        return own / ((self.pot + own + theirs) or 1)

    @property
    def is_unopened(self) -> bool:
        """Whether there is only a blind or a bring-in to call."""
        return self.is_first_round and not self.raises and self.cost > 0 and self.price > 0

    @property
    def is_short(self) -> bool:
        """Whether the stacks are so short that the choice is to move all in or fold."""
        return self.is_first_round and not self.raises and not self.is_fixed and self.depth <= _SHORT * self.pot

    @property
    def callers(self) -> tuple[int, ...]:
        """The opponents who have the chips to call a raise."""
        return tuple([rival for rival in self.rivals if self.reaches[rival] > self.price])


def spot_at(variant: Variant, chips: Chips, seat: int, place: int) -> Spot:
    """The spot of a seat at the step in a place. If that is no betting round, the seat cannot raise."""
    rivals = tuple([other for other in chips.live if other != seat])
    reaches = tuple([chips.reach(other) for other in range(len(chips.bets))])
    level = min(max(chips.bets), reaches[seat])
    cost = level - chips.bets[seat]
    depth = min(reaches[seat], max([reaches[rival] for rival in rivals], default=0))
    top_bet = max([chips.bets[rival] for rival in rivals], default=0)
    matched = tuple([rival for rival in rivals if chips.bets[rival] >= min(top_bet, reaches[rival])])
    put_in = [paid + bet for paid, bet in zip(chips.paid, chips.bets, strict=True)]
    pot = chips.dead + sum(min(chips_in, put_in[seat] + cost) for chips_in in put_in)
    to_speak = chips.live if chips.to_speak is None else chips.to_speak
    terms = variant.derived(_terms_by_place)
    own_terms = terms.get(place)
    later = [terms[at] for at in chips.rounds_after(place) if at in terms]
    by_position = all(one.opener == "position" for one in later or filter(None, [own_terms]))
    spot = Spot(
        seat=seat,
        pot=pot,
        cost=cost,
        bet=chips.bets[seat],
        raise_to=0,
        depth=depth,
        rivals=rivals,
        matched=matched,
        bets=tuple(chips.bets),
        reaches=reaches,
        pots=pots_contested(chips, seat, matched, cost),
        raises=chips.raises,
        last_raise=chips.last_raise,
        behind=tuple([rival for rival in rivals if rival in to_speak and chips.stacks[rival] > 0]),
        aggressor=chips.aggressor,
        position=all(rival < seat or not chips.stacks[rival] for rival in rivals) if by_position else None,
        rounds_left=len(later),
        exposure=_exposure(later, pot + cost, max(0, depth - level)),
        is_first_round=chips.is_first_round(place),
        is_fixed=own_terms is not None and own_terms.limit == "fixed",
        has_bring_in=own_terms is not None and bool(own_terms.bring_in),
        later_price=min(variant.derived(_prices_after)[place], reaches[seat] - level),
    )
    return spot._replace(raise_to=_usual_raise(spot, own_terms, float(variant.table.chip))) if own_terms else spot


def skips_the_bring_in(variant: Variant, chips: Chips, place: int) -> bool:
    """Whether the opener should make a full bet with every hand: heads-up, if that adds no more than the pot."""
    terms = variant.derived(_terms_by_place).get(place)
    if terms is None or not terms.bring_in or max(chips.bets) or len(chips.live) != 2:
        return False
    return float((terms.size or 0) - terms.bring_in) <= chips.pot


def pots_contested(chips: Chips, seat: int, rivals: tuple[int, ...], cost: float) -> Pots:
    """The pots of a seat that has called at some cost, if these rivals call too as far as they can."""
    level = chips.paid[seat] + chips.bets[seat] + cost
    put_in = [paid + bet for paid, bet in zip(chips.paid, chips.bets, strict=True)]
    if all(chips.stacks[rival] > cost + chips.bets[seat] or put_in[rival] >= level for rival in rivals):
        return ((1.0, rivals),)
    for other in (seat, *rivals):
        put_in[other] = max(put_in[other], min(level, put_in[other] + chips.stacks[other]))
    pots: list[tuple[float, tuple[int, ...]]] = []
    below = 0.0
    for top in sorted({min(level, put_in[other]) for other in (seat, *rivals)}):
        amount = sum(min(top, chips_in) - min(below, chips_in) for chips_in in put_in) + (0 if pots else chips.dead)
        pots.append((amount, tuple([rival for rival in rivals if put_in[rival] >= top])))
        below = top
    total = sum(amount for amount, _ in pots)
    return tuple([(amount / total, contesting) for amount, contesting in pots]) if total else ((1.0, rivals),)


def _usual_raise(spot: Spot, terms: Bet, chip: float) -> float:
    """The amount to raise to, within the round's limits; 0 if they allow no raise."""
    price = spot.price
    size = float(terms.size or 0)
    is_capped = terms.raises is not None and spot.raises >= terms.raises
    if spot.depth <= price or (is_capped and (len(spot.rivals) > 1 or terms.cap_heads_up is not False)):
        return 0
    own_reach = spot.reaches[spot.seat]
    if spot.is_fixed:
        return min(own_reach, size if spot.has_bring_in and price < size else price + size)

    pot = spot.pot + spot.cost
    is_pot_limit = terms.limit == "pot-limit"
    part = 1.0 if is_pot_limit and spot.is_first_round else _part_of_the_pot(spot)
    wanted = max(price + size, floor((price + part * pot) / chip + 0.5) * chip)
    if (spot.is_short and price > 0) or wanted >= _COMMITS[spot.is_first_round and price > 0] * spot.depth:
        wanted = own_reach
    if is_pot_limit:
        wanted = min(wanted, price + max(pot, size))
    if terms.max_raise is not None:
        wanted = min(wanted, price + float(terms.max_raise))
    return min(wanted, own_reach)


def _part_of_the_pot(spot: Spot) -> float:
    if not spot.price:
        return _EARLY_BET if spot.rounds_left > 1 else _LATE_BET
    if not spot.is_first_round:
        return _RAISE
    if spot.raises:
        return _FIRST_RERAISE[bool(spot.position)] if spot.raises == 1 else _LATER_RERAISE
    is_first_in = spot.cost > 0 and len(spot.matched) == 1
    return _OPENING if is_first_in and (spot.position or len(spot.rivals) > 1) else 1.0


def _exposure(later: list[Bet], pot: float, behind: float) -> float:
    """The weight of a bet in each later round, as far as the chips behind go, beside a pot."""
    fixed = sum(float(terms.size or 0) for terms in later if terms.limit == "fixed")
    growing = pot * (_POT_GROWTH ** sum(terms.limit != "fixed" for terms in later) - 1) / 2
    to_come = min(behind, fixed + growing)
    return to_come / (to_come + 1.5 * pot) if to_come > 0 else 0.0


def _terms_by_place(variant: Variant) -> dict[int, Bet]:
    return {place: step.terms(variant) for place, step in enumerate(variant.steps) if isinstance(step, Bet)}


def _prices_after(variant: Variant) -> list[float]:
    """By place, the sum of the fixed prices to stay in that come after it."""
    prices = [step.price if isinstance(step, PayOrFold) else 0 for step in variant.steps]
    amounts = [0.0 if isinstance(price, str) else float(price) for price in prices]
    return [sum(amounts[place + 1 :]) for place in range(len(amounts))]
