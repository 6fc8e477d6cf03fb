"""
Which cards a rule judges, and which it compares them with: `of`, `first` and `against`.

What a file says is a `Selector`, which may leave things to a default and may list alternatives. Once the defaults are
filled in and one of each list of alternatives is chosen, it is a `Focus`: two `Selection`s of cards. Each way of
choosing, for some rules together, is one of their `readings`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple, Self, TypeAlias, TypeVar

from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.places import DEALER_UP, HAND

Places: TypeAlias = tuple[str, ...]
"""The words of some places whose cards are taken together."""

Alternatives: TypeAlias = tuple[Places, ...]
"""The value of `of` or `against`: the places of each alternative."""

# These have spaces, so no file can name them.
OWN_PLACE = "own cards"
"""The cards that a rule judges by default, which are those of `Facts.hand`."""

OPPOSING_PLACE = "opposing cards"
"""The cards of the opposing hand, which are those of `Facts.other`."""

BACKED_PLACE = "backed cards"
"""The hand or the board that a rule is tested on, without the cards that it shares. `first` alone counts these."""

_ANOTHER_PLACE = "other cards"


def as_dealt(place: str) -> str:
    """The key of a place's cards as they were dealt, for `first`, where others may lie there now."""
    return f"{place} as dealt"


class Selection(NamedTuple):
    """Some cards: those of each of some places, one place after another."""

    places: Places
    """The places, in lower case."""
    first: int | None = None
    """How many cards of each place count; None for all."""

    def pick(self, cards_by_place: Mapping[str, tuple[Card, ...]], up: Card | None) -> tuple[Card, ...]:
        """Its cards, given those of each place and the dealer's up card. A place that is not given has none."""
        picked: tuple[Card, ...] = ()
        for place in self.places:
            if place == DEALER_UP:
                picked += (up,) if up else ()
            elif self.first is None:
                picked += cards_by_place.get(place, ())
            else:
                cards = cards_by_place.get(as_dealt(place)) or cards_by_place.get(place, ())
                picked += cards[: self.first]
        return picked

    @property
    def is_the_hand(self) -> bool:
        """Whether it takes cards from the hand alone, so that they may bear its marks, such as `after_split`."""
        return self.places in ((OWN_PLACE,), (BACKED_PLACE,), (HAND,))


OWN = Selection((OWN_PLACE,))
"""The cards that a rule judges by default."""

OPPOSING = Selection((OPPOSING_PLACE,))
"""The cards that a relation compares them with by default."""

UP = Selection((DEALER_UP,))
"""The dealer's first up card."""


class Focus(NamedTuple):
    """The two sets of cards that a condition is given."""

    of: Selection = OWN
    """The cards that it judges."""
    against: Selection = OPPOSING
    """The cards that it compares them with."""


USUAL_FOCUS = Focus()
"""The hand, against the opposing hand."""


class Selector(NamedTuple):
    """What a file says of the cards to judge, with the places in lower case. None is left to the default."""

    of: Alternatives | None = None
    """The cards that are judged."""
    first: int | None = None
    """How many cards of each of those places count."""
    against: Alternatives | None = None
    """The cards that they are compared with."""

    def within(self, default: "Selector") -> "Selector":
        """The selector with all that it leaves out taken from another."""
        return Selector(self.of or default.of, self.first or default.first, self.against or default.against)

    def selections(self) -> list[Selection]:
        """The cards that are judged, for each alternative."""
        if self.of is None:
            return [Selection((BACKED_PLACE,), self.first) if self.first else OWN]
        return [UP if places == UP.places else Selection(places, self.first) for places in self.of]

    def opponents(self) -> list[Selection]:
        """The cards that they are compared with, for each alternative."""
        return [Selection(places) for places in self.against or (OPPOSING.places,)]

    def focuses(self) -> tuple[Focus, ...]:
        """Each alternative of the cards that are judged, with each of those that they are compared with."""
        return tuple([Focus(of, against) for of, against in product(self.selections(), self.opponents())])

    def places(self) -> list[str]:
        """Every place that it names."""
        return [place for places in (*(self.of or ()), *(self.against or ())) for place in places]


USUAL = Selector()
"""The selector of a rule that says nothing."""


@rule_class
class Selecting(Rule):
    """A rule that may say which cards are judged: by its own conditions, or by the rows that pay its stake."""

    of: Alternatives | None = attribute(
        "places",
        "The cards that are judged, and no others. By default they are the hand's.",
        None,
        group="choice-of-cards",
    )
    first: int | None = attribute(
        "positive-count",
        "Judge only this many cards of each place, in the order that they were dealt.",
        None,
        group="choice-of-cards",
    )
    against: Alternatives | None = attribute(
        "places",
        "The cards that they are compared with. By default they are the opposing hand's.",
        None,
        group="choice-of-cards",
    )

    @cached_property
    def selector(self) -> Selector:
        """What its own attributes say."""
        return Selector(_in_lower_case(self.of), self.first, _in_lower_case(self.against))

    @cached_property
    def selects(self) -> bool:
        """Whether it says anything of which cards are judged, or has an `<and>`."""
        return self.selector != USUAL or bool(self.further())

    def further(self) -> "Sequence[Selecting]":
        """Its `<and>` elements."""
        return ()

    def with_further(self, further: "Sequence[Selecting]") -> Self:
        """The rule with others in place of its `<and>` elements."""
        return self

    def selectors(self, default: Selector = USUAL) -> list[Selector]:
        """
        What holds for the rule itself and then for each `<and>`, given the default of its stake.

        An `<and>` takes what it leaves out from its rule, but one with an `of` of its own does not take the `first`.
        """
        own = self.selector.within(default)
        found = [own]
        for inner in self.further():
            found.append(inner.selector.within(own._replace(first=None) if inner.of else own))
        return found

    def reselected(self, change: Callable[[Selector], Selector], default: Selector = USUAL) -> Self:
        """A copy in which each of its `selectors` is written out, after a change."""
        own, *others = [change(selector)._asdict() for selector in self.selectors(default)]
        further = [replace(inner, **selector) for inner, selector in zip(self.further(), others, strict=True)]
        return replace(self, **own).with_further(further)


_S = TypeVar("_S", bound=Selecting)


def alternatives_of(rules: Iterable[Selecting], default: Selector = USUAL) -> list[Alternatives]:
    """The different lists of two or more alternatives, among some rules and the default of their stake."""
    selectors = [default, *(selector for rule in rules for selector in rule.selectors(default))]
    lists = [listed for selector in selectors for listed in (selector.of, selector.against)]
    return list(dict.fromkeys(listed for listed in lists if listed and len(listed) > 1))


def readings(rules: Sequence[_S], default: Selector = USUAL) -> list[tuple[Focus, list[_S]]]:
    """
    Some rules with their default filled in, once for each way to choose among their alternatives.

    Wherever the same list of alternatives stands, the same one is chosen.

    @param rules The rules that are read together, such as the rows for one stake.
    @param default What their stake says.
    @return For each way, the focus of the default, and copies of the rules that have no alternatives.
    """
    lists = alternatives_of(rules, default)
    found = []
    for chosen in product(*lists):
        narrow = partial(_narrowed, {listed: (places,) for listed, places in zip(lists, chosen, strict=True)})
        (focus,) = narrow(default).focuses()
        found.append((focus, [rule.reselected(narrow, default) for rule in rules]))
    return found


def relative_to(selection: Selection, rule: _S) -> _S:
    """
    A rule with no alternatives, rewritten as if a selection were the hand.

    What it asks of the real hand is then about cards that lie nowhere. So the copy tells which of its conditions read
    the selection, and is not to be tested as a whole.
    """

    def change(selector: Selector) -> Selector:
        (judged,) = selector.selections()
        if judged == selection:
            return selector._replace(of=(OWN.places,), first=None)
        return selector._replace(of=((_ANOTHER_PLACE,),)) if judged == OWN else selector

    return rule.reselected(change)


def _narrowed(chosen: Mapping[Alternatives | None, Alternatives], selector: Selector) -> Selector:
    of = chosen.get(selector.of, selector.of)
    against = chosen.get(selector.against, selector.against)
    return Selector(of, selector.first, against)


def _in_lower_case(alternatives: Alternatives | None) -> Alternatives | None:
    if alternatives is None:
        return None
    return tuple([tuple([place.casefold() for place in places]) for places in alternatives])
