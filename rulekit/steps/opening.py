"""A betting round that only so good a hand may open."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rulekit.core.state import Round
from rulekit.core.zones import Zone
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant
from rulekit.scoring.qualifiers import qualifying_strength
from rulekit.scoring.shares import Share, share_judges
from rulekit.scoring.wilds import WildRanks, wild_for_one
from rulekit.steps.up_cards import wild_ranks

_OPENINGS: Final = "openings"


class _Opening(NamedTuple):
    """What everyone knows of a hand that has opened."""

    seat: int
    least: tuple[str, ...]
    places: tuple[int, ...]  # Those of the cards that its owner had seen.
    wild: WildRanks
    event: int  # How many events there had been.


def opening_ranking(variant: Variant) -> str:
    """The ranking by which openers are judged: that of the first share."""
    return (variant.rule_of(Share) or Share()).ranking


def has_openers(state: Round, seat: int, least: Sequence[str]) -> bool:
    """Whether the cards that a seat has seen of its own hand are as good as the `least` hand."""
    hand = state.hand(seat)
    return _reaches(state.variant, hand, hand.places_seen_by(seat), least, wild_ranks(state))


def note_opening(state: Round, seat: int, least: tuple[str, ...]) -> None:
    """Remember that a seat has opened, and so has told everyone that it holds the `least` hand."""
    places = state.hand(seat).places_seen_by(seat)
    opening = _Opening(seat, least, places, wild_ranks(state), len(state.events))
    state.notes[_OPENINGS] = (*state.notes.get(_OPENINGS, ()), opening)


def fits_openings(state: Round, hand: Zone) -> bool:
    """Whether a hand that was dealt afresh could have opened as its owner did. One that has lost cards since may."""
    for opening in state.notes.get(_OPENINGS, ()):
        is_whole = opening.seat == hand.owner and not _has_lost_cards(state, opening)
        if is_whole and not _reaches(state.variant, hand, opening.places, opening.least, opening.wild):
            return False
    return True


def _has_lost_cards(state: Round, opening: _Opening) -> bool:
    since = state.history()[opening.event :]
    given_up = [event for event in since if event.kind in ("discard", "pass", "fold") and event.cards]
    return any(event.seat == opening.seat for event in given_up)


def _reaches(variant: Variant, hand: Zone, places: Sequence[int], least: Sequence[str], wild: WildRanks) -> bool:
    cards: list[Card] = [hand.cards[place] for place in places]
    if not cards:
        return False
    if variant.moving_wilds:
        wild += wild_for_one(variant, [card for card in hand.facing(down=True) if card in cards])
    ranker = variant.derived(share_judges)[0].with_wild(wild).ranker
    return ranker.strength(cards) >= variant.derived(_least_strengths)[tuple(least)]


def _least_strengths(variant: Variant) -> dict[tuple[str, ...], int]:
    hands = [getattr(step, "opens_with", None) for step in variant.steps if step.tag == "bet"]
    return {least: qualifying_strength(variant, least, opening_ranking(variant)) for least in hands if least}
