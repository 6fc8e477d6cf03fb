"""
The fixed strategy whose edge is calculated.

It is the best play for the cards of one hand, any that it has replaced, and those that the dealer shows, with no notice
of any other card. A `StartPolicy` holds it as arrays for one start of the dealer's, and a `Strategy` looks single hands
up in those.

A raise before the cards multiplies every stake of the round, and changes no later choice. So it is made, at its
greatest size, just where the round favours the player.
"""

from collections.abc import Hashable, Sequence
from copy import copy
from fractions import Fraction

import numpy as np

from rulekit.casino.blackjack.best_play import BestPlay
from rulekit.casino.blackjack.expectations import EXPECTATIONS
from rulekit.casino.blackjack.graph import ACTIONS, EMPTY, HandGraph
from rulekit.casino.blackjack.replacing import (
    Choices,
    add_replacements,
    add_replacements_as_if_unmissed,
    choices_of,
    solve_with_splits,
)
from rulekit.casino.blackjack.several_hands import RoundValue, SeveralHands
from rulekit.casino.blackjack.shapes import Shapes
from rulekit.casino.blackjack.switching import Switching
from rulekit.casino.blackjack.tables import SolverTables
from rulekit.casino.part_dealt import Gone
from rulekit.casino.results import TooLarge
from rulekit.compute.arrays import Floats, Indices
from rulekit.engine.view import HandView
from rulekit.errors import RulekitError
from rulekit.format.load import checked_variant
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.scoring.hands import Played
from rulekit.steps.moves import Raise

_MOST_REMEMBERED = 200_000
# Rounding must not decide whether to raise.
_NO_GAIN = 1e-12
# A hint cannot wait for more hands than these to be solved after a replace.
_QUICK_REPLACED_DECISIONS = 150_000
_HURRIED = (
    "To save time, a new hand is valued as if the cards that it replaced were still in the shoe. The game's own house"
    " edge counts those cards."
)


class StartPolicy:
    """The play of every hand against one start of the dealer's."""

    play: BestPlay
    """The shoe, and the expectations of every hand."""
    graph: HandGraph
    """The hands."""
    scores: Floats
    """By node, how good each action is."""
    choice: Indices
    """The action that is taken at each node, where that is not to split again."""
    choices: list[Choices]
    """The play of a hand that has not been replaced, and then that of the new hand after each set of discards."""
    after_replace: Indices
    """For each node that may be replaced, the place in `choices` of the play that follows."""
    switching: Switching | None
    """When to switch, in a game that allows it."""

    def __init__(self, tables: SolverTables, seen: Sequence[Card], *, hurried: bool = False) -> None:
        """Solve every hand against these cards; if `hurried`, a replace only roughly. Raises `TooLarge`."""
        order = tables.order
        self.graph = tables.graph(seen)
        self.play, splits = solve_with_splits(tables, seen, tables.shoe(seen))
        later_choices: dict[tuple[int, ...], Choices] = {}
        if self.graph.replaced is not None:
            if hurried or tables.classes.unlimited:
                add_replacements_as_if_unmissed(self.play)
            else:
                later_choices = add_replacements(tables, seen, self.play, splits.notes)
            if hurried:
                splits.notes.append(_HURRIED)
        self.scores = self.play.scores
        self.choice = self.play.choice
        self.choices = [choices_of(self.play, splits), *later_choices.values()]
        self._place_after = {discards: place for place, discards in enumerate(later_choices, 1)}
        self.after_replace = np.zeros(len(self.graph), np.intp)
        for discards, place in self._place_after.items():
            self.after_replace[self.graph.discard_sets[discards]] = place
        self.switching = Switching(self.play, order.switches_first) if order.switches else None

        self._one_hand = RoundValue(self.play.expected[EMPTY].copy(), tuple(splits.notes))
        self._several_hands = SeveralHands(tables, self.play, splits, self.switching) if order.hands > 1 else None
        self._round_values: dict[bool, RoundValue] = {}

    def round_value(self, *, hurried: bool = False) -> RoundValue:
        """The value of the whole round. With a switch that takes far longer than the play, unless it is `hurried`."""
        if self._several_hands is None:
            return self._one_hand
        if hurried not in self._round_values:
            self._round_values[hurried] = self._several_hands.round_value(hurried)
        return self._round_values[hurried]

    def choices_after(self, discards: Sequence[Card]) -> Choices:
        """The play of a hand that has replaced these cards, or none."""
        if not discards:
            return self.choices[0]
        classes = self.graph.classes
        counts = tuple(map(int, classes.counts - classes.without(discards)))
        return self.choices[self._place_after.get(counts, 0)]


class Policies:
    """The policy against each of the dealer's starts, made when first needed. Get it from `policies`."""

    tables: SolverTables
    """The variant's tables, and the shoe."""

    def __init__(self, variant: Variant, gone: Gone = (), *, hurried: bool = False) -> None:
        variant.derived(SolverTables).check_size()
        self.tables = variant.derived(SolverTables).without(gone)
        self._hurried = hurried
        self._starts_by_first_choice = self.tables.starts_by_first_choice() if self.tables.order.raises else {}
        self._by_start: dict[Hashable, StartPolicy] = {}
        self._refusal: TooLarge | None = None

    def against(self, seen: Sequence[Card]) -> StartPolicy:
        """The policy when the dealer shows these cards. Raises `TooLarge`."""
        key = self.tables.start_key(seen)
        if key not in self._by_start:
            if self._refusal:
                raise copy(self._refusal)
            try:
                self._by_start[key] = StartPolicy(self.tables, seen, hurried=self._hurried)
            except TooLarge as error:
                # A bot asks at every decision, and should not wait for the same answer again.
                self._refusal = copy(error)
                raise
        return self._by_start[key]

    def round_value(self, seen: Sequence[Card], *, hurried: bool = False) -> RoundValue:
        """The value of the whole round when the dealer comes to show these cards, with any raise."""
        unraised = self.against(seen).round_value(hurried=hurried)
        times = self.raise_times(seen, hurried=hurried)
        return unraised.raised(times) if times else unraised

    def before_raise(self, seen: Sequence[Card], *, hurried: bool = False) -> RoundValue:
        """The value of a round with no raise, given those of some face-up cards that come before a raise."""
        shown = seen[: self.tables.order.shown_before_raise]
        starts = self._starts_by_first_choice.get(self.tables.start_key(shown), [])
        of_all = sum(start.chance for start in starts)
        expected = np.zeros(EXPECTATIONS)
        notes: list[str] = []
        for start in starts:
            round_value = self.against(start.seen).round_value(hurried=hurried)
            expected += start.chance / of_all * round_value.expected
            notes += round_value.notes
        return RoundValue(expected, tuple(notes))

    def raise_times(self, seen: Sequence[Card], *, hurried: bool = False) -> int:
        """How many first wagers are added before the cards, given the dealer's face-up cards then or later."""
        if not self.tables.order.raises:
            return 0
        allowed = self.tables.rules.allowed_before_cards(seen)
        move = allowed.get("raise")
        if not isinstance(move, Raise):
            return 0
        if self.before_raise(seen, hurried=hurried).value > _NO_GAIN:
            return int(move.times.high or move.times.low)
        return 0 if "check" in allowed else int(move.times.low)


def policies(variant: Variant, gone: Gone) -> Policies:
    """The policies for a shoe that lacks some cards. Only those for a full shoe are kept with the variant."""
    return Policies(variant, gone) if gone else variant.derived(Policies)


def quick_policies(variant: Variant, gone: Gone) -> Policies:
    """Like `policies`, for a hint. Where it would take long to solve every replace, those are valued roughly."""
    tables = variant.derived(SolverTables)
    tables.check_size()
    if tables.replaced_decisions > _QUICK_REPLACED_DECISIONS:
        return Policies(variant, gone, hurried=True)
    return policies(variant, gone)


class Strategy:
    """
    The best play for the cards in one hand, any that it has replaced and those that the dealer shows, from a full shoe.

    It takes no notice of other hands, the seat's own included, and so it is the same at every table. Only a switch
    looks at two, and it values each as if it were the only one.
    """

    card_class: dict[Card, int]
    """A number for each card, which is equal for cards that the rules do not tell apart."""

    def __init__(self, variant: Variant, gone: Gone = ()) -> None:
        self._title = variant.title
        self._policies = policies(variant, gone)
        self._shapes = variant.derived(Shapes)
        self._heeds_order = self._policies.tables.rules.heeds_hand_order
        self._chosen: dict[Hashable, str] = {}
        self.card_class = self._shapes.classes.of

    def choose(
        self,
        hand: Played,
        dealer_cards_seen: Sequence[Card],
        hands: int,
        allowed: Sequence[str],
        *,
        free: Exact | None = None,
        discards: Sequence[Card] | None = None,
    ) -> str:
        """
        The action to take on a turn.

        @param hand The hand in play.
        @param dealer_cards_seen The dealer's face-up cards, in the order dealt.
        @param hands How many hands the seat holds. It matters only through what is allowed.
        @param allowed The names of the actions on offer.
        @param free The part of the hand's stake that the house put up, from 0 to 1. A view's hand knows its own.
        @param discards The cards that it has replaced, or that the hand it was split from had. A view's hand knows.
        @return One of those names.
        """
        if free is None:
            free = free_part(hand) if isinstance(hand, HandView) else 0
        if discards is None:
            discards = hand.discards if isinstance(hand, HandView) else ()
        cards = self._classes(hand.cards)
        if not self._heeds_order:
            cards = tuple(sorted(cards))
        marks = hand.after_split, hand.doubled, hand.one_card, hand.drawn, hand.switched, hand.replaced
        key = cards, self._classes(dealer_cards_seen), self._classes(discards), free, marks, *allowed
        action = self._chosen.get(key)
        if action is None:
            if len(self._chosen) >= _MOST_REMEMBERED:
                self._chosen.clear()
            if "check" in allowed or "raise" in allowed:
                action = self._best_early(hand, dealer_cards_seen, allowed)
            else:
                action = self._best(hand, free, discards, dealer_cards_seen, allowed)
            self._chosen[key] = action
        return action

    def raise_times(self, dealer_cards_seen: Sequence[Card]) -> int:
        """How many first wagers to add before the cards are dealt; 0 for a check, or in a game with no such raise."""
        # The cards are looked up so that one from another deck is refused.
        self._classes(dealer_cards_seen)
        return self._policies.raise_times(dealer_cards_seen)

    def switches(self, one: Played, other: Played, dealer_cards_seen: Sequence[Card]) -> bool:
        """Whether to swap the second cards of two hands as dealt. It is False in a game with no `<switch>`."""
        if len(one.cards) != 2 or len(other.cards) != 2:
            raise RulekitError("a switch is between two hands of two cards each")
        # The dealer's cards are looked up too, so that one from another deck is refused.
        classes = self._classes([*one.cards, *other.cards, *dealer_cards_seen])
        switching = self._policies.against(dealer_cards_seen).switching
        return switching is not None and bool(switching.swaps(*np.array(classes[:4])))

    def hand_key(self, hand: Played) -> Hashable:
        """A key that is equal for hands with the same moves, choices and verdicts, now and after the same cards."""
        shape = self._shapes.of(hand)
        if shape is None:
            return None
        return shape.key, self._shapes.packed_cards(hand, shape)

    def __repr__(self) -> str:
        return f"<Strategy for {self._title}>"

    def _classes(self, cards: Sequence[Card]) -> tuple[int, ...]:
        try:
            return tuple(map(self.card_class.__getitem__, cards))
        except KeyError as error:
            raise RulekitError(f"{error.args[0]} is not a card of this deck") from None

    def _best_early(self, hand: Played, seen: Sequence[Card], allowed: Sequence[str]) -> str:
        """The action at a turn before the cards, or before the peek."""
        if "raise" in allowed:
            return "raise" if "check" not in allowed or self.raise_times(seen) else "check"
        if "surrender" not in allowed:
            return "check"
        policy = self._policies.against(seen)
        node = policy.graph.find(hand)
        return "surrender" if node is not None and policy.play.given_up_early[node] else "check"

    def _best(
        self, hand: Played, free: Exact, discards: Sequence[Card], seen: Sequence[Card], allowed: Sequence[str]
    ) -> str:
        offered = [action for action, name in enumerate(ACTIONS) if name in allowed]
        if not offered:
            raise RulekitError(f"the strategy chooses among {', '.join(ACTIONS)}, and none of them is on offer")
        policy = self._policies.against(seen)
        node = policy.graph.find(hand, free)
        if node is None:
            # A hand that this shoe cannot deal has no best play, but tables of all hands still ask for one.
            return ACTIONS[offered[0]]
        return ACTIONS[max(offered, key=policy.choices_after(discards).scores[node].__getitem__)]


def strategy(variant: Variant) -> Strategy:
    """The strategy whose edge `house_edge` gives. Raises `TooLarge` for a game that is too large to solve."""
    return checked_variant(variant).derived(Strategy)


def free_part(hand: HandView) -> Exact:
    """The part of a hand's stake that the house put up."""
    return Fraction(hand.free) / hand.stake if hand.free else 0
