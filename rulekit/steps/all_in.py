"""Turning the hands up once nobody has a choice left."""

from typing import Final, cast

from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.cards import UNKNOWN
from rulekit.steps.pot import BIDS

ALL_IN: Final = "all-in"
"""The name of a `show` event that comes before the last cards are dealt."""

_TURNED_UP: Final = "turned up"


def has_come_to_all_in(state: Round) -> bool:
    """Before a deal, whether the round will reach its showdown with no more choices, and has not said so yet."""
    one_has_chips = False
    for seat in state.live:
        if state.seats[seat].stack:
            if one_has_chips:
                return False
            one_has_chips = True
    # Until the blinds are collected one may be called, or part of one may come back and pay for a choice.
    return not (BIDS in state.notes or were_turned_up(state) or state.callers or _may_ask(state))


def were_turned_up(state: Round) -> bool:
    """Whether the hands were shown before the last cards."""
    return _TURNED_UP in state.notes


def turn_up_hands(state: Round) -> None:
    """Show the hands that are still in, before the last cards of a round in which nobody has a choice left."""
    # The round now runs to its end at once, so the event is enough. The cards stay as they lie, since a wild card or
    # a share may go by which were face down.
    for seat in state.live:
        hand = state.hand(seat)
        if hand.down and UNKNOWN not in hand.cards:
            state.notes[_TURNED_UP] = True
            state.log("show", seat, None, hand.cards, name=ALL_IN)


def _may_ask(state: Round) -> bool:
    """Whether a step that is still to come, or a trigger that it can set off, may give somebody a choice."""
    coming = list(state.steps[state.at :])
    if any(step.deals_up(state.variant.dealt[state.at]) for step in coming):
        for trigger in state.variant.triggers:
            coming += cast("tuple[Step, ...]", trigger.steps)
    return any(step.may_ask(state) for step in coming)
