"""Totals and blackjacks for one variant."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from rulekit.rules.cards import Card
from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Exact
from rulekit.rules.points import Points, Value
from rulekit.rules.variant import Variant
from rulekit.scoring.hands import DealerHand, Played
from rulekit.scoring.totals import Tally, empty_tally


@mypyc_attr(serializable=True)
class Scorer:
    """How a variant counts cards. Use it through `variant.derived`."""

    variant: Variant
    """The rules."""
    colors: dict[str, str]
    """The colour of each suit, by its letter."""
    points: Points
    """Its `<points>`; with none, those by which every card is worth nothing."""
    target: Exact
    """The highest total that is not bust. Where none can bust, no total reaches it."""
    empty: Tally
    """The tally of no cards."""
    worths: dict[Card, tuple[Exact, ...]]
    """What each card of the deck may count as, highest first."""

    def __init__(self, variant: Variant) -> None:
        # With no points every card is worth nothing, so no hand is bust or a blackjack.
        points = variant.points or Points(values=(Value(cards=(*variant.deck.ranks, "joker"), worth=(0,)),))
        self.variant = variant
        self.colors = {suit.letter: suit.color for suit in variant.deck.suits}
        self.points = points
        self.target = points.limit
        self.empty = empty_tally(points)
        self.worths = {card: points.worths(card) for card in variant.deck.pack}
        kinds = set(self.worths.values())
        starts = {one for one in kinds if any(self.target - worth in other for worth in one for other in kinds)}
        self._starts_blackjack = {card for card, worths in self.worths.items() if worths in starts and points.can_bust}

    def tally(self, cards: Sequence[Card]) -> Tally:
        """The totals of some cards."""
        tally = self.empty
        for card in cards:
            tally = tally.after.get(card) or tally[card]
        return tally

    def is_blackjack(self, cards: Sequence[Card], after_split: bool = False) -> bool:
        """Whether these are two cards that make the target, and not from a split."""
        return len(cards) == 2 and not after_split and self.tally(cards).total == self.target

    def has_blackjack(self, hand: Played) -> bool:
        """Whether a player's hand is a blackjack. One that came of a split, a switch or a replace is not."""
        return self.is_blackjack(hand.cards, hand.after_split or hand.switched or hand.replaced)

    def may_become_blackjack(self, cards: Sequence[Card]) -> bool:
        """Whether a hand of fewer than two cards could still be a blackjack."""
        return bool(self._starts_blackjack) if not cards else len(cards) == 1 and cards[0] in self._starts_blackjack

    def dealer_hand(self, cards: Sequence[Card], up: Card | None) -> DealerHand:
        """The facts about the dealer's cards that payouts use."""
        total = self.tally(cards).total
        is_blackjack = total == self.target and self.is_blackjack(cards)
        return packed(DealerHand, (up, total, len(cards), is_blackjack, tuple(cards)))
