"""The choice that takes no thought."""

from rulekit.engine.actions import Action
from rulekit.engine.view import View
from rulekit.rules.dealer_steps import Dealer
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import dealer_draws

_PASSIVE = ("check", "call", "bring-in", "decline", "wager", "discard", "stand", "hit")


def plain_action(view: View) -> Action:
    """Check or call, stake the least, decline every offer, keep the cards, and hit when the dealer would."""
    options = {option.name: option for option in view.options}
    if "hit" in options and view.seat is not None:
        variant, cards = view.variant, view.seats[view.seat].hands[view.hand].cards
        if dealer_draws(variant.step_of(Dealer) or Dealer(), variant.derived(Counting).tally(cards), len(cards)):
            return Action("hit")
    option = next((options[name] for name in _PASSIVE if name in options), view.options[0])
    if option.cards is not None:
        return Action(option.name, option.cards[: int(option.min or 0)])
    return Action(option.name, option.min)
