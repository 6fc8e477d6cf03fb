"""What `help` says at a prompt: how to answer it, and what each of the less familiar choices does."""

from rulekit.core.actions import Option
from rulekit.display.bets import pay_tables
from rulekit.display.options import adds, big_blind, in_betting_round, opens_betting
from rulekit.engine.view import View, known_state
from rulekit.parsing.amounts import all_in_amount
from rulekit.parsing.layout import Layout
from rulekit.rules.numbers import chips_text
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.brag import Brag
from rulekit.steps.showdown import Showdown
from rulekit.steps.stay import Stay
from rulekit.steps.turn import Turn

ASIDES = "Type ? for a hint, rules for the rules, or q to quit."
"""What may be typed at any prompt."""

HOW_TO_BET = "Name each bet with its amount, all in one line, or type none."
"""How to answer where bets back boards."""

_SEEING = "see your blind cards. It is still your turn, and everyone knows that you have looked."

# By the kind of step, since two steps may mean different things by one word.
_MEANINGS: dict[type, dict[str, str]] = {
    Turn: {
        "hit": "take another card.",
        "stand": "keep these cards, and end the hand's turn.",
        "split": "play each card as a hand of its own.",
        "surrender": "give the hand up, and take back part of the stake.",
    },
    Stay: {
        "stay": "play on. Nobody learns your choice until all have chosen.",
        "fold": "give up this pot, and risk nothing more.",
    },
    Bet: {"look": _SEEING},
    Brag: {
        "raise": "put in chips to stay in. Alone it is the least bet, and the larger one doubles the stake.",
        "show": "pay to end the betting, so that the hands are compared.",
        "look": f"{_SEEING} Your bets then cost twice as much.",
    },
    Blinds: {
        "straddle": "post a larger blind before the cards. You then act last in the first betting round, and may raise."
    },
    Showdown: {
        "run-twice": "deal the rest of the board twice, each time for half of every pot. Everyone must agree.",
        "decline": "deal it once.",
    },
}


def help_lines(view: View) -> list[str]:
    """The help for the seat to act."""
    lines = _how_to_answer(view)
    meanings = _MEANINGS.get(type(known_state(view).step), {})
    lines += [f"  {option.name}: {meanings[option.name]}" for option in view.options if option.name in meanings]
    lines.append(ASIDES)
    if pay_tables(view):
        lines.append("Type pays for the pay tables.")
    return lines


def _how_to_answer(view: View) -> list[str]:
    """How to type a move, with examples that are allowed now."""
    first = view.options[0]
    if (layout := Layout(view)).bets:
        ends = (min(layout.bets), max(layout.bets))
        least = {at: layout.bets[at].min or view.variant.table.chip for at in ends}
        return [HOW_TO_BET, f"For example: {layout.text(least)}. A name may be cut short."]
    if first.takes == "cards":
        lines = ["Type each card's name, or its place in the hand, with spaces between them."]
        if first.name in ("discard", "pass"):
            lines.append("Or type hold, and then the cards to keep.")
        return lines
    if first.takes == "choice":
        return ["Type each word that you choose, or its first letters."]
    if first.takes == "amount" and len(view.options) == 1:
        return [f"Type an amount, such as {chips_text(first.min or 0)}, or press Enter for the one that is shown."]
    lines = ["Type an option or its letter."]
    for option in view.options:
        if option.takes == "amount" and option.min != option.max:
            lines += _how_to_size(option, view)
    return lines


def _how_to_size(option: Option, view: View) -> list[str]:
    least = option.min or 0
    verb = "bet" if opens_betting(view) else option.name
    lines = [f"An amount may follow it, as in {verb} {chips_text(least)}. With none, it is the least."]
    if in_betting_round(view):
        if verb == "raise":
            lines.append("The amount is your whole bet in this betting round, and not what you add.")
        lines.append("  pot, half: the whole pot or half of it, after any call; or the nearest amount allowed.")
        if blind := big_blind(view):
            lines.append(f"  3bb: three big blinds, which is {chips_text(3 * blind)}.")
        if option.max == all_in_amount(option, view):
            lines.append("  all in: every chip that you have.")
    elif adds(option) and option.step and not view.variant.for_pot:
        lines.append(f"  {least // option.step}x: that many times {chips_text(option.step)}.")
    return lines
