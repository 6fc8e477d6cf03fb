"""The action that an answer to one question means. Nothing here knows which game it is."""

import re
from contextlib import suppress
from itertools import islice

from rulekit.core.actions import Action, Option, arguments, checked
from rulekit.display.options import option_text, options_text
from rulekit.engine.view import HandView, View, known_state
from rulekit.errors import CardError, IllegalAction
from rulekit.parsing.amounts import ALL_IN, all_in_amount, amount_meant, is_size
from rulekit.parsing.names import named
from rulekit.parsing.picks import holding, picked, refuse_up_cards
from rulekit.rules.numbers import chips_text, number_text

_PHRASES = {
    "hit me": "hit",
    "stand pat": "stand",
    "double down": "double",
    "give up": "surrender",
    "no insurance": "decline",
    "no thanks": "decline",
    "bring it in": "bring-in",
    "run it twice": "run-twice",
    "run it once": "decline",
}


def understand(answer: str, view: View) -> Action:
    """The action that an answer means, with its argument as typed. Raises `IllegalAction` if it names no option."""
    options = view.options
    if restated := _restated(answer, view):
        return _as_offered(restated)
    for option in options:
        if action := holding(answer, option, view.variant.deck):
            return action
    picking = [option for option in options if option.takes in ("cards", "choice")]
    if picking and len(options) == 1:
        return picked(answer, picking[0], _hand(view))
    if not answer and len(options) == 1 and (options[0].takes == "amount" or options[0].name == "check"):
        return Action(options[0].name)
    return _by_first_word(_with_names_joined(answer, view), picking, view)


def allowed(action: Action, view: View) -> Action:
    """An action with its exact amount, cards or words. Raises `IllegalAction` unless the engine would take it."""
    option = next(option for option in view.options if option.name == action.name)
    deck = view.variant.deck
    with suppress(CardError):
        # What is no card is refused below.
        refuse_up_cards(action, option, _hand(view), deck)
    try:
        argument = checked(option, action.argument, deck)
    except IllegalAction as error:
        raise _refusal(error.cause, option_text(option, view)) from None
    if option.only is not None and not option.allows_together(argument):
        state = known_state(view)
        raise IllegalAction(state.step.why_not(state, view.to_act or 0, argument))
    return Action(option.name, argument)


def _hand(view: View) -> HandView:
    return view.seats[view.to_act or 0].hands[view.hand]


def _refusal(cause: str, offers: str) -> IllegalAction:
    return IllegalAction(f"{cause}; you may {offers}", cause)


def _restated(answer: str, view: View) -> Option | None:
    """The option that an answer repeats as it is printed, such as `raise to 4-200` or `decline Trips`."""
    for option in view.options:
        texts = [str(option), option_text(option, view)]
        if option.label:
            texts.append(f"{option} {option.label}")
        # A name alone is read like any other answer.
        if answer.lower() != option.name and answer.lower() in map(str.lower, texts):
            return option
    return None


def _as_offered(option: Option) -> Action:
    """An option with its least amount, or with the cards or words that need no choosing."""
    if option.takes in ("none", "amount"):
        return Action(option.name)
    first, *others = islice(arguments(option), 2)
    if others and option.min and not option.only:
        raise _refusal(f"say which to {option.name}", str(option))
    return Action(option.name, first)


def _with_names_joined(answer: str, view: View) -> str:
    """An answer in which a name of several words, such as `side bet`, is the one word that its option has."""
    phrases = _PHRASES | {option.name.replace("-", " "): option.name for option in view.options}
    offered = {option.name for option in view.options}
    for phrase, name in phrases.items():
        if name in offered and f"{answer.lower()} ".startswith(f"{phrase} "):
            return name + answer[len(phrase) :]
    return answer


def _by_first_word(answer: str, picking: list[Option], view: View) -> Action:
    typed = answer.lower()
    sized = next((option for option in view.options if option.takes == "amount"), None)
    if ALL_IN.fullmatch(typed):
        return _all_in(sized, view)
    word = re.split(r"[^a-z-]|^-", typed, maxsplit=1)[0]
    rest = re.sub(r"^(to |for )?\$?", "", typed[len(word) :].strip()).strip()
    option = named(word, view.options)
    if sized and not word and any(map(str.isnumeric, rest)):
        return _with_amount(sized, rest, view)
    if sized and not option and is_size(typed):
        return _with_amount(sized, typed, view)

    # A word that is on offer means itself, even where it is also the start of an action's name.
    if offering := [one for one in picking if word in map(str.lower, one.choices or ())]:
        return picked(answer, offering[0], _hand(view))
    if option in picking:
        return picked(answer[len(word) :], option, _hand(view))
    if len(picking) == 1 and not option and (answer[:1].isdecimal() or typed.endswith("pat")):
        return picked(answer, picking[0], _hand(view))
    if option:
        return _with_amount(option, rest, view)
    raise _refusal(f"{answer[:40]!r} is not an option" if answer else "choose an option", options_text(view))


def _with_amount(option: Option, typed: str, view: View) -> Action:
    """An option with the words that follow its name, which for one that takes no amount may only repeat its cost."""
    if not typed:
        return Action(option.name)
    if option.takes == "amount":
        try:
            return Action(option.name, amount_meant(typed, option, view))
        except IllegalAction as error:
            raise _refusal(error.cause, option_text(option, view)) from None
    if not option.cost:
        raise _refusal(f"{option.name} takes no amount or cards", options_text(view))
    is_all_in = ALL_IN.fullmatch(typed) and option.cost == view.seats[view.to_act or 0].stack
    if not is_all_in and typed not in (chips_text(option.cost), number_text(option.cost)):
        raise _refusal(f"to {option.name} costs {chips_text(option.cost)}", options_text(view))
    return Action(option.name)


def _all_in(sized: Option | None, view: View) -> Action:
    if sized:
        return Action(sized.name, all_in_amount(sized, view))
    stack = view.seats[view.to_act or 0].stack
    for option in view.options:
        if option.name in ("call", "bring-in") or (option.name in ("pay", "straddle") and option.cost == stack):
            return Action(option.name)
    raise _refusal("you cannot go all in now", options_text(view))
