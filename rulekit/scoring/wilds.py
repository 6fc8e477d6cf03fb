"""The wild cards that change during a round."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rulekit.rules.cards import JOKER, Card
from rulekit.rules.variant import Variant

WildRanks: TypeAlias = tuple[tuple[str, str], ...]
"""Some ranks, each with whether its cards are `any` card or the `bug`."""


def wild_for_all(variant: Variant, up_cards: Sequence[Card], boards: Mapping[str, Sequence[Card]]) -> WildRanks:
    """The ranks that are wild for everyone, given every card dealt face up, in order, and the boards."""
    found: list[tuple[str, str]] = []
    for wild in variant.moving_wilds:
        cards: Sequence[Card] = ()
        if wild.follows:
            leaders = [at for at, card in enumerate(up_cards) if card.among(wild.follows)]
            cards = up_cards[leaders[-1] + 1 :][:1] if leaders else ()
        elif wild.board:
            cards = boards.get(wild.board.casefold(), ())
        found += [(card.rank, wild.as_) for card in cards]
    return tuple(dict.fromkeys(found))


def wild_for_one(variant: Variant, down: Sequence[Card]) -> WildRanks:
    """The ranks that are wild in just the hand that has these cards face down."""
    roles = [wild.as_ for wild in variant.moving_wilds if wild.lowest]
    ranks = [card.rank for card in down if card != JOKER] if roles else []
    return tuple([(min(ranks, key=variant.deck.ranks.index), role) for role in roles]) if ranks else ()
