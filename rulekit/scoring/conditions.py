"""
The conditions on a hand that is played against a dealer.

Each is declared once, with its test, its words and what it can tell apart. The reader, the schema, the editor, the
checks, the descriptions, the solvers and the kernels all follow from that. "Adding a rule" in docs/architecture.md
shows how to write one, and `declaring` how it comes to be asked of any cards.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from rulekit.rules.base import Rule, children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Range
from rulekit.rules.variant import Variant
from rulekit.rules.words import cards_text, listed, range_text, ranks_text
from rulekit.scoring import keys
from rulekit.scoring.declaring import Condition as Condition
from rulekit.scoring.declaring import condition, either, flag, placed, relation, short_way
from rulekit.scoring.facts import Facts as Facts
from rulekit.scoring.hand_names import NUMBERS
from rulekit.scoring.kind_names import kind_name
from rulekit.scoring.patterns import cards_in_sets, covers_categories, is_of_category
from rulekit.scoring.selection_words import alternatives_text, statement
from rulekit.scoring.selections import (
    OPPOSING,
    OWN,
    UP,
    USUAL,
    Selecting,
    Selection,
    Selector,
    alternatives_of,
    readings,
)
from rulekit.scoring.sight import MARKS_OF_A_BLACKJACK, Scoring, Sight, together


def conditions_of(kind: type[Rule]) -> dict[str, Condition]:
    """The conditions that a class of rule can have, by the names of their fields."""
    return {own.name: own.metadata["condition"] for own in fields(kind) if "condition" in own.metadata}


def count_key(span: Range) -> keys.Count:
    """The key that counts cards as far as a range needs them counted."""
    return keys.Count(_last_told_apart(span))


def _last_told_apart(span: Range) -> int:
    """The least whole number from which on all are in a range, or all are out of it."""
    return int(span.low if span.high is None else span.high + 1)


def _sees_total(scoring: Scoring, _: object) -> Sight:
    return Sight(hand=(keys.Total(scoring.scorer),))


def _sees_both_totals(scoring: Scoring, _: object) -> Sight:
    total = keys.Total(scoring.scorer)
    return Sight(hand=(total,), other=(total, keys.Count(1)))


def _sees_blackjack(scoring: Scoring, _: object) -> Sight:
    return Sight(hand=(keys.TwoCardTotal(scoring.scorer),), marks=MARKS_OF_A_BLACKJACK)


def _sees_suit(scoring: Scoring, wanted: str) -> Sight:
    suit = scoring.variant.deck.suit(wanted)
    return Sight(hand=(keys.AllOfSuits(frozenset([suit.letter] if suit else [])),))


def _sees_color(scoring: Scoring, wanted: str) -> Sight:
    letters = [suit.letter for suit in scoring.variant.deck.suits if suit.color == wanted]
    return Sight(hand=(keys.AllOfSuits(frozenset(letters)),))


def _cards(span: Range) -> str:
    return f"{range_text(span)} {'card' if span.high == 1 else 'cards'}"


def _share(facts: Facts, trait: Callable[[Card], object]) -> bool:
    return len(set(map(trait, facts.hand.cards))) == 1 and facts.hand.cards[0].suit != ""


def is_holding(cards: Sequence[Card], names: Sequence[str]) -> bool:
    """Whether some cards are exactly these ranks or cards, in any order."""
    if len(cards) != len(names):
        return False
    left = list(names)
    for card in cards:
        name = card if card in left else card.rank
        if name not in left:
            return False
        left.remove(name)
    return True


def _of_suit(facts: Facts, wanted: str) -> bool:
    suit = facts.scorer.variant.deck.suit(wanted)
    return suit is not None and all(card.suit == suit.letter for card in facts.hand.cards)


def _flush_length(cards: Sequence[Card]) -> int:
    return max(Counter(card.suit for card in cards if card.suit).values(), default=0)


def _rank_span(facts: Facts, cards: Sequence[Card]) -> tuple[int, int] | None:
    return keys.RankSpan(facts.scorer.variant.deck.ranks).of(cards)


def _has_gap(facts: Facts, span: Range) -> bool:
    ends = _rank_span(facts, facts.hand.cards)
    if ends is None:
        return False
    lowest, highest = ends
    return lowest < highest and highest - lowest - 1 in span


def _gap_text(_: Variant, span: Range) -> str:
    if span.high == 0:
        return "the lowest and the highest card are next in rank"
    verb = "lies" if span.high == 1 else "lie"
    return f"{so_many(span, 'rank')} {verb} between the lowest and the highest card"


def _gap_predicate(_: Variant, span: Range) -> str:
    if span.high == 0:
        return "are next in rank"
    return f"have {so_many(span, 'rank')} between the lowest and the highest"


def _has_margin(facts: Facts, span: Range) -> bool:
    mine = facts.scorer.tally(facts.hand.cards)
    theirs = facts.scorer.tally(facts.other.cards)
    lead = facts.scorer.points.lead(mine.total, theirs.total)
    return bool(facts.other.cards) and not mine.bust and not theirs.bust and lead in span


def _margin_predicate(_: Variant, span: Range) -> str:
    if span.high == 0:
        return "have the same total as {theirs}"
    return f"beat {{theirs}} by {range_text(span)} {'point' if span.high == 1 else 'points'}"


def _has_matches(facts: Facts, span: Range, trait: Callable[[Card], str]) -> bool:
    theirs = set(map(trait, facts.other.cards))
    return facts.other.size is not None and sum(trait(card) in theirs for card in facts.hand.cards) in span


def _matches_predicate(span: Range, trait: str) -> str:
    verb = "matches" if span.high == 1 else "match"
    return f"include {so_many(span, 'card')} that {verb} {{theirs}} in {trait}"


def _matches_brief(span: Range, noun: str) -> str:
    return so_many(span, noun, plural=f"{noun}es")


_BETWEEN_WORDS = ("the other hand ranks between the cards", "the other hand does not rank between the cards")


def _lies_between(facts: Facts) -> bool:
    mine = _rank_span(facts, facts.hand.cards)
    theirs = _rank_span(facts, facts.other.cards)
    return mine is not None and theirs is not None and mine[0] < theirs[0] and theirs[1] < mine[1]


def _sees_rank_spans(scoring: Scoring, _: object) -> Sight:
    span = (keys.RankSpan(scoring.variant.deck.ranks),)
    return Sight(hand=span, other=span)


def _sees_sides(scoring: Scoring, known: Sequence[Card]) -> keys.Key:
    span = keys.RankSpan(scoring.variant.deck.ranks)
    return keys.Sides(span, span.of(known) or ())


def _makes_category(facts: Facts, wanted: Sequence[str]) -> bool:
    return is_of_category(facts.scorer.variant.hand_order(facts.ranking), facts.best(), wanted)


def _suit_name(variant: Variant, wanted: str) -> str:
    suit = variant.deck.suit(wanted)
    return suit.name if suit and suit.name else f"of the suit {wanted}"


def _ranks(variant: Variant, names: Sequence[str]) -> str:
    return ranks_text(names, variant.deck.ranks)


def covers_range(wide: Range, narrow: Range) -> bool:
    """Whether one range includes all of another. It is the `covers` of a condition that a number be in a range."""
    if wide.high is None:
        return narrow.low in wide
    return narrow.low in wide and narrow.high is not None and narrow.high in wide


def covers_list(wide: Sequence[str], narrow: Sequence[str]) -> bool:
    """Whether one list includes all of another. It is the `covers` of a condition that asks for any of a list."""
    return set(narrow) <= set(wide)


def so_many(span: Range, noun: str, plural: str = "") -> str:
    """A range of things, with small numbers in words: `six or more cards`."""
    number = " ".join(NUMBERS[int(word)] if len(word) == 1 else word for word in range_text(span).split())
    return f"{number} {noun}" if span.high == 1 else f"{number} {plural or noun + 's'}"


TOTAL = Condition(
    lambda facts, span: facts.scorer.tally(facts.hand.cards).total in span,
    lambda _, span: f"the total is {range_text(span)}",
    lambda _, span: f"a total of {range_text(span)}",
    sight=_sees_total,
    covers=covers_range,
    predicate=lambda _, span: f"total {range_text(span)}",
)
"""The condition `total`, of which there are short ways."""

COUNT = Condition(
    lambda facts, span: len(facts.hand.cards) in span,
    lambda _, span: f"the hand has {_cards(span)}",
    lambda _, span: so_many(span, "card"),
    sight=lambda _, span: Sight(hand=(count_key(span),)),
    covers=covers_range,
    predicate=lambda _, span: f"number {range_text(span)}",
)
"""The condition `count`, of which there are short ways."""

BLACKJACK = Condition(
    lambda facts, wanted: facts.scorer.has_blackjack(facts.hand) is wanted,
    either(("the hand is a blackjack", "the hand is not a blackjack")),
    either(("blackjack", "no blackjack")),
    sight=_sees_blackjack,
    predicate=either(("are a blackjack", "are not a blackjack")),
)
"""The condition `blackjack`, of which there is a short way."""


def _card_at(place: int) -> Condition:
    """The condition that the card at a place, from 0, is among some ranks or cards."""
    return Condition(
        lambda facts, names: len(facts.hand.cards) > place and facts.hand.cards[place].among(names),
        lambda variant, names: f"card {place + 1} is {_ranks(variant, names)}",
        lambda variant, names: f"{_ranks(variant, names)} as card {place + 1}",
        sight=lambda _, names: Sight(hand=(keys.CardAt(place, names),)),
        covers=covers_list,
    )


class Requirement(NamedTuple):
    """One of the things that a rule asks."""

    element: "Conditional"
    """Where it is written: on the rule itself, or on one of its `<and>` elements."""
    name: str
    """The name of its field."""
    selector: Selector
    """The cards that it is asked of."""
    condition: Condition
    """The condition, `placed` on those cards."""
    value: Any
    """The value that the file gives it."""

    @property
    def attribute(self) -> str:
        """The name of its attribute."""
        return self.name.replace("_", "-")


@rule_class
class Conditional(Selecting):
    """A rule that applies only when all of its conditions hold. None is no condition."""

    total: Range | None = condition("range", "The hand's total.", TOTAL)
    soft: bool | None = flag(
        "Whether the hand could also count as a worse total, as when an ace counts 11.",
        lambda facts: facts.scorer.tally(facts.hand.cards).soft,
        ("the hand is soft", "the hand is hard"),
        ("soft", "hard"),
        sight=_sees_total,
        predicate=("are soft", "are hard"),
    )
    count: Range | None = condition("count-range", "The number of cards.", COUNT)
    holding: tuple[str, ...] | None = condition(
        "cards",
        "Exactly these ranks or cards, in any order.",
        Condition(
            lambda facts, names: is_holding(facts.hand.cards, names),
            lambda _, names: f"the cards are {cards_text(names)}",
            lambda _, names: cards_text(names),
            sight=lambda _, names: Sight(hand=(keys.Named(frozenset(names), len(names)),)),
            covers=lambda wide, narrow: sorted(wide) == sorted(narrow),
            predicate=lambda _, names: f"are {cards_text(names)}",
        ),
    )
    containing: tuple[str, ...] | None = condition(
        "cards",
        "All of these ranks or cards, among any others. Each needs a card of its own, and no wild card stands in.",
        Condition(
            lambda facts, names: not keys.Missing(names).of(facts.hand.cards),
            lambda _, names: f"the cards include {cards_text(names, 'and')}",
            lambda _, names: f"including {cards_text(names)}",
            sight=lambda _, names: Sight(hand=(keys.Missing(names),)),
            covers=lambda wide, narrow: Counter(wide) <= Counter(narrow),
            predicate=lambda _, names: f"include {cards_text(names, 'and')}",
        ),
    )
    pair: bool | None = flag(
        "Whether the cards are all of one rank.",
        lambda facts: len(facts.hand.cards) > 1 and len({card.rank for card in facts.hand.cards}) == 1,
        ("the cards are of one rank", "the cards are not of one rank"),
        ("cards of one rank", "mixed ranks"),
        sight=lambda *_: Sight(hand=(keys.OneRank(), keys.Count(2))),
        predicate=("are of one rank", "are not of one rank"),
    )
    suited: bool | None = flag(
        "Whether the cards are all of one suit.",
        lambda facts: _share(facts, lambda card: card.suit),
        ("the cards are of one suit", "the cards are not of one suit"),
        ("suited", "mixed suits"),
        sight=lambda *_: Sight(hand=(keys.OneSuit(),)),
        predicate=("are of one suit", "are not of one suit"),
    )
    suit: str | None = condition(
        "label",
        "The letter or name of the suit of every card.",
        Condition(
            _of_suit,
            lambda variant, suit: f"the cards are all {_suit_name(variant, suit)}",
            lambda variant, suit: f"all {_suit_name(variant, suit)}",
            sight=_sees_suit,
            predicate=lambda variant, suit: f"are all {_suit_name(variant, suit)}",
        ),
    )
    color: str | None = condition(
        "color",
        "The colour of every card. A joker has none.",
        Condition(
            lambda facts, color: all(facts.scorer.colors.get(card.suit) == color for card in facts.hand.cards),
            lambda _, color: f"the cards are all {color}",
            lambda _, color: f"all {color}",
            sight=_sees_color,
            predicate=lambda _, color: f"are all {color}",
        ),
    )
    same_color: bool | None = flag(
        "Whether the cards are all of one colour.",
        lambda facts: _share(facts, lambda card: facts.scorer.colors.get(card.suit)),
        ("the cards are of one colour", "the cards are not of one colour"),
        ("one colour", "mixed colours"),
        sight=lambda scoring, _: Sight(hand=(keys.OneColor(scoring.scorer),)),
        predicate=("are of one colour", "are not of one colour"),
    )
    flush_length: Range | None = condition(
        "count-range",
        "The most cards of one suit. A joker counts for no suit, and any other wild card only for its own.",
        Condition(
            lambda facts, span: _flush_length(facts.hand.cards) in span,
            lambda _, span: f"the longest suit has {_cards(span)}",
            lambda _, span: f"{so_many(span, 'card')} of a suit",
            sight=lambda _, span: Sight(hand=(keys.SuitLengths(_last_told_apart(span)),)),
            covers=covers_range,
            predicate=lambda _, span: f"have {_cards(span)} in the longest suit",
        ),
    )
    gap: Range | None = condition(
        "count-range",
        "How many of the deck's ranks lie between the lowest and the highest card. Neighbouring ranks have a gap of"
        " 0, and a pair has no gap at all.",
        Condition(
            _has_gap,
            _gap_text,
            lambda _, span: "consecutive ranks" if span.high == 0 else f"a gap of {range_text(span)}",
            sight=lambda scoring, _: Sight(hand=(keys.RankSpan(scoring.variant.deck.ranks),)),
            covers=covers_range,
            predicate=_gap_predicate,
        ),
    )
    category: tuple[str, ...] | None = condition(
        "category-ranges",
        "Any of these categories of hand; straight+ is a straight or better. A royal-flush is also a straight-flush.",
        Condition(
            _makes_category,
            lambda variant, wanted: f"the cards make {kind_name(variant, wanted, None, article=True)}",
            lambda variant, wanted: kind_name(variant, wanted, None, article=False),
            sight=lambda scoring, _: Sight(hand=(keys.Category(scoring.ranker),)),
            by_ranking=True,
            covers=covers_categories,
            predicate=lambda variant, wanted: f"make {kind_name(variant, wanted, None, article=True)}",
        ),
    )
    rank: tuple[str, ...] | None = condition(
        "ranks",
        "The hand's main rank is one of these. That is the rank of its largest set, or the higher of two sets, or"
        " else of its top card. A wheel's top card is the five.",
        Condition(
            lambda facts, wanted: facts.rank_at(0) in wanted,
            lambda variant, wanted: f"the hand's leading rank is {_ranks(variant, wanted)}",
            lambda variant, wanted: f"led by {_ranks(variant, wanted)}",
            sight=lambda scoring, _: Sight(hand=(keys.LeadingRank(scoring.ranker),)),
            by_ranking=True,
            covers=covers_list,
            predicate=lambda variant, wanted: f"have the leading rank {_ranks(variant, wanted)}",
        ),
    )
    kicker: tuple[str, ...] | None = condition(
        "ranks",
        "The highest card outside the hand's sets has one of these ranks. With no sets, that is its top card.",
        Condition(
            lambda facts, wanted: facts.rank_at(cards_in_sets(facts.best().category)) in wanted,
            lambda variant, wanted: f"the kicker is {_ranks(variant, wanted)}",
            lambda variant, wanted: f"kicker {_ranks(variant, wanted)}",
            sight=lambda scoring, _: Sight(hand=(keys.Kicker(scoring.ranker),)),
            by_ranking=True,
            covers=covers_list,
            predicate=lambda variant, wanted: f"have the kicker {_ranks(variant, wanted)}",
        ),
    )
    wilds: Range | None = condition(
        "count-range",
        "The number of wild cards.",
        Condition(
            lambda facts, span: facts.wild_count() in span,
            lambda _, span: f"the hand has {so_many(span, 'wild card')}",
            lambda _, span: so_many(span, "wild card"),
            sight=lambda scoring, _: Sight(hand=(keys.Wilds(scoring.ranker),)),
            covers=covers_range,
            by_ranking=True,
            predicate=lambda _, span: f"include {so_many(span, 'wild card')}",
        ),
    )
    blackjack: bool | None = condition("flag", "Whether the hand is a blackjack.", BLACKJACK)
    after_split: bool | None = flag(
        "Whether the hand came from a split.",
        lambda facts: facts.hand.after_split,
        ("the hand came from a split", "the hand did not come from a split"),
        ("after a split", "not split"),
        sight=lambda *_: Sight(marks=frozenset({"after_split"})),
    )
    doubled: bool | None = flag(
        "Whether the hand's stake was doubled.",
        lambda facts: facts.hand.doubled,
        ("the hand was doubled", "the hand was not doubled"),
        ("doubled", "not doubled"),
        sight=lambda *_: Sight(marks=frozenset({"doubled"})),
    )
    raised: bool | None = flag(
        "Whether a raise has been made on the hand.",
        lambda facts: facts.hand.raised,
        ("the hand has raised", "the hand has not raised"),
        ("raised", "not raised"),
        sight=lambda *_: Sight(marks=frozenset({"raised"})),
    )
    dealer_up: tuple[str, ...] | None = condition(
        "cards",
        "The dealer's first up card is one of these ranks or cards.",
        short_way(
            _card_at(0),
            UP,
            lambda _, names: f"the dealer shows {cards_text(names, 'or')}",
            lambda _, names: f"against {cards_text(names, 'or')}",
        ),
    )
    result: tuple[str, ...] | None = condition(
        "results",
        "How the hand compares with the opposing one, whether or not the dealer qualifies.",
        Condition(
            lambda facts, wanted: facts.other.result in wanted,
            lambda _, wanted: f"the hand {listed(f'{result}s' for result in wanted)}",
            lambda _, wanted: listed("loss" if result == "lose" else result for result in wanted),
            given="other",
            sight=lambda *_: Sight(result=True),
            covers=covers_list,
            predicate=lambda _, wanted: f"{listed(wanted)} against {{theirs}}",
        ),
    )
    margin: Range | None = condition(
        "range",
        "By how many points the total beats the opposing hand's. There is no margin if either is bust.",
        relation(
            _has_margin,
            _margin_predicate,
            lambda _, span: f"a margin of {range_text(span)}",
            sight=_sees_both_totals,
            covers=covers_range,
        ),
    )
    matches: Range | None = condition(
        "count-range",
        "How many of the cards have the rank of one of the opposing hand's.",
        relation(
            lambda facts, span: _has_matches(facts, span, lambda card: card.rank),
            lambda _, span: _matches_predicate(span, "rank"),
            lambda _, span: _matches_brief(span, "match"),
            sight=lambda *_: Sight(hand=(keys.Matching(suited=False),), other=(keys.MatchedRanks(suited=False),)),
            beside=lambda _, known: keys.Among(frozenset(card.rank for card in known)),
            covers=covers_range,
        ),
    )
    suited_matches: Range | None = condition(
        "count-range",
        "How many of the cards have both the rank and the suit of one of the opposing hand's.",
        relation(
            lambda facts, span: _has_matches(facts, span, str),
            lambda _, span: _matches_predicate(span, "rank and suit"),
            lambda _, span: _matches_brief(span, "suited match"),
            sight=lambda *_: Sight(hand=(keys.Matching(suited=True),), other=(keys.Matched(suited=True),)),
            beside=lambda _, known: keys.Among(frozenset(known)),
            covers=covers_range,
        ),
    )
    between: bool | None = condition(
        "flag",
        "Whether the opposing hand's cards all rank strictly between the lowest and the highest of these.",
        relation(
            lambda facts, wanted: _lies_between(facts) is wanted,
            either(("rank both below and above {theirs}", "do not rank both below and above {theirs}")),
            either(("between", "not between")),
            sight=_sees_rank_spans,
            beside=_sees_sides,
        )._replace(words=either(_BETWEEN_WORDS)),
    )
    dealer_qualifies: bool | None = flag(
        "Whether the dealer's hand reaches `qualifies`.",
        lambda facts: facts.other.qualifies,
        ("the dealer qualifies", "the dealer does not qualify"),
        ("dealer qualifies", "dealer does not qualify"),
        given="other",
        sight=lambda *_: Sight(qualifies=True),
    )
    other_total: Range | None = condition(
        "range",
        "The opposing hand's total.",
        short_way(
            TOTAL,
            OPPOSING,
            lambda _, span: f"the other hand's total is {range_text(span)}",
            lambda _, span: f"against a total of {range_text(span)}",
            predicate=lambda _, span: f"face a total of {range_text(span)} in {{theirs}}",
        ),
    )
    other_count: Range | None = condition(
        "count-range",
        "The opposing hand's number of cards.",
        short_way(
            COUNT,
            OPPOSING,
            lambda _, span: f"the other hand has {_cards(span)}",
            lambda _, span: f"against {so_many(span, 'card')}",
            predicate=lambda _, span: f"face {_cards(span)} in {{theirs}}",
        ),
    )
    other_third: tuple[str, ...] | None = condition(
        "cards",
        "The opposing hand's third card is one of these ranks or cards.",
        short_way(
            _card_at(2),
            OPPOSING,
            lambda variant, names: f"the other hand's third card is {_ranks(variant, names)}",
            lambda variant, names: f"against a third card of {_ranks(variant, names)}",
            predicate=lambda variant, names: f"face a third card of {_ranks(variant, names)} in {{theirs}}",
        ),
    )

    @cached_property
    def written(self) -> dict[str, tuple[Condition, Any]]:
        """Each condition that is an attribute of this element, with its value, by the name of its field."""
        declared = conditions_of(type(self)).items()
        return {name: (known, value) for name, known in declared if (value := getattr(self, name)) is not None}

    def further(self) -> "Sequence[And]":
        """Its `<and>` elements."""
        return ()

    def requirements(self, default: Selector = USUAL) -> list[Requirement]:
        """All that it asks, with what its `<and>` elements do, given the default of its stake."""
        found = []
        for element, selector in zip((self, *self.further()), self.selectors(default), strict=True):
            focuses = selector.focuses()
            for name, (known, value) in element.written.items():
                found.append(Requirement(element, name, selector, placed(known, focuses), value))
        return found

    @cached_property
    def asked(self) -> dict[str, tuple[Condition, Any]]:
        """
        Each condition that must hold, placed on the cards that it is asked of, with its value.

        Its own go by the names of their fields, and those of an `<and>` by names that no field has. With alternatives
        each holds if it does of any, so only `is_met` tells whether they hold of the same one.
        """
        if not self.selects:
            return self.written
        asked = {}
        for number, one in enumerate(self.requirements()):
            name = one.name if one.element is self else f"and {number}: {one.name}"
            asked[name] = one.condition, one.value
        return asked

    @cached_property
    def _readings(self) -> "list[Conditional]":
        """The rule once for each way to choose among its alternatives; nothing if it has none."""
        return [rule for _, (rule,) in readings([self])] if self.selects and alternatives_of([self]) else []

    @cached_property
    def conditions(self) -> dict[str, Any]:
        """The values of the conditions that ask nothing of the opposing hand but the dealer's up card."""
        return {name: value for name, (known, value) in self.asked.items() if known.given in ("hand", "up card")}

    @cached_property
    def on_other(self) -> dict[str, Any]:
        """The values of the conditions that are tested on `Facts.other`, or on the cards of some places."""
        return {name: value for name, (known, value) in self.asked.items() if known.given in ("other", "places")}

    @property
    def sees_pattern(self) -> bool:
        """Whether it judges a hand by a ranking."""
        return any(known.by_ranking for known, _ in self.asked.values())

    def holds(self, facts: Facts) -> bool:
        """Whether the `conditions` all hold."""
        return not self.conditions or _all_hold(self._tests_of_the_hand, facts)

    def is_met(self, facts: Facts) -> bool:
        """Whether its `conditions` hold, and those `on_other` too. With alternatives, it is enough that one does."""
        if self._readings:
            return any(reading.is_met(facts) for reading in self._readings)
        return not self._tests or _all_hold(self._tests, facts)

    @cached_property
    def _tests_of_the_hand(self) -> list[tuple[Condition, Any]]:
        return [self.asked[name] for name in self.conditions]

    @cached_property
    def _tests(self) -> list[tuple[Condition, Any]]:
        return [*self._tests_of_the_hand, *(self.asked[name] for name in self.on_other)]

    def own_sight(self, scoring: Scoring) -> Sight:
        """What it tells apart by its own nature, conditions aside. Only a move tells anything apart in that way."""
        return Sight()

    def most_cards(self) -> int | None:
        """The most cards that a hand can hold for it to apply, conditions aside; None for any number."""
        return None

    def sights(self, scoring: Scoring) -> dict[str, Sight]:
        """What each of its conditions can tell apart, by the name of its field."""
        return {name: known.tells_apart(scoring, value) for name, (known, value) in self.asked.items()}

    def sight(self, scoring: Scoring) -> Sight:
        """All that its conditions can tell apart."""
        return together(self.sights(scoring).values())

    def clauses(self, variant: Variant, default: Selector = USUAL) -> list[str]:
        """All its conditions, in words. The cards that the default of its stake judges are just `the cards`."""
        clauses = []
        # All that is asked of the same cards goes in one clause, since it must hold of the same alternative.
        predicates_of: dict[tuple[Selection, ...], list[str]] = {}
        for element, selector in zip((self, *self.further()), self.selectors(default), strict=True):
            whole_clauses, predicates = element._own_words(variant, selector)
            clauses += whole_clauses
            if predicates:
                names_cards = any(rule.of or rule.first for rule in (self, element))
                subject = tuple(selector.selections()) if names_cards else (OWN,)
                predicates_of.setdefault(subject, []).extend(predicates)
        return clauses + [statement(variant, subject, predicates) for subject, predicates in predicates_of.items()]

    def _own_words(self, variant: Variant, selector: Selector) -> tuple[list[str], list[str]]:
        """The conditions of this element alone: clauses, and predicates for those that a selector bears on."""
        words = {}
        predicates = {}
        for name, (known, value) in self.written.items():
            is_placed = selector != USUAL and placed(known, selector.focuses()) is not known
            if is_placed and known.tells_apart(Scoring(variant), value).follows_focus:
                predicates[name] = known.says(variant, value, alternatives_text(variant, selector.opponents()))
            else:
                words[name] = known.words(variant, value)
        if self.category:
            kind = kind_name(variant, self.category, self.rank, article=True)
            if "category" in predicates:
                predicates.pop("rank", None)
                predicates["category"] = f"make {kind}"
            else:
                words.pop("rank", None)
                opening = f"{words.pop('result')} with" if "result" in words else "the cards make"
                words["category"] = f"{opening} {kind}"
        return list(words.values()), list(predicates.values())


@rule_class
class And(Conditional):
    """More conditions that must hold, usually of other cards."""

    tag = "and"


@rule_class
class Compound(Conditional):
    """A rule that may hold `<and>` elements."""

    ands: tuple[And, ...] = children(And, ())
    """More conditions, which must hold as well."""

    def further(self) -> Sequence[And]:
        """Its `<and>` elements."""
        return self.ands

    def with_further(self, further: Sequence[Selecting]) -> Self:
        """The rule with others in place of its `<and>` elements."""
        changes: dict[str, Any] = {"ands": tuple(further)}
        return replace(self, **changes)


def _all_hold(tests: Sequence[tuple[Condition, Any]], facts: Facts) -> bool:
    for known, value in tests:  # noqa: SIM110 - every round comes here, and a generator takes twice as long
        if not known.holds(facts, value):
            return False
    return True


def rankings_read(rules: Sequence[Conditional], ranking: str = "high") -> list[str]:
    """The ranking that some rules go by, if any of them judges a hand by it; otherwise none."""
    return [ranking] if any(rule.sees_pattern for rule in rules) else []


def sight_of(rules: Sequence[Conditional], variant: Variant, ranking: str = "high") -> Sight:
    """All that any of some rules can tell apart, where hands are judged by one ranking."""
    return together(rule.sight(Scoring(variant, ranking)) for rule in rules)
