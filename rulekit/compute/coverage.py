"""
What each fast path models. A fast path works a rule out in its own way, and not by playing it on the engine.

Whatever is not listed here is declined, so a new element or attribute can never be passed over in silence.
List one only when the path has been taught it: the tests then compare the path with the engine on random games.
`of`, `first`, `against` and `<and>` are not conditions, so each path lists them for each element, like any other rule.
The lists of the solver of totals and of its kernel are beside them, each in a `model.py`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rulekit.format.schema import elements, field_name
from rulekit.rules.base import Rule, attribute_fields, attribute_name
from rulekit.rules.rankings import FOURS, Ranking
from rulekit.rules.repeats import longest_way
from rulekit.rules.steps import StepRule
from rulekit.rules.values import CATEGORIES
from rulekit.rules.variant import Variant
from rulekit.scoring.conditions import Conditional, conditions_of
from rulekit.steps.deal import Deal
from rulekit.steps.dealer import Dealer
from rulekit.steps.draw import Draw
from rulekit.steps.moves import Effect, Move, Raise
from rulekit.steps.registry import is_built_in
from rulekit.steps.wager import Wager

_USUAL_CATEGORIES = tuple(name for name in CATEGORIES if name not in FOURS)


class Model(NamedTuple):
    """The rules that one fast path models."""

    elements: Mapping[str, str]
    """For each element, its attributes. Any element may have a `name`."""
    effects: Mapping[str, Sequence[Effect]]
    """What it takes each move to do."""
    shape: Callable[[Variant], str | None] | None = None
    """Finds what else it does not model, such as an order of steps, in a game whose rules it lists."""
    categories: Sequence[str] = _USUAL_CATEGORIES
    """The categories of hand."""
    any_condition: bool = False
    """Whether it groups hands by their keys, and so models every condition on an element that it lists."""

    def lists(self, tag: str, attribute: str = "name") -> bool:
        """Whether it models an element, or one of its attributes."""
        if tag not in self.elements:
            return False
        if attribute == "name" or attribute in self.elements[tag].split():
            return True
        return self.any_condition and _is_condition(elements()[tag].kind, field_name(attribute))

    def gap(self, variant: Variant) -> str | None:
        """The first rule of a variant that it does not model, as a file writes it; None if it models them all."""
        for rule in variant.walk():
            if gap := self.gap_in(rule):
                return gap
        return self.shape(variant) if self.shape else None

    def gap_among(self, variant: Variant, steps: Iterable[StepRule]) -> str | None:
        """The `gap` of a variant with other steps, such as only those that bear on one bet."""
        return self.gap(replace(variant, play=replace(variant.play, steps=tuple(steps))))

    def gap_in(self, rule: Rule) -> str | None:
        """What it does not model of one element, leaving aside the elements within that; None if there is nothing."""
        if not self.lists(rule.tag) or not is_built_in(type(rule)):
            return f"`<{rule.tag}>`"
        for field in attribute_fields(type(rule)):
            if getattr(rule, field.name) == field.default:
                continue
            if self.any_condition and _is_condition(type(rule), field.name):
                continue
            if not self.lists(rule.tag, attribute_name(field)):
                return f"`{attribute_name(field)}` on `<{rule.tag}>`"
        if isinstance(rule, Move) and rule.effect not in self.effects.get(rule.tag, ()):
            return f"what this `<{rule.tag}>` does"
        if isinstance(rule, Ranking) and (unknown := set(rule.categories or ()).difference(self.categories)):
            return f"the category `{min(unknown)}`"
        return None


def _is_condition(kind: type[Rule], field: str) -> bool:
    return issubclass(kind, Conditional) and field in conditions_of(kind)


def _beyond_table_games(variant: Variant) -> str | None:
    """What else the solver of table games does not model."""
    if variant.has_target and any(out.most for out in variant.dealt):
        return "hands that can bust"
    dealer = variant.rule_of(Dealer)
    if variant.points and variant.points.is_plain and dealer and dealer.max_cards is None:
        return "a `<dealer>` with no `max-cards` where totals have no target"
    if any(move.times.high is None for move in variant.rules_of(Raise)):
        return "a `<raise>` with no greatest size"
    if any(draw.price and not draw.price.in_wagers for draw in variant.rules_of(Draw)):
        wager = variant.rules_of(Wager)[0]
        # The edge would then rest on the size of the wager.
        if wager.max != (wager.min or variant.table.chip):
            return "`price` on `<draw>` in chips, with a wager that may vary"
    if variant.deck.copies and cards_needed(variant) > len(variant.deck.cards):
        return "a deck that may run out"
    return None


def _beyond_table_kernel(variant: Variant) -> str | None:
    """What else the kernel of table games does not model."""
    if variant.has_target and any(out.most for out in variant.dealt):
        return "hands that can bust"
    if variant.points and variant.rule_of(Dealer):
        return "a `<dealer>` who draws to a total"
    repeated = [inner for step in variant.steps for inner in step.repeated()]
    if repeated and any(step.tag in ("turn", "draw", "discard") for step in variant.steps):
        return "a choice in a game with a `<repeat>`"
    if any(step.tag == "wager" for step in repeated):
        return "a `<wager>` in a `<repeat>`"
    return None


def cards_needed(variant: Variant) -> int:
    """How many cards the solver of table games needs in the shoe."""
    replaces = any(deal.replace for deal in variant.rules_of(Deal))
    return most_cards(variant, 1, burns=replaces or any(step.tag in ("draw", "discard") for step in variant.steps))


def most_cards(variant: Variant, seats: int, *, burns: bool = True) -> int:
    """The most cards that a round of a table game can ask of the shoe. A repeat may ask for more than there are."""
    taken = 0
    for place, _ in longest_way(variant.steps, variant.deck):
        step = variant.steps[place]
        before = variant.dealt[place]
        if isinstance(step, Deal):
            hands = seats if step.to == "players" else 1
            taken += step.each * hands
            if burns:
                taken += step.burn
        elif isinstance(step, Draw):
            taken += seats * min(before.most, before.most if step.max is None else step.max)
        elif isinstance(step, Dealer) and variant.points:
            taken += step.max_cards or 0
    return taken


def _may_run_out(variant: Variant) -> str | None:
    short = variant.deck.copies and most_cards(variant, 2) > len(variant.deck.cards)
    return "a deck that may run out" if short else None


ANY_GAME = {
    "variant": "title format",
    "description": "",
    "table": "seats stack chip",
    "deck": "copies ranks jokers penetration",
    "suit": "letter symbol color",
    "ranking": "like size order best categories wheel best-trips",
    "wild": "cards as",
    "betting": "limit size raises min-raise max-raise opener opener-ties cap-heads-up bring-in",
    "play": "",
    "deal": "to burn down up board",
}
"""The elements and attributes that every fast path models, on which each builds its own list."""

_POT_GAME = ANY_GAME | {
    "ante": "amount amounts dead",
    "blinds": "amounts",
    "bet": ANY_GAME["betting"],
    "draw": "min max price",
    "discard": "count",
    "buy": "price max",
    "showdown": "odd-chips",
    "share": "ranking hole-cards board-cards board qualifier",
}
_HOME_GAME = _POT_GAME | {
    "wild": "cards as follows board lowest",
    "on-up": "cards",
    "deal": f"{ANY_GAME['deal']} if-short",
    "pass": "count to",
    "expose": "count",
    "declare": "",
    "pay-or-fold": "price",
    "share": f"{_POT_GAME['share']} suit facing",
    "using": "boards hole-cards board-cards",
}
_EQUITY_GAME = _HOME_GAME | {
    "blinds": "amounts straddle",
    "deal": f"{_HOME_GAME['deal']} blind outward",
    "bet": f"{_HOME_GAME['bet']} opens-with unopened",
    "brag": "stake max-stake max-pot show-price",
    "stay": "",
    "showdown": "odd-chips unclaimed losers-pay max-loss runs muck",
    "bounty": "holding amount",
}
_SELECTING = "of first against"
_TABLE_GAME = ANY_GAME | {
    "points": "target modulo best",
    "value": "cards worth",
    "wager": f"min max on times {_SELECTING}",
    "side-bet": f"min max on judges with-dealer-up ranking {_SELECTING}",
    "deal": f"{ANY_GAME['deal']} replace",
    **dict.fromkeys(("when", "and", "turn", "stand", "check", "fold", "surrender"), _SELECTING),
    "raise": f"stake times {_SELECTING}",
    "draw": "min max price",
    "discard": "count",
    "dealer": "stands-on hits-soft max-cards qualifies",
    "settle": "blackjack-pays ties",
    **dict.fromkeys(("pay", "bonus"), f"odds label stake {_SELECTING}"),
}
# The kernel has a list of its own, so that teaching the solver a rule never switches the kernel on for it.
_TABLE_KERNEL_GAME = ANY_GAME | {
    "points": "target modulo best",
    "value": "cards worth",
    "wager": "min max on times of first against",
    "side-bet": "min max on judges with-dealer-up ranking of first against",
    "deal": f"{ANY_GAME['deal']} replace",
    **dict.fromkeys(("when", "until", "and", "turn", "stand", "check", "fold", "surrender"), "of first against"),
    "repeat": "max",
    "raise": "stake times of first against",
    "draw": "min max price",
    "discard": "count",
    "dealer": "stands-on hits-soft max-cards qualifies",
    "settle": "blackjack-pays ties",
    **dict.fromkeys(("pay", "bonus"), "odds label stake of first against"),
}
_TABLE_EFFECTS = {
    "stand": [Effect(ends=True)],
    "check": [Effect(ends=True)],
    "surrender": [Effect(ends=True, gives_up=Fraction(1, 2))],
    "fold": [Effect(ends=True, gives_up=1)],
    "raise": [Effect(marks=("raised",), ends=True)],
}

# Paths share a list only while they model the same. One that learns a rule first gets its own: `_POT_GAME | {...}`.
TABLE_GAMES = Model(_TABLE_GAME, _TABLE_EFFECTS, _beyond_table_games, any_condition=True)
"""The solver of games in which no hand hits or splits."""

TABLE_KERNEL = Model(_TABLE_KERNEL_GAME, _TABLE_EFFECTS, _beyond_table_kernel, any_condition=True)
"""The kernel that simulates those games. Anything else is played by the engine."""

EQUITY = Model(_EQUITY_GAME, {}, categories=CATEGORIES)
"""Counted and sampled equity. Anything else is estimated by playing rounds on the engine."""

_PLAYED_GAME = _HOME_GAME | {
    "blinds": "amounts straddle",
    "deal": f"{_HOME_GAME['deal']} blind outward",
    "bet": f"{_HOME_GAME['bet']} opens-with unopened",
    "brag": "stake max-stake max-pot show-price",
    "stay": "",
    "showdown": f"{_HOME_GAME['showdown']} unclaimed losers-pay max-loss runs muck",
    "bounty": "holding amount",
}
SAMPLER = Model(_PLAYED_GAME, {}, categories=CATEGORIES)
"""What the `strong` player's poker knows. Anything else is estimated by playing rounds on the engine."""


VECTORS = Model(
    ANY_GAME
    | {
        "bet": ANY_GAME["betting"],
        "ante": "amount amounts dead",
        "blinds": "amounts",
        "showdown": "",
        "share": "ranking hole-cards board-cards board qualifier suit facing",
        "using": "boards hole-cards board-cards",
    },
    {},
    _may_run_out,
    CATEGORIES,
)
"""The shortcut to an equilibrium, which plays the betting once for all deals. Any other game's whole tree is walked."""
