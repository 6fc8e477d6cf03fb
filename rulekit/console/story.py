"""A view's events, as lines of text."""

from collections.abc import Iterator, Sequence

from rulekit.console.notation import Notation
from rulekit.display.commentary import commentary, joined
from rulekit.display.long_deals import shortened
from rulekit.display.picture import backs_boards
from rulekit.engine.view import View
from rulekit.engine.wilds import own_changes

_BEFORE_OPENING_CARDS = (
    *("wager", "stake", "side-bet", "decline", "ante", "blind", "sit-out"),
    *("dead-blind", "no-blind", "dead-button", "straddle", "carried"),
    *("fold", "check", "call", "return", "stay"),
)
_REVEALS = ("pass", "expose", "declare", "stay", "fold")


def story(view: View, start: int, names: Sequence[str], notation: Notation) -> Iterator[str]:
    """The events from `start` on, but for burns and for dealing that the picture of the table shows as well."""
    # Once the dealer's cards are replaced, the picture no longer shows what the first hands were up against.
    replaced = any(event[:2] == ("discard", None) for event in view.events)
    laid_out = backs_boards(view)
    wild_changes = dict(own_changes(view.variant, view.seat, view.events))
    said_twice = _said_twice(view)
    told = shortened(view, names, notation.card, commentary(view, names, notation.card), start)
    sentences = joined(view, names, told, notation.card)
    cause = "wager"
    for number, event in enumerate(view.events):
        if event.kind not in ("deal", "burn", "shuffle"):
            cause = event.kind
        routine = event.kind == "deal" and event.board is None and cause in _BEFORE_OPENING_CARDS and not replaced
        quiet = routine or event.kind == "burn" or number in said_twice or (laid_out and event.kind == "decline")
        if number >= start and sentences.get(number) and (number in wild_changes or not quiet):
            yield f"{sentences[number]}."


def _said_twice(view: View) -> set[int]:
    """The places of secret choices that have since been revealed, and of other seats' ends of a pass."""
    revealed = max((at for at, event in enumerate(view.events) if event.kind in _REVEALS), default=0)
    return {
        at
        for at, event in enumerate(view.events)
        if (event.kind == "choose" and at < revealed) or (event.kind == "receive" and event.seat != view.seat)
    }
