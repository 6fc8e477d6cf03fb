"""Any decision in a game for a pot."""

from dataclasses import replace
from random import Random

from rulekit.bots.advice import Hint
from rulekit.bots.poker.discards import choose_buy, choose_discards
from rulekit.bots.poker.position import PotPosition
from rulekit.bots.poker.secret import choose_declaration, choose_exposed, choose_passed
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.bots.rollouts import estimate
from rulekit.compute.coverage import SAMPLER
from rulekit.core.actions import Action
from rulekit.engine.view import View, known_state
from rulekit.poker.equilibrium.policy_cache import PolicyCache
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.steps.deal import Deal
from rulekit.steps.declare import Declare, declarations
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.up_cards import DUE

# By the name of their first option, the choices of cards or shares. Every other choice is one of betting.
_CHOICES_OF_CARDS = {
    "pass": choose_passed,
    "expose": choose_exposed,
    "declare": choose_declaration,
    "discard": choose_discards,
    "buy": choose_buy,
}


def chances(view: View, seat: int, style: Style) -> dict[Action, float] | None:
    """The chance of each action of a player with some style; None where it samples deals to choose, by `decide`."""
    if style == SOUND and (solved := view.variant.derived(PolicyCache).chances_if_tiny(view)):
        return solved
    if view.variant.derived(_gap) or view.options[0].name in _CHOICES_OF_CARDS:
        return None
    # Imported here, as it needs NumPy, which a game does not wait for until a computer must bet.
    from rulekit.bots.poker.betting.advising import betting_chances

    return betting_chances(view, seat, style)


def decide(view: View, seat: int, rng: Random, *, thorough: bool) -> Hint:
    """What to do and why. A `thorough` choice of cards spends its whole budget, so that its chance can be shown."""
    if gap := view.variant.derived(_gap):
        return estimate(view, seat, rng, gap)
    first = view.options[0]
    if first.name not in _CHOICES_OF_CARDS:
        from rulekit.bots.poker.betting.advising import betting_hint

        return replace(betting_hint(view, seat, rng), adds=view.variant.steps[view.step].tag == "brag")
    position = PotPosition(view, seat)
    advice = replace(_CHOICES_OF_CARDS[first.name](position, first, rng, thorough), is_read=True)
    if thorough and not position.hands_are_separate and (allowed := _allowed_for(position)):
        return replace(advice, reason=f"{advice.reason} The chance allows for {listed(allowed, 'and')}.")
    return advice


def _allowed_for(position: PotPosition) -> list[str]:
    """What has gone into the chance that a player might not expect."""
    view = position.view
    variant = view.variant
    state = known_state(view)
    later = list(zip(variant.steps, variant.dealt, strict=False))[view.step + 1 :]
    deals = [step for step, _ in later if isinstance(step, Deal)]
    up_cards_to_hands = any(step.deals_up(before) for step, before in later)
    any_up_cards = up_cards_to_hands or any(deal.up for deal in deals)
    down_cards_to_hands = any(deal.down and deal.to == "players" for deal in deals)
    wilds_may_move = [
        (wild.follows and any_up_cards)
        or (wild.board and position.board_needs.get(wild.board.casefold()))
        or (wild.lowest and down_cards_to_hands)
        for wild in variant.moving_wilds
    ]
    has_passed = any(event.kind == "pass" and event.seat == position.seat for event in view.events)
    cases = {
        "wild cards that may yet change": any(wilds_may_move),
        "what up cards may yet bring or cost": variant.triggers and (up_cards_to_hands or state.notes.get(DUE)),
        "a price still to pay": any(isinstance(step, PayOrFold) for step, _ in later),
        "a deck that may run short": position.may_share,
        "the cards that you passed": has_passed,
        "the declaration to come": any(isinstance(step, Declare) for step, _ in later),
        "what each player has declared": declarations(state),
    }
    return [words for words, applies in cases.items() if applies]


def _gap(variant: Variant) -> str | None:
    return SAMPLER.gap(variant)
