"""Values that refer to something else in the file take the spelling of what they refer to."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from rulekit.format.place_spelling import place_spellings, tidy_places
from rulekit.format.schema import elements
from rulekit.format.spelling import lone_rank, tidy_keyword
from rulekit.rules import limits
from rulekit.rules.cards import tidy_name
from rulekit.rules.deck import STANDARD_RANKS, STANDARD_SUITS
from rulekit.rules.rankings import BUILT_IN, default_like
from rulekit.rules.report import XmlNode
from rulekit.rules.words import name_word
from rulekit.scoring.hand_names import rank_word

_RANK_WORDS = {rank_word(rank, plural=many): rank for rank in STANDARD_RANKS for many in (False, True)} | {
    "deuce": "2",
    "deuces": "2",
    "jokers": "joker",
}
_PLURAL = "([0-9]+|[jqk])'?s"
_NUMERALS = tuple(tidy_name(str(number)) for number in range(100))


def tidy_references(root: XmlNode) -> None:
    """Respell the rankings, boards, stakes, suits and cards that attributes name. What is unknown stays as it is."""
    for node in root.walk():
        node.typed = dict(node.attributes)
    # Whatever is past a limit is refused later, and is not worth the time that it could take here.
    nodes = [node for node in root.walk() if max(map(len, node.attributes.values()), default=0) <= limits.TEXT_LENGTH]
    suits = [node.attributes for node in nodes if node.tag == "suit"][: len(ascii_lowercase)] or [
        {"name": suit.name or "", "letter": suit.letter, "symbol": suit.symbol or ""} for suit in STANDARD_SUITS
    ]
    letters = {_bare(suit.get("symbol", "")): suit.get("letter", "").strip().lower() for suit in suits}
    rankings = _spellings([*_given(nodes, "ranking", "name"), *BUILT_IN])
    names = {
        "ranking": rankings,
        "like": rankings,
        **dict.fromkeys(("board", "on"), _spellings(_given(nodes, "deal", "board"))),
        "stake": _spellings([*_given(nodes, "wager", "name"), *_given(nodes, "raise", "stake")]),
        "suit": letters | _spellings([suit.get("name", "") for suit in suits] + list(letters.values())),
    }
    for deck in (node.attributes for node in nodes if node.tag == "deck" and "ranks" in node.attributes):
        deck["ranks"] = _without_ranges(_words(deck["ranks"]), [STANDARD_RANKS, _NUMERALS], tidy_name)
    own_ranks = [tidy_name(word) for ranks in _given(nodes, "deck", "ranks") for word in _words(ranks)]
    own = {*own_ranks, *(rank + letter[:1] for rank in own_ranks for letter in letters.values())}
    pack = {rank + letter[:1] for rank in (*own_ranks, *STANDARD_RANKS) for letter in letters.values()}
    # A usual rank that was taken out of the deck may still end a range.
    orders = [own_ranks, STANDARD_RANKS] if set(own_ranks) <= set(STANDARD_RANKS) else [own_ranks]

    needs_cards = _is_longest_flush(nodes)
    places = place_spellings(_given(nodes, "deal", "board"), _given(nodes, "deal", "name"))

    def spelt(word: str) -> str:
        return word if tidy_name(word) in own else _card(word, letters)

    for node in nodes:
        known = elements()[node.tag].attributes
        for name, text in node.attributes.items():
            if name not in known:
                continue
            if name in names or (node.tag, name) == ("ranking", "name"):
                node.attributes[name] = names.get(name, rankings).get(_key(text), text)
            elif known[name].type.name == "places":
                node.attributes[name] = tidy_places(text, places)
            elif name == "boards":
                node.attributes[name] = " ".join(_board_words(text, names["board"]))
            elif node.tag == "bounty" and name == "holding":
                # Here `7-2` is a hand, as players write it, and no range of ranks.
                node.attributes[name] = " ".join(map(spelt, _words(re.sub(r"[‐‑‒–—―−-]", " ", text))))
            elif name == "opens-with" and (rank := _rank_of_pair(text, spelt)):
                node.attributes[name] = f"pair {rank}"
            elif known[name].type.name in ("cards", "rank", "ranks") and node.tag != "deck":
                dashed = text if "To" in own else re.sub(r"(?i)\sto\s", "-", text)
                node.attributes[name] = _without_ranges(list(map(spelt, _words(dashed))), orders, spelt)
            elif known[name].type.name == "qualifier" and (rank := lone_rank(text)):
                node.attributes[name] = spelt(rank)
            elif known[name].type.name in ("hand", "qualifier"):
                node.attributes[name] = _hand_words(text, spelt, pack, needs_cards=needs_cards)


def _rank_of_pair(text: str, spelt: Callable[[str], str]) -> str | None:
    """The rank of a pair that is typed as `jacks or better`, `9s`, `JJ` or `J J`; None for any other hand."""
    words = re.sub(r"(?i)\s+or\s+better$", "", text.strip())
    if twice := re.fullmatch(r"(?i)(10|[2-9tjqka])[ -]?\1", words):
        return twice[1]
    if plural := re.fullmatch(_PLURAL, words, re.IGNORECASE):
        return plural[1]
    return spelt(words) if words.lower().endswith("s") and words.lower() in _RANK_WORDS else None


def _hand_words(text: str, spelt: Callable[[str], str], pack: set[str], *, needs_cards: bool) -> str:
    """
    A hand with its ranks or its cards respelt.

    @param text The hand as it was typed.
    @param spelt Respells one word.
    @param pack Every card that may be named.
    @param needs_cards Whether the ranking takes a hand only as cards. Otherwise `Qs 6s 4s` is queens, sixes and fours.
    @return The hand.
    """
    text = text.replace("_", " ")
    words = re.findall(r"[^\s,;‐‑‒–—―−-]+", re.sub(r"(?i)\sor\s+better\s*$", "", text))
    cards = [tidy_name(spelt(word)) for word in words]
    if cards and pack.issuperset(cards):
        if needs_cards:
            return " ".join(cards)
        if not _are_plurals(words):
            return " ".join(_unlike_plurals(cards, pack))
    text = re.sub(rf"(?i)\b{_PLURAL}\b|^\s*an? (?=[a-z]{{3,}}[ -]high)", r"\1", text)
    # The `two` of `two pair` is no rank, nor is the `four` of `four flush`.
    return re.sub(r"(?i)\b\w+\b(?![ ,;_–-]+(?:pair|of|flush|straight)\b)", lambda one: spelt(one[0]), text)


def _are_plurals(words: Sequence[str]) -> bool:
    """Whether each word is the plural of a rank. Only a usual rank can be named without a category before it."""
    plurals = [re.fullmatch(_PLURAL, word, re.IGNORECASE) for word in words]
    return all(plural and tidy_name(plural[1]) in STANDARD_RANKS for plural in plurals)


def _unlike_plurals(cards: list[str], pack: set[str]) -> list[str]:
    """Cards that make the same hand, and keep their meaning when they are written out: `Q♠ 6♠` goes to another suit."""
    other_letters = {card[-1] for card in pack} - {"s"}
    if not other_letters or not _are_plurals(cards):
        return cards
    return [card[:-1] + max(other_letters) for card in cards]


def _is_longest_flush(nodes: list[XmlNode]) -> bool:
    """Whether the ranking that compares the hands is like the built-in `longest-flush`, directly or through others."""
    longest = {"longest-flush"}
    declared = [node.attributes for node in nodes if node.tag == "ranking"]
    for ranking in declared:
        name = _key(ranking.get("name", "high"))
        if _key(ranking.get("like", default_like(name))) in longest:
            longest.add(name)
        else:
            longest.discard(name)
    return "high" in longest


def _board_words(text: str, boards: dict[str, str]) -> list[str]:
    """A list of boards, each as one word. Commas may part names that have spaces."""
    items = [item.strip() for item in re.split("[,;]", text)]
    words = [word for item in items for word in ([item] if _key(item) in boards else item.split())]
    return [name_word(boards.get(_key(word), word)) for word in words]


def _given(nodes: list[XmlNode], tag: str, attribute: str) -> list[str]:
    return [node.attributes[attribute] for node in nodes if node.tag == tag and attribute in node.attributes]


def _spellings(names: list[str]) -> dict[str, str]:
    first = {_key(name): name for name in reversed(names)}
    return first | {name: name for name in BUILT_IN if name in names}


def _bare(symbol: str) -> str:
    return symbol.replace("\ufe0f", "").strip()


def _key(name: str) -> str:
    return tidy_keyword(" ".join(_bare(name).casefold().split()))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", re.sub(r"(?i)(?<=\w)(?: ?[-‐‑‒–—―−﹣－] ?|\.\.)(?=\w)", "-", " ".join(text.split())))


def _without_ranges(words: list[str], orders: Sequence[Sequence[str]], spelt: Callable[[str], str]) -> str:
    """A list with each range spelt out, by the first of some orders of ranks that has both its ends."""
    found: list[str] = []
    for word in words:
        ends = [tidy_name(spelt(end)) for end in word.split("-")]
        order = next((order for order in orders if len(ends) == 2 and set(ends) <= set(order)), None)
        run = order[order.index(ends[0]) : order.index(ends[1]) + 1] if order else ()
        found += run if len(run) > 1 and len(found) <= limits.LIST_LENGTH else [word]
    return " ".join(found)


def _card(word: str, letters: dict[str, str]) -> str:
    word = _bare(word)
    for symbol, letter in letters.items():
        if symbol and not symbol.isalnum() and word.endswith(symbol) and word != symbol:
            return tidy_name(word.removesuffix(symbol)) + letter
    return _RANK_WORDS.get(word.lower(), word)
