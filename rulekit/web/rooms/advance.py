"""
Checking or folding in advance.

A choice is kept in memory alone. It is no change to the room, so it has no version that others could see.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from rulekit.core.actions import Action
from rulekit.core.events import Event
from rulekit.engine.game import state_of
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag
from rulekit.storage.room import Member, Room

Choice: TypeAlias = Literal["check-fold", "check"]
"""What may be chosen in advance."""

_BETTING = ("check", "call", "raise", "fold", "bring-in", "look")


class Plan(NamedTuple):
    """What a guest has chosen in advance."""

    turn: str
    """The one turn that it is for."""
    choice: Choice
    """What is to be done then."""


class Offer(NamedTuple):
    """What a guest may choose for their coming turn."""

    turn: str
    """Names that turn. The name changes once the seat has acted, and with each betting round and each hand."""
    choices: tuple[Choice, ...]
    """What may be chosen."""
    free: bool
    """Whether the seat could check, as things stand."""

    def chosen(self, plan: Plan | None) -> Choice | None:
        """The choice of a plan, unless it was for another turn or has lapsed."""
        if plan and plan.turn == self.turn and plan.choice in self.choices:
            return plan.choice
        return None


def offer_to(room: Room, member: Member) -> Offer | None:
    """What a member may choose in advance; None unless they are in a betting round, and have chips to bet."""
    game = room.playing
    seat = room.seat_of(member.id)
    if not game or seat is None or member.bot or member.leaving:
        return None
    state = state_of(game)
    if not isinstance(state.step, Bet | Brag) or seat not in state.live or not state.seats[seat].stack:
        return None
    names = [option.name for option in state.step.options(state, seat)]
    free = "check" in names
    if not (free or "fold" in names):
        return None
    events = game.events
    own_events = sum(event.seat in (None, seat) for event in events)
    turn = f"{room.table.rounds}-{state.place}-{own_events}"
    if free and not _has_spoken(events, seat):
        return Offer(turn, ("check-fold", "check"), free)
    return Offer(turn, ("check-fold",), free)


def planned_action(room: Room, member: Member, plan: Plan | None) -> Action | None:
    """What a plan plays for a member whose turn it is; None if they must decide."""
    offer = offer_to(room, member) if plan else None
    if not (offer and offer.chosen(plan)):
        return None
    return Action("check" if offer.free else "fold")


def advance_json(offer: Offer | None, plan: Plan | None) -> dict[str, Any] | None:
    """An offer, and what has been chosen of it, as JSON."""
    if offer is None:
        return None
    return offer._asdict() | {"chosen": offer.chosen(plan)}


def _has_spoken(events: Sequence[Event], seat: int) -> bool:
    """Whether a seat has acted in this betting round, so that only a bet can give it another turn."""
    for event in reversed(events):
        if event.kind not in _BETTING:
            return False
        if event.seat == seat:
            return True
    return False
