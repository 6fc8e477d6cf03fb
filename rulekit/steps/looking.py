"""Cards that their owner has not seen: those dealt blind, and those dealt outward."""

from typing import Final

from rulekit.core.actions import ActionKind, Option
from rulekit.core.events import Event
from rulekit.core.step import Line
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.variant import Variant

LOOK: Final = Option("look")
"""The option of a player who holds blind cards. Taking it does not end the turn."""

LOOK_KIND: Final = ActionKind("look")
"""Its kind, for a step that offers it."""


def _look_line(event: Event) -> str:
    return "{who} looks" if UNKNOWN in event.cards else "{who} looks, and sees {cards}"


LINES: dict[str, Line] = {"look": _look_line}
"""The words for the event of looking."""


def deals_blind(variant: Variant) -> bool:
    """Whether any of a game's cards are dealt blind."""
    return any(rule.tag == "deal" and getattr(rule, "blind", 0) for rule in variant.walk())
