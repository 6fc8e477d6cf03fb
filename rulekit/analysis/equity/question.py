"""The question that is asked: who holds what, what is on the boards, and what is still to be dealt."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, NoReturn

from rulekit.analysis.equity.ranges import HandRange, Ranking, read_range
from rulekit.engine.typed import Boards, Cards, cards_typed, check_in_deck, read_boards, read_cards
from rulekit.errors import CardError, RulekitError
from rulekit.format.load import checked_variant
from rulekit.rules.cards import UNKNOWN, Card, tidy_name
from rulekit.rules.deck import Deck
from rulekit.rules.variant import Variant
from rulekit.steps.buy import Buy
from rulekit.steps.draw import Draw

MOST_CARDS = 60_000
"""The largest shoe. A place in it must fit in 16 bits."""

_BY_EQUITY = "A percentage takes the hands in the order of their estimated equity against one random hand."


class Named(NamedTuple):
    """The cards of one hand or board."""

    text: str
    """How it is shown: its cards, its range or `random`."""
    known: tuple[Card, ...] = ()
    """The cards that were named."""
    unknown: int = 0
    """How many more are dealt at random."""
    keeps: int = 0
    """How many of a hand's cards are left at the showdown."""
    range: HandRange | None = None
    """The hands of a range."""


class Question(NamedTuple):
    """A question that has been read and found possible, but for clashes between ranges."""

    variant: Variant
    """The rules."""
    hands: tuple[Named, ...]
    """The hands."""
    boards: dict[str, Named]
    """Each board by name."""
    pile: tuple[Card, ...]
    """The cards that nobody has named; one whole deck if it is unlimited."""
    notes: tuple[str, ...]
    """What was assumed about choices that the players have yet to make."""


class _Sizes(NamedTuple):
    dealt: int
    kept: int
    most: int


def _no_ranking(low: float, high: float) -> NoReturn:
    raise CardError("percentages cannot be used here")


def read_question(
    variant: Variant,
    hands: Iterable[Cards],
    board: Boards,
    dead: Cards | None,
    ranking: Ranking = _no_ranking,
) -> Question:
    """Read the arguments of `equity`. Raises `RulekitError` for what is unreadable or cannot be dealt."""
    if not checked_variant(variant).for_pot:
        raise RulekitError(f"{variant.title} is played against a dealer, so it has a house edge and no equity")
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise RulekitError(f'give the hands as a list, such as ["AhKh", "random"], not as {hands!r:.60}')
    deck, sizes, texts = variant.deck, _sizes(variant), list(hands)
    if len(texts) < 2:
        raise RulekitError("equity needs at least two hands; write random for one that is not known")
    if len(texts) > variant.seats[-1]:
        raise RulekitError(f"{variant.title} seats at most {variant.seats[-1]}, and {len(texts)} hands were given")
    if len(deck.pack) * (deck.copies or 1) > MOST_CARDS:
        raise RulekitError(f"equity takes a shoe of at most {MOST_CARDS:,} cards; an unlimited deck is close to it")
    held = []
    for number, text in enumerate(texts, 1):
        try:
            held.append(_hand(deck, sizes, cards_typed(text), ranking))
        except CardError as error:
            raise CardError(f"hand {number}: {error}") from None
    undecided = any(len(hand.known) + hand.unknown > hand.keeps for hand in held)
    if undecided:
        # A stranger is at the same point in the round as the others.
        held = [hand._replace(unknown=sizes.dealt) if hand.text == "random" else hand for hand in held]
    boards = _boards(variant, board)
    gone = [card for card in read_cards(deck, cards_typed(dead), "dead cards", unknown=True) if card != UNKNOWN]
    pile = _pile(deck, [*held, *boards.values()], gone)
    percentages = any(re.search(r"(?:^|[ ,;])[^:,;]*%", hand.text) for hand in held)
    return Question(variant, tuple(held), boards, pile, _notes(variant, sizes, undecided) + (_BY_EQUITY,) * percentages)


def _sizes(variant: Variant) -> _Sizes:
    dealt = sum(max(0, after.fewest - before.fewest) for before, after in pairwise(variant.dealt))
    optional = max(out.most - out.fewest for out in variant.dealt)
    return _Sizes(dealt, variant.dealt[-1].fewest, dealt + optional)


def _hand(deck: Deck, sizes: _Sizes, text: str, ranking: Ranking) -> Named:
    if text.casefold() == "random":
        return Named("random", unknown=sizes.kept, keeps=sizes.kept)
    try:
        cards = deck.read(text, unknown=True)
    except CardError:
        # Beside a single card, a word that cannot be read is a mistyped card and not a mistyped range.
        if any(tidy_name(word) in deck.pack for word in re.split("[ ,;]", text)):
            raise
        return Named(text, keeps=sizes.kept, range=read_range(deck, text, sizes.kept, ranking))
    if not cards:
        raise CardError("no cards are named; write random for a hand that is not known")
    if len(cards) > sizes.most:
        with suppress(CardError):
            if re.search("[,;]", text):
                return Named(text, keeps=sizes.kept, range=read_range(deck, text, sizes.kept, ranking))
        raise CardError(f"{len(cards)} cards are named, and a player gets at most {sizes.most}")
    count = sizes.kept if len(cards) <= sizes.kept else max(sizes.dealt, len(cards))
    keeps = max(sizes.kept, count - sizes.dealt + sizes.kept)
    return _holding(cards, count)._replace(keeps=keeps)


def _holding(cards: tuple[Card, ...], count: int) -> Named:
    known = tuple(card for card in cards if card != UNKNOWN)
    return Named(" ".join([*known, *[UNKNOWN] * (count - len(known))]), known, count - len(known))


def _boards(variant: Variant, board: Boards) -> dict[str, Named]:
    named = read_boards(variant, board, unknown=True)
    return {name: _holding(cards, max(len(cards), variant.dealt[-1].on_board(name))) for name, cards in named.items()}


def _pile(deck: Deck, holdings: list[Named], dead: list[Card]) -> tuple[Card, ...]:
    if deck.copies is None:
        return deck.pack
    check_in_deck(deck, named := [*dead, *(card for holding in holdings for card in holding.known)])
    left = Counter(deck.cards) - Counter(named)
    needed = sum(holding.unknown + holding.keeps * bool(holding.range) for holding in holdings)
    if needed > left.total():
        raise CardError(f"too few cards are left: {needed} to be dealt, and {left.total()} in the deck")
    return tuple(left.elements())


def _notes(variant: Variant, sizes: _Sizes, undecided: bool) -> tuple[str, ...]:
    notes = []
    if variant.rule_of(Draw):
        notes.append("Each hand keeps the cards named and is filled once at random; nobody draws again.")
    if undecided:
        notes.append(
            "A hand that has yet to discard keeps whichever cards turn out best, which flatters it."
            f" Name only the {sizes.kept} kept to fix the choice."
        )
    if variant.rule_of(Buy):
        notes.append(f"Only a hand written with more than {sizes.dealt} cards has bought; ?? is a card not yet seen.")
    return tuple(notes)
