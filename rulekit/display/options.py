"""A seat's options, in the words of the table."""

from rulekit.core.actions import Option
from rulekit.engine.view import View, known_state
from rulekit.rules.numbers import Exact
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.pot import BIDS


def adds(option: Option) -> bool:
    """Whether an option is a raise that adds to the stake which it names, as against a dealer or at brag."""
    return option.name == "raise" and bool(option.label)


def in_betting_round(view: View) -> bool:
    """Whether the seat to act is in a poker betting round, where a raise is to an amount."""
    return bool(view.options) and isinstance(known_state(view).step, Bet)


def opens_betting(view: View) -> bool:
    """Whether a raise now would be the first bet of a betting round, with no blind or bring-in before it."""
    if not in_betting_round(view) or any(option.name == "bring-in" for option in view.options):
        return False
    return not known_state(view).notes[BIDS].price


def openers_needed(view: View) -> tuple[str, ...] | None:
    """The least hand with which the seat to act may bet; None if any hand may."""
    state = known_state(view)
    if isinstance(state.step, Bet) and not state.notes[BIDS].price:
        return state.step.opens_with
    return None


def big_blind(view: View) -> Exact | None:
    """The size of the big blind; None in a game with no blinds."""
    blinds = view.variant.rule_of(Blinds)
    return max(blinds.amounts[:2]) if blinds else None


def option_text(option: Option, view: View) -> str:
    """Like `str(option)`, but the first bet of a betting round is called a bet."""
    if option.name == "raise" and opens_betting(view):
        return str(Option("bet", option.min, option.max))
    return str(option)


def options_text(view: View) -> str:
    """Every option of the seat to act, to follow `you may`."""
    return ", ".join(option_text(option, view) for option in view.options)
