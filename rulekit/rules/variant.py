"""A whole game's rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate
from typing import Any, Protocol, TypeVar

from rulekit.rules.base import Rule, attribute, children, rule_class, spelled_out
from rulekit.rules.betting import Betting
from rulekit.rules.cards import JOKER, Card
from rulekit.rules.deck import STANDARD_RANKS, Deck
from rulekit.rules.numbers import Exact, Range
from rulekit.rules.points import Points
from rulekit.rules.rankings import HandOrder, Ranking, Wild, hand_orders
from rulekit.rules.repeats import cards_out, in_line
from rulekit.rules.steps import Dealt, StepRule
from rulekit.rules.triggers import OnUp, with_triggers
from rulekit.upward import as_html, changed_variant

FORMAT = 1
"""The version of the variant format that this release writes."""

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Rule)


@rule_class
class Description(Rule):
    """One or two sentences. A game's name can mean different rules to different people, so say which these are."""

    tag = "description"
    text: str = field(default="", metadata={"text": True})
    """The words."""

    def __str__(self) -> str:
        return self.text


@rule_class
class TableRules(Rule):
    """The seats and the chips."""

    tag = "table"
    seats: Range | None = attribute(
        "count-range", "How many may play. By default 2-6 for a pot, and 1-7 against a dealer.", None
    )
    stack: Exact = attribute("positive", "Each seat's chips at the start.", 1000)
    chip: Exact = attribute(
        "positive",
        "The smallest unit in which bets are made and pots divided. Payouts against a dealer are exact, whatever the"
        " unit.",
        1,
    )


@rule_class
class Play(Rule):
    """The steps of one round, in order."""

    tag = "play"
    steps: tuple[StepRule, ...] = children(StepRule, (), needed=True)
    """The steps, in order. The last one pays out."""


class _Deriving(Protocol):
    def __call__(self, build: Callable[["Variant"], _T], /) -> _T: ...


class _Derived(dict[Any, Any]):
    def __init__(self, variant: "Variant") -> None:
        self._variant = variant

    def __missing__(self, build: Callable[["Variant"], Any]) -> Any:
        return self.setdefault(build, build(self._variant))


@rule_class
class Variant(Rule):
    """The rules of one card game. Its parts may come in any order, and the steps of a round are required."""

    tag = "variant"
    name: str | None = None
    """Always None: a game has a title."""
    title: str = attribute("label", "The game's name, for people.")
    format: int = attribute("version", "The version of the file format.", FORMAT)
    description: Description = children(Description, Description())
    """A sentence or two about the game."""
    table: TableRules = children(TableRules, TableRules())
    """The seats and the chips."""
    deck: Deck = children(Deck, Deck())
    """The cards."""
    points: Points | None = children(Points, None)
    """How totals are counted, in a game against a dealer. With none, hands are compared by ranking."""
    rankings: tuple[Ranking, ...] = children(Ranking, ())
    """The file's own rankings."""
    wilds: tuple[Wild, ...] = children(Wild, ())
    """The wild cards."""
    triggers: tuple[OnUp, ...] = children(OnUp, ())
    """The steps that cards set off."""
    betting: Betting = children(Betting, Betting())
    """The defaults of every betting round."""
    play: Play = children(Play, needed=True)
    """One round."""

    @cached_property
    def steps(self) -> tuple[StepRule, ...]:
        """The steps of one round, in order. A `<repeat>` comes after those that it holds; `play.steps` nests them."""
        return in_line(self.play.steps)

    def changed(
        self,
        changes: Mapping[str, object] | None = None,
        *,
        add: Mapping[str, str] | None = None,
        remove: Iterable[str] | None = None,
    ) -> "Variant":
        """
        A copy with some rules changed. It is checked like a file, and raises `VariantError` with every problem.

        An element is meant by its `name`, by its tag, or by its tag and number: `bet:2` is this game's second `<bet>`.

        @param changes Attributes to set, such as `{"dealer.hits-soft": True}`. None puts one back to its default.
        @param add New elements by their place, such as `{"turn": "<double/>"}`. They go last in the element that is
        named, or beside it for a place such as `before flop` or `after bet:2`.
        @param remove The elements to take out, such as `["surrender"]`.
        @return The new rules.
        """
        return changed_variant(self, changes, add, remove)

    def rules_of(self, kind: type[_R]) -> tuple[_R, ...]:
        """The steps, or the rules of any other kind, in the order of the file."""
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(rule for rule in self.walk() if isinstance(rule, kind))
        found: tuple[_R, ...] = self._by_kind[kind]
        return found

    def rule_of(self, kind: type[_R]) -> _R | None:
        """The first rule of one kind, if there is one."""
        return next(iter(self.rules_of(kind)), None)

    @cached_property
    def for_pot(self) -> bool:
        """Whether the players play each other for a pot, and not a dealer."""
        return any(step.family == "pot" for step in self.steps)

    @cached_property
    def has_target(self) -> bool:
        """Whether hands are totals that can bust, as at blackjack."""
        return self.points is not None and self.points.can_bust

    @cached_property
    def dealt(self) -> tuple[Dealt, ...]:
        """The cards that are out before each step, and then after the last."""
        planned = cards_out(self.steps, self.deck)
        if not self.triggers:
            return planned
        ups = accumulate((step.deals_up(before) for step, before in zip(self.steps, planned, strict=False)), initial=0)
        return tuple([with_triggers(out, self.triggers, self.deck, up) for out, up in zip(planned, ups, strict=True)])

    @cached_property
    def moving_wilds(self) -> tuple[Wild, ...]:
        """The rules for wild cards that change during a round."""
        return tuple([wild for wild in self.wilds if not wild.fixed])

    @cached_property
    def watches_up_cards(self) -> bool:
        """Whether a card that is dealt face up can set off steps or move a wild card."""
        return bool(self.triggers or self.moving_wilds)

    @cached_property
    def seats(self) -> range:
        """The numbers of seats allowed: by default 2 to 6 for a pot, and 1 to 7 against a dealer."""
        seats = self.table.seats or (Range(2, 6) if self.for_pot else Range(1, 7))
        return range(int(seats.low), int(seats.high or seats.low) + 1)

    @cached_property
    def boards(self) -> tuple[str, ...]:
        """The names of the boards, in the order in which they are first dealt to."""
        return tuple(name for name, _ in self.dealt[-1].boards)

    def can_play(self, stack: Exact) -> bool:
        """Whether a stack is enough to be dealt in."""
        return stack >= self._least_stack and stack > 0

    def face_values(self, card: Card) -> tuple[Exact, ...]:
        """The numbers that stand for a card: its worths, or with no points its rank's number."""
        if self.points:
            return self.points.worths(card)
        if card == JOKER:
            return ()
        if set(self.deck.ranks) <= set(STANDARD_RANKS):
            return (STANDARD_RANKS.index(card.rank) + 2,)
        return (int(card.rank) if card.rank.isdecimal() else self.deck.ranks.index(card.rank) + 1,)

    def hand_order(self, ranking: str) -> HandOrder:
        """The ranking of this name, built in or the file's own, with every default filled in."""
        return self._hand_orders[ranking.casefold()]

    @cached_property
    def derived(self) -> _Deriving:
        """`derived(build)` is what `build` makes of this variant, made once and kept for as long as the variant is."""
        return self._derived.__getitem__

    def __repr__(self) -> str:
        # The digest tells apart two variants with one title, such as a game and a changed copy.
        digest = blake2b(spelled_out(self).encode(errors="backslashreplace"), digest_size=4).hexdigest()
        return f"<Variant {self.title}, rules {digest}>"

    def _repr_html_(self) -> str:
        return as_html(self)

    @cached_property
    def _derived(self) -> _Derived:
        return _Derived(self)

    @cached_property
    def _by_kind(self) -> dict[type, Any]:
        return {}

    @cached_property
    def _hand_orders(self) -> dict[str, HandOrder]:
        return hand_orders(self.rankings, self.deck.ranks)

    @cached_property
    def _least_stack(self) -> Exact:
        return max([0, *(step.chips_needed(self) for step in self.steps)])
