"""From an attribute's value as it was typed to the one spelling that the schema accepts."""

import re
import unicodedata
from collections.abc import Callable

from rulekit.errors import is_control
from rulekit.format.markup import tidy_spaces
from rulekit.format.numerals import Unreadable, read_number, read_numbers, read_part, read_payout, read_range
from rulekit.rules import limits
from rulekit.rules.cards import tidy_name
from rulekit.rules.deck import STANDARD_RANKS
from rulekit.rules.numbers import Exact, number_text, odds_text
from rulekit.rules.prices import CardPrices
from rulekit.rules.report import misspelt
from rulekit.rules.values import CATEGORIES, OR_BETTER, ValueType
from rulekit.rules.words import closest, quoted, suggestion

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))
_YES_OR_NO = dict.fromkeys(("yes", "y", "on", "1"), "true") | dict.fromkeys(("no", "n", "off", "0"), "false")
# What is one number and not a list, though it has commas or spaces: `0,5`, `7 ½`, `1,000,000` and `1 000`.
_ONE_NUMBER = r"[^ ;,]*(,[0-9]*)?( ½)?|[0-9]+(,[0-9]{3})+(\.[0-9]+)?|[0-9 ]+ 0[0-9]{2}([ .,][0-9]+)*"
_SYNONYMS = {
    "flag": _YES_OR_NO,
    "wheel": _YES_OR_NO | {"highest": "top", "second-highest": "second", "2nd": "second"},
    "recipient": {"player": "players"},
    "ties": {"players": "player"},
    "results": {"wins": "win", "won": "win", "ties": "tie", "draw": "tie", "loses": "lose", "loss": "lose"},
    "direction": {"clockwise": "left", "anticlockwise": "right", "counterclockwise": "right"},
    "facing": {"face-down": "down", "face-up": "up", "hole": "down"},
    "lowest-card": {"face-down": "down", "hole": "down"},
    "unclaimed": dict.fromkeys(("split", "divide"), "share") | dict.fromkeys(("carry-over", "carried"), "carry"),
    "unopened": dict.fromkeys(("continue", "play"), "play-on") | dict.fromkeys(("carry-over", "carried"), "carry"),
    "limit": dict.fromkeys(("limit", "fixed-limit"), "fixed"),
}


def tidy_text(text: str, most: int) -> str:
    """Words for people, with single spaces. Raises `Unreadable` if they are too many or could steer a terminal."""
    text = " ".join(unicodedata.normalize("NFC", tidy_spaces(text)).split())
    if len(text) > most:
        raise Unreadable(f"it may have at most {most:,} characters, not {len(text):,}")
    if not text.isprintable() and (control := next(filter(is_control, text), None)):
        raise Unreadable(f"the control character U+{ord(control):04X} is not allowed; remove it")
    return text


def tidy_keyword(text: str) -> str:
    """A keyword in lower case, with hyphens between its words."""
    return re.sub(r"[ _-]+", "-", text.lower().translate(_DASHES))


def tidy_value(kind: ValueType, text: str) -> str:
    """The strict spelling of a value. Raises `Unreadable`, with what to write instead, if there is none."""
    text = tidy_text(text, limits.NAME_LENGTH if kind.name == "label" else limits.TEXT_LENGTH)
    try:
        if kind.name in ("label", "symbol"):
            tidy = text if kind.name == "label" or len(text) <= 12 else ""
        elif kind.name == "category-ranges":
            tidy = " ".join(_category_ranges(kind, text))
        elif kind.choices and kind.name != "version":
            tidy = " ".join(_keywords(kind, text)) if kind.item else _keyword(kind, text)
        else:
            tidy = _READERS[kind.name](text.lower().translate(_DASHES) if kind.name not in _NAMES else text)
        if not tidy or (kind.pattern and not re.fullmatch(kind.pattern, tidy)):
            raise Unreadable
    except Unreadable as error:
        wanted = kind.doc[0].lower() + kind.doc[1:].removesuffix(".")
        raise Unreadable(
            str(error) or f"write {wanted}, not {quoted(text) if text else 'nothing'}", error.slip
        ) from None
    if kind.item and tidy.count(" ") >= limits.LIST_LENGTH:
        raise Unreadable(f"a list may have at most {limits.LIST_LENGTH} items")
    return tidy


def _keyword(kind: ValueType, text: str) -> str:
    word = tidy_keyword(text)
    word = _SYNONYMS.get(kind.name, {}).get(word, word)
    if word not in kind.choices:
        message = f"unknown word {quoted(text)}; {suggestion(word, kind.choices)}" if text else ""
        raise Unreadable(message, misspelt(text, closest(word, kind.choices)))
    return word


def _keywords(kind: ValueType, text: str) -> list[str]:
    items = re.split(r"[,;]", text)
    words = []
    for item in map(str.strip, items):
        # Between commas, `straight flush` is one category. In a list with spaces alone it is two.
        joined = tidy_keyword(item) in kind.choices and (len(items) > 1 or item.lower() != "straight flush")
        words += [item] if joined else [word for word in item.split() if word.lower() != "or"]
    return [_keyword(kind, word) for word in words]


def _category_ranges(kind: ValueType, text: str) -> list[str]:
    """Categories, with `+` after each that is followed by that sign or by `or better`."""
    marked = re.sub(r"(?i)[ _-](?:(?:or|and)[ _-]better|plus)\b", OR_BETTER, text.translate(_DASHES))
    *before_signs, rest = marked.split(OR_BETTER)
    if not before_signs:
        return _keywords(kind, text)
    least = []
    others = _categories_in_words(kind, rest)
    for part in before_signs:
        # After a comma, `straight flush` is one category.
        categories = _categories_in_words(kind, f",{part}")
        if not categories:
            raise Unreadable
        least.append(categories.pop() + OR_BETTER)
        others += categories
    # Those with the sign go first, since `straight flush+` would be read back as one category.
    return least + others


def _categories_in_words(kind: ValueType, text: str) -> list[str]:
    """The categories of a phrase such as `flush or a full house`."""
    with_commas = re.sub(r"(?i)(?:[,;] ?|\bor )(?:an? )?", ",", text)
    return _keywords(kind, with_commas)


def _number(*, whole: bool, least: int | None) -> Callable[[str], str]:
    def tidy(text: str) -> str:
        number = read_number(text)
        if (whole and number.denominator != 1) or (number <= 0 if least is None else number < least):
            raise Unreadable
        return number_text(number)

    return tidy


def _numbers(numbers: list[Exact], *, zero: bool) -> str:
    return " ".join(map(number_text, numbers)) if zero or all(numbers) else ""


def _part(text: str) -> str:
    part = read_part(text)
    return number_text(part) if 0 < part <= 1 else ""


def _count_range(text: str) -> str:
    tidy = str(read_range(re.sub(r"(?<=[0-9]) ?[x×]", "", text)))
    return "" if "." in tidy else tidy


def _copies(text: str) -> str:
    if text in ("unlimited", "infinite", "∞"):
        return "unlimited"
    if text.isalpha() and closest(text, ["unlimited"]):
        raise Unreadable(f"unknown word {quoted(text)}; did you mean `unlimited`?", misspelt(text, "unlimited"))
    return _READERS["positive-count"](text)


def _target(text: str) -> str:
    if text in ("none", "no", "unlimited"):
        return "none"
    if text.isalpha() and closest(text, ["none"]):
        raise Unreadable(f"unknown word {quoted(text)}; did you mean `none`?", misspelt(text, "none"))
    return _READERS["positive"](text)


def _color(text: str) -> str:
    text = "gray" if text == "grey" else text
    return "#" + "".join(digit * 2 for digit in text[1:]) if re.fullmatch(r"#[0-9a-f]{3}", text) else text


def _names(text: str) -> str:
    names = [tidy_name(word) for word in re.findall(r"[^ ,;]+", text)]
    for name in names:
        if re.fullmatch(r"[^\W_]+-[^\W_]+", name):
            order = "from a lower rank of the deck to a higher one, as in `J-A` or `A 2-5`"
            raise Unreadable(f"{quoted(name.upper())} is not a range of ranks; a range runs {order}")
        if not all(char.isalpha() or char in "0123456789" for char in name) or tidy_name(name) != name:
            raise Unreadable(f"{quoted(name)} is not a rank or a card; list each one, as in `7 8 9` or `As Td`")
        if len(name) > limits.RANK_LENGTH + 1:
            raise Unreadable(f"a rank may have at most {limits.RANK_LENGTH} characters")
    return " ".join(names)


def _hand(text: str) -> str:
    bare = re.sub(r"(?i)^an? (?=pair|straight|flush|full|royal)| or better$", "", text.translate(_DASHES))
    words = re.findall(r"[^ ,;_-]+", bare)
    if len(words) > 1 and words[-1].lower() == "high":
        words = ["high", "card", *words[:-1]]
    elif words and all(tidy_name(word) in STANDARD_RANKS for word in words):
        words = ["high", "card", *words]
    for size in range(len(words), 0, -1):
        if (category := "-".join(words[:size]).lower()) in CATEGORIES:
            return f"{category} {_names(' '.join(word for word in words[size:] if word.lower() != 'of'))}".strip()
    return _names(" ".join(words)) if _may_be_cards(words) else ""


def lone_rank(qualifier: str) -> str | None:
    """The one word of a qualifier that is a rank, as in `8` or `8 or better`; None if it is a hand."""
    word = re.sub(r"(?i)[ _-]or[ _-]better$", "", qualifier.strip())
    return word if word.isalnum() and word.lower() not in CATEGORIES else None


def _qualifier(text: str) -> str:
    rank = lone_rank(text)
    return _names(rank) if rank else _hand(text)


def _may_be_cards(words: list[str]) -> bool:
    """Whether each word may be a rank with a suit's letter. The checks know the deck, and say if one is not."""
    if len(words) == 1:
        return tidy_name(words[0])[:-1] in STANDARD_RANKS and _ends_in_a_suit(words[0])
    return all(map(_ends_in_a_suit, words))


def _ends_in_a_suit(word: str) -> bool:
    return bool(re.fullmatch(".+[a-z]", tidy_name(word)))


def mixes_commas_and_or(places: str) -> bool:
    """Whether a list of places is like `a, b or c`, which may mean three alternatives or two."""
    alternatives = re.split(r"(?i)\sor\s", places)
    has_comma = ["," in alternative.strip(" ,") for alternative in alternatives]
    return len(alternatives) > 1 and has_comma[0] and not has_comma[-1]


def _places(text: str) -> str:
    if mixes_commas_and_or(text):
        advice = "put `/` between all alternatives, and spaces between places that count together"
        raise Unreadable(f"{quoted(text)} can be read in two ways; {advice}")
    words = re.findall(r"/|[^ ,;/]+", text)
    if len(words) > limits.LIST_LENGTH:
        raise Unreadable(f"a list may have at most {limits.LIST_LENGTH} items")
    if not all(places.strip() for places in " ".join(words).split("/")):
        raise Unreadable("name a place, or one on each side of every `/`, as in `hand dealer` or `left / right`")
    return " ".join(words)


def _odds(text: str) -> str:
    odds = read_payout(text)
    return odds_text(odds) if odds > 0 else ""


def _price(text: str) -> str:
    return "pot" if re.fullmatch("(the |whole |the whole )?pot", text) else _READERS["positive"](text)


def _card_prices(text: str) -> str:
    marked = re.sub(r"(?<=[0-9½]) ?(?:[x×]|times)", "x", re.sub(r"\bfree\b", "0", text))
    if "x" in marked:
        words = [word for word in re.split(r"[ ;]|(?<=x),|,(?![0-9])", marked) if word]
        amounts = [read_number(word.removesuffix("x")) for word in words]
        if any(amount and not word.endswith("x") for word, amount in zip(words, amounts, strict=True)):
            raise Unreadable(f"{quoted(text)} mixes chips and first wagers; put `x` after every price, or after none")
    elif re.fullmatch(_ONE_NUMBER, marked):
        amounts = [read_number(marked)]
    else:
        amounts = read_numbers(marked, zero=True)
    if len(amounts) > limits.LIST_LENGTH:
        raise Unreadable(f"a list may have at most {limits.LIST_LENGTH} items")
    return str(CardPrices(tuple(amounts), in_wagers="x" in marked and any(amounts)))


_NAMES = ("rank", "ranks", "cards", "hand", "qualifier", "names", "places")
_READERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("version", "positive-count"), _number(whole=True, least=1)),
    **dict.fromkeys(("ranks", "cards"), _names),
    "rank": lambda text: "" if " " in (name := _names(text)) else name,
    "count": _number(whole=True, least=0),
    "amount": _number(whole=False, least=0),
    "positive": _number(whole=False, least=None),
    "amounts": lambda text: _numbers(read_numbers(text, zero=True), zero=True),
    "positives": lambda text: _numbers(read_numbers(text, zero=False), zero=False),
    "worths": lambda text: _numbers(read_numbers(text, zero=False), zero=True),
    "part": _part,
    "range": lambda text: str(read_range(text)),
    "count-range": _count_range,
    "odds": _odds,
    "payout": lambda text: odds_text(read_payout(text)),
    "hand": _hand,
    "qualifier": _qualifier,
    "copies": _copies,
    "target": _target,
    "price": _price,
    "card-prices": _card_prices,
    "names": lambda text: " ".join(re.findall(r"[^ ,;]+", text)),
    "places": _places,
    "letter": str,
    "color": _color,
}
