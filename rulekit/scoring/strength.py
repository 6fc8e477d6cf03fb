"""The strength of any cards in a ranking, looked up in tables that fill from `patterns` as they are used."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from rulekit.rules.cards import JOKER, Card
from rulekit.rules.deck import Deck
from rulekit.rules.rankings import HandOrder, Wild
from rulekit.rules.variant import Variant
from rulekit.scoring.patterns import Pattern, ace_of, judge, judge_wild, pattern

# A table's key packs one counter for each rank, then the wild cards and the bugs, into an int.
_BITS = 8
_MOST_ENTRIES = 400_000
_NO_HAND = Pattern(0, "high-card", ())


class Ranker:
    """Judges cards by one ranking, with one deck and its wild cards."""

    order: HandOrder
    """The ranking."""
    wild: dict[Card, str]
    """Each wild card, and whether it is `any` card or the `bug`. A joker is wild unless the file says otherwise."""

    def __init__(self, order: HandOrder, deck: Deck, wilds: tuple[Wild, ...]) -> None:
        self.order = order
        self.wild = {JOKER: "any"} if deck.jokers else {}
        self.wild |= {card: wild.as_ for wild in wilds for card in deck.pack if card.among(wild.cards)}
        self._ranks = len(order.order)
        self._suits = len(deck.suits)
        self._place = {card: self._counter(card) for card in deck.pack}
        self._key = {card: 1 << _BITS * place for card, place in self._place.items()}
        suit_bits = {suit.letter: 1 << at for at, suit in enumerate(deck.suits)}
        self._suit = {card: 0 if card in self.wild else suit_bits[card.suit] for card in deck.pack}
        self._hands: tuple[dict[int, Pattern], ...] = ({}, {})
        self._best: tuple[dict[int, int], ...] = ({}, {})
        self._flushes = not {"flush", "straight-flush"}.isdisjoint(order.categories)
        # Ranks and suits can be judged apart when a shared suit never hurts a hand.
        self._separable = not (order.distinct or self.wild or (order.low and self._flushes))

    def pattern(self, cards: Sequence[Card]) -> Pattern:
        """The pattern of one hand of at most `order.size` cards."""
        if self.order.distinct:
            return self._distinct(cards)
        key = suits = 0
        for card in cards:
            key += self._key[card]
            suits |= self._suit[card]
        suited = not suits & (suits - 1)
        return self._hands[suited].get(key) or self._judge(key, suited)

    def strength(self, cards: Sequence[Card]) -> int:
        """The strength of the best hand among any number of cards. Greater is better."""
        size = self.order.size
        if len(cards) <= size:
            return self.pattern(cards).strength
        if not self._separable or len(cards) > 2 * size:
            return max(self.pattern(hand).strength for hand in combinations(cards, size))
        by_suit: dict[int, list[int]] = {}
        for card in cards:
            by_suit.setdefault(self._suit[card], []).append(self._key[card])
        best = self._best_of(sum(map(sum, by_suit.values())), len(cards), False)
        for keys in by_suit.values():
            if len(keys) >= size:
                best = max(best, self._best_of(sum(keys), len(keys), True))
        return best

    def best(self, cards: Sequence[Card]) -> Pattern:
        """The pattern of the best hand among any number of cards."""
        return max(map(self.pattern, combinations(cards, min(len(cards), self.order.size))))

    def least_strength(self, qualifier: str) -> int:
        """The strength that a low hand reaches when it is full, unpaired, and has no rank above the qualifier."""
        return pattern(self.order, "high-card", [self.order.order.index(qualifier)] * self.order.size).strength

    def height(self, card: Card) -> int:
        """A single card's place in the order, from 0. A wild card is beyond the best rank."""
        if card in self.wild:
            return -1 if self.order.low else self._ranks
        return self._place[card]

    def _counter(self, card: Card) -> int:
        if card in self.wild:
            return self._ranks + (self.wild[card] == "bug")
        return self.order.order.index(card.rank)

    def _counts(self, key: int) -> bytes:
        return key.to_bytes(self._ranks + 2, "little")

    def _judge(self, key: int, suited: bool) -> Pattern:
        *counts, wilds, bugs = self._counts(key)
        ranks = [rank for rank, count in enumerate(counts) for _ in range(count)]
        if wilds or bugs:
            made = judge_wild(self.order, ranks, wilds, bugs, suited=suited, suits=self._suits)
        else:
            made = judge(self.order, ranks, suited) if ranks else _NO_HAND
        table = self._hands[suited]
        if len(table) >= _MOST_ENTRIES:
            table.clear()
        table[key] = made
        return made

    def _best_of(self, key: int, count: int, suited: bool) -> int:
        if count == self.order.size:
            return (self._hands[suited].get(key) or self._judge(key, suited)).strength
        table = self._best[suited]
        best = table.get(key)
        if best is None:
            held = [rank for rank, cards in enumerate(self._counts(key)) if cards]
            best = max([self._best_of(key - (1 << _BITS * rank), count - 1, suited) for rank in held])
            if len(table) >= _MOST_ENTRIES:
                table.clear()
            table[key] = best
        return best

    def _distinct(self, cards: Sequence[Card]) -> Pattern:
        for count in range(min(len(cards), self._suits, self._ranks), 0, -1):
            found = [made for hand in combinations(cards, count) for made in self._unlike(hand)]
            if found:
                return max(found)
        return _NO_HAND

    def _unlike(self, hand: Sequence[Card]) -> Iterator[Pattern]:
        suits = [self._suit[card] for card in hand if card not in self.wild]
        ranks = [self._place[card] for card in hand if card not in self.wild]
        ranks += [ace_of(self.order) for card in hand if self.wild.get(card) == "bug"]
        if len(set(suits)) == len(suits) and len(set(ranks)) == len(ranks):
            if len(ranks) < len(hand):
                free = sorted(set(range(self._ranks)) - set(ranks), reverse=not self.order.low)
                ranks += free[: len(hand) - len(ranks)]
            yield pattern(self.order, "high-card", sorted(ranks, reverse=True))


_shared_ranker = lru_cache(maxsize=16)(Ranker)


def ranker(variant: Variant, ranking: str) -> Ranker:
    """The ranker of a variant's ranking. Variants with the same cards and ranking share its tables."""
    return _shared_ranker(variant.hand_order(ranking), variant.deck, variant.wilds)
