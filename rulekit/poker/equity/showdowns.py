"""Showdowns that only the `Referee` can judge: those with suits, facing, alternatives or wild cards that move."""

from collections.abc import Sequence
from functools import lru_cache

from rulekit.poker.equity.limits import capped
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Common, Held, Referee
from rulekit.scoring.shares import Share, choices
from rulekit.scoring.wilds import WildRanks, wild_for_all
from rulekit.steps.showdown import Showdown

_HANDS_REMEMBERED = 4096
# What it costs to ask about one way to make a hand, and to try one choice of cards where some are wild.
_WAY_SECONDS = 20e-6
_CHOICE_SECONDS = 2e-6
# The part of that cost that a choice takes where the scoring can simply look it up.
_LOOKED_UP_PART = 0.2


def needs_referee(variant: Variant) -> bool:
    """Whether a hand's strength rests on more than its cards, the board's, and the wild cards that never change."""
    picky_share = any(share.suit or share.facing or share.usings for share in variant.rules_of(Share))
    return picky_share or bool(variant.moving_wilds)


def carries_unclaimed(variant: Variant) -> bool:
    """Whether a pot that no hand qualifies for is carried to the next round, and not divided among the hands."""
    return any(showdown.unclaimed == "carry" for showdown in variant.rules_of(Showdown))


def referee_seconds(variant: Variant, cards: int) -> float:
    """About how long the referee takes over a hand of so many cards."""
    board_sizes = dict(variant.dealt[-1].boards)
    seconds = 0.0
    for judge in variant.derived(Referee).judges:
        order = judge.ranker.order
        by_cards = order.distinct or order.longest or "four-flush" in order.categories
        slow = variant.wilds or variant.deck.jokers or by_cards
        for way, board_names in judge.share.ways(variant):
            board_cards = sum(board_sizes.get(name, 0) for name in board_names or board_sizes)
            count = capped(choices(order, way, cards, board_cards))
            seconds += _WAY_SECONDS + _CHOICE_SECONDS * count * (1 if slow else _LOOKED_UP_PART)
    return seconds


def winner_bits(share: int, strengths: Sequence[int]) -> int:
    """One share's bits of an outcome, from each hand's strength in it. A strength of 0 does not qualify."""
    best = max(strengths)
    if not best:
        return 0
    return sum([1 << bit for bit, strength in enumerate(strengths, share * len(strengths)) if strength == best])


class RefereedShowdowns:
    """Finds who is best in each share, for one deal after another. A hand that comes again is not judged again."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._referee = variant.derived(Referee)
        self._strengths = lru_cache(_HANDS_REMEMBERED)(self._judge)

    def outcome(self, hands: Sequence[Sequence[Held]], boards: dict[str, Held], up_cards: Sequence[Card]) -> int:
        """
        Who is best in each share of one deal. Every `Held` must hold tuples.

        @param hands For each seat, the hands that it may keep. It takes the best for each share.
        @param boards The boards.
        @param up_cards The cards that were dealt face up, in order.
        @return The `winner_bits` of all the shares.
        """
        wild = wild_for_all(self._variant, up_cards, {name: board.cards for name, board in boards.items()})
        board_items = tuple(boards.items())
        by_seat = []
        for own_choices in hands:
            by_choice = [self._strengths(hand, board_items, wild) for hand in own_choices]
            by_seat.append(list(map(max, *by_choice)) if len(by_choice) > 1 else by_choice[0])
        outcome = 0
        for share, strengths in enumerate(zip(*by_seat, strict=True)):
            outcome |= winner_bits(share, strengths)
        return outcome

    def _judge(self, hand: Held, boards: tuple[tuple[str, Held], ...], wild: WildRanks) -> list[int]:
        """A hand's strength in each share."""
        claims = self._referee.claims(hand, Common(dict(boards), wild))
        return [claim.made.strength if claim else 0 for claim in claims]
