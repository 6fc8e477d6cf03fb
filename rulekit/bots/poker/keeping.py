"""Rules of thumb for which cards to keep. They play the draws inside sampled deals, where there is no time for more."""

from collections.abc import Sequence

from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck
from rulekit.rules.rankings import RUNS_AND_FLUSHES
from rulekit.scoring.strength import Ranker

PAT = RUNS_AND_FLUSHES | {"full-house", "five-of-a-kind"}
"""The categories that take a whole hand."""

# Parts of the ranks, from the best: those worth drawing to, and those that a full hand stands pat with on the
# earlier draws and on the last. A full badugi is so rare that it is seldom broken.
_HIGH_CARDS, _LOW_CARDS = 0.3, 0.6
_LOW_PAT, _DISTINCT_PAT = (0.6, 0.7), (0.85, 1.0)


class Keeper:
    """Sorts a hand by what is worth keeping for one ranking."""

    def __init__(self, ranker: Ranker, deck: Deck) -> None:
        order = ranker.order
        self._ranker, self._order, self._ranks = ranker, order, len(order.order)
        # 0 is the best rank, and a wild card is -1.
        self._place = {
            card: ranker.height(card) if order.low else self._ranks - 1 - ranker.height(card) for card in deck.pack
        }
        self._suit = {card: card.suit for card in deck.pack}

    def sort(self, cards: Sequence[Card], last: bool = True) -> tuple[list[Card], int]:
        """The cards, those most worth keeping first, and how many to keep, given whether this is the last draw."""
        ordered = sorted(cards, key=self._place.__getitem__)
        if self._order.low or self._order.distinct:
            first, count = self._unlike(ordered, last)
        else:
            first = self._matching(ordered)
            count = len(first)
        for card in first:
            ordered.remove(card)
        return first + ordered, count

    def by_rank(self, cards: Sequence[Card]) -> list[Card]:
        """The cards, the wild ones first and then from the best rank."""
        return sorted(cards, key=self._place.__getitem__)

    def orders(self, cards: Sequence[Card]) -> list[list[Card]]:
        """Several orders in which the cards might be worth keeping, for sampling to choose among."""
        place, suits = self._place, [self._suit[card] for card in cards]
        by_rank = sorted(cards, key=place.__getitem__)
        found = [self.sort(cards)[0]]
        if not self._order.low:
            by_suit = sorted(by_rank, key=lambda card: (place[card] >= 0, -suits.count(self._suit[card])))
            found += [by_suit, *([run + without(by_rank, run)] if (run := self._run(by_rank, gaps=1)) else [])]
        return found

    def _unlike(self, ordered: list[Card], last: bool) -> tuple[list[Card], int]:
        order, place = self._order, self._place
        unlike: list[Card] = []
        taken: set[int | str] = set()
        for card in ordered:
            if place[card] < 0:
                unlike.append(card)
            elif place[card] not in taken and self._suit[card] not in taken:
                unlike.append(card)
                taken.add(place[card])
                if order.distinct:
                    taken.add(self._suit[card])
        del unlike[order.size :]
        if (
            len(unlike) == order.size
            and place[unlike[-1]] < self._ranks * (_DISTINCT_PAT if order.distinct else _LOW_PAT)[last]
            and (order.distinct or self._ranker.pattern(unlike).category == "high-card")
        ):
            return unlike, order.size
        return unlike, min(order.size - 1, sum([place[card] < self._ranks * _LOW_CARDS for card in unlike]))

    def _matching(self, ordered: list[Card]) -> list[Card]:
        order, ranker = self._order, self._ranker
        spare = len(ordered) - order.size
        if spare >= 0 and (ranker.best(ordered) if spare else ranker.pattern(ordered)).category in PAT:
            return ordered.copy()
        places = [self._place[card] for card in ordered]
        sets = [card for card, place in zip(ordered, places, strict=True) if place < 0 or places.count(place) > 1]
        if sets:
            # Wild cards alone make a set with the best natural card.
            return sets if self._place[sets[-1]] >= 0 else ordered[: len(sets) + 1]
        if order.size > 3 and "flush" in order.categories:
            suits = [self._suit[card] for card in ordered]
            suited = [card for card, suit in zip(ordered, suits, strict=True) if suits.count(suit) == order.size - 1]
            if suited:
                return suited
        high = [card for card in ordered[: min(2, order.size)] if self._place[card] < self._ranks * _HIGH_CARDS]
        return self._run(ordered, gaps=0) or high

    def _run(self, ordered: list[Card], gaps: int) -> list[Card]:
        length = self._order.size - 1
        if length > 2 and "straight" in self._order.categories:
            cards = list({self._place[card]: card for card in ordered if self._place[card] >= 0}.values())
            for at in range(len(cards) - length + 1):
                if self._place[cards[at + length - 1]] - self._place[cards[at]] < length + gaps:
                    return cards[at : at + length]
        return []


def without(cards: Sequence[Card], others: Sequence[Card]) -> list[Card]:
    """The cards that are left when the others are taken out, once each."""
    rest = list(cards)
    for card in others:
        rest.remove(card)
    return rest
