"""What is wild now, as the picture of the table says it."""

from collections.abc import Iterator, Mapping, Sequence

from rulekit.display.notation import PlainNotation
from rulekit.engine.view import View, known_state
from rulekit.engine.wilds import own_wild_ranks, wild_now
from rulekit.rules.cards import JOKER, Card
from rulekit.rules.words import listed
from rulekit.scoring.hand_names import rank_word
from rulekit.steps.places import board_phrase
from rulekit.steps.up_cards import UP_CARDS

MARK = "*"
"""What follows a wild card."""


def wild_parts(view: View, names: Sequence[str], notation: PlainNotation) -> list[str]:
    """What is wild for all, what for the view's seat alone, and what may yet be; nothing in a game with no wilds."""
    state = known_state(view)
    variant = view.variant
    common = wild_now(state, None)
    parts = [_named(view, common, notation)] if common else []
    if any(wild.lowest for wild in variant.moving_wilds):
        parts.append("each hand's lowest down rank")
        if view.seat is not None and (own := dict(own_wild_ranks(state, view.seat))):
            parts[-1] += f" ({_named(view, own, notation)} for {names[view.seat]})"
    parts += [] if view.over else dict.fromkeys(_to_come(view))
    if variant.moving_wilds and not parts:
        return ["nothing"]
    return parts


def _to_come(view: View) -> Iterator[str]:
    latest = known_state(view).notes.get(UP_CARDS, ())[-1:]
    shown = {board.name for board in view.boards if not all(board.face_down)}
    for wild in view.variant.moving_wilds:
        if wild.follows and latest and latest[0].among(wild.follows):
            yield "the rank of the next up card, if one comes"
        elif wild.board and wild.board.casefold() not in shown:
            yield f"the rank that comes on {board_phrase(view.variant, wild.board.casefold())}"


def _named(view: View, wild: Mapping[str, str], notation: PlainNotation) -> str:
    def word(name: str) -> str:
        if name in view.variant.deck.ranks:
            return rank_word(name, plural=True)
        return "jokers" if name == JOKER else notation.card(Card(name))

    words = [f"{word(name)} (the bug)" if role == "bug" else word(name) for name, role in wild.items()]
    return listed(words, "and")
