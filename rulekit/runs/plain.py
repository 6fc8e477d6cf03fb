"""The choice that takes no thought."""

from typing import cast

from rulekit.core.actions import Action, least_action
from rulekit.core.next import Ask
from rulekit.core.state import Round
from rulekit.core.step import passive_action
from rulekit.engine.view import View, known_state
from rulekit.rules.variant import Variant
from rulekit.scoring.scorer import Scorer
from rulekit.steps.dealer import Dealer
from rulekit.steps.turn import Turn

_STAYING_IN = ("stay", "show", "raise")


def plain_action(view: View) -> Action:
    """Check or call, stake the least, decline every offer, keep the cards, and hit when the dealer would."""
    return plain_choice(known_state(view))


def plain_choice(state: Round) -> Action:
    """`plain_action` for the seat that a round is asking."""
    variant = state.variant
    ask = cast(Ask, state.waiting)
    if isinstance(state.step, Turn) and "hit" in (names := [option.name for option in ask.options]):
        cards = state.seats[ask.seat].hands[ask.hand].cards
        if "stand" not in names or variant.derived(_dealer).draws(variant.derived(Scorer).tally(cards), len(cards)):
            return Action("hit")
    passive = passive_action(state)
    if passive.name != "fold":
        return passive
    # As at poker, the plain player stays in to see the showdown.
    offered = {option.name: option for option in ask.options}
    return next((least_action(offered[name]) for name in _STAYING_IN if name in offered), passive)


def _dealer(variant: Variant) -> Dealer:
    return variant.rule_of(Dealer) or Dealer()
