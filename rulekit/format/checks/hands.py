"""A search of the hands that can arise against a dealer. The rules themselves judge each hand that it finds."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulekit.format.checks.table import dealt_in_all
from rulekit.rules.cards import Card
from rulekit.rules.conditions import Conditional, Pay
from rulekit.rules.dealer_steps import SideBet, Split, Turn
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.hands import Holding
from rulekit.scoring.moves import Moves

# The effort, in hands tried, that one question and one file may cost. Past it the benefit of the doubt is given.
_ONE_QUESTION = 25_000
_ONE_FILE = 60_000


class HandSearch:
    """
    Walks one hand of each kind that some conditions can tell apart.

    It takes the deck to be unlimited, so it may find a hand that a small deck cannot deal, but it misses none.
    """

    def __init__(self, variant: Variant) -> None:
        self._counting, self._moves = variant.derived(Counting), variant.derived(Moves)
        self._turn = variant.step_of(Turn) or Turn()
        self._pack = list(dict.fromkeys(variant.deck.pack))
        self._colors = {suit.letter: suit.color for suit in variant.deck.suits}
        self._splits = any(isinstance(move, Split) for move in self._turn.moves)
        self._wilds = variant.wilds
        out = dealt_in_all(variant)
        self._dealt = out.most
        self._left, self._gave_up = _ONE_FILE, False
        asked = list({move.dealer_up for move in self._turn.moves if move.dealer_up})
        self._ups: Sequence[Card | None] = [None]
        if asked and out.dealer_up:
            self._ups = list({tuple(map(card.among, asked)): card for card in self._pack}.values())

    def stuck(self) -> tuple[Holding, Card | None, tuple[str, ...]] | None:
        """An unfinished hand with no action that is free, the up card that it faces, and the actions that it has."""
        for up in self._ups:
            for hand in self._hands(self._turn.moves, self._dealt, [up]):
                if hand.doubled or hand.one_card or self._counting.tally(hand.cards).total >= self._counting.target:
                    continue
                allowed = self._moves.allowed(hand, up)
                if {"hit", "stand", "surrender"}.isdisjoint(allowed):
                    return hand, up, allowed
        return None

    def may_match(self, row: Pay, bet: SideBet | None, unless: Sequence[Pay] = ()) -> bool:
        """Whether some hand may meet a row's conditions and none of `unless`, in a side bet or else when settled."""
        if self._left <= 0:
            return True
        self._left -= len(self._pack)
        row = replace(row, dealer_up=None)
        if bet:
            hands = self._hands([row, *unless], 2 + bet.with_dealer_up, [], row)
        else:
            walk = self._hands([row, *unless, *self._turn.moves], self._dealt, self._ups, row)
            hands = (hand for hand in walk if not self._counting.tally(hand.cards).bust)
        ranking = bet.ranking if bet else "high"
        holds = partial(self._counting.holds, up=None, ranking=ranking)
        return any(holds(row, hand) and not any(holds(one, hand) for one in unless) for hand in hands) or self._gave_up

    def _hands(
        self, rules: Sequence[Conditional], dealt: int, ups: Sequence[Card | None], goal: Pay | None = None
    ) -> Iterator[Holding]:
        """The shortest hands first; or, with a goal, depth first and only those that could grow to meet it."""
        holding = goal.holding if goal else None
        longest = len(holding) if holding else goal.count.high if goal and goal.count else None
        kind_of, cards = self._kinds(rules, max(dealt, longest or 0))
        cards = [card for card in cards if not holding or card.among(holding)]
        queue, seen = deque([Holding(())]), set()
        stop, self._gave_up = max(0, self._left - _ONE_QUESTION), False
        while queue:
            hand = queue.pop() if goal else queue.popleft()
            if len(hand.cards) < (2 if hand.after_split else dealt):
                starts = [hand]
            else:
                yield hand
                starts = [start for up in ups for start in self._next(hand, up)]
                self._left -= len(ups) * (1 + len(rules) // 4) + len(hand.cards) // 4
            for start in dict.fromkeys(starts):
                if longest is not None and len(start.cards) >= max(longest, dealt):
                    continue
                for card in cards:
                    longer = Holding((*start.cards, card), *start[1:])
                    if (kind := kind_of(longer)) not in seen:
                        seen.add(kind)
                        queue.append(longer)
                self._left -= len(cards) * (1 + len(start.cards) // 10)
            if self._left <= stop:
                self._gave_up = True
                return

    def _next(self, hand: Holding, up: Card | None) -> Iterator[Holding]:
        """The hands that are waiting for a card after each allowed action."""
        for action in self._moves.allowed(hand, up):
            if action in ("hit", "double"):
                yield hand._replace(drawn=True, doubled=hand.doubled or action == "double")
            elif action == "split" and (rule := self._moves.split(hand, up)):
                yield from (Holding((card,), after_split=True, one_card=rule.one_card) for card in hand.cards)

    def _kinds(self, rules: Sequence[Conditional], length: Exact) -> tuple[Callable[[Holding], Hashable], list[Card]]:
        """What tells hands apart under some rules, now or after more cards; and one card of each kind."""
        asked = {name for rule in rules for name in rule.conditions}
        holdings = [rule.holding for rule in rules if rule.holding]
        named = {name for holding in holdings for name in holding}
        longest_holding = max(map(len, holdings), default=0)
        counts = [rule.count.low if rule.count.high is None else rule.count.high for rule in rules if rule.count]
        many = max([2, length, *counts]) + 1
        by_rank = not asked.isdisjoint(("pair", "category"))
        by_suit = not asked.isdisjoint(("suited", "suit", "same_color", "category"))
        worths, tally, colors = self._counting.worths, self._counting.tally, self._colors
        held = {card: card if card in named else card.rank if card.rank in named else "" for card in self._pack}
        for card in self._pack if "category" in asked else ():
            held[card] = card if any(card.among(wild.cards) for wild in self._wilds) else held[card] or card.rank

        def kind_of(hand: Holding) -> Hashable:
            cards = hand.cards
            kind: list[Hashable] = [tally(cards).sums, min(len(cards), many), hand[1:]]
            if self._splits and len(cards) <= 2:
                same = worths[cards[0]] == worths[cards[-1]]
                kind.append(same and (cards if by_rank or by_suit or named else worths[cards[0]]))
            if by_rank:
                kind.append(_shared({card.rank for card in cards}))
            if by_suit:
                suits = {card.suit for card in cards}
                kind += [_shared(suits), _shared({colors.get(suit, "") for suit in suits})]
            if "category" in asked or (len(cards) <= longest_holding and all(map(held.get, cards))):
                kind.append(tuple(sorted(map(held.__getitem__, cards))))
            return tuple(kind)

        kinds = {(worths[card], held[card], by_rank and card.rank, by_suit and card.suit): card for card in self._pack}
        return kind_of, list(kinds.values())


def _shared(values: set[str]) -> str | None:
    return values.copy().pop() if len(values) == 1 else None
