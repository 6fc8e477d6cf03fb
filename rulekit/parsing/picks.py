"""Cards and words that a player picks, and what an answer means by them."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress

from rulekit.core.actions import Action, Option, checked
from rulekit.engine.view import HandView
from rulekit.errors import IllegalAction
from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck
from rulekit.rules.words import listed

EVERY = ("both", "all")
"""The words for all of two choices, and for all of more."""

# The brackets and stars of the table's picture may be copied with a card.
_WORD = re.compile(r"[^\s,;\[\]*]+")
_NO_CARDS = ("none", "nothing", "0")
_HOLD = ("h", "hold", "k", "keep")
_ALSO_CALLED = {"discard": ("draw",), "expose": ("show", "turn", "flip")}
_STANDING_PAT = (*_NO_CARDS, "pat", "stand pat", "stands pat", "stand", "s")
_USUAL_WAY = re.compile(r"(set )?(by )?(the )?(|h|hw|(house|dealer['’]?s?)([ -]?way)?)")


def places(option: Option, hand: HandView | None = None) -> dict[int, Card]:
    """An option's cards by the number that stands for each. A down card keeps its place among the hand's up cards."""
    down = {at + 1: card for at, card in enumerate(hand.layout) if hand.face_down[at]} if hand else {}
    return down if tuple(down.values()) == option.cards else dict(enumerate(option.cards or (), 1))


def holding(answer: str, option: Option, deck: Deck) -> Action | None:
    """The discard or pass that an answer such as `hold As Kd` means; None if it does not start with such a word."""
    word, *rest = _WORD.findall(answer) or [""]
    if option.name not in ("discard", "pass") or option.cards is None or word.lower() not in _HOLD:
        return None
    if not rest:
        raise IllegalAction("say which cards to hold, or hold all, or hold none")
    left = list(option.cards)
    hold = Option("hold", len(left) - (option.max or 0), len(left) - (option.min or 0), 1, cards=option.cards)
    words = " ".join(rest).lower()
    if words == "all":
        named: Sequence[str] = left
    elif words in _NO_CARDS:
        named = []
    else:
        named = _at(rest, places(option), len(left))
    for card in checked(hold, named, deck):
        left.remove(card)
    return Action(option.name, left)


def picked(answer: str, option: Option, hand: HandView | None) -> Action:
    """The action that an answer means, for an option that takes cards or words. The engine then checks those."""
    if option.cards is None:
        return Action(option.name, _words(re.sub(rf"(?i)^\s*{re.escape(option.name)}\b", "", answer), option))
    words = _WORD.findall(answer)
    if option.only:
        if _USUAL_WAY.fullmatch(" ".join(words).lower()):
            return Action(option.name, option.only[0])
        # The part may be named, as in `front As Kd`.
        words = [word for word in words if word.lower() != option.label.lower()]
    if words and words[0].lower() in (option.name[0], option.name, *_ALSO_CALLED.get(option.name, ())):
        # A lone number may be how many cards, unless just one is taken.
        if len(words) == 2 and words[1].isdecimal() and words[1] != "0" and not option.min == option.max == 1:
            raise IllegalAction(f"name the cards; for the card in place {words[1]:.3}, type the number alone")
        del words[: 1 + (" ".join(words[:2]).lower() == "turn up")]
    if " ".join(words).lower() in _STANDING_PAT:
        return Action(option.name, [])
    held = hand.layout if hand and option.cards == _down(hand) else option.cards
    return Action(option.name, _at(words, places(option, hand), len(held)))


def refuse_up_cards(action: Action, option: Option, hand: HandView, deck: Deck) -> None:
    """Raise `IllegalAction` if an action names one of the hand's up cards, where its option takes only down ones."""
    has_up_cards = _down(hand) != hand.layout
    if action.name == option.name and has_up_cards and option.cards == _down(hand):
        typed = deck.read_names(action.argument) if isinstance(action.argument, list) else ()
        if card := next((card for card in typed if card in hand.layout and card not in _down(hand)), None):
            raise IllegalAction(f"{card} is face up; choose from the down cards")


def _down(hand: HandView) -> tuple[Card, ...]:
    return tuple(compress(hand.layout, hand.face_down))


def _at(words: Sequence[str], numbered: Mapping[int, Card], held: int) -> list[str]:
    """The words, with each place in the hand turned into its card."""
    given = [int(word) for word in words if word.isdecimal()]
    if len(set(given)) < len(given) or not all(1 <= place <= held for place in given):
        raise IllegalAction(f"places run from 1 to {held}, and each may be given once")
    if up := [place for place in given if place not in numbered]:
        raise IllegalAction(f"the card in place {up[0]} is face up; choose from {listed(map(str, numbered), 'and')}")
    return [numbered[int(word)] if word.isdecimal() else word for word in words]


def _words(answer: str, option: Option) -> list[str]:
    """The choices that an answer names: in full, by their starts, by initials run together, or as `both` or `all`."""
    choices = option.choices or ()
    text = answer.casefold()
    named = {choice.casefold(): [choice] for choice in choices}
    for word in sorted(named, key=len, reverse=True):
        spaced = "[ -]+".join(map(re.escape, word.split("-")))
        text = re.sub(rf"(?<![\w-]){spaced}(?![\w-])", word.replace("\\", r"\\"), text)
    every = {word: list(choices) for word in EVERY[len(choices) > 2 :] if word not in named and len(choices) > 1}
    found = [choice for word in _WORD.findall(text) for choice in _meant(word, named | every, choices)]
    if not found and option.min:
        raise IllegalAction(f"choose from {listed(choices, 'and')}")
    return found


def _meant(word: str, named: Mapping[str, list[str]], choices: Sequence[str]) -> list[str]:
    if word in named or word == "and":
        return named.get(word, [])
    fitting = [name for name in named if name.startswith(word)]
    if len(fitting) == 1:
        return named[fitting[0]]
    if fitting:
        raise IllegalAction(f"{word!r:.40} could be {listed(fitting)}")
    if (parts := re.findall(r"[^-+&/]+", word)) != [word]:
        return [choice for part in parts for choice in _meant(part, named, choices)]
    by_initial = [[choice for choice in choices if choice.casefold().startswith(letter)] for letter in word]
    if len(set(word)) == len(word) and all(len(fit) == 1 for fit in by_initial):
        return [choice for (choice,) in by_initial]
    raise IllegalAction(f"{word!r:.40} is not one of the choices, which are {listed(choices, 'and')}")
