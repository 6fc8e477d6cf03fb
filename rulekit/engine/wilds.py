"""What is wild, as far as one seat can tell."""

from collections.abc import Iterator

from rulekit.core.events import Event
from rulekit.core.state import Round
from rulekit.format.describe import rankings_used
from rulekit.rules.cards import JOKER, UNKNOWN, Card
from rulekit.rules.variant import Variant
from rulekit.scoring.wilds import WildRanks, wild_for_one
from rulekit.steps.showing import as_it_lay
from rulekit.steps.up_cards import ranks_words, wild_ranks


def wild_now(state: Round, seat: int | None) -> dict[str, str]:
    """The ranks and cards that are wild in a seat's hand, each as `any` card or the `bug`; for None, in all hands."""
    found = dict(state.variant.derived(_always))
    for name, role in (*wild_ranks(state), *own_wild_ranks(state, seat)):
        found[name] = "any" if found.get(name) == "any" else role
    return found


def own_wild_ranks(state: Round, seat: int | None) -> WildRanks:
    """The ranks that are wild in just one seat's hand. There are none while any of its down cards is unknown."""
    down = () if seat is None or not state.variant.moving_wilds else as_it_lay(state.hand(seat)).down
    return () if UNKNOWN in down else wild_for_one(state.variant, down)


def own_changes(variant: Variant, seat: int | None, events: tuple[Event, ...]) -> Iterator[tuple[int, str]]:
    """The place of each of a seat's events that changed what is wild for it alone, with those ranks in words."""
    down: list[Card] = []
    before: WildRanks = ()
    for at, event in enumerate(events if seat is not None and variant.moving_wilds else ()):
        if event.seat == seat and event.kind in ("deal", "receive"):
            down += event.cards[: event.down]
        elif event.seat == seat and event.kind == "look":
            for card in event.cards:
                down[down.index(UNKNOWN)] = card
        elif event.seat == seat and event.kind in ("discard", "pass", "expose"):
            for card in (card for card in event.cards[: event.down or None] if card in down):
                down.remove(card)
        if UNKNOWN not in down and (now := wild_for_one(variant, down)) and now != before:
            before = now
            yield at, ranks_words([rank for rank, _ in now])


def _always(variant: Variant) -> dict[str, str]:
    present = {*variant.deck.ranks, *variant.deck.pack}
    named = {name: wild.as_ for wild in variant.wilds for name in wild.fixed if name in present}
    return {str(JOKER): "any" for _ in range(variant.deck.jokers)} | named if rankings_used(variant) else {}
