"""Where the cards lie that are no seat's."""

from collections import Counter
from typing import Any, Final

from rulekit.core.state import Round
from rulekit.core.zones import BOARD_PLACE, Zone
from rulekit.rules.cards import Card
from rulekit.rules.places import Place, places_of
from rulekit.rules.places import board_phrase as board_phrase
from rulekit.rules.places import board_title as board_title
from rulekit.rules.repeats import longest_way
from rulekit.rules.variant import Variant
from rulekit.scoring.selections import Selection

PLAYERS: Final = "players"
"""What stands for the seats' hands among the places of shared cards."""

DEALER: Final = "dealer"
"""The place of the dealer's cards."""

BOARD: Final = "board"
"""The name of a board that is given none."""

REPLACED: Final = "replaced"
"""The place of the cards that hands have given up for new ones. They lie face up, and stay out until the round ends."""

UP_CARD: Final = "up card"
"""The note of the first card that the dealer was dealt face up."""


def board_place(name: str) -> str:
    """The place of a board's cards."""
    return BOARD_PLACE + name


def boards_on_table(state: Round) -> dict[str, Zone]:
    """Every board by name, dealt to yet or not; and any that a short deck or a second run has called for."""
    zones = {name: state.shared.get(board_place(name)) or Zone() for name in state.variant.boards}
    for place, zone in state.shared.items():
        if place.startswith(BOARD_PLACE):
            zones[place.removeprefix(BOARD_PLACE)] = zone
    return zones


def board_cards(state: Round, name: str | None = None) -> tuple[Card, ...]:
    """The cards on one board, or on all of them."""
    zones = (state.shared.get(board_place(one)) for one in ([name.casefold()] if name else state.variant.boards))
    return tuple([card for zone in zones if zone for card in zone.cards])


def zone_dealt_to(deal: Any) -> str:
    """Where a `<deal>` puts its cards: `PLAYERS`, `DEALER` or the place of a board."""
    zone: str = board_place(deal.board_name) if deal.to == "board" else deal.to
    return zone


def zones_of(place: Place) -> set[str]:
    """The zones that hold the cards of a place which a file names, as `zone_dealt_to` calls them."""
    if place.kind in ("dealer", "up card"):
        return {DEALER}
    return {zone_dealt_to(deal) for deal in place.deals}


def most_selected(variant: Variant, selection: Selection, in_a_hand: int = 0) -> int:
    """The most cards of a selection, given how many the hand or the dealer may come to hold by drawing."""
    places = variant.derived(places_of)
    total = 0
    for word in selection.places:
        most = _most_at(variant, places.get(word), in_a_hand)
        total += min(most, selection.first or most)
    return total


def _most_at(variant: Variant, place: Place | None, in_a_hand: int) -> int:
    """The most cards at a place; for None, in whichever hand a rule is tested on."""
    if place is None:
        return max(in_a_hand, *[max(out.most, out.dealer) + out.on_board() for out in variant.dealt])
    if place.kind == "up card":
        return 1
    if place.kind == "hand":
        return max(in_a_hand, *[out.most for out in variant.dealt])
    if place.kind == "dealer":
        return max(in_a_hand, *[out.dealer for out in variant.dealt])
    if place.kind == "deal":
        played = [variant.steps[at] for at, _ in longest_way(variant.steps, variant.deck)]
        times = Counter(map(id, played))
        return sum([(deal.down + deal.up) * times[id(deal)] for deal in place.deals])
    boards = {deal.board_name for deal in place.deals}
    return max([sum(map(out.on_board, boards)) for out in variant.dealt])
