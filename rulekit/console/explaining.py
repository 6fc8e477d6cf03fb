"""What `help` says at a prompt: how to answer it, and what each of the less familiar choices does."""

from rulekit.display.bets import pay_tables
from rulekit.engine.view import View, known_state
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.brag import Brag
from rulekit.steps.showdown import Showdown
from rulekit.steps.stay import Stay

ASIDES = "Type ? for a hint, rules for the rules, or q to quit."
"""What may be typed at any prompt."""

_HOW = {
    "cards": "Type each card's name, such as As, or its place in the hand, with spaces between them.",
    "choice": "Type each word that you choose, or its first letters.",
}
_HOW_WITH_AMOUNTS = "Type an option or its letter, and then any amount: raise 20."
_HOW_WITHOUT = "Type an option or its letter."
_SEEING = "see your blind cards. It is still your turn, and everyone knows that you have looked."

# By the kind of step, since two steps may mean different things by one word.
_MEANINGS: dict[type, dict[str, str]] = {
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
    takes_amounts = any(option.takes == "amount" for option in view.options)
    lines = [_HOW.get(view.options[0].takes, _HOW_WITH_AMOUNTS if takes_amounts else _HOW_WITHOUT)]
    meanings = _MEANINGS.get(type(known_state(view).step), {})
    lines += [f"  {option.name}: {meanings[option.name]}" for option in view.options if option.name in meanings]
    lines.append(ASIDES)
    if pay_tables(view):
        lines.append("Type pays for the pay tables.")
    return lines
