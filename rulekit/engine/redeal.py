"""Turning a view back into a round, with the unseen cards dealt afresh."""

from collections import Counter
from collections.abc import Sequence

from rulekit.engine.chance import Chance
from rulekit.engine.shoe import Shoe
from rulekit.engine.state import Hand, Round
from rulekit.engine.steps.runner import Runner
from rulekit.engine.view import View, known_state
from rulekit.errors import CardError
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting

_MOST_TRIES = 300


def discards_seen(view: View) -> list[Card]:
    """The cards put out of play since the last shuffle, with `??` for those that the view's seat did not see."""
    discards: list[Card] = []
    events = view.events
    for at, event in enumerate(events):
        if event.kind == "shuffle":
            # A player's discards stay out of the shuffle that finds their replacements, if there are other cards.
            own, after = events[max(0, at - 1)], events[at + 1 : at + 2]
            drawing = own.kind == "discard" and [(deal.kind, deal.seat) for deal in after] == [("deal", own.seat)]
            discards = list(own.cards) if drawing and len(discards) > len(own.cards) else []
        elif event.kind in ("burn", "discard", "fold"):
            discards += event.cards
    return discards


def redeal(view: View, runners: Sequence[Runner], chance: Chance) -> Round:
    """A round that could lie behind a view. The cards of earlier rounds count as unseen."""
    discards = discards_seen(view)
    # In a tiny deck, one hand may take the only cards that fit another; then the deal starts again.
    for _ in range(_MOST_TRIES):
        shoe = Shoe(view.variant.deck, chance)
        state = known_state(view, shoe)
        on_table = [card for _, hand in state.hands() for card in hand.cards]
        shoe.remove(card for card in on_table if card != UNKNOWN)
        # A player who draws from an empty deck may have been dealt one of their own discards.
        seen = list((Counter(discards) & Counter(shoe.pile)).elements())
        shoe.remove(seen)
        while seen and len(shoe.pile) < on_table.count(UNKNOWN):
            shoe.pile.append(seen.pop())
        if all(_fill(view.variant, state, shoe, owner, hand, runners) for owner, hand in state.hands()):
            shoe.discard([*seen, *shoe.take(discards.count(UNKNOWN), ())])
            return state
    raise CardError("no deal of the unseen cards fits this view")


def _fill(variant: Variant, state: Round, shoe: Shoe, owner: int | None, hand: Hand, runners: Sequence[Runner]) -> bool:
    layout = hand.cards
    for _ in range(_MOST_TRIES):
        fresh = shoe.take(layout.count(UNKNOWN), ())
        supply = iter(fresh)
        hand.cards = tuple([next(supply) if card == UNKNOWN else card for card in layout])
        if variant.points:
            hand.tally = variant.derived(Counting).tally(hand.cards)
        if not fresh or all(runner.agrees(state, owner, hand) for runner in runners[: state.step + 1]):
            return True
        if variant.deck.copies:
            shoe.pile += fresh
    return False
