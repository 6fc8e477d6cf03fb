"""Rules of thumb for hands whose worth rests on facing, suits, alternatives or wild cards that move."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from math import comb
from typing import Any, TypeVar

from rulekit.bots.poker.effort import Effort
from rulekit.bots.poker.keeping import PAT, Keeper, without
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Claim, Common, Held, Referee
from rulekit.scoring.wilds import WildRanks, wild_for_one

_FEW_WAYS = 5
_T = TypeVar("_T")


class Tactics:
    """Judges hands through the referee, for one decision, and picks cards from them."""

    shares: range
    """The numbers of the shares."""
    by_facing: bool
    """Whether the way that a card faces can change the showdown."""

    def __init__(self, variant: Variant, effort: Effort) -> None:
        self._variant, self._effort, self._referee = variant, effort, variant.derived(Referee)
        self._judges = self._referee.judges
        self.shares = range(len(self._judges))
        self._faced = [share for share in self.shares if self._judges[share].share.facing]
        self._own_wilds = any(wild.lowest for wild in variant.moving_wilds)
        self.by_facing = bool(self._faced) or self._own_wilds
        self._known: dict[tuple[Any, ...], Any] = {}

    def forget(self) -> None:
        """Start a new deal. Within one, the plans share the work on the hands that they leave alike."""
        self._known.clear()

    def wild(self, hand: Held, common: Common) -> WildRanks:
        """The ranks that play has made wild in a hand."""
        return common.wild + wild_for_one(self._variant, hand.down) if self._own_wilds else common.wild

    def keeper(self, share: int, hand: Held, common: Common) -> Keeper:
        """The rules of thumb for a share's ranking, with a hand's wild cards."""
        return self._effort.keeper(share, self.wild(hand, common))

    def claim(self, share: int, hand: Held, common: Common) -> Claim | None:
        """A hand's claim to a share, if the showdown were now."""
        return self._once(self._claim, share, hand, common)

    def strength(self, share: int, hand: Held, common: Common) -> int:
        """The strength of that claim; 0 for none."""
        claim = self.claim(share, hand, common)
        return claim.made.strength if claim else 0

    def promise(self, share: int, hand: Held, common: Common) -> tuple[int, int]:
        """How good a hand looks so far. Where it has no claim yet, its own cards that count are compared."""
        if made := self.strength(share, hand, common):
            return made, 0
        judge, cards = self._judges[share], self._counting(share, hand)
        self._effort.count(share, comb(len(cards), judge.ranker.order.size) or 1)
        return 0, judge.with_wild(self.wild(hand, common)).ranker.strength(cards)

    def order(self, share: int, hand: Held, common: Common, keep: int) -> list[Card]:
        """A hand's cards, those most worth keeping first, for a player who will keep so many."""
        return self._once(self._order, share, hand, common, keep)

    def draw(self, share: int, hand: Held, common: Common, last: bool) -> tuple[list[Card], int]:
        """The same before a draw, with how many to keep."""
        rule = self._judges[share].share
        if rule.suit or rule.facing:
            size = self._judges[share].ranker.order.size
            return self.order(share, hand, common, size), min(size, len(self._counting(share, hand)))
        return self._effort.sort(share, hand.cards, last, self.wild(hand, common))

    def ways_to_show(self, hand: Held, common: Common, count: int, few: int = _FEW_WAYS) -> list[tuple[Card, ...]]:
        """The sets of down cards that are worth trying to turn up: all of them, if they are only a `few`."""
        if comb(len(hand.down), count) <= few:
            return list(dict.fromkeys(combinations(hand.down, count)))
        ranks = self._variant.deck.ranks
        orders = [sorted(hand.down, key=lambda card: ranks.index(card.rank) if card.rank in ranks else len(ranks))]
        for share in self._faced or self.shares[:1]:
            # The cards are put in order as if they all counted for the share.
            alike = Held(hand.cards, () if self._judges[share].share.facing == "up" else hand.cards)
            orders.append(sorted(hand.down, key=self.order(share, alike, common, len(hand.cards)).index))
        ways = [way for order in orders for way in (order[:count], order[-count:])]
        return list(dict.fromkeys(tuple(sorted(way, key=hand.down.index)) for way in ways))

    def show(self, share: int, hand: Held, common: Common, count: int) -> Sequence[Card]:
        """The down cards to turn up: those that do most for the shares that go by facing, and then for this one."""
        if not self.by_facing or count >= len(hand.down):
            return hand.down[:count]

        def worth(cards: Sequence[Card]) -> list[tuple[int, int]]:
            return [self.promise(one, turned_up(hand, cards), common) for one in (*self._faced, share)]

        return max(self.ways_to_show(hand, common, count), key=worth)

    def _once(self, work: Callable[..., _T], share: int, hand: Held, common: Common, *more: int) -> _T:
        key = share, hand, more, common.wild, *common.boards.values()
        if key not in self._known:
            self._known[key] = work(share, hand, common, *more)
        found: _T = self._known[key]
        return found

    def _claim(self, share: int, hand: Held, common: Common) -> Claim | None:
        self._effort.claim(share, hand, common)
        return self._referee.claim(share, hand, common)

    def _counting(self, share: int, hand: Held) -> Sequence[Card]:
        rule = self._judges[share].share
        cards, suit = hand.facing(rule.facing), rule.suit and self._variant.deck.suit(rule.suit)
        return [card for card in cards if card.suit == suit.letter] if suit else cards

    def _order(self, share: int, hand: Held, common: Common, keep: int) -> list[Card]:
        judge, claim = self._judges[share], self.claim(share, hand, common)
        order, picky = judge.ranker.order, judge.share.suit or judge.share.facing
        if claim and (picky or claim.board or keep >= order.size or (claim.made.category in PAT and not order.low)):
            self._effort.claim(share, hand, common)
            first = [*(card for card in claim.hole if card in claim.judge.ranker.wild), *claim.best().cards]
        elif picky:
            first = list(self._counting(share, hand))
        else:
            return self._effort.sort(share, hand.cards, True, self.wild(hand, common))[0]
        cards = self.keeper(share, hand, common).by_rank(hand.cards)
        return sorted(cards, key=lambda card: first.index(card) if card in first else len(first))


def with_cards(hand: Held, down: Iterable[Card], up: Iterable[Card] = ()) -> Held:
    """A hand or a board with more cards."""
    down = tuple(down)
    return Held((*hand.cards, *down, *up), (*hand.down, *down))


def parted(hand: Held, cards: Sequence[Card]) -> tuple[Held, list[Card], list[Card]]:
    """A hand without some of its cards; then those of them that were face down, and those that were up."""
    left, down, up = list(hand.down), list[Card](), list[Card]()
    for card in cards:
        if card in left:
            left.remove(card)
            down.append(card)
        else:
            up.append(card)
    return Held(tuple(without(hand.cards, cards)), tuple(left)), down, up


def turned_up(hand: Held, cards: Sequence[Card]) -> Held:
    """A hand with some of its down cards face up."""
    return Held(hand.cards, tuple(without(hand.down, cards)))
