"""
What each fast path models. A fast path works a rule out in its own way, and not by playing it on the engine.

Whatever is not listed here is declined, so a new element, attribute or condition can never be passed over in silence.
List one only when the path has been taught it: the tests then compare the path with the engine on random games.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulekit.rules.base import attribute_fields, attribute_name
from rulekit.rules.variant import Variant
from rulekit.scoring.pay_rows import Row
from rulekit.steps.moves import Effect, Move
from rulekit.steps.registry import is_built_in


class Model(NamedTuple):
    """The rules that one fast path models."""

    elements: Mapping[str, str]
    """For each element, its attributes. Any element may have a `name`."""
    effects: Mapping[str, Sequence[Effect]]
    """What it takes each move to do."""
    shape: Callable[[Variant], str | None] | None = None
    """Finds what else it does not model, such as an order of steps, in a game whose rules it lists."""

    def lists(self, tag: str, attribute: str = "name") -> bool:
        """Whether it models an element, or one of its attributes."""
        return tag in self.elements and (attribute == "name" or attribute in self.elements[tag].split())

    def gap(self, variant: Variant) -> str | None:
        """The first rule of a variant that it does not model, as a file writes it; None if it models them all."""
        for rule in variant.walk():
            if not self.lists(rule.tag) or not is_built_in(type(rule)):
                return f"`<{rule.tag}>`"
            for own in attribute_fields(type(rule)):
                if getattr(rule, own.name) != own.default and not self.lists(rule.tag, attribute_name(own)):
                    return f"`{attribute_name(own)}` on `<{rule.tag}>`"
            if isinstance(rule, Move) and rule.effect not in self.effects.get(rule.tag, ()):
                return f"what this `<{rule.tag}>` does"
        return self.shape(variant) if self.shape else None


def _not_blackjack(variant: Variant) -> str | None:
    """What keeps a game from having one deal, one turn and one settlement, in that order, by totals."""
    if not variant.points:
        return "hands that are compared by ranking"
    reached = -1
    for step in variant.steps:
        place = _BLACKJACK_ORDER.get(step.tag, -2)
        if place < reached + (step.tag not in ("side-bet", "deal", "insurance")):
            return f"a `<{step.tag}>` at that point of the round"
        reached = place
    if any(0 in value.worth for value in variant.points.values):
        return "a card that is worth 0"
    if any(-1 < row.odds < 0 for row in variant.rules_of(Row)):
        return "a row that takes part of a stake"
    return "a `<deal>` to a board" if variant.boards else None


def _not_a_table_game(variant: Variant) -> str | None:
    """What makes a game one for the blackjack solver."""
    return "hands that can bust" if variant.points and not variant.points.modulo and not variant.boards else None


def is_table_game(variant: Variant) -> bool:
    """Whether a game against a dealer is for `TABLE_GAMES`: it has no points, totals that wrap, or boards."""
    return not variant.for_pot and not _not_a_table_game(variant)


_BLACKJACK_ORDER = {
    "wager": 0,
    "side-bet": 1,
    "deal": 2,
    "insurance": 2,
    "peek": 3,
    "turn": 4,
    "dealer": 5,
    "settle": 6,
}
_ANY_GAME = {
    "variant": "title format",
    "description": "",
    "table": "seats stack chip",
    "deck": "copies ranks jokers penetration",
    "suit": "letter symbol color",
    "ranking": "like size order best categories wheel",
    "wild": "cards as",
    "betting": "limit size raises min-raise max-raise opener bring-in",
    "play": "",
    "deal": "to burn down up board",
}
_CONDITIONS = "total soft count holding pair suited suit same-color category blackjack after-split doubled dealer-up"
_DEALER_GAME = _ANY_GAME | {
    "points": "target",
    "value": "cards worth",
    "wager": "min max",
    "side-bet": "min max with-dealer-up ranking",
    "insurance": "pays",
    "peek": "",
    "turn": "",
    **dict.fromkeys(("hit", "stand", "double", "surrender"), _CONDITIONS),
    "split": f"hands one-card {_CONDITIONS}",
    "dealer": "stands-on hits-soft max-cards",
    "settle": "blackjack-pays ties dealer-blackjack-takes",
    "pay": f"odds dealer-total dealer-count dealer-blackjack {_CONDITIONS}",
}
_POT_GAME = _ANY_GAME | {
    "ante": "amount amounts dead",
    "blinds": "amounts",
    "bet": _ANY_GAME["betting"],
    "draw": "min max price",
    "discard": "count",
    "buy": "price max",
    "showdown": "",
    "share": "ranking hole-cards board-cards board qualifier",
}
_EFFECTS = {
    "hit": [Effect(cards=1, marks=("drawn",))],
    "stand": [Effect(ends=True)],
    "double": [Effect(stake=2, cards=1, marks=("doubled", "drawn"))],
    "surrender": [Effect(ends=True, gives_up=Fraction(1, 2))],
    "split": [Effect(splits=True, marks=("after_split", *more)) for more in ((), ("one_card",))],
}
_NEW_CONDITIONS = "rank kicker wilds raised result dealer-qualifies other-total other-count other-third"
_ROW = f"{_DEALER_GAME['pay']} stake {_NEW_CONDITIONS}"
_TABLE_GAME = _ANY_GAME | {
    "points": "target modulo",
    "value": "cards worth",
    "wager": "min max on times",
    "side-bet": "min max on judges with-dealer-up ranking",
    "deal": f"{_ANY_GAME['deal']} replace",
    **dict.fromkeys(("when", "turn", "stand", "check", "fold", "surrender"), f"{_CONDITIONS} {_NEW_CONDITIONS}"),
    "raise": f"stake times {_CONDITIONS} {_NEW_CONDITIONS}",
    "draw": "min max",
    "discard": "count",
    "dealer": "stands-on hits-soft max-cards qualifies",
    "settle": "blackjack-pays ties",
    **dict.fromkeys(("pay", "bonus"), _ROW),
}
_TABLE_EFFECTS = {
    **dict.fromkeys(("stand", "check"), _EFFECTS["stand"]),
    "surrender": _EFFECTS["surrender"],
    "fold": [Effect(ends=True, gives_up=1)],
    "raise": [Effect(marks=("raised",), ends=True)],
}

# Paths share a list only while they model the same. One that learns a rule first gets its own: `_POT_GAME | {...}`.
SOLVER = Model(_DEALER_GAME, _EFFECTS, _not_blackjack)
"""The edge, the strategy and the values of actions. For anything else they raise `NotModelled`."""

KERNEL = Model(_DEALER_GAME, _EFFECTS, _not_blackjack)
"""The simulation's kernel. Anything else is played by the engine."""

TABLE_GAMES = Model(_TABLE_GAME, _TABLE_EFFECTS, _not_a_table_game)
"""The solver and the kernel of games in which no hand hits or splits. They decline anything else in the same ways."""

EQUITY = Model(_POT_GAME, {})
"""Counted and sampled equity. Anything else is estimated by playing rounds on the engine."""

SAMPLER = Model(_POT_GAME, {})
"""The sampling behind the `strong` player's poker. Anything else is estimated by playing rounds on the engine."""


def unsolved(gap: str) -> str:
    """The refusal of a game with a rule that the solver does not model."""
    return f"the solver does not model {gap}, so this game cannot be calculated; estimate it with `rulekit simulate`"
