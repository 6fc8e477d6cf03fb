"""What the steps of a game for a pot share: the names of its stakes, and how chips reach the pot."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Final

from rulekit.core.events import Event
from rulekit.core.state import Round
from rulekit.core.zones import EVERYONE, NOBODY, ONLY, Zone
from rulekit.rules.numbers import Exact, whole
from rulekit.scoring.pots import Pot, divide_among_winners, form_covered_pots, form_pots

IN_FRONT: Final = "bet"
"""The stake of a seat's chips in the betting round that is in play."""

IN_POT: Final = "pot"
"""The stake of its live chips from earlier."""

BIDS: Final = "bids"
"""The note of where the betting stands."""

FIRST_TO_SHOW: Final = "first to show"
"""The note of the last seat to bet or raise in the latest betting round, or else of its opener."""

_COVERS: Final = "covers"


def clockwise(state: Round, first: int) -> tuple[int, ...]:
    """The seats that are still in, from this one on."""
    at = bisect_left(state.live, first)
    return state.live[at:] + state.live[:at]


def log_paid(state: Round, kind: str, seat: int, amount: Exact, name: str = "") -> None:
    """Log the chips that a seat has just put in."""
    state.log(kind, seat, amount, name=name, text="" if state.seats[seat].stack else "all in")


def pots(state: Round) -> list[Pot]:
    """The main pot and the side pots, without the bets still in front of the players."""
    paid = [seat.stakes.get(IN_POT, 0) for seat in state.seats]
    if _COVERS in state.notes:
        return form_covered_pots(paid, state.live, state.middle, state.notes[_COVERS])
    return form_pots(paid, state.live, state.middle)


def cover_pot(state: Round, seat: int) -> None:
    """Let a seat that has run out of chips win the dead money that there is now, and none that comes later."""
    covers = state.notes.get(_COVERS, ())
    if seat not in dict(covers):
        state.notes[_COVERS] = (*covers, (seat, state.middle))


def award_deserted_pots(state: Round, staying: Collection[int]) -> None:
    """Before all but some seats fold, divide each pot that none of those can win among the seats that could."""
    if any(state.seats[seat].stack for seat in staying):
        # Only a player who is all in is held to a part of the chips.
        return
    deserted = [(number, pot) for number, pot in enumerate(pots(state)) if set(pot.seats).isdisjoint(staying)]
    if not deserted:
        return
    level = max([state.seats[seat].stakes.get(IN_POT, 0) for seat in staying], default=0)
    dead_money = sum([pot.amount for _, pot in deserted])
    for player in state.seats:
        above = max(0, player.stakes.get(IN_POT, 0) - level)
        player.stakes[IN_POT] = whole(player.stakes.get(IN_POT, 0) - above)
        dead_money -= above
    state.middle = whole(state.middle - dead_money)
    for number, pot in deserted:
        parts = divide_among_winners(pot.amount, len(pot.seats), state.variant.table.chip)
        for place, seat in enumerate(pot.seats):
            state.seats[seat].stack = whole(state.seats[seat].stack + parts[place])
            state.log("win", seat, parts[place], pot=number)


def all_chips(state: Round) -> Exact:
    """Every chip that has been put in, the bets in front of the players included."""
    return state.middle + sum([sum(seat.stakes.values()) for seat in state.seats])


def raise_by_pot(state: Round, seat: int, part: Exact, chip: Exact) -> Exact:
    """What a seat raises to if it calls and then adds a part of the pot, down to a whole chip."""
    bets = [player.stakes.get(IN_FRONT, 0) for player in state.seats]
    pot = all_chips(state) + max(bets) - bets[seat]
    return whole((max(bets) + pot * part) // chip * chip)


def collect_bets(state: Round) -> None:
    """End the betting: move the bets into the pot, and give back what nobody matched."""
    state.notes.pop(BIDS, None)
    top: Exact = 0
    second = top
    leader = 0
    for number, seat in enumerate(state.seats):
        stakes = seat.stakes
        if not stakes:
            continue
        chips = stakes.get(IN_POT, 0)
        if IN_FRONT in stakes:
            chips = stakes[IN_POT] = whole(chips + stakes.pop(IN_FRONT))
        if chips > top:
            second = top
            top = chips
            leader = number
        elif chips > second:
            second = chips
    if top > second:
        state.seats[leader].stake(IN_POT, second - top)
        state.log("return", leader, whole(top - second))


def fold(state: Round, seat: int) -> None:
    """Take a seat out of the round, and its cards out of play."""
    hand = state.hand(seat)
    down = hand.facing(down=True)
    cards = down + hand.facing(down=False)
    if {EVERYONE, ONLY[seat]}.issuperset(hand.seen):
        state.log("fold", seat, None, cards, len(down))
    else:
        # Each seat knows which of the cards that it had seen are gone, and learns of no others. So does their owner.
        state.log_secret(Event("fold", seat, None, cards, len(down)), NOBODY)
        for other in range(len(state.seats)):
            known = hand.copy()
            known.hide_from(ONLY[other])
            state.tell(other, Event("fold", seat, None, known.facing(down=True) + cards[len(down) :], len(down)))
    state.discard(hand.cards)
    state.seats[seat].hands = [Zone(seat)]
    state.drop(seat)
