"""Ranges of two-card hands, such as `QQ+,AKs,A2s-A5s`."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple, TypeAlias

from rulekit.errors import CardError
from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck

Pair: TypeAlias = tuple[Card, Card]
"""Two cards, in the order of their text, so that a hand has one spelling."""


class _Kind(NamedTuple):
    high: int
    low: int
    suits: str


def read_range(deck: Deck, text: str) -> tuple[Pair, ...]:
    """Every hand of a range, once each and in a fixed order. Raises `CardError` for any part that is not understood."""
    text = re.sub(r" ?([-\u2010-\u2015\u2212]) ?", "-", " ".join(text.split())).replace(" +", "+")
    parts = dict.fromkeys(re.findall(r"[^\s,;]+", text))
    return tuple(sorted({(min(pair), max(pair)) for part in parts for pair in _pairs(deck, part)}))


def _pairs(deck: Deck, part: str) -> list[Pair]:
    try:
        first, second = deck.read(part)
    except ValueError:
        pairs = [pair for kind in _kinds(deck, part) for pair in _suited_out(deck, kind)]
    else:
        pairs = [(first, second)]
    pairs = [pair for pair in pairs if pair[0] != pair[1] or deck.copies != 1 or deck.pack.count(pair[0]) > 1]
    if not pairs:
        raise CardError(f"this deck has no hand that is {part!r:.40}")
    return pairs


def _kinds(deck: Deck, part: str) -> list[_Kind]:
    start, dash, end = part.partition("-")
    if dash:
        top, bottom = sorted((_kind(deck, start, part), _kind(deck, end, part)), reverse=True)
    elif part.endswith("+"):
        bottom = _kind(deck, part[:-1], part)
        best = len(deck.ranks) - 1
        top = _Kind(best, best, bottom.suits) if bottom.high == bottom.low else bottom._replace(low=bottom.high - 1)
    else:
        return [_kind(deck, part, part)]
    if top.suits == bottom.suits:
        lows = range(bottom.low, top.low + 1)
        if top.high - top.low == bottom.high - bottom.low:
            return [_Kind(low + top.high - top.low, low, top.suits) for low in lows]
        if top.high == bottom.high != top.low:
            return [top._replace(low=low) for low in lows]
    raise CardError(f"the ends of {part!r:.40} do not match: write it like 22-55, A2s-A5s or 65s-T9s")


def _kind(deck: Deck, word: str, part: str) -> _Kind:
    places = {rank.lower(): place for place, rank in enumerate(deck.ranks)}
    if "t" in places:
        places.setdefault("10", places["t"])
    word = word.lower()
    found = {
        _Kind(max(place, places[second]), min(place, places[second]), suits)
        for suits in ("", "s", "o")
        for first, place in places.items()
        if word.startswith(first) and word.endswith(suits)
        if (second := word[len(first) : len(word) - len(suits)]) in places
    }
    if len(found) > 1:
        raise CardError(f"{part!r:.40} can be read in more than one way with this deck's ranks; name the cards")
    if not found:
        raise CardError(
            f"{part!r:.40} is neither cards nor part of a range such as QQ+,AKs,A2s-A5s; the deck has the ranks"
            f" {' '.join(deck.ranks)} and the suits {' '.join(suit.letter for suit in deck.suits)}"
        )
    return found.pop()


def _suited_out(deck: Deck, kind: _Kind) -> Iterator[Pair]:
    letters = [suit.letter for suit in deck.suits]
    suits = combinations_with_replacement(letters, 2) if kind.high == kind.low else product(letters, letters)
    for first, second in suits:
        if kind.suits in ("", "s" if first == second else "o"):
            yield Card(deck.ranks[kind.high] + first), Card(deck.ranks[kind.low] + second)
