"""A share of the pot in words."""

from collections.abc import Sequence

from rulekit.rules.variant import Variant
from rulekit.rules.words import cards_text, listed, range_text
from rulekit.scoring.qualifiers import qualifier_text
from rulekit.scoring.shares import Share


def share_text(variant: Variant, share: Share) -> str:
    """What wins a share, such as `the best hand by the ranking high`."""
    text = f"the best hand by the ranking {share.ranking}"
    suit = variant.deck.suit(share.suit or "")
    if suit or share.facing:
        kind = suit and (suit.name or f"cards of the suit {suit.letter}")
        facing = f"face-{share.facing} " if share.facing else ""
        text += f", counting only {facing}{kind or 'cards'}"
    ways = [_way_text(way, boards) for way, boards in share.ways(variant)]
    if any(ways):
        text += ", " + "; or ".join(way or "with any cards" for way in ways)
    if share.highest_low_card:
        text += f", if it is unpaired with no card above {cards_text([share.highest_low_card])}"
    elif share.least_hand:
        text += f", if it is {qualifier_text(variant, share.least_hand, share.ranking)} or better"
    return text


def _way_text(share: Share, boards: Sequence[str] | None) -> str:
    board = "the board"
    if boards:
        board = f"the {listed(boards, 'and')} {'boards' if len(boards) > 1 else 'board'}"
    sources = []
    for span, source in ((share.hole_cards, "of the player's own cards"), (share.board_cards, f"from {board}")):
        if span:
            exactly = "exactly " if span.low == span.high else ""
            sources.append(f"{exactly}{range_text(span)} {source}")
    parts = []
    if sources:
        parts.append(f"using {' and '.join(sources)}")
    if boards and not share.board_cards:
        parts.append(f"with {board}")
    return ", ".join(parts)
