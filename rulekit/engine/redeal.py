"""Turning a view back into a round, with the unseen cards dealt afresh."""

from collections import Counter
from collections.abc import Sequence

from rulekit.engine.chance import Chance
from rulekit.engine.shoe import Shoe
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.engine.view import View, known_state
from rulekit.errors import CardError
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.scoring.counting import Counting

_MOST_TRIES = 100_000


def discards_seen(view: View) -> list[Card]:
    """The cards put out of play since the last shuffle, with `??` for those that the view's seat did not see."""
    discards: list[Card] = []
    for event in view.events:
        if event.kind == "shuffle":
            discards = []
        elif event.kind in ("burn", "discard", "fold"):
            discards += event.cards
    return discards


def redeal(view: View, runners: Sequence[Runner], chance: Chance) -> Round:
    """A round that could lie behind a view. The cards of earlier rounds count as unseen."""
    discards = discards_seen(view)
    shoe = Shoe(view.variant.deck, chance)
    known = known_state(view, shoe)
    shoe.remove(card for _, hand in known.hands() for card in hand.cards if card != UNKNOWN)
    # A player who draws from an empty deck may have been dealt one of their own discards.
    seen = list((Counter(discards) & Counter(shoe.pile)).elements())
    shoe.remove(seen)
    hidden = sum(hand.cards.count(UNKNOWN) for _, hand in known.hands())
    for _ in range(_MOST_TRIES):
        while view.variant.deck.copies and len(shoe.pile) < hidden:
            shoe.pile.append(seen.pop())
        state = known.copy(shoe)
        fresh = shoe.take(hidden, ())
        supply = iter(fresh)
        for _, hand in state.hands():
            if UNKNOWN in hand.cards:
                hand.cards = tuple([next(supply) if card == UNKNOWN else card for card in hand.cards])
            if view.variant.points:
                hand.tally = view.variant.derived(Counting).tally(hand.cards)
        if all(runner.agrees(state) for runner in runners[: state.step + 1]):
            shoe.discard([*seen, *shoe.take(discards.count(UNKNOWN), ())])
            return state
        shoe.discard(fresh)
        shoe.reshuffle()
    raise CardError("no deal of the unseen cards fits this view")
