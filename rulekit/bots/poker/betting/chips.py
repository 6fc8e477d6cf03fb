"""Where the betting stands, followed event by event. Chips are floats here, as they only ever lead to chances."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from rulekit.core.events import Event
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag

_DEAD_MONEY = ("dead-blind", "buy", "discard", "pay", "ask-show")


class LastRaise(NamedTuple):
    """A bet or a raise, as its maker saw it."""

    seat: int
    """Who made it."""
    before: float
    """What they had bet in the round already."""
    pot: float
    """The chips that it wins if all fold."""
    could_check: bool
    """Whether they could have stayed in for nothing."""
    defenders: int
    """How many players it had to get past."""


class Chips:
    """The stacks, the bets, and who has yet to speak."""

    stacks: list[float]
    """By seat, the chips behind."""
    bets: list[float]
    """By seat, the chips in front in this betting round."""
    paid: list[float]
    """By seat, the live chips from before it."""
    dead: float
    """The rest of the pot."""
    live: list[int]
    """The seats that are still in."""
    place: int
    """The place among the variant's steps of the latest betting round to start; -1 before the first."""
    to_speak: list[int] | None
    """The seats that must still act in that round; None until its first check, call or raise, and once it is over."""
    raises: int
    """The bets and raises in this round."""
    last_raise: LastRaise | None
    """The latest of them."""
    aggressor: int | None
    """Who raised last in the round before, if anyone did."""
    turns: list[int]
    """By seat, how many times it has put chips in at brag."""
    stake: float
    """The stake at brag."""

    def __init__(self, variant: Variant, stacks: Sequence[Exact], carried: Exact) -> None:
        self._betting_places = [place for place, step in enumerate(variant.steps) if step.tag in ("bet", "brag")]
        steps = enumerate(variant.steps)
        self._bring_ins = [place for place, step in steps if isinstance(step, Bet) and step.terms(variant).bring_in]
        self.stacks = [float(stack) for stack in stacks]
        self.bets = [0.0] * len(stacks)
        self.paid = [0.0] * len(stacks)
        self.dead = float(carried)
        self.live = [seat for seat, stack in enumerate(stacks) if variant.can_play(stack)]
        self.place = -1
        self.to_speak = None
        self.raises = 0
        self.last_raise = None
        self.aggressor = None
        self.turns = [0] * len(stacks)
        brag = variant.rule_of(Brag)
        self.stake = float(brag.stake) if brag else 0.0

    @property
    def pot(self) -> float:
        """All the chips in the middle, this round's bets included."""
        return self.dead + sum(self.paid) + sum(self.bets)

    @property
    def betting_place(self) -> int | None:
        """The place of the betting round that is in play, or else of the next; None if all are over."""
        if self.to_speak is not None:
            return self.place
        return next((place for place in self._betting_places if place > self.place), None)

    def rounds_after(self, place: int) -> list[int]:
        """The places of the betting rounds that follow a place."""
        return [later for later in self._betting_places if later > place]

    def is_first_round(self, place: int) -> bool:
        """Whether no betting round comes before a place."""
        return all(earlier >= place for earlier in self._betting_places)

    def reach(self, seat: int) -> float:
        """The most that a seat can have in front of it in this round."""
        return self.bets[seat] + self.stacks[seat]

    def after(self, event: Event) -> "Chips":
        """The betting once an event has happened."""
        after = copy(self)
        after.stacks = self.stacks.copy()
        after.bets = self.bets.copy()
        after.paid = self.paid.copy()
        if event.seat is not None:
            after._follow(event, event.seat, float(event.amount or 0))
        elif event.kind == "pot-limit":
            after._end_round()
        return after

    def _follow(self, event: Event, seat: int, amount: float) -> None:
        kind = event.kind
        if kind in ("check", "call", "raise", "bring-in", "ask-show") and self.to_speak is None:
            opening = self.betting_place
            self.place = self.place if opening is None else opening
            self.to_speak = [other for other in self.live if self.stacks[other] > 0]

        if kind in _DEAD_MONEY or event.adds:
            self.stacks[seat] -= amount
            self.dead += amount
        elif kind in ("ante", "return"):
            added = amount if kind == "ante" else -amount
            self.stacks[seat] -= added
            self.paid[seat] += added
        elif kind in ("blind", "bring-in", "call"):
            self._bet(seat, self.bets[seat] + amount)
        elif kind == "straddle":
            self._bet(seat, amount)
        elif kind == "raise":
            self._raise(seat, amount)
        elif kind == "fold":
            self.live = [other for other in self.live if other != seat]

        if event.adds:
            self.stake = max(self.stake, amount if event.name == "blind" else amount / 2)
            self.turns = [turns + (other == seat) for other, turns in enumerate(self.turns)]
        elif kind in ("check", "call", "raise", "bring-in", "fold", "ask-show") and self.to_speak is not None:
            self.to_speak = [other for other in self.to_speak if other != seat]
            if not self.to_speak or kind == "ask-show":
                self._end_round()

    def _bet(self, seat: int, amount: float) -> None:
        self.stacks[seat] = round(self.reach(seat) - amount, 9)
        self.bets[seat] = amount

    def _raise(self, seat: int, amount: float) -> None:
        could_check = self.bets[seat] == max(self.bets) and self.place not in self._bring_ins
        self.last_raise = LastRaise(seat, self.bets[seat], self.pot, could_check, len(self.live) - 1)
        self.raises += 1
        self.to_speak = [other for other in self.live if self.stacks[other] > 0]
        self._bet(seat, amount)

    def _end_round(self) -> None:
        self.paid = [paid + bet for paid, bet in zip(self.paid, self.bets, strict=True)]
        self.bets = [0.0] * len(self.bets)
        self.aggressor = self.last_raise.seat if self.last_raise else None
        self.to_speak = None
        self.raises = 0
        self.last_raise = None
