"""
The quick sampler, for a position in which no hand bears on another and a hand is judged by its cards alone.

Each hand is then dealt and played to the showdown on its own. So the seat's own hands can come first, and a deal can
stop at the first opponent who beats them all.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from random import Random

from rulekit.bots.poker.dealing import cards_drawn, is_worth_paying
from rulekit.bots.poker.keeping import without
from rulekit.bots.poker.metered_judge import Promise
from rulekit.bots.poker.position import ComingStep, PotPosition
from rulekit.bots.poker.reading import Opponent
from rulekit.bots.poker.sampler import CardPlan, Layers, Sampler, has_lost, part_won
from rulekit.rules.cards import Card
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw

# With at most so many ways to discard, each is tried against the board.
_FEW_WAYS = 6
# At a sampled showdown the seat has this number, and its opponents count on from it.
_OWN_NUMBER = 0


class SeparateHandsSampler(Sampler):
    """Samples showdowns at a position whose `hands_are_separate`."""

    budget = 95_000
    """The work that one decision may take."""
    long_budget = 1_200_000
    """The work that a hint may take while its chance is too rough to show."""

    def __init__(self, position: PotPosition, rng: Random) -> None:
        super().__init__(position, rng)
        self._boards: dict[str, list[Card]] = {}

    def showdown(self, plans: Sequence[CardPlan], pots: Sequence[Layers]) -> list[float]:
        """The part that each plan wins of each pot, plan by plan, in one new deal that all the plans share."""
        position = self._position
        strength = self._meter.strength
        shares = range(len(self._judges))
        self._pile.next_deal(position.unseen, position.discards)
        self._same_cards.next_deal()
        self._boards = {
            name: [*cards, *self._pile.take(position.board_needs[name])] for name, cards in position.boards.items()
        }
        boards = [judge.board_cards(self._boards) for judge in self._judges]
        own_hands = [self._own_hand(plan) for plan in plans]
        by_plan = [[strength(share, hand, boards[share]) for share in shares] for hand in own_hands]
        best_of_plans = list(map(max, zip(*by_plan, strict=True)))

        # A part of a pot that no opponent contests is won already.
        results = [layers.get(0, 0.0) for _ in plans for layers in pots]
        strengths: list[dict[int, int]] = [{} for _ in shares]
        beaten = [False for _ in shares]
        for number, opponent in enumerate(position.opponents, 1):
            hand = self._opponents_hand(opponent)
            for share in shares:
                theirs = 0 if beaten[share] else strength(share, hand, boards[share])
                strengths[share][number] = theirs
                if theirs > best_of_plans[share]:
                    beaten[share] = True
            if has_lost(best_of_plans, beaten):
                break
            if not any(number in layers for layers in pots):
                continue
            # Some part of a pot is contested by just the opponents so far.
            for plan_number, own_strengths in enumerate(by_plan):
                for share in shares:
                    strengths[share][_OWN_NUMBER] = own_strengths[share]
                part = part_won(strengths, range(number + 1), _OWN_NUMBER)
                for result, layers in enumerate(pots, plan_number * len(pots)):
                    results[result] += part * layers.get(number, 0.0)
        return results

    def _own_hand(self, plan: CardPlan) -> list[Card]:
        """The seat's hand at the showdown. Its discards go to no muck, since they differ from plan to plan."""
        self._same_cards.next_plan()
        hand = list(plan.kept)
        if plan.new:
            hand += self._take_own(plan.new)
        return self._play_on(hand, self._position.coming, 0, self._take_own, muck=[])

    def _take_own(self, count: int) -> list[Card]:
        return self._same_cards.take(_OWN_NUMBER, count)

    def _opponents_hand(self, opponent: Opponent) -> list[Card]:
        """An opponent's hand at the showdown. They play for a share that is picked at random."""
        position = self._position
        share = int(self._random() * len(self._judges))
        coming = position.under_way + position.coming if opponent.seat > position.seat else position.coming
        honest = self._is_honest()
        kept = self._kept_through_draws(opponent, share, honest) if opponent.draws else list(opponent.up)
        fresh = self._pile.take(len(opponent.up) + opponent.hidden - len(kept))
        if fresh and honest:
            # Adding a random fraction rounds the number up or down by chance.
            more_picks = int(opponent.picks - 1 + self._random())
            if more_picks:
                fresh = self._pile.best_of(fresh, more_picks, self._promise_beside(kept, share, coming))
        return self._play_on(kept + fresh, coming, share, self._pile.take, self._pile.muck)

    def _promise_beside(
        self, kept: list[Card], share: int, coming: list[ComingStep]
    ) -> Callable[[list[Card]], Promise]:
        """A function that says how good some cards look together with those kept."""
        # Before a draw for low, a hand is as good as the cards that it will keep.
        drawing_for_low = self._judges[share].ranker.order.low and any(isinstance(later.step, Draw) for later in coming)

        def promise(fresh: list[Card]) -> Promise:
            cards = kept + fresh
            if drawing_for_low:
                ordered, worth_keeping = self._meter.sort(share, cards, last=False)
                cards = ordered[:worth_keeping]
            return self._meter.promise(share, cards, self._boards_so_far[share])

        return promise

    def _play_on(
        self,
        hand: list[Card],
        coming: list[ComingStep],
        share: int,
        take: Callable[[int], list[Card]],
        muck: list[Card],
    ) -> list[Card]:
        """A hand after the coming steps, played for one share. New cards come from `take`, and old go to `muck`."""
        for step, showing, last in coming:
            if isinstance(step, Deal):
                hand += take(step.each)
            elif isinstance(step, Draw):
                ordered, worth_keeping = self._meter.sort(share, hand, last)
                fresh = take(cards_drawn(step, len(hand), len(hand) - worth_keeping))
                keep = len(hand) - len(fresh)
                hand = ordered[:keep] + fresh
                muck += ordered[keep:]
            elif isinstance(step, Discard):
                kept = self._kept_at_discard(share, hand, max(0, len(hand) - step.count), showing)
                muck += without(hand, kept)
                hand = kept
            elif isinstance(step, Buy) and is_worth_paying(step.price, self._position.pot_when_called):
                hand += take(1)
        return hand

    def _kept_at_discard(self, share: int, hand: list[Card], keep: int, showing: dict[str, int]) -> list[Card]:
        boards_then = {name: cards[: showing[name]] for name, cards in self._boards.items()}
        board = self._judges[share].board_cards(boards_then)
        if not board or comb(len(hand), keep) > _FEW_WAYS:
            ordered, _ = self._meter.sort(share, hand, last=True)
            return ordered[:keep]
        return list(max(combinations(hand, keep), key=lambda kept: self._meter.promise(share, kept, board)))
