"""Totals, blackjacks and conditions for one variant."""

from collections.abc import Sequence
from typing import Any

from rulekit.rules.cards import Card
from rulekit.rules.conditions import Conditional
from rulekit.rules.numbers import Exact
from rulekit.rules.points import Points
from rulekit.rules.variant import Variant
from rulekit.scoring.hands import DealerHand, Played
from rulekit.scoring.strength import ranker
from rulekit.scoring.totals import Tally, empty_tally


class Counting:
    """How a variant counts cards. Use it through `variant.derived`."""

    target: Exact
    """The highest total that is not bust."""
    empty: Tally
    """The tally of no cards."""
    worths: dict[Card, tuple[Exact, ...]]
    """What each card of the deck may count as, highest first."""

    def __init__(self, variant: Variant) -> None:
        points = variant.points or Points()
        self._variant = variant
        self._colors = {suit.letter: suit.color for suit in variant.deck.suits}
        self.target = points.target
        self.empty = empty_tally(points)
        self.worths = {card: points.worths(card) for card in variant.deck.pack}
        kinds = set(self.worths.values())
        starts = {one for one in kinds if any(self.target - worth in other for worth in one for other in kinds)}
        self._starts_blackjack = {card for card, worths in self.worths.items() if worths in starts}

    def tally(self, cards: Sequence[Card]) -> Tally:
        """The totals of some cards."""
        tally = self.empty
        for card in cards:
            try:
                tally = tally.after[card]
            except KeyError:
                tally = tally[card]
        return tally

    def is_blackjack(self, cards: Sequence[Card], after_split: bool = False) -> bool:
        """Whether these are two cards that make the target, and not from a split."""
        return len(cards) == 2 and not after_split and self.tally(cards).total == self.target

    def may_become_blackjack(self, cards: Sequence[Card]) -> bool:
        """Whether a hand of fewer than two cards could still be a blackjack."""
        return bool(self._starts_blackjack) if not cards else len(cards) == 1 and cards[0] in self._starts_blackjack

    def dealer_hand(self, cards: Sequence[Card], up: Card | None) -> DealerHand:
        """The facts about the dealer's cards that payouts use."""
        return DealerHand(up, self.tally(cards).total, len(cards), self.is_blackjack(cards))

    def holds(self, rule: Conditional, hand: Played, up: Card | None, ranking: str = "high") -> bool:
        """Whether a rule's conditions on a hand and on the dealer's up card all hold."""
        for name, wanted in rule.conditions.items():  # noqa: SIM110 - a loop is the faster form, and this one is hot
            if not self._holds(name, wanted, hand, up, ranking):
                return False
        return True

    def _holds(self, name: str, wanted: Any, hand: Played, up: Card | None, ranking: str) -> bool:
        cards = hand.cards
        match name:
            case "total":
                return self.tally(cards).total in wanted
            case "count":
                return len(cards) in wanted
            case "holding":
                return _is_holding(cards, wanted)
            case "dealer_up":
                return up is not None and up.among(wanted)
            case "category":
                return ranker(self._variant, ranking).best(cards).category in wanted
            case "suit":
                suit = self._variant.deck.suit(wanted)
                return suit is not None and all(card.suit == suit.letter for card in cards)
            case "soft":
                fact = self.tally(cards).soft
            case "pair":
                fact = len(cards) > 1 and len({card.rank for card in cards}) == 1
            case "suited":
                fact = len({card.suit for card in cards}) == 1 and cards[0].suit != ""
            case "same_color":
                fact = len({self._colors.get(card.suit) for card in cards}) == 1 and cards[0].suit != ""
            case "blackjack":
                fact = self.is_blackjack(cards, hand.after_split)
            case _:
                fact = getattr(hand, name)
        return fact is wanted


def _is_holding(cards: Sequence[Card], names: Sequence[str]) -> bool:
    if len(cards) != len(names):
        return False
    left = list(names)
    for card in cards:
        name = card if card in left else card.rank
        if name not in left:
            return False
        left.remove(name)
    return True
