"""The choice that takes no thought."""

from collections.abc import Sequence

from rulekit.engine.actions import Action, Option
from rulekit.engine.view import View
from rulekit.rules.cards import Card
from rulekit.rules.dealer_steps import Dealer
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import dealer_draws

_PASSIVE = ("check", "call", "bring-in", "decline", "wager", "discard", "stand", "hit")


def plain_action(view: View) -> Action:
    """Check or call, stake the least, decline every offer, keep the cards, and hit when the dealer would."""
    counts = any(option.name == "hit" for option in view.options)
    return plain_choice(view.variant, view.options, view.seats[view.seat or 0].hands[view.hand].cards if counts else ())


def plain_choice(variant: Variant, offered: Sequence[Option], cards: Sequence[Card]) -> Action:
    """`plain_action` for these options and the cards of the hand in play."""
    options = {option.name: option for option in offered}
    if "hit" in options and dealer_draws(variant.derived(_dealer), variant.derived(Counting).tally(cards), len(cards)):
        return Action("hit")
    option = next((options[name] for name in _PASSIVE if name in options), offered[0])
    if option.cards is not None:
        return Action(option.name, option.cards[: int(option.min or 0)])
    return Action(option.name, option.min)


def _dealer(variant: Variant) -> Dealer:
    return variant.step_of(Dealer) or Dealer()
