"""A player's best hand for one share of a pot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from math import comb
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Range
from rulekit.rules.rankings import HandOrder
from rulekit.rules.values import CATEGORIES, keywords
from rulekit.rules.variant import Variant
from rulekit.rules.words import name_word
from rulekit.scoring.hand_names import describe_hand
from rulekit.scoring.patterns import Pattern
from rulekit.scoring.qualifiers import qualifying_strength
from rulekit.scoring.strength import Ranker, ranker
from rulekit.scoring.wilds import WildRanks

_MOST_NAMES = 8192
_MOST_WILDS = 256


@rule_class
class Using(Rule):
    """
    One way to make a hand for a share.

    If there are several, each player takes the best. An attribute that is left out comes from the share.
    """

    tag = "using"
    boards: tuple[str, ...] | None = attribute("names", "The boards whose cards it may use.", None)
    hole_cards: Range | None = attribute("count-range", "How many of the player's own cards it takes.", None)
    board_cards: Range | None = attribute("count-range", "How many cards it takes from those boards.", None)


@rule_class
class Share(Rule):
    """One share of each pot."""

    tag = "share"
    ranking: str = attribute("label", "The ranking that judges it.", "high")
    hole_cards: Range | None = attribute(
        "count-range", "How many of the player's own cards a hand takes. By default any number.", None
    )
    board_cards: Range | None = attribute(
        "count-range", "How many board cards a hand takes. By default any number.", None
    )
    board: str | None = attribute("label", "The one board to use. By default the cards of all boards.", None)
    qualifier: str | None = attribute(
        "qualifier",
        "The weakest hand that can win the share, such as pair 9. For a low hand, give a rank: the hand must be"
        " unpaired, with no card above that rank.",
        None,
    )
    suit: str | None = attribute(
        "label", "Only cards of this suit count. A player with too few for a full hand does not contest it.", None
    )
    facing: str | None = attribute(
        keywords("facing", "down", "up"),
        "Only cards that faced this way before the showdown count. A player with too few for a full hand cannot win"
        " the share.",
        None,
    )
    usings: tuple[Using, ...] = children(Using, ())
    """Its alternatives."""

    @property
    def highest_low_card(self) -> str | None:
        """The qualifier, if that is a rank."""
        is_rank = self.qualifier and " " not in self.qualifier and self.qualifier not in CATEGORIES
        return self.qualifier if is_rank else None

    @property
    def least_hand(self) -> tuple[str, ...] | None:
        """The words of the qualifier, if that is a hand."""
        return tuple(self.qualifier.split()) if self.qualifier and not self.highest_low_card else None

    def ways(self, variant: Variant) -> list[tuple["Share", tuple[str, ...] | None]]:
        """Each alternative as a share of its own, with the names of its boards; None for all of them."""
        own = (self.board.casefold(),) if self.board else None
        boards = {name_word(one): one for one in variant.boards}
        found = []
        for using in self.usings:
            names = using.boards and tuple(dict.fromkeys(boards.get(word.casefold(), word) for word in using.boards))
            hole = using.hole_cards or self.hole_cards
            board = using.board_cards or self.board_cards
            found.append((replace(self, hole_cards=hole, board_cards=board, usings=()), names or own))
        return found or [(self, own)]


class BestHand(NamedTuple):
    """The hand with which a player contests a share."""

    cards: tuple[Card, ...]
    """The cards used, those that count most first."""
    category: str
    """Its category."""
    text: str
    """The hand in words."""


@mypyc_attr(serializable=True)
class ShareJudge:
    """Judges hands for one `<share>`, given the cards that they may use. The `Referee` knows which those are."""

    share: Share
    """The rule."""
    ranker: Ranker
    """Its ranking's tables."""
    floor: int
    """The least strength that qualifies."""
    label: str
    """What the share is called in events."""
    describe: Callable[[Pattern], str]
    """Gives a hand in words."""

    def __init__(self, variant: Variant, share: Share) -> None:
        self.share = share
        self.ranker = ranker(variant, share.ranking)
        self.floor = 1
        if share.highest_low_card:
            self.floor = self.ranker.least_strength(share.highest_low_card)
        elif share.least_hand:
            self.floor = max(1, qualifying_strength(variant, share.least_hand, share.ranking))
        self._any_cards = share.hole_cards is None and share.board_cards is None
        self._ways = lru_cache(None)(self.takes)
        self.describe = lru_cache(_MOST_NAMES)(partial(describe_hand, self.ranker.order))
        suit = variant.deck.suit(share.suit or "")
        words = share.board, share.facing, (suit.name or suit.letter) if suit else None, share.ranking
        self.label = share.name or " ".join(filter(None, words))
        self._with_wild = lru_cache(_MOST_WILDS)(self._twin)

    def with_wild(self, ranks: WildRanks) -> "ShareJudge":
        """The judge for which some more ranks are wild."""
        return self._with_wild(ranks) if ranks else self

    def board_cards(self, boards: Mapping[str, Sequence[Card]]) -> list[Card]:
        """The board cards that this share may use."""
        if self.share.board:
            return list(boards.get(self.share.board.casefold(), ()))
        return [card for cards in boards.values() for card in cards]

    def takes(self, hole: int, board: int) -> list[tuple[int, int]]:
        """Each way to take cards from so many hole and board cards, for the largest hand that can be formed."""
        return takes(self.share, self.ranker.order.size, hole, board)

    def strength(self, hole: Sequence[Card], board: Sequence[Card]) -> int:
        """The strength of the best hand; 0 if none can be formed or none qualifies."""
        made = self.pattern(hole, board)
        return made.strength if made else 0

    def pattern(self, hole: Sequence[Card], board: Sequence[Card]) -> Pattern | None:
        """The pattern of the best hand; None if none can be formed or none qualifies."""
        made = self.ranker.best([*hole, *board]) if self._any_cards else self._pattern(hole, board)
        return made if made and made.strength >= self.floor else None

    def best(self, hole: Sequence[Card], board: Sequence[Card]) -> BestHand | None:
        """The best hand, named; None if none can be formed or none qualifies."""
        made = self.pattern(hole, board)
        return self.named(made, hole, board) if made else None

    def named(self, made: Pattern, hole: Sequence[Card], board: Sequence[Card]) -> BestHand:
        """The best hand of some cards, given its `pattern`."""
        cards: Sequence[Card] = [*hole, *board]
        if not self._any_cards:
            cards = next(hand for hand in self._hands(hole, board) if self.ranker.pattern(hand) == made)
        return packed(BestHand, (self.ranker.cards_of(made, cards), made.category, self.describe(made)))

    def _twin(self, ranks: WildRanks) -> "ShareJudge":
        twin = copy(self)
        twin.ranker = self.ranker.with_wild(ranks)
        return twin

    def _pattern(self, hole: Sequence[Card], board: Sequence[Card]) -> Pattern | None:
        ways = self._ways(len(hole), len(board))
        return max([self.ranker.best_taking(hole, own, board, shared) for own, shared in ways], default=None)

    def _hands(self, hole: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
        for own, shared in self._ways(len(hole), len(board)):
            for from_board in combinations(board, shared):
                for from_hole in combinations(hole, own):
                    yield from_hole + from_board


def takes(share: Share, size: int, hole: int, board: int) -> list[tuple[int, int]]:
    """The numbers of hole and board cards with which a share's largest hand, of at most `size`, can be formed."""
    from_hole = share.hole_cards
    from_board = share.board_cards
    ways = [
        (own, shared)
        for own in range(min(hole, size) + 1)
        for shared in range(min(board, size - own) + 1)
        if (from_hole is None or own in from_hole) and (from_board is None or shared in from_board)
    ]
    largest = max(map(sum, ways), default=0)
    return [way for way in ways if sum(way) == largest > 0]


def choices(order: HandOrder, share: Share, hole: int, board: int) -> int:
    """The ways to pick a hand for a share from so many hole and board cards."""
    ways = sum(comb(hole, own) * comb(board, shared) for own, shared in takes(share, order.size, hole, board))
    # In badugi every part of a hand is a hand too.
    return ways << order.size * order.distinct


def share_judges(variant: Variant) -> tuple[ShareJudge, ...]:
    """A judge for each share of a variant's showdown. Use it through `variant.derived`."""
    return tuple(ShareJudge(variant, share) for share in variant.rules_of(Share) or [Share()])
