"""Sorts games into a few groups by their rules, so that one is easy to find in a long list."""

from typing import NamedTuple

from rulekit.format.describe import rankings_used
from rulekit.rules.rankings import FOURS
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import Share
from rulekit.steps.deal import Deal
from rulekit.steps.draw import Draw
from rulekit.steps.wager import Wager


class GameGroup(NamedTuple):
    """A kind of game."""

    key: str
    """A short name for programs."""
    title: str
    """Its heading."""
    about: str
    """What its games have in common, as a sentence."""
    for_pot: bool
    """Whether they are played for a pot, and not against a dealer."""


BLACKJACK = GameGroup("blackjack", "Blackjack and its kin", "Get nearer to a total than the dealer.", False)
"""Games of points."""
CASINO_POKER = GameGroup("casino-poker", "Casino poker", "Poker hands against the dealer or a pay table.", False)
"""Games against the house that are judged by ranking, and fit no other group."""
VIDEO_POKER = GameGroup("video-poker", "Video poker", "Hold, draw, and be paid by the table.", False)
"""Games with a draw and no opposing hand."""
BACKING = GameGroup("backing", "Baccarat and high card", "Back a hand, or a single card.", False)
"""Games in which the wager backs a board, or one card decides, or no ranking does."""
SHARED_CARDS = GameGroup(
    "shared-cards", "Poker with shared cards", "Hold'em, Omaha and other games with a board.", True
)
"""Games for a pot with a board."""
STUD = GameGroup("stud", "Stud poker", "Each player keeps the cards dealt, often some face up.", True)
"""Games for a pot with neither a board nor a draw."""
DRAW = GameGroup("draw", "Draw poker", "Change cards to make a better hand.", True)
"""Games for a pot with a draw and no board."""
HOME = GameGroup("home", "Home poker", "Wilds that move, passing, declaring, guts and blind play.", True)
"""Games for a pot with a rule that casinos do not deal."""
STUDY = GameGroup("study", "Small games for study", "Poker with a deck of a few cards.", True)
"""Games for a pot with a tiny deck."""

GROUPS = (BLACKJACK, CASINO_POKER, VIDEO_POKER, BACKING, SHARED_CARDS, STUD, DRAW, HOME, STUDY)
"""Every group, in the order in which to show them."""

_TINY_DECK = 16


def _has_a_home_rule(variant: Variant) -> bool:
    steps = any(step.tag in ("pass", "expose", "declare", "pay-or-fold", "stay", "brag") for step in variant.steps)
    shares = any(share.suit or share.facing or share.usings for share in variant.rules_of(Share))
    fours = any(FOURS.intersection(ranking.categories or ()) for ranking in variant.rankings)
    unseen = any(deal.blind or deal.outward for deal in variant.rules_of(Deal))
    return variant.watches_up_cards or unseen or steps or shares or fours


def group_of(variant: Variant) -> GameGroup:
    """The group that a game's rules put it in."""
    if variant.for_pot:
        if len(variant.deck.cards) <= _TINY_DECK:
            return STUDY
        if _has_a_home_rule(variant):
            return HOME
        if variant.boards:
            return SHARED_CARDS
        return DRAW if variant.rules_of(Draw) else STUD
    if all(wager.on for wager in variant.rules_of(Wager)):
        return BACKING
    if variant.points:
        return BLACKJACK
    if not rankings_used(variant) or (variant.dealt[-1].most <= 1 and not variant.boards):
        return BACKING
    opposed = any(deal.to == "dealer" for deal in variant.rules_of(Deal))
    return VIDEO_POKER if variant.rules_of(Draw) and not opposed else CASINO_POKER
