"""The prompt for some options, and the action that an answer means. Nothing here knows which game it is."""

import re
from collections.abc import Mapping, Sequence

from rulekit.core.actions import Action, Option, checked
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import Exact, number_text
from rulekit.rules.words import listed

_OTHER_WORDS = {
    "draw": ("hit", "discard"),
    "twist": ("hit",),
    "stick": ("stand",),
    "stay": ("stand",),
    "bet": ("raise", "wager", "side-bet"),
    "insurance": ("insure",),
    **dict.fromkeys(("y", "yes"), ("insure", "buy", "side-bet", "switch")),
    **dict.fromkeys(("n", "no"), ("decline",)),
}
# These keys never mean anything else, so that a habit cannot split a hand that may not stand.
_FIXED_KEYS = {"h": "hit", "s": "stand", "q": "quit"}
_MOST_SIZES = 3
_NO_CARDS = ("none", "nothing", "0")
_HOLD = ("h", "hold", "k", "keep")


def keys(options: Sequence[Option]) -> dict[str, str]:
    """The letter that stands for each option: the first of its name that is still free."""
    taken = dict(_FIXED_KEYS)
    for option in options:
        if option.name not in taken.values():
            letters = option.name.split("-")[-1] if option.name.startswith("s") else option.name
            if letter := next((letter for letter in letters if letter.isalpha() and letter not in taken), None):
                taken[letter] = option.name
    return {name: letter for letter, name in taken.items()}


def prompt(options: Sequence[Option], last_amount: Exact | None, remarks: Mapping[str, str]) -> str:
    """What to ask, such as `[h]it, [s]tand`. `remarks` are words to follow some options, by name."""
    if len(options) == 1 and options[0].takes in ("amount", "cards"):
        only = options[0]
        if only.cards is None:
            return f"{only}{remarks.get(only.name, '')} (Enter for {number_text(_usual(only, last_amount))})"
        price = f" at {number_text(only.cost)} each" if only.cost else ""
        example = " ".join(str(place + 1) for place in range(int(only.min or 0)))
        return f"{only}{price}, by name or place ({f'such as {example}' if example else 'Enter for none'})"
    letters = keys(options)
    offers = ", ".join(_offered(option, letters.get(option.name)) + remarks.get(option.name, "") for option in options)
    label = next((one.label for one in options if one.name != "decline" and one.label and not _adds(one)), None)
    return f"{label}: {offers}" if label else offers


def hold_prompt(option: Option) -> str:
    """What to ask where the cards of a `discard` may as well be given by those that are held."""
    held, least, most = len(option.cards or ()), int(option.min or 0), int(option.max or 0)
    kept = max(held - most, min(2, held - max(least, 1)))
    places = [str(place + 1) for place in range(held)]
    price = f" at {number_text(option.cost)} each" if option.cost else ""
    discard = f"{option}{price}" if price or least or most < held else "discard"
    hold, rest = " ".join(places[:kept]) or "none", " ".join(places[kept:])
    return f'hold ("hold {hold}") or {discard} ("{rest}"{"" if least else ", or Enter for none"})'


def holding(answer: str, option: Option, deck: Deck) -> Action | None:
    """The discard that an answer such as `hold As Kd` means; None if it does not start with such a word."""
    word, *rest = re.findall(r"[^\s,;]+", answer) or [""]
    if option.name != "discard" or option.cards is None or word.lower() not in _HOLD:
        return None
    if not rest:
        raise IllegalAction("say which cards to hold, or hold all, or hold none")
    left = list(option.cards)
    hold = Option("hold", len(left) - (option.max or 0), len(left) - (option.min or 0), 1, cards=option.cards)
    words = " ".join(rest).lower()
    for card in checked(hold, left if words == "all" else [] if words in _NO_CARDS else _at(rest, option), deck):
        left.remove(card)
    return Action(option.name, left)


def _adds(option: Option) -> bool:
    """Whether an option is a raise against a dealer, which adds first wagers to the stake that it names."""
    return option.name == "raise" and bool(option.label)


def _offered(option: Option, letter: str | None) -> str:
    text = str(option)
    if _adds(option) and option.min and option.max and option.step:
        sizes = (option.max - option.min) // option.step + 1
        amounts = [number_text(option.min + option.step * more) for more in range(min(sizes, _MOST_SIZES))]
        span = f"{amounts[0]}-{number_text(option.max)} in steps of {number_text(option.step)}"
        text = f"raise (add {listed(amounts) if sizes <= _MOST_SIZES else span} to {option.label})"
    return text.replace(letter, f"[{letter}]", 1) if letter else text


def understand(answer: str, options: Sequence[Option], last_amount: Exact | None, all_in: Exact) -> Action:
    """
    The action that an answer means. The engine then checks its amount or cards.

    @param answer What the player typed.
    @param options What is allowed.
    @param last_amount What Enter repeats, where an amount is all that is asked for.
    @param all_in The amount that puts the player all in.
    @return The action. Raises `IllegalAction` if the answer names none of the options.
    """
    sized = next((option for option in options if option.takes == "amount"), None)
    picking = [option for option in options if option.takes in ("cards", "choice")]
    if picking and len(options) == 1:
        return _picked(answer, picking[0])
    if not answer and sized and len(options) == 1:
        return Action(sized.name, _usual(sized, last_amount))
    if re.fullmatch(r"all([ -]?in)?", answer.lower()):
        return _all_in(options, sized, all_in)
    word = re.split(r"[^a-z-]|^-", answer.lower(), maxsplit=1)[0]
    rest = answer.lower()[len(word) :].strip().removeprefix("to ").removeprefix("$").strip()
    if not word and rest and sized:
        return Action(sized.name, _amount(rest, sized))
    option = _named(word, options)
    # A word that is on offer means itself, even where it is also the start of an action's name.
    if offering := [one for one in picking if word in map(str.lower, one.choices or ())]:
        return _picked(answer, offering[0])
    if option in picking:
        return _picked(answer[len(word) :], option)
    if len(picking) == 1 and not option and any(map(str.isdecimal, answer[:1])):
        return _picked(answer, picking[0])
    if option:
        restated = option.cost is not None and rest == number_text(option.cost)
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
        if option.name in ("call", "bring-in"):
            return Action(option.name)
    raise IllegalAction(f"you cannot go all in now; you may {_all(options)}")


def _picked(answer: str, option: Option) -> Action:
    if option.cards is not None:
        return Action(option.name, _cards(answer, option))
    return Action(option.name, re.sub(rf"(?i)^\s*{re.escape(option.name)}\b", "", answer).strip())


def _cards(answer: str, option: Option) -> list[str]:
    words = re.findall(r"[^\s,;]+", answer)
    if words and words[0].lower() in (option.name[0], option.name, "draw"):
        if len(words) == 2 and words[1].isdecimal() and words[1] != "0":
            raise IllegalAction(f"name the cards; for the card in place {words[1]:.3}, type the number alone")
        del words[0]
    if " ".join(words).lower() in ("none", "pat", "stand pat", "stand", "s", "0"):
        return []
    return _at(words, option)


def _at(words: Sequence[str], option: Option) -> list[str]:
    """The words, with each place in the hand turned into its card."""
    held = option.cards or ()
    places = [int(word) for word in words if word.isdecimal()]
    if len(set(places)) < len(places) or not all(1 <= place <= len(held) for place in places):
        raise IllegalAction(f"places run from 1 to {len(held)}, and each may be given once")
    return [held[int(word) - 1] if word.isdecimal() else word for word in words]
