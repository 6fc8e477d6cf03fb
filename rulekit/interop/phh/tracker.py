"""Where each known card of a history is, so that none is in two places."""

from collections import defaultdict
from collections.abc import Sequence

from rulekit.errors import CardError
from rulekit.interop.phh.recorded import BOARD
from rulekit.rules.cards import UNKNOWN, Card


def place_name(seat: int) -> str:
    """A seat as PHH calls it, or the board."""
    return "the board" if seat == BOARD else f"p{seat + 1}"


class CardTracker:
    """Follows the cards in the history's own order. Each method raises `CardError` for a card that cannot be there."""

    def __init__(self) -> None:
        self._hands: dict[int, list[Card]] = defaultdict(list)
        self._holder: dict[Card, int] = {}
        self._spent: set[Card] = set()

    def deal(self, seat: int, cards: Sequence[Card], reshuffled: bool) -> None:
        """Give a seat or the board cards. Discards and folded cards can come again once the deck has run out."""
        for card in cards:
            self._claim(seat, card, reshuffled)
            self._hands[seat].append(card)

    def show(self, seat: int, cards: Sequence[Card], reshuffled: bool) -> None:
        """Learn that a seat holds these cards."""
        hand = self._hands[seat]
        if len(cards) > len(hand):
            raise CardError(f"{place_name(seat)} holds only {len(hand)} cards")
        for at, card in enumerate(cards):
            if card != UNKNOWN and card in cards[:at]:
                raise CardError(f"{card} is named twice")
            if card != UNKNOWN and card not in hand:
                if UNKNOWN not in hand:
                    raise CardError(f"{place_name(seat)} holds {''.join(hand)}, and no {card}")
                self._claim(seat, card, reshuffled)
                hand[hand.index(UNKNOWN)] = card

    def discard(self, seat: int, cards: Sequence[Card], reshuffled: bool) -> None:
        """Take cards from a seat. One that was dealt as unknown may be named now."""
        self.show(seat, cards, reshuffled)
        hand = self._hands[seat]
        if cards.count(UNKNOWN) > hand.count(UNKNOWN):
            raise CardError(f"{place_name(seat)} holds {''.join(hand)}, so name the cards that are discarded")
        for card in cards:
            hand.remove(card)
        self._spend(cards)

    def fold(self, seat: int) -> None:
        """Put a seat's cards out of play."""
        self._spend(self._hands[seat])

    def _spend(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self._holder.pop(card, None)
        self._spent.update(cards)

    def _claim(self, seat: int, card: Card, reshuffled: bool) -> None:
        if card == UNKNOWN:
            return
        if card in self._holder:
            raise CardError(f"{card} has already been dealt to {place_name(self._holder[card])}")
        if card in self._spent and not reshuffled:
            raise CardError(f"{card} has already been discarded or folded, and the deck has not run out")
        self._holder[card] = seat
