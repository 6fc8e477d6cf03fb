"""
Running it twice: the rest of the board is dealt two times, and each run takes half of every pot.

A deal that finds everyone all in notes its place as `PUT_OFF`, and goes straight to the showdown. That step asks the
players, runs the deals that were put off once or twice, and then pays out.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Final, cast

from rulekit.core.state import Round
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Common, Held
from rulekit.steps.places import BOARD

if TYPE_CHECKING:
    from rulekit.steps.deal import Deal

FIRST_RUN: Final = "first run"
"""The `board` of an event that pays for the first run."""

SECOND_RUN: Final = "second run"
"""The `board` of an event that pays for the second run, and the name of the board that holds its own cards."""

PUT_OFF: Final = "deals put off"
"""The note of the place from which the deals wait, while the players choose how often to run them."""

RUN_TWICE: Final = "run twice"
"""The note that all have agreed."""


def allows_two_runs(variant: Variant) -> bool:
    """Whether a game's showdown lets the players run it twice."""
    runs: int = getattr(variant.steps[-1], "runs", 1)
    return runs == 2


def second_board(name: str) -> str:
    """The name of the board that holds the second run of another."""
    return SECOND_RUN if name == BOARD else f"{SECOND_RUN} of {name}"


def deals_from(variant: Variant, place: int) -> "tuple[Deal, ...]":
    """The deals of a round from one place on."""
    return tuple([cast("Deal", step) for step in variant.steps[place:] if step.tag == "deal"])


def only_boards_come(variant: Variant, place: int) -> bool:
    """Whether cards are added to a board from one place on, and nothing else happens but betting."""
    deals = deals_from(variant, place)
    if any(step.tag not in ("deal", "bet", "brag", "showdown") for step in variant.steps[place:]):
        return False
    return any(deal.each for deal in deals) and all(deal.to == "board" and not deal.replace for deal in deals)


def may_run_twice(state: Round) -> bool:
    """Whether the rest of a round in which nobody has a choice left may be dealt twice, from the undealt cards."""
    variant = state.variant
    if not allows_two_runs(variant) or not only_boards_come(variant, state.at):
        return False
    if not variant.deck.copies:
        return True
    dealt = state.discarded + sum([len(zone.cards) for zone in state.zones()])
    played_before = state.earlier.played if state.earlier else 0
    one_run = sum([deal.burn + deal.each for deal in deals_from(variant, state.at)])
    return dealt + played_before + 2 * one_run <= len(variant.deck.cards)


def both_runs(variant: Variant, place: int) -> "tuple[Deal, ...]":
    """The deals from one place on, and then the same again to the boards of the second run."""
    first = deals_from(variant, place)
    return first + tuple([replace(deal, board=second_board(deal.board_name)) for deal in first])


def split_runs(variant: Variant, table: Common) -> tuple[Common, Common]:
    """The boards by which each run is judged, from all that lie on the table."""
    first = {name: table.boards[name] for name in variant.boards}
    second = {}
    for name, held in first.items():
        again = table.boards.get(second_board(name)) or Held(())
        shared = held.cards[: len(held.cards) - len(again.cards)]
        shared_down = held.down[: len(held.down) - len(again.down)]
        second[name] = Held((*shared, *again.cards), (*shared_down, *again.down))
    return Common(first, table.wild), Common(second, table.wild)
