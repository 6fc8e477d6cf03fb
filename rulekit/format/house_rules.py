"""The rules that a host may add to a game for a pot without editing its file."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from rulekit.errors import RulekitError
from rulekit.rules.numbers import whole
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.steps.blinds import Blinds
from rulekit.steps.bounty import Bounty
from rulekit.steps.deal import Deal
from rulekit.steps.showdown import Showdown, why_not_twice

_SEVEN_DEUCE = ("7", "2")
_BOUNTY_IN_BIG_BLINDS = 5


class HouseRule(NamedTuple):
    """One rule that a host may turn on."""

    key: str
    """A short name for programs."""
    title: str
    """Its name for people."""
    about: str
    """What it does, as a sentence."""
    is_in: Callable[[Variant], bool]
    """Whether a game has it already."""
    added_to: Callable[[Variant], Variant | None]
    """Gives a game that lacks it with the rule added, or None if it does not fit that game."""

    def fits(self, variant: Variant) -> bool:
        """Whether it can be added to a game. It cannot if the game has it already."""
        return not self.is_in(variant) and self.added_to(variant) is not None


def _with_step(variant: Variant, old: StepRule, new: StepRule) -> Variant:
    steps = tuple([new if step is old else step for step in variant.play.steps])
    return replace(variant, play=replace(variant.play, steps=steps))


def _has_straddle(variant: Variant) -> bool:
    return any(blinds.straddle for blinds in variant.rules_of(Blinds))


def _add_straddle(variant: Variant) -> Variant | None:
    blinds = variant.rule_of(Blinds)
    if not blinds or len(blinds.amounts) > 2 or not blinds.big or variant.seats[-1] < 3:
        return None
    if variant.dealt[variant.steps.index(blinds)].most:
        return None
    return _with_step(variant, blinds, replace(blinds, straddle=whole(2 * blinds.big)))


def _has_two_runs(variant: Variant) -> bool:
    return any(showdown.runs == 2 for showdown in variant.rules_of(Showdown))


def _add_two_runs(variant: Variant) -> Variant | None:
    showdown = variant.rule_of(Showdown)
    if not showdown or why_not_twice(variant):
        return None
    return _with_step(variant, showdown, replace(showdown, runs=2))


def _has_mucking(variant: Variant) -> bool:
    return any(showdown.muck for showdown in variant.rules_of(Showdown))


def _add_mucking(variant: Variant) -> Variant | None:
    showdown = variant.rule_of(Showdown)
    if not showdown or not any(deal.to == "players" and deal.face_down for deal in variant.rules_of(Deal)):
        return None
    return _with_step(variant, showdown, replace(showdown, muck=True))


def _has_seven_deuce(variant: Variant) -> bool:
    return any(set(bounty.holding) == set(_SEVEN_DEUCE) for bounty in variant.rules_of(Bounty))


def _add_seven_deuce(variant: Variant) -> Variant | None:
    """It fits where seven-deuce is the worst start: two cards of a player's own, a board, and only high hands."""
    showdown = variant.rule_of(Showdown)
    blinds = variant.rule_of(Blinds)
    if not showdown or not blinds or not variant.boards or variant.dealt[-1].most != len(_SEVEN_DEUCE):
        return None
    if not set(_SEVEN_DEUCE) <= set(variant.deck.ranks):
        return None
    if any(variant.hand_order(share.ranking).low for share in showdown.shares):
        return None
    if any(set(_SEVEN_DEUCE) & set(wild.fixed) for wild in variant.wilds):
        return None
    bounty = Bounty(holding=_SEVEN_DEUCE, amount=whole(_BOUNTY_IN_BIG_BLINDS * blinds.big))
    return _with_step(variant, showdown, replace(showdown, bounties=(*showdown.bounties, bounty)))


HOUSE_RULES = (
    HouseRule(
        "straddle",
        "Straddle",
        "The player after the big blind may double it before the deal, and then acts last.",
        _has_straddle,
        _add_straddle,
    ),
    HouseRule(
        "run-twice",
        "Run it twice",
        "Players who are all in may agree to deal the rest of the board twice, each time for half the pot.",
        _has_two_runs,
        _add_two_runs,
    ),
    HouseRule("muck", "Muck beaten hands", "A hand that can win nothing is not shown.", _has_mucking, _add_mucking),
    HouseRule(
        "seven-deuce",
        "Seven-deuce bounty",
        f"Whoever wins with a seven and a deuce collects {_BOUNTY_IN_BIG_BLINDS} big blinds from each other player.",
        _has_seven_deuce,
        _add_seven_deuce,
    ),
)
"""Every house rule, in the order in which to show them."""


def with_house_rules(variant: Variant, keys: Collection[str]) -> Variant:
    """A game with those of some house rules that fit it. Raises `RulekitError` at a key that is none of theirs."""
    known = [rule.key for rule in HOUSE_RULES]
    for key in keys:
        if key not in known:
            raise RulekitError(f"there is no house rule {key!r:.40}; choose from {listed(known, 'and')}")
    for rule in HOUSE_RULES:
        if rule.key in keys and not rule.is_in(variant):
            variant = rule.added_to(variant) or variant
    return variant
