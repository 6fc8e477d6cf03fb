"""When people who share a terminal must look away."""

from rulekit.engine.view import View, known_state
from rulekit.rules.cards import UNKNOWN


def is_private(view: View, seat: int) -> bool:
    """Whether a turn would show the others a down card, a card that was passed on, or a secret choice."""
    state = known_state(view)
    knows_more = view.variant.for_pot and bool(state.secrets)
    return knows_more or state.step.in_secret or _sees_down_cards(view, seat)


def curtain_text(view: View, seat: int) -> str:
    """What a player is told to do before a private turn."""
    others = [other for other in range(len(view.seats)) if other != seat]
    if not _sees_down_cards(view, seat) and any(_sees_down_cards(view, other) for other in others):
        return "take the keyboard and, while the others look away, press Enter to see their cards"
    return "take the keyboard and press Enter to see your cards"


def _sees_down_cards(view: View, owner: int) -> bool:
    """Whether a view knows any of a seat's face-down cards."""
    cards = [pair for hand in view.seats[owner].hands for pair in zip(hand.layout, hand.face_down, strict=True)]
    return any(down and card != UNKNOWN for card, down in cards)
