"""Hands and boards as people type them, outside any round."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from rulekit.errors import CardError
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.deck import Deck
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Held
from rulekit.steps.deal import Deal
from rulekit.steps.expose import Expose
from rulekit.steps.places import BOARD

Cards: TypeAlias = str | Iterable[str]
"""Cards as one text, or as several."""

Boards: TypeAlias = Cards | Mapping[str, Cards] | None
"""One board's cards; or several boards, with `/` between them or by name."""

MOST_LETTERS = 100_000
"""The longest text of one hand, board or list of dead cards. A range with a weight for every hand takes 70,000."""


class TypedCards(NamedTuple):
    """A typed hand or board, with how its cards are taken to have come."""

    held: Held
    """Its cards, and those that lay face down."""
    up: list[tuple[tuple[int, ...], Card]]
    """Each card that was dealt face up, after a key that sorts it among the others by when it came."""


def cards_typed(cards: Cards | None) -> str:
    """Some cards as one tidy text. Raises `CardError` if they are not text, or are too long."""
    try:
        text = cards if isinstance(cards, str) else " ".join(() if cards is None else cards)
    except TypeError:
        raise CardError(f'cards are written as text, such as "As Kd", not as {cards!r:.60}') from None
    if len(text) > MOST_LETTERS:
        raise CardError(f"cards may take at most {MOST_LETTERS:,} characters")
    return " ".join(text.split())


def read_cards(deck: Deck, text: str, what: str, *, unknown: bool = False) -> tuple[Card, ...]:
    """The cards of a text. An error starts with `what` they are."""
    try:
        return deck.read(text, unknown=unknown)
    except CardError as error:
        raise CardError(f"{what}: {error}") from None


def read_boards(variant: Variant, board: Boards, *, unknown: bool = False) -> dict[str, tuple[Card, ...]]:
    """The cards on each of a variant's boards; and on the one that a short deck calls for, if any are named."""
    sizes = dict(variant.dealt[-1].boards)
    if spare := sum(deal.each for deal in variant.rules_of(Deal) if deal.if_short):
        sizes[BOARD] = sizes.get(BOARD, 0) + spare
    if isinstance(board, Mapping):
        parts = [(str(name), cards_typed(cards)) for name, cards in board.items()]
    else:
        parts = [part.rpartition("=")[::2] for part in re.split("[/|]", cards_typed(board))]
    named: dict[str, tuple[Card, ...]] = dict.fromkeys(variant.boards, ())
    for place, (name, text) in enumerate(parts):
        name = name.strip().casefold()
        if not name and not text.strip():
            continue
        if not sizes:
            raise CardError(f"{variant.title} has no board")
        if not name and len(sizes) > 1 and place >= len(sizes):
            raise CardError(f"{variant.title} has {len(sizes)} boards, and {len(parts)} were given")
        name = name or list(sizes)[min(place, len(sizes) - 1)]
        if name not in sizes:
            raise CardError(f"there is no board called {name!r:.40}; choose from: {', '.join(sizes)}")
        named[name] = named.get(name, ()) + read_cards(variant.deck, text, "board", unknown=unknown)
    for name, cards in named.items():
        if len(cards) > sizes[name]:
            which, advice = (f"board {name}", "; put / between boards") if len(sizes) > 1 else ("board", "")
            raise CardError(f"{which}: {len(cards)} cards are named, and it gets {sizes[name]}{advice}")
    return named


def check_in_deck(deck: Deck, cards: Iterable[Card]) -> None:
    """Raise `CardError` if a card is named more often than the deck has it."""
    for card, count in Counter(cards).items() if deck.copies else ():
        if card != UNKNOWN and count > (most := deck.cards.count(card)):
            raise CardError(f"{card} is named {count} times, and the deck has {most}")


def facing_matters(variant: Variant) -> bool:
    """Whether a showdown can depend on which of a hand's cards lay face down, or on the order in which they came."""
    by_wilds = any(wild.lowest or wild.follows for wild in variant.wilds)
    return by_wilds or any(getattr(rule, "facing", None) for rule in variant.walk())


def read_hand(variant: Variant, text: str, what: str) -> TypedCards:
    """A hand whose cards are in the order dealt. Where any stand in square brackets, just those were face down."""
    cards = read_cards(variant.deck, re.sub(r"[][]", " ", text), what)
    dealing = hand_as_dealt(variant, cards)
    if "[" not in text and "]" not in text:
        return dealing
    if not re.fullmatch(r"[^][]*(\[[^][]*\][^][]*)*", text):
        raise CardError(f"{what}: a square bracket has no partner; write down cards as in [As Kd] Qh")
    held = Held(cards, read_cards(variant.deck, " ".join(re.findall(r"\[(.*?)\]", text)), what))
    return TypedCards(held, list(zip([when for when, _ in dealing.up], held.facing("up"), strict=False)))


def hand_as_dealt(variant: Variant, cards: Sequence[Card]) -> TypedCards:
    """
    A hand's cards, faced as the steps deal them.

    Blind and outward cards are down. So are any that no deal accounts for, as bought cards are.
    """
    supply = iter(cards)
    down = list[Card]()
    up = list[tuple[tuple[int, ...], Card]]()
    for at, step in enumerate(variant.steps):
        due: list[StepRule] = [step]
        for run, one in enumerate(due):
            if isinstance(one, Expose):
                del down[: one.count]
            elif isinstance(one, Deal) and one.to == "players":
                down += islice(supply, one.face_down)
                for place, card in enumerate(islice(supply, one.up)):
                    up.append(((at, run, place), card))
                    due += [
                        later for trigger in variant.triggers if card.among(trigger.cards) for later in trigger.steps
                    ]
    return TypedCards(Held(tuple(cards), (*down, *supply)), up)


def board_as_dealt(variant: Variant, name: str, cards: Sequence[Card]) -> TypedCards:
    """A board's cards, faced as the steps deal them."""
    supply = iter(cards)
    down = list[Card]()
    up = list[tuple[tuple[int, ...], Card]]()
    deals = [(at, step) for at, step in enumerate(variant.steps) if isinstance(step, Deal) and step.board_name == name]
    for at, deal in deals:
        if deal.to == "board" or deal.if_short:
            down += islice(supply, 0 if deal.if_short else deal.down)
            count = deal.each if deal.if_short else deal.up
            up += [((at, 0, place), card) for place, card in enumerate(islice(supply, count))]
    return TypedCards(Held(tuple(cards), tuple(down)), up)
