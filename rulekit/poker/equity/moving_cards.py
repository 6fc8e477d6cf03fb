"""
Equity where cards are yet to be passed, or may set off triggers, so that no deal says by itself who ends with what.

The engine plays only the steps that move cards, with no betting, and the referee judges the hands that they leave. A
player who must give cards up keeps the best hand as it stands. If the round can go only a few ways, all are counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice
from math import comb, perm

from rulekit.core.actions import Action
from rulekit.core.next import Ask
from rulekit.core.source import Place
from rulekit.core.state import Round
from rulekit.core.step import passive_action, steps_of
from rulekit.core.stream import Stream
from rulekit.errors import RulekitError
from rulekit.judging.typed import facing_matters
from rulekit.poker.equity import limits
from rulekit.poker.equity.named_rounds import CardsToCome, RoundScript, every_ending, play_at_random, unnamed_shoe
from rulekit.poker.equity.question import EquityQuestion
from rulekit.poker.equity.result import Equity, summarise
from rulekit.poker.equity.showdowns import RefereedShowdowns, referee_seconds
from rulekit.poker.equity.slots import DealKey, deal_key
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import share_judges
from rulekit.scoring.wilds import WildRanks, wild_for_one
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal
from rulekit.steps.discard import Discard
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass
from rulekit.steps.places import board_place, boards_on_table
from rulekit.steps.showing import as_it_lay
from rulekit.steps.up_cards import UP_CARDS, wild_ranks

# What it costs to play one step for one seat, and to weigh one choice of cards to keep.
_STEP_SECONDS = 15e-6
_KEEP_SECONDS = 3e-6
# How long a sample may take unless more is asked for.
_SAMPLE_SECONDS = 4.0
_HANDS_REMEMBERED = 4096
# Nobody is ever short of the price of a card.
_ENDLESS_STACK = 10**30


def equity_with_moving_cards(
    question: EquityQuestion, *, samples: int | None, exact: bool, seed: int | str | None
) -> Equity:
    """The answer to a question whose `cards_move`. The options are those of `equity`."""
    rounds = _CardMovingRounds(question, Stream(seed))
    seconds = rounds.seconds()
    if seconds > limits.SLOWEST_DEAL_SECONDS:
        raise RulekitError(limits.TOO_MANY_WAYS)
    usual_samples = limits.sample_size(_SAMPLE_SECONDS / seconds)
    fewest_endings = _fewest_endings(question)
    if exact and fewest_endings > limits.MOST_DEALS:
        raise RulekitError(limits.TOO_MANY_DEALS)

    most_counted = 2 * usual_samples
    if exact or (not samples and fewest_endings <= most_counted):
        chances: dict[int, Exact] = defaultdict(int)
        count = 0
        endings = rounds.every_outcome()
        for outcome, chance in islice(endings, None if exact else most_counted):
            chances[outcome] += chance
            count += 1
        # Triggers may have made too many endings after all, and then the count is given up for a sample.
        if next(endings, None) is None:
            return summarise(question, chances, count, exact=True, path="engine")
    count = samples or usual_samples
    outcomes = Counter(rounds.random_outcome() for _ in range(count))
    return summarise(question, outcomes, count, exact=False, path="engine")


def _fewest_endings(question: EquityQuestion) -> float:
    """In how many ways the unknown cards can fall, leaving aside any that triggers add; infinite if that has no end."""
    unknown = sum(holding.unknown for holding in question.holdings)
    pile = len(question.pile)
    if question.variant.deck.copies:
        return perm(pile, min(pile, unknown))
    if unknown and any(trigger.can_follow_on() for trigger in question.variant.triggers):
        return float("inf")
    return int(pile**unknown)


def _moves_cards(step: StepRule, variant: Variant) -> bool:
    if isinstance(step, Expose):
        return facing_matters(variant)
    return isinstance(step, Deal | Pass | Discard | Buy)


class _CardMovingRounds(RoundScript):
    """The rounds of one question, cut down to the steps that move cards."""

    # A card that nobody sees changes no chances.
    burns = False

    def __init__(self, question: EquityQuestion, stream: Stream) -> None:
        variant = question.variant
        self._question = question
        self._variant = variant
        self._stream = stream
        self._step_numbers = [number for number, step in enumerate(variant.steps) if _moves_cards(step, variant)]
        self._steps = tuple(steps_of(variant)[number] for number in self._step_numbers)
        self._showdowns = RefereedShowdowns(variant)
        self._cards_to_give_up = lru_cache(_HANDS_REMEMBERED)(self._worst_cards)
        self._named: CardsToCome = {}
        places: list[Place] = [*range(len(question.hands)), *map(board_place, question.boards)]
        for place, holding in zip(places, question.holdings, strict=True):
            for slot in holding.slots:
                earlier = self._named.get((place, slot.deal), ())
                self._named[place, slot.deal] = (*earlier, slot.card)

    def seconds(self) -> float:
        """About how long one round takes."""
        variant = self._variant
        hands = self._question.hands
        ways_to_keep = sum(
            comb(before.most, min(before.most, step.count))
            for step, before in zip(variant.steps, variant.dealt, strict=False)
            if isinstance(step, Pass | Discard)
        )
        discarded = sum(step.count for step in variant.rules_of(Discard))
        largest_hand = max(0, max(len(hand.slots) for hand in hands) - discarded)
        playing = _STEP_SECONDS * len(self._steps) + _KEEP_SECONDS * limits.capped(ways_to_keep)
        return (playing + referee_seconds(variant, largest_hand)) * len(hands)

    def random_outcome(self) -> int:
        """The outcome of one random round."""
        state = self._new_round()
        play_at_random(state, self._named, self)
        return self._outcome(state)

    def every_outcome(self) -> Iterator[tuple[int, Fraction]]:
        """The outcome and the chance of each way that a round can go."""
        for state, chance in every_ending(self._new_round(), self._named, self):
            yield self._outcome(state), chance

    def deal_key(self, state: Round) -> DealKey | None:
        if isinstance(state.step, Buy):
            return None
        return deal_key(self._step_numbers[state.place], state.step)

    def choose(self, state: Round, ask: Ask, to_come: CardsToCome) -> Action:
        option = ask.options[0]
        has_named_a_bought_card = to_come.get((ask.seat, None))
        if isinstance(state.step, Buy) and has_named_a_bought_card:
            return Action(option.name)
        if option.name not in ("pass", "discard") or not option.min:
            return passive_action(state)
        hand = state.hand(ask.seat)
        board = tuple([card for zone in boards_on_table(state).values() for card in zone.facing(down=False)])
        wild = wild_ranks(state) + wild_for_one(state.variant, hand.facing(down=True))
        return Action(option.name, self._cards_to_give_up(tuple(sorted(hand.cards)), int(option.min), board, wild))

    def _new_round(self) -> Round:
        question = self._question
        state = Round(self._variant, unnamed_shoe(question, self._stream), (_ENDLESS_STACK,) * len(question.hands))
        state.steps = self._steps
        # This is how a deal that may run short knows of the dead cards.
        state.log("fold", cards=question.dead)
        return state

    def _worst_cards(
        self, cards: tuple[Card, ...], count: int, board: tuple[Card, ...], wild: WildRanks
    ) -> tuple[Card, ...]:
        """So many cards without which a hand, with the board so far, is strongest by the first share's ranking."""
        ranker = self._variant.derived(share_judges)[0].with_wild(wild).ranker
        best_kept = max(combinations(cards, len(cards) - count), key=lambda kept: ranker.strength(kept + board))
        rest = list(cards)
        for card in best_kept:
            rest.remove(card)
        return tuple(rest)

    def _outcome(self, state: Round) -> int:
        hands = [[as_it_lay(state.hand(seat))] for seat in state.live]
        boards = {name: as_it_lay(zone) for name, zone in boards_on_table(state).items()}
        return self._showdowns.outcome(hands, boards, state.notes.get(UP_CARDS, ()))
