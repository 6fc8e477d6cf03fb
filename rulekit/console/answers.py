"""The prompt for some options, and the action that an answer means. Nothing here knows which game it is."""

import re
from collections.abc import Mapping, Sequence

from rulekit.console.picks import cards_prompt, picked, words_prompt
from rulekit.core.actions import Action, Option
from rulekit.engine.view import HandView
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.rules.numbers import Exact, chips_text, number_text
from rulekit.rules.words import listed

_OTHER_WORDS = {
    "draw": ("hit", "discard"),
    "twist": ("hit",),
    "zap": ("replace",),
    "stick": ("stand",),
    "stay": ("stand", "pay"),
    **dict.fromkeys(("call", "match"), ("pay",)),
    "bet": ("raise", "wager", "side-bet"),
    "insurance": ("insure",),
    "in": ("stay", "insure"),
    **dict.fromkeys(("out", "drop", "pack"), ("fold",)),
    "twice": ("run-twice",),
    "once": ("decline",),
    **dict.fromkeys(("y", "yes"), ("insure", "buy", "side-bet", "switch", "pay", "run-twice")),
    **dict.fromkeys(("n", "no"), ("decline",)),
}
# These keys never mean anything else, so that a habit cannot split a hand that may not stand.
_FIXED_KEYS = {"h": "hit", "s": "stand", "q": "quit"}
# No game with one of these can also stand, so they may have that key.
_IN_PLACE_OF_STAND = ("stay", "show", "straddle")
_MOST_SIZES = 3


def keys(options: Sequence[Option]) -> dict[str, str]:
    """The letter that stands for each option: the first of its name that is still free."""
    taken = dict(_FIXED_KEYS)
    names = [option.name for option in options]
    if "stand" not in names:
        taken["s"] = next((name for name in names if name in _IN_PLACE_OF_STAND), "stand")
    for option in options:
        if option.name not in taken.values():
            letters = option.name.split("-")[-1] if option.name.startswith("s") else option.name
            if letter := next((letter for letter in letters if letter.isalpha() and letter not in taken), None):
                taken[letter] = option.name
    return {name: letter for letter, name in taken.items()}


def prompt(
    options: Sequence[Option], last_amount: Exact | None, remarks: Mapping[str, str], hand: HandView | None = None
) -> str:
    """What to ask, such as `[h]it, [s]tand`. `remarks` are words to follow some options, by name."""
    if len(options) == 1 and options[0].takes != "none":
        only = options[0]
        remark = remarks.get(options[0].name, "")
        if only.takes == "amount":
            return f"{only}{remark} (Enter for {chips_text(_usual(only, last_amount))})"
        return cards_prompt(only, remark, hand) if only.takes == "cards" else words_prompt(only)
    letters = keys(options)
    offers = ", ".join(_offered(option, letters.get(option.name)) + remarks.get(option.name, "") for option in options)
    label = next((one.label for one in options if one.name != "decline" and one.label and not _adds(one)), None)
    return f"{label}: {offers}" if label else offers


def _adds(option: Option) -> bool:
    """Whether an option is a raise that adds to the stake which it names, as against a dealer or at brag."""
    return option.name == "raise" and bool(option.label)


def _offered(option: Option, letter: str | None) -> str:
    text = str(option)
    if _adds(option) and option.min and option.max and option.step:
        sizes = (option.max - option.min) // option.step + 1
        amounts = [chips_text(option.min + option.step * more) for more in range(min(sizes, _MOST_SIZES))]
        span = f"{amounts[0]}-{chips_text(option.max)} in steps of {chips_text(option.step)}"
        choice = listed(amounts) if sizes <= _MOST_SIZES else span
        text = f"raise (put in {choice})" if option.label == "stake" else f"raise (add {choice} to {option.label})"
    return text.replace(letter, f"[{letter}]", 1) if letter else text


def understand(
    answer: str, options: Sequence[Option], last_amount: Exact | None, all_in: Exact, hand: HandView | None = None
) -> Action:
    """
    The action that an answer means. The engine then checks its amount or cards.

    @param answer What the player typed.
    @param options What is allowed.
    @param last_amount What Enter repeats, where an amount is all that is asked for.
    @param all_in The amount that puts the player all in.
    @param hand The hand in play, by whose places cards may be given.
    @return The action. Raises `IllegalAction` if the answer names none of the options.
    """
    sized = next((option for option in options if option.takes == "amount"), None)
    picking = [option for option in options if option.takes in ("cards", "choice")]
    if picking and len(options) == 1:
        return picked(answer, picking[0], hand)
    if not answer and sized and len(options) == 1:
        return Action(sized.name, _usual(sized, last_amount))
    if not answer and [option.name for option in options] == ["check"]:
        return Action("check")
    if re.fullmatch(r"all([ -]?in)?", answer.lower()):
        return _all_in(options, sized, all_in)
    word = re.split(r"[^a-z-]|^-", answer.lower(), maxsplit=1)[0]
    rest = answer.lower()[len(word) :].strip().removeprefix("to ").removeprefix("$").strip()
    if not word and rest and sized:
        return Action(sized.name, _amount(rest, sized))
    option = _named(word, options)
    # A word that is on offer means itself, even where it is also the start of an action's name.
    if offering := [one for one in picking if word in map(str.lower, one.choices or ())]:
        return picked(answer, offering[0], hand)
    if option in picking:
        return picked(answer[len(word) :], option, hand)
    if len(picking) == 1 and not option and any(map(str.isdecimal, answer[:1])):
        return picked(answer, picking[0], hand)
    if option:
        restated = option.cost is not None and rest in (chips_text(option.cost), number_text(option.cost))
        return Action(option.name, _amount(rest, option) if rest and not restated else None)
    cause = f"{answer!r:.40} is not an option" if answer else "choose an option"
    raise IllegalAction(f"{cause}; you may {_all(options)}")


def _amount(typed: str, option: Option) -> Exact | float | str:
    times = re.fullmatch(r"([0-9]{1,9}) ?[x×]", typed)
    return int(times[1]) * (option.step or 1) if times and _adds(option) else typed_amount(typed)


def _all(options: Sequence[Option]) -> str:
    return ", ".join(map(str, options))


def _usual(option: Option, last_amount: Exact | None) -> Exact:
    least = option.min or 0
    return least if last_amount is None else max(least, min(last_amount, option.max or least))


def _named(word: str, options: Sequence[Option]) -> Option | None:
    letters = keys(options)
    if exactly := [option for option in options if option.name == word]:
        found = exactly
    elif len(word) == 1 and word in letters.values():
        found = [option for option in options if letters.get(option.name) == word]
    elif word in _OTHER_WORDS:
        found = [option for option in options if option.name in _OTHER_WORDS[word]]
    else:
        found = [option for option in options if word and option.name.startswith(word)]
        found = found or [option for option in options if _adds(option) and option.label.lower() == word]
    return found[0] if len(found) == 1 else None


def _all_in(options: Sequence[Option], sized: Option | None, all_in: Exact) -> Action:
    if sized:
        return Action(sized.name, all_in)
    for option in options:
        if option.name in ("call", "bring-in") or (option.name in ("pay", "straddle") and option.cost == all_in):
            return Action(option.name)
    raise IllegalAction(f"you cannot go all in now; you may {_all(options)}")
