"""The letters and words that stand for options."""

from collections.abc import Sequence

from rulekit.core.actions import Option
from rulekit.display.options import adds

_OTHER_WORDS = {
    "draw": ("hit", "discard"),
    "twist": ("hit",),
    "zap": ("replace",),
    "stick": ("stand",),
    "stay": ("stand", "pay"),
    **dict.fromkeys(("call", "match"), ("pay",)),
    **dict.fromkeys(("bet", "bets"), ("raise", "wager", "side-bet")),
    **dict.fromkeys(("complete", "reraise", "re-raise"), ("raise",)),
    "limp": ("call",),
    "x": ("check",),
    "dd": ("double",),
    "insurance": ("insure",),
    "in": ("stay", "insure"),
    **dict.fromkeys(("out", "drop", "pack"), ("fold",)),
    "twice": ("run-twice",),
    "once": ("decline",),
    **dict.fromkeys(("y", "yes", "yeah", "yep"), ("insure", "buy", "side-bet", "switch", "pay", "run-twice")),
    **dict.fromkeys(("n", "no", "nope"), ("decline",)),
}
# These keys never mean anything else, so that a habit cannot split a hand that may not stand.
_FIXED_KEYS = {"h": "hit", "s": "stand", "q": "quit"}
# No game with one of these can also stand, so they may have that key.
_IN_PLACE_OF_STAND = ("stay", "show", "straddle")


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


def named(word: str, options: Sequence[Option]) -> Option | None:
    """The one option that a word stands for: its name, its letter, another word for it, or the start of its name."""
    letters = keys(options)
    if exactly := [option for option in options if word in (option.name, f"{option.name}s")]:
        found = exactly
    elif len(word) == 1 and word in letters.values():
        found = [option for option in options if letters.get(option.name) == word]
    elif meanings := _OTHER_WORDS.get(word):
        found = [option for option in options if option.name in meanings]
    else:
        found = [option for option in options if word and option.name.startswith(word)]
        found = found or [option for option in options if adds(option) and option.label.lower() == word]
        found = found or [option for option in options if word == "b" and option.name == "raise"]
    return found[0] if len(found) == 1 else None
