"""The prompt for a seat's options. Nothing here knows which game it is."""

from collections.abc import Callable, Mapping

from rulekit.core.actions import Option
from rulekit.display.options import adds, opens_betting, option_text
from rulekit.engine.view import HandView, View
from rulekit.parsing.names import keys
from rulekit.parsing.picks import EVERY, places
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.words import counted, listed

_MOST_SIZES = 3


def prompt(view: View, last_amount: Exact | None, remarks: Mapping[str, str]) -> str:
    """What to ask, such as `[h]it, [s]tand`. `remarks` are words to follow some options, by name."""
    options = view.options
    if len(options) == 1 and options[0].takes != "none":
        only = options[0]
        remark = remarks.get(only.name, "")
        if only.takes == "amount":
            return f"{only}{remark} (Enter for {chips_text(usual_amount(only, last_amount))})"
        if only.takes == "cards":
            return cards_prompt(only, remark, view.seats[view.to_act or 0].hands[view.hand])
        return words_prompt(only)
    letters = keys(options)
    if opens_betting(view):
        letters["raise"] = "b"
    offers = ", ".join(_offered(one, letters.get(one.name), view) + remarks.get(one.name, "") for one in options)
    label = next((one.label for one in options if one.name != "decline" and one.label and not adds(one)), None)
    return f"{label}: {offers}" if label else offers


def usual_amount(option: Option, last_amount: Exact | None) -> Exact:
    """What Enter gives where an amount is all that is asked for: the nearest allowed to the last one."""
    least = option.min or 0
    return least if last_amount is None else max(least, min(last_amount, option.max or least))


def _offered(option: Option, letter: str | None, view: View) -> str:
    text = option_text(option, view)
    if adds(option) and option.min and option.max and option.step:
        sizes = (option.max - option.min) // option.step + 1
        amounts = [chips_text(option.min + option.step * more) for more in range(min(sizes, _MOST_SIZES))]
        span = f"{amounts[0]}-{chips_text(option.max)} in steps of {chips_text(option.step)}"
        choice = listed(amounts) if sizes <= _MOST_SIZES else span
        text = f"raise (put in {choice})" if option.label == "stake" else f"raise (add {choice} to {option.label})"
    return text.replace(letter, f"[{letter}]", 1) if letter else text


def cards_prompt(option: Option, remark: str, hand: HandView | None) -> str:
    """What to ask where cards are all that is asked for."""
    price = _price_text(option)
    example = " ".join(map(str, list(places(option, hand))[: int(option.min or 0)]))
    return f"{option}{price}{remark}, by name or place ({f'such as {example}' if example else 'Enter for none'})"


def hold_prompt(option: Option) -> str:
    """What to ask where the cards of a `discard` may as well be given by those that are held."""
    held = len(option.cards or ())
    least = int(option.min or 0)
    most = int(option.max or 0)
    kept = max(held - most, min(2, held - max(least, 1)))
    numbers = [str(place + 1) for place in range(held)]
    price = _price_text(option)
    discard = f"{option}{price}" if price or least or most < held else "discard"
    hold = " ".join(numbers[:kept]) or "none"
    rest = " ".join(numbers[kept:])
    return f'hold ("hold {hold}") or {discard} ("{rest}"{"" if least else ", or Enter for none"})'


def _price_text(option: Option) -> str:
    """What an option's cards cost, such as ` at 5 each` or ` (1 for 5, 2 for 15)`; empty if they are free."""
    if option.costs:
        counts = range(max(1, int(option.min or 0)), len(option.costs) + 1)
        prices = [f"{count} for {chips_text(option.cost_of(count))}" for count in counts]
        return f" ({', '.join(prices)})"
    return f" at {chips_text(option.cost)} each" if option.cost else ""


def set_prompt(option: Option, usual_way: str, card_text: Callable[[Card], str]) -> str:
    """What to ask where some cards are to be set apart. Enter takes the choice that is usual."""
    usual = " ".join(map(card_text, next(iter(option.only or ()), ())))
    cards = counted(int(option.max or 0), "card")
    return f"set {cards} in the {option.label}, by name or place (Enter for the {usual_way}, {usual})"


def words_prompt(option: Option) -> str:
    """What to ask where words are all that is asked for, such as `declare [h]igh, [l]ow or [b]oth`."""
    choices = option.choices or ()
    least = option.min or 0
    most = option.max or 0
    words = list(choices)
    if 1 < len(choices) <= most:
        words.append(EVERY[0] if len(choices) == 2 else EVERY[1])
    initials = [word[0].casefold() for word in words]
    # A q would leave the game.
    offers = [
        f"[{word[0]}]{word[1:]}" if initial.isalpha() and initial != "q" and initials.count(initial) == 1 else word
        for word, initial in zip(words, initials, strict=True)
    ]
    if least == 1 and (most == 1 or len(choices) == 2):
        return f"{option.name} {listed(offers)}"
    span = f"{least}-{most}" if least < most else str(least)
    return f"{option.name} {span} of {listed(offers)}"
