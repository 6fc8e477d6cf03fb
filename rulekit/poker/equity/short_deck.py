"""The deals that go to the board, because the deck is too short for the hands of a question."""

from dataclasses import replace

from rulekit.rules.variant import Variant
from rulekit.steps.deal import Deal
from rulekit.steps.places import BOARD


def with_shared_cards(variant: Variant, seats: int, dead: int, on_board: int) -> Variant:
    """
    The rules with each `if-short` deal that is sure to be shared made a deal to the board; the same object if none is.

    @param variant The rules.
    @param seats How many hands there are.
    @param dead How many cards are out of play. Like folded ones, they do not come back.
    @param on_board How many cards are named for the board. More than it otherwise gets were shared.
    @return The rules for the question.
    """
    # By the number of its step, how many cards each such deal gives a player.
    sizes = {number: step.each for number, step in enumerate(variant.steps) if isinstance(step, Deal) and step.if_short}
    shared = set()
    # Cards that are named for the board beyond its usual ones came from the last of those deals.
    extra_on_board = on_board - variant.dealt[-1].on_board(BOARD)
    for number in reversed(sizes):
        if extra_on_board > 0:
            shared.add(number)
            extra_on_board -= sizes[number]
    if variant.deck.copies:
        available = len(variant.deck.cards) - dead
        for number, size in sizes.items():
            before = variant.dealt[number]
            needed = (before.fewest + size) * seats + sum(cards for _, cards in before.boards)
            if number in shared or needed > available:
                shared.add(number)
                # Later deals count these cards once for each seat, though they were dealt only once.
                available += size * (seats - 1)
    if not shared:
        return variant

    made = variant.derived(_variants_by_shared_deals)
    key = frozenset(shared)
    if key not in made:
        steps = list(variant.steps)
        for number in shared:
            steps[number] = Deal(to="board", up=sizes[number])
        made[key] = replace(variant, play=replace(variant.play, steps=tuple(steps)))
    return made[key]


def _variants_by_shared_deals(_: Variant) -> dict[frozenset[int], Variant]:
    """A place to keep the changed rules, so that what is derived from them is made only once."""
    return {}
