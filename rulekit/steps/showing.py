"""Turning up the cards at a showdown."""

from typing import Final, TypeAlias

from rulekit.core.state import Round
from rulekit.core.zones import Zone
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.compiling import packed
from rulekit.scoring.referee import Claim, Common, Held, Referee
from rulekit.steps.declare import declarations
from rulekit.steps.places import boards_on_table
from rulekit.steps.second_run import FIRST_RUN, SECOND_RUN, split_runs
from rulekit.steps.up_cards import move_wilds, wild_ranks

Claims: TypeAlias = dict[int, list[Claim | None]]
"""Each seat's claim to each share."""

_WAS_DOWN: Final = "was down"


def as_it_lay(zone: Zone) -> Held:
    """A hand or a board, with the cards that were face down until the showdown."""
    return packed(Held, (zone.cards, zone.marks[_WAS_DOWN] if _WAS_DOWN in zone.marks else zone.facing(down=True)))


def known_cards(zone: Zone) -> Held:
    """The cards of a zone that are known, as they lay. A hand history may not record them all."""
    held = as_it_lay(zone)
    if UNKNOWN not in held.cards:
        return held
    return Held([card for card in held.cards if card != UNKNOWN], [card for card in held.down if card != UNKNOWN])


def turn_up(zone: Zone) -> None:
    """Turn a zone's cards up, and remember which were down."""
    if zone.down:
        zone.marks = {**zone.marks, _WAS_DOWN: zone.facing(down=True)}
        zone.turn_up()


def show_boards(state: Round) -> Common:
    """Turn up every board, and give what all the hands share."""
    boards = {}
    for name, zone in boards_on_table(state).items():
        if zone.down:
            state.log("show", cards=zone.cards, board=name)
        boards[name] = known_cards(zone)
        turn_up(zone)
    if state.variant.moving_wilds:
        move_wilds(state)
    return packed(Common, (boards, wild_ranks(state)))


def show_for_both_runs(state: Round, table: Common) -> dict[str | None, Claims]:
    """Turn up the hands of a round that was run twice, and give their claims on each run."""
    referee = state.variant.derived(Referee)
    declared = declarations(state)
    first_boards, second_boards = split_runs(state.variant, table)
    first: Claims = {}
    second: Claims = {}
    for seat in state.live:
        hand = state.hand(seat)
        held = known_cards(hand)
        turn_up(hand)
        first[seat] = referee.claims(held, first_boards)
        second[seat] = referee.claims(held, second_boards)
        once = referee.words(first[seat], declared.get(seat)) or "nothing"
        again = referee.words(second[seat], declared.get(seat)) or "nothing"
        state.log("show", seat, None, hand.cards, text=f"{FIRST_RUN}: {once}; {SECOND_RUN}: {again}")
    return {FIRST_RUN: first, SECOND_RUN: second}
