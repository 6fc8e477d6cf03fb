"""What everyone can see of a heads-up round, rebuilt from its events for each of the defender's bets."""

from bisect import bisect
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from benchmarks.league.showdowns import Holding
from rulekit import Event
from rulekit.rules.cards import Card

FOLD, CALL, SMALL_RAISE, LARGE_RAISE = MOVES = range(4)
"""The kinds of move that are told apart. A check is a call."""

_LARGE = 0.85
_PRICES = (0.001, 0.15, 0.22, 0.29, 0.36, 0.44)
_POTS_IN_UNITS = (5, 12, 30)
_MOST_RAISES = 3


class Situation(NamedTuple):
    """The betting that the defender faces. What matters most comes first, so its start is a rougher situation."""

    price: int
    """Which band the pot odds are in; 0 with nothing to call."""
    is_first_round: bool
    """Whether this is the first betting round."""
    raises: int
    """How many bets and raises there have been in it."""
    all_in: bool
    """Whether the other player is all in."""
    round: int
    """How many betting rounds have gone before."""
    seat: int
    """The defender's seat."""
    had_the_lead: bool | None
    """Whether the last raise of the round before was the defender's; None if there was none."""
    pot: int
    """Which band the size of the pot is in."""


class Showing(NamedTuple):
    """The cards that both players can see, and how many each has hidden."""

    defender: Holding
    """The defender's hand."""
    challenger: Holding
    """The other hand."""
    boards: tuple[tuple[str, Holding], ...]
    """The cards that lie face up on each board."""

    @property
    def cards(self) -> list[Card]:
        """Every card that lies face up."""
        return [*self.defender.up, *self.challenger.up, *(card for _, board in self.boards for card in board.up)]


class Exchange(NamedTuple):
    """A draw, discard, pass or exposure by the defender, after which its hidden cards are not those that it had."""

    cards: int
    """How many cards went."""
    round: int
    """How many betting rounds had gone before."""
    had_the_lead: bool | None
    """As in `Situation`."""


class Decision(NamedTuple):
    """One of the defender's moves in a betting round."""

    situation: Situation
    """What it faced."""
    showing: Showing
    """What could be seen."""
    move: int
    """Which of the `MOVES` it made."""


class History:
    """Follows the events of a heads-up round."""

    def __init__(self, events: Iterable[Event], defender: int, unit: float) -> None:
        self.decisions: tuple[Decision, ...] = ()
        """The defender's moves with the hidden cards that it has now."""
        self.exchange: Exchange | None = None
        """Its latest exchange of cards."""
        self.round = 0
        """How many betting rounds are over."""
        self._defender = defender
        self._unit = unit
        self._hands = [Holding(), Holding()]
        self._boards: dict[str, Holding] = {}
        self._pot = 0.0
        self._bets = [0.0, 0.0]
        self._raises = 0
        self._all_in = False
        self._is_betting = False
        self._has_the_lead: bool | None = None
        self._had_the_lead: bool | None = None
        for event in events:
            self._follow(event)

    @property
    def situation(self) -> Situation:
        """What the defender faces, if it is to act."""
        owed = max(self._bets) - self._bets[self._defender]
        price = bisect(_PRICES, owed / (self._pot + owed)) if owed else 0
        raises = min(self._raises, _MOST_RAISES)
        pot = bisect(_POTS_IN_UNITS, self._pot / self._unit)
        return Situation(
            price, not self.round, raises, self._all_in, self.round, self._defender, self._had_the_lead, pot
        )

    @property
    def showing(self) -> Showing:
        """What can be seen now."""
        return Showing(self._hands[self._defender], self._hands[1 - self._defender], tuple(self._boards.items()))

    def after(self, event: Event) -> "History":
        """The history with one more move of the betting."""
        later = copy(self)
        later._bets = self._bets.copy()
        later._follow(event)
        return later

    def _follow(self, event: Event) -> None:
        if event.kind in ("fold", "check", "call", "bring-in", "raise"):
            self._follow_move(event)
            return
        if self._is_betting:
            self._end_betting()
        match event.kind:
            case "blind":
                self._put_in(event.seat, float(event.amount))
            case "ante" | "pay" | "buy":
                self._pot += float(event.amount or 0)
            case "deal" | "receive":
                self._follow_deal(event)
            case "discard" | "pass" | "expose" if event.seat is not None:
                self._follow_exchange(event)

    def _follow_move(self, event: Event) -> None:
        self._is_betting = True
        seat = event.seat
        amount = float(event.amount or 0)
        if seat == self._defender:
            self.decisions += (Decision(self.situation, self.showing, self._kind_of_move(event)),)
        else:
            self._all_in = event.text == "all in"
        if event.kind == "raise":
            self._raises += 1
            self._has_the_lead = seat == self._defender
            amount -= self._bets[seat]
        self._put_in(seat, amount)

    def _kind_of_move(self, event: Event) -> int:
        if event.kind != "raise":
            return FOLD if event.kind == "fold" else CALL
        pot_after_a_call = self._pot + max(self._bets) - self._bets[event.seat]
        return LARGE_RAISE if event.amount - max(self._bets) > _LARGE * pot_after_a_call else SMALL_RAISE

    def _put_in(self, seat: int, chips: float) -> None:
        self._bets[seat] += chips
        self._pot += chips

    def _end_betting(self) -> None:
        self.round += 1
        self._is_betting = False
        self._bets = [0.0, 0.0]
        self._raises = 0
        self._had_the_lead = self._has_the_lead
        self._has_the_lead = None

    def _follow_deal(self, event: Event) -> None:
        up = event.cards[event.down :]
        if event.seat is None:
            self._boards[event.board] = Holding(up=self._boards.get(event.board, Holding()).up + up)
        else:
            hand = self._hands[event.seat]
            self._hands[event.seat] = Holding((), hand.up + up, hand.more_down + event.down)

    def _follow_exchange(self, event: Event) -> None:
        hand = self._hands[event.seat]
        if event.kind == "expose":
            hand = Holding((), hand.up + event.cards, hand.more_down - len(event.cards))
        else:
            kept = tuple([card for card in hand.up if card not in event.cards[event.down :]])
            hand = Holding((), kept, hand.more_down - event.down)
        self._hands[event.seat] = hand
        self._pot += float(event.amount or 0)
        if event.seat == self._defender:
            self.exchange = Exchange(len(event.cards), self.round, self._had_the_lead)
            self.decisions = ()
