"""What a hand may do on its turn, and when the dealer draws."""

from collections.abc import Sequence

from rulekit.rules.cards import Card
from rulekit.rules.dealer_steps import Dealer, Move, Settle, Split, Turn
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.hands import Played
from rulekit.scoring.totals import Tally


class Moves:
    """The choices of a variant's `<turn>`. Use it through `variant.derived`."""

    by_total: bool
    """Whether a hand's tally alone decides its choices, so that they can be looked up by it."""

    def __init__(self, variant: Variant) -> None:
        self._counting = variant.derived(Counting)
        moves = (variant.step_of(Turn) or Turn()).moves
        self._splits = tuple(move for move in moves if isinstance(move, Split))
        self._by_name = {move.tag: [other for other in moves if other.tag == move.tag] for move in moves}
        self._counts_cards = any(row.count is not None for row in (variant.step_of(Settle) or Settle()).rows)
        self.by_total = not self._counts_cards and all(
            move.tag in ("hit", "stand") and move.conditions.keys() <= {"total", "soft"} for move in moves
        )

    def allowed(self, hand: Played, up: Card | None, hands: int = 1) -> tuple[str, ...]:
        """
        The actions open to a hand, in the file's order, chips and the end of the shoe aside.

        @param hand The hand.
        @param up The dealer's first up card.
        @param hands How many hands the seat holds.
        @return The actions' names; none when the hand is finished.
        """
        counting = self._counting
        tally = counting.tally(hand.cards)
        if tally.total >= counting.target and not (
            tally.soft and self._counts_cards and not counting.is_blackjack(hand.cards, hand.after_split)
        ):
            return ()
        if hand.one_card:
            return ("stand", "split") if self.split(hand, up, hands) else ()
        names = []
        for name, moves in self._by_name.items():
            if name == "split":
                if self.split(hand, up, hands):
                    names.append(name)
                continue
            for move in moves:
                if self._applies(move, hand, up):
                    names.append(name)
                    break
        return () if hand.doubled and names == ["stand"] else tuple(names)

    def offered(self, hand: Played, up: Card | None, hands: int, can_pay: bool, dealable: bool) -> tuple[str, ...]:
        """Like `allowed`, less what the seat cannot match its stake for and what the shoe has no card for."""
        names = self.allowed(hand, up, hands)
        if can_pay and dealable:
            return names
        barred = ("double", "split") if dealable else ("hit", "double", "split")
        names = tuple([name for name in names if name not in barred])
        return () if names == ("stand",) and (hand.one_card or hand.doubled or not dealable) else names

    def split(self, hand: Played, up: Card | None, hands: int = 1) -> Split | None:
        """The rule under which a hand may be split, if it may."""
        cards, worths = hand.cards, self._counting.worths
        if len(cards) != 2 or hand.doubled or worths[cards[0]] != worths[cards[1]]:
            return None
        rule = next((rule for rule in self._splits if self._counting.holds(rule, hand, up)), None)
        return rule if rule and hands < rule.hands else None

    def _applies(self, move: Move, hand: Played, up: Card | None) -> bool:
        name = move.tag
        if hand.doubled:
            if name != "stand" and not move.doubled:
                return False
        elif name == "double":
            if move.count is None and len(hand.cards) != 2:
                return False
        elif name == "surrender" and (
            (hand.drawn and move.count is None) or (hand.after_split and move.after_split is None)
        ):
            return False
        return not move.conditions or self._counting.holds(move, hand, up)


def dealer_draws(rule: Dealer, tally: Tally, cards: int) -> bool:
    """Whether a dealer who holds so many cards, with this tally, takes another."""
    if rule.max_cards is not None and cards >= rule.max_cards:
        return False
    return tally.total < rule.stands_on or (rule.hits_soft and tally.soft and tally.total == rule.stands_on)


def insurable(counting: Counting, up_cards: Sequence[Card]) -> bool:
    """Whether insurance is offered: the dealer shows one card, which has several worths and could make a blackjack."""
    return len(up_cards) == 1 and len(counting.worths[up_cards[0]]) > 1 and counting.may_become_blackjack(up_cards)
