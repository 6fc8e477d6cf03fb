"""Which cards to give up, in any ranking: a few likely choices are tried on the same random cards."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from benchmarks.league.showdowns import Holding, Layout, common_cards, showdowns, strengths, with_later_deals
from benchmarks.league.starting_hands import percentile
from rulekit import Variant
from rulekit.rules.cards import JOKER, Card
from rulekit.scoring.referee import Referee

_TRIES = 20
_REFERENCE_HANDS = 1000
# The others keep their best cards too, so a hand is valued by its chance against the best of a few random ones.
_RIVALS = 3


class Choice(NamedTuple):
    """Some cards to give up."""

    worth: float
    """How good the hand will be without them, from 0 to 1."""
    cards: tuple[Card, ...]
    """The cards."""


def best_choice(variant: Variant, layout: Layout, unseen: Sequence[Card], counts: range, replaced: bool) -> Choice:
    """
    The best cards for a layout's first hand to give up.

    @param counts How many may go.
    @param replaced Whether as many new cards come for them.
    """
    referee = variant.derived(Referee)
    reference = variant.derived(_final_strengths)
    hand = layout.hands[0]
    alone = layout._replace(hands=(hand,))
    rng = Random(" ".join(hand.down + hand.up))
    needed = min(len(unseen), alone.unknown + counts[-1])
    deals = [rng.sample(unseen, needed) for _ in range(_TRIES)]
    choices = []
    for cards in dict.fromkeys(_likely_choices(variant, alone, counts)):
        kept = _without(hand, cards).expecting(len(cards) if replaced else 0, 0)
        tried = deals if alone._replace(hands=(kept,)).unknown else deals[:1]
        total = 0.0
        for deal in tried:
            supply = iter(deal)
            common = common_cards(alone, supply)
            made = strengths(referee, kept.completed(supply), common)
            total += sum([place**_RIVALS for place in map(percentile, reference, made)]) / len(made)
        choices.append(Choice(total / len(tried), cards))
    return max(choices)


def least_useful(variant: Variant, layout: Layout, share: int) -> list[Card]:
    """The cards of a layout's first hand, in the order in which it misses them least for one share."""
    referee = variant.derived(Referee)
    hand = layout.hands[0]
    common = common_cards(layout, iter(()))

    def strength_without(card: Card) -> int:
        claim = referee.claim(share, _without(hand, [card]).completed(iter(())), common)
        return claim.made.strength if claim else 0

    order = []
    while cards := hand.down + hand.up:
        order.append(max(cards, key=strength_without))
        hand = _without(hand, order[-1:])
    return order


def _likely_choices(variant: Variant, layout: Layout, counts: range) -> Iterator[tuple[Card, ...]]:
    """The least useful cards for each share; all those outside one suit; and the card that is in a straight's way."""
    hand = layout.hands[0]
    cards = hand.down + hand.up
    for share in range(len(variant.derived(Referee).judges)):
        order = least_useful(variant, layout, share)
        for count in counts:
            yield tuple(sorted(order[:count]))
    for suit in variant.deck.suits:
        others = sorted(card for card in cards if card.suit != suit.letter)
        if len(others) in counts and len(others) < len(cards) // 2:
            yield tuple(others)
    if 1 in counts and JOKER not in cards:
        for card in cards:
            rest = _without(hand, [card])
            heights = {variant.deck.ranks.index(other.rank) for other in rest.down + rest.up}
            if len(heights) == len(cards) - 1 > 0 and max(heights) - min(heights) < len(heights):
                yield (card,)


def _without(hand: Holding, cards: Sequence[Card]) -> Holding:
    down = list(hand.down)
    up = list(hand.up)
    for card in cards:
        (down if card in down else up).remove(card)
    return Holding(tuple(down), tuple(up), hand.more_down, hand.more_up)


def _final_strengths(variant: Variant) -> list[list[int]]:
    """For each share, the sorted strengths of random hands that keep all the cards that they are dealt."""
    layout = with_later_deals(Layout((Holding(),)), variant, -1)
    deck = variant.deck.cards or variant.deck.pack
    hands = [hand for (hand,) in islice(showdowns(variant, layout, deck, Random(0)), _REFERENCE_HANDS)]
    return [sorted(share) for share in zip(*hands, strict=True)]
