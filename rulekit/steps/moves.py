"""
The moves of a `<turn>`: when each is allowed, what it does, and its words.

What a move does is its `Effect`. The engine, the checks, the solver and the kernel's tables all go by that.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from rulekit.core.events import Event
from rulekit.core.step import Line
from rulekit.rules import limits
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.compiling import cached
from rulekit.rules.numbers import Exact, Range
from rulekit.rules.places import HAND
from rulekit.rules.report import Report
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed, range_text
from rulekit.scoring import keys
from rulekit.scoring.conditions import Compound, Facts, sight_of
from rulekit.scoring.groups import Groups
from rulekit.scoring.hands import Holding, Played
from rulekit.scoring.pay_rows import Row
from rulekit.scoring.scorer import Scorer
from rulekit.scoring.sight import MARKS, Scoring, Sight, together

_MOST_GROUPS: Final = 20_000
_DOUBLED: Final = frozenset({"doubled"})


@dataclass(frozen=True)
class Effect:
    """What a move does to a hand."""

    stake: Exact = 1
    """The stake on each hand that it leaves, as a multiple of the old one."""
    free: bool = False
    """Whether the house, and not the player, puts up what that adds."""
    splits: bool = False
    """Whether each card starts a hand of its own, which is dealt a second when it comes into play."""
    replaces: bool = False
    """Whether the hand gives up all its cards, and is dealt as many new ones."""
    cards: int = 0
    """How many cards the hand then takes."""
    marks: tuple[str, ...] = ()
    """The flags of `Holding` that it sets."""
    ends: bool = False
    """Whether the hand is then finished."""
    gives_up: Exact | None = None
    """The part of its stake that the hand loses, if it is not to be compared with the dealer's."""

    @property
    def cost(self) -> Exact:
        """What the player pays, as a multiple of the hand's stake."""
        hands = 2 if self.splits else 1
        return 0 if self.free else self.stake * hands - 1

    @property
    def needs_cards(self) -> bool:
        """Whether it takes a card from the shoe."""
        return self.cards > 0 or self.splits or self.replaces

    def on(self, hand: Holding) -> list[Holding]:
        """The hands that it leaves, before they take any card."""
        flags: dict[str, Any] = dict.fromkeys(self.marks, True)
        if self.replaces:
            return [hand._replace(cards=(), **flags)]
        return [Holding((card,), **flags) for card in hand.cards] if self.splits else [hand._replace(**flags)]


@rule_class
class Move(Compound):
    """An action that a turn allows. Its tag is the action's name."""

    line: ClassVar[Line] = ""
    """The words of its event. A raise has none here, since a `<bet>` logs one too and `narrate` words both."""

    @property
    def effect(self) -> Effect:
        """What it does."""
        raise NotImplementedError

    def applies(self, facts: Facts) -> bool:
        """Whether a hand may make it, as far as the hand and the up card can say."""
        return (not facts.hand.doubled or bool(self.doubled)) and self.is_met(facts)

    def sight(self, scoring: Scoring) -> Sight:
        """All that `applies` can tell apart."""
        return together([self.own_sight(scoring), Compound.sight(self, scoring)])

    def own_sight(self, scoring: Scoring) -> Sight:
        """What `applies` can tell apart, conditions aside. By default that is all of the hand and the up card."""
        return Sight(hand=(keys.Key(),), marks=MARKS, up=(keys.Key(),))

    def has_room(self, hands: int) -> bool:
        """Whether a seat that holds so many hands may make it."""
        return True

    def check(self, report: Report) -> None:
        """Report what is wrong with its attributes."""

    def describe(self, variant: Variant) -> str:
        """The move as a line of the rules."""
        raise NotImplementedError

    def choice(self, variant: Variant) -> str:
        """The move as one of a few choices in a sentence."""
        words = self.verb(variant) + (f" ({self.name})" if self.name else "")
        return words + (f", if {listed(self.clauses(variant), 'and')}" if self.asked else "")

    def verb(self, variant: Variant) -> str:
        """What the player does, in a word or a few."""
        return self.tag

    def sentence(self, does: str, clauses: list[str]) -> str:
        """A line that says what the move does, and when."""
        name = self.tag.capitalize() + (f" ({self.name})" if self.name else "")
        return f"{name}: {does}" + (f", if {listed(clauses, 'and')}." if clauses else ".")


@rule_class
class Hit(Move):
    """Take a card. A doubled hand may hit only if a condition here asks for a doubled hand."""

    tag = "hit"
    line = "{who} hits"

    @cached
    def effect(self) -> Effect:
        return Effect(cards=1, marks=("drawn",))

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight(marks=_DOUBLED)

    def describe(self, variant: Variant) -> str:
        return self.sentence("take a card", self.clauses(variant))


@rule_class
class Stand(Move):
    """Take no more cards."""

    tag = "stand"
    line = "{who} stands"

    @cached
    def effect(self) -> Effect:
        return Effect(ends=True)

    def applies(self, facts: Facts) -> bool:
        return self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight()

    def describe(self, variant: Variant) -> str:
        return self.sentence("take no more cards", self.clauses(variant))


def _double_line(event: Event) -> str:
    return "{who} doubles for {amount}" if event.amount else "{who} doubles for free"


def _split_line(event: Event) -> str:
    return "{who} splits" if event.amount else "{who} splits for free"


@rule_class
class Double(Move):
    """
    Double the stake and take one more card.

    Allowed on two cards, unless a condition gives another number. A hand may double again only if a condition asks for
    a doubled hand. The first double whose conditions hold applies.
    """

    tag = "double"
    line = _double_line
    free: bool = attribute(
        "flag",
        "Whether the house puts up the added stake. The player collects if it wins, and pays nothing if it loses.",
        False,
    )

    @cached
    def effect(self) -> Effect:
        return Effect(stake=2, free=self.free, cards=1, marks=("doubled", "drawn"))

    def applies(self, facts: Facts) -> bool:
        return (facts.hand.doubled or self.count is not None or len(facts.hand.cards) == 2) and super().applies(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight(hand=(keys.Count(3),), marks=_DOUBLED)

    def most_cards(self) -> int | None:
        return 2 if self.count is None and not self.doubled else None

    def describe(self, variant: Variant) -> str:
        implied = ["the hand has 2 cards"] if self.most_cards() else []
        expense = " at the house's expense" if self.free else ""
        does = f"double the stake{expense} and take one card"
        return self.sentence(does, implied + self.clauses(variant))


@rule_class
class Split(Move):
    """Make two hands from two cards of equal worth. The first split whose conditions hold applies."""

    tag = "split"
    line = _split_line
    hands: int = attribute("positive-count", "The most hands that one starting hand may become.", 2)
    one_card: bool = attribute(
        "flag", "Whether each new hand gets one card, and may then only stand or split again.", False
    )
    free: bool = attribute("flag", "Whether the house puts up the new hand's stake, as for a free double.", False)

    @cached
    def effect(self) -> Effect:
        marks = ("after_split", "one_card") if self.one_card else ("after_split",)
        return Effect(free=self.free, splits=True, marks=marks)

    def applies(self, facts: Facts) -> bool:
        cards = facts.hand.cards
        worths = facts.scorer.worths
        is_pair = len(cards) == 2 and worths[cards[0]] == worths[cards[1]]
        return is_pair and not facts.hand.doubled and self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight(hand=(keys.PairByWorth(scoring.scorer),), marks=_DOUBLED)

    def most_cards(self) -> int | None:
        return 2

    def has_room(self, hands: int) -> bool:
        return hands < self.hands

    def check(self, report: Report) -> None:
        if self.hands > limits.SPLIT_HANDS:
            report.error(self, f"a hand may be split into at most {limits.SPLIT_HANDS} hands", "hands")
        elif self.hands == 1 and not self.asked:
            report.warn(self, "a split makes two hands, so this allows none; raise `hands`", "hands")

    def describe(self, variant: Variant) -> str:
        does = f"make two hands of two cards of equal worth, up to {counted(self.hands, 'hand')}"
        text = self.sentence(does, self.clauses(variant))
        if self.one_card:
            text += " Each gets one card, and may then only stand or split again."
        if self.free:
            text += " The house stakes the new hand."
        return text


@rule_class
class Surrender(Move):
    """
    Give up the hand for half its stake.

    Allowed as the first decision only, unless a condition asks for more cards, a split hand or a doubled hand.
    """

    tag = "surrender"
    line = "{who} surrenders"

    @cached
    def effect(self) -> Effect:
        return Effect(ends=True, gives_up=Fraction(1, 2))

    def applies(self, facts: Facts) -> bool:
        hand = facts.hand
        has_chosen = hand.drawn or hand.replaced
        late = (has_chosen and self.count is None) or (hand.after_split and self.after_split is None)
        return (hand.doubled or not late) and super().applies(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight(marks=frozenset({"doubled", "drawn", "after_split", "replaced"}))

    def verb(self, variant: Variant) -> str:
        return "surrender, losing half"

    def describe(self, variant: Variant) -> str:
        implied = []
        if variant.points and not self.doubled:
            if self.count is None:
                replaced = " or been replaced" if variant.rule_of(Replace) else ""
                implied.append(f"the hand has not drawn{replaced}")
            elif self.doubled is None and variant.rule_of(Double):
                implied.append("the hand was not doubled")
            if self.after_split is None:
                implied.append("the hand did not come from a split")
        return self.sentence("give up the hand for half its stake", self.clauses(variant) + implied)


@rule_class
class Replace(Move):
    """
    Give up all the hand's cards for as many new ones, and play on.

    Allowed once, to a hand as it was first dealt. The new cards make no blackjack, and may double or split.
    """

    tag = "replace"
    line = "{who} throws in {cards} for new cards"

    @cached
    def effect(self) -> Effect:
        return Effect(replaces=True, marks=("replaced",))

    def applies(self, facts: Facts) -> bool:
        hand = facts.hand
        return not (hand.drawn or hand.after_split or hand.replaced) and self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight(marks=frozenset({"drawn", "after_split", "replaced"}))

    def verb(self, variant: Variant) -> str:
        return "replace all the cards, once, and play on"

    def describe(self, variant: Variant) -> str:
        does = "throw in the cards face up for as many new ones, and play on"
        text = self.sentence(does, ["the hand is as first dealt", *self.clauses(variant)])
        return f"{text} The new cards make no blackjack." if variant.has_target else text


@rule_class
class Raise(Move):
    """Add a whole number of first wagers to a stake, and end the turn. The first raise that fits applies."""

    tag = "raise"
    stake: str | None = attribute(
        "label", "The name of the stake to add to. By default the raise adds to the first wager.", None
    )
    times: Range = attribute("count-range", "How many first wagers may be added.", Range(1, 1))

    @cached
    def effect(self) -> Effect:
        return Effect(marks=("raised",), ends=True)

    def applies(self, facts: Facts) -> bool:
        return self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight()

    def check(self, report: Report) -> None:
        if not self.times.low:
            report.error(self, "a raise adds at least 1 wager; to let a player add none, allow `<check/>`", "times")

    def verb(self, variant: Variant) -> str:
        return f"raise {self._amount(variant)}"

    def describe(self, variant: Variant) -> str:
        return self.sentence(f"add {self._amount(variant)}", self.clauses(variant))

    def _amount(self, variant: Variant) -> str:
        times = {Range(1, 1): "as much as", Range(2, 2): "twice"}.get(self.times) or f"{range_text(self.times)} times"
        first = next((step.name for step in variant.steps if step.tag == "wager"), None)
        amount = f"{times} the {first or 'first wager'}"
        return f"{amount}, as the {self.stake} bet" if self.stake else amount


@rule_class
class Check(Move):
    """Stay in, add nothing, and end the turn."""

    tag = "check"
    line = "{who} checks"

    @cached
    def effect(self) -> Effect:
        return Effect(ends=True)

    def applies(self, facts: Facts) -> bool:
        return self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight()

    def describe(self, variant: Variant) -> str:
        return self.sentence("stay in and add nothing", self.clauses(variant))


@rule_class
class Fold(Move):
    """Give up the hand and all its stakes. Side bets are still settled, on the cards that the hand would have had."""

    tag = "fold"
    line = "{who} folds"

    @cached
    def effect(self) -> Effect:
        return Effect(ends=True, gives_up=1)

    def applies(self, facts: Facts) -> bool:
        return self.is_met(facts)

    def own_sight(self, scoring: Scoring) -> Sight:
        return Sight()

    def verb(self, variant: Variant) -> str:
        return "fold, losing every stake"

    def describe(self, variant: Variant) -> str:
        return self.sentence("give up the hand and every stake on it", self.clauses(variant))


@mypyc_attr(serializable=True)
class Moves:
    """The choices among some moves. Those of a variant's last `<turn>` are `variant.derived(Moves)`."""

    def __init__(self, variant: Variant, moves: Sequence[Move] | None = None) -> None:
        self._scorer = variant.derived(Scorer)
        if moves is None:
            turns = [step for step in variant.steps if step.tag == "turn"]
            moves = [rule for turn in turns[-1:] for rule in turn.walk() if isinstance(rule, Move)]
        self._by_name = {move.tag: [other for other in moves if other.tag == move.tag] for move in moves}
        rows: Sequence[Row] = [
            row for step in variant.steps if step.tag == "settle" for row in step.walk() if isinstance(row, Row)
        ]
        self._counts_cards = any(_counts_the_hand(row) for row in rows)
        self._variant = variant
        self._moves = moves
        self._groups: tuple[Groups, Groups] | None = None

    def sight(self) -> Sight:
        """All that `open_to` can tell apart."""
        scorer = self._scorer
        marks = frozenset({"after_split", "switched", "replaced", "doubled", "one_card"})
        own = Sight(hand=(keys.Total(scorer), keys.TwoCardTotal(scorer)), marks=marks)
        return together([own, sight_of(self._moves, self._variant)])

    def kind(self, cards: tuple[Card, ...], up: Card | None) -> Hashable:
        """A key that two hands share only if their cards, and the up cards, allow the same moves."""
        if self._groups is None:
            sight = self.sight()
            self._groups = Groups(sight.hand), Groups(sight.up)
        hands, up_cards = self._groups
        if len(hands) > _MOST_GROUPS:
            self._groups = None
        return hands.of(cards), up and up_cards.after(up_cards.empty, up)

    def allowed(self, hand: Played, up: Card | None, hands: int = 1) -> dict[str, Move]:
        """
        The moves open to a hand, chips and the shoe's end aside. Of those with one name, the first that fits applies.

        @param hand The hand.
        @param up The dealer's first up card.
        @param hands How many hands the seat holds.
        @return The moves by name, in the file's order; none when the hand is finished.
        """
        return self.open_to(Facts(self._scorer, hand, up), hands)

    def open_to(self, facts: Facts, hands: int = 1) -> dict[str, Move]:
        """The moves that are `allowed` to a hand, where a condition may ask for more than the up card."""
        scorer = self._scorer
        hand = facts.hand
        tally = scorer.tally(hand.cards)
        full = tally.total >= scorer.target and not (
            tally.soft and self._counts_cards and not scorer.has_blackjack(hand)
        )
        if full and (tally.bust or "raise" not in self._by_name):
            return {}
        found = {}
        for name, moves in self._by_name.items():
            for move in moves:
                if move.applies(facts):
                    if move.has_room(hands) and not (full and move.effect.needs_cards):
                        found[name] = move
                    break
        if hand.one_card and "raise" in found:
            return {name: move for name, move in found.items() if not move.effect.cards}
        if hand.one_card:
            return {"stand": Stand(), "split": found["split"]} if "split" in found else {}
        return {} if hand.doubled and found.keys() == {"stand"} else found

    def offered(self, facts: Facts, hands: int, stake: Exact, stack: Exact, dealable: bool) -> dict[str, Move]:
        """Like `open_to`, less what the shoe has no card for, and what a stack cannot pay for at this stake."""
        allowed = self.open_to(facts, hands)
        hand = facts.hand
        found = {
            name: move
            for name, move in allowed.items()
            if move.effect.cost * stake <= stack and (dealable or not move.effect.needs_cards)
        }
        no_choice = found.keys() == {"stand"} and (hand.one_card or hand.doubled or not dealable)
        return {} if no_choice else found


def _counts_the_hand(row: Row) -> bool:
    """Whether a row asks for a number of cards that the hand's own are among."""
    if row.count is None and not row.ands:
        return False
    counts = [asked.selector for asked in row.requirements() if asked.name == "count"]
    return any(not selector.of or any(HAND in places for places in selector.of) for selector in counts)
