"""The `<peek>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Hand, Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.dealer_steps import Peek
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting

_FOUND, _NOT_FOUND = Event("peek", text="blackjack"), Event("peek", text="no blackjack")


class PeekRunner(Runner):
    """Ends the round if the dealer has a blackjack."""

    def __init__(self, rule: Peek, variant: Variant) -> None:
        self._counting = counting = variant.derived(Counting)
        ups = (None, *variant.deck.pack)
        self._worth_a_look = {up for up in ups if counting.may_become_blackjack((up,) if up else ())}

    def start(self, state: Round) -> None:
        """Look. The event is left out where the up card alone rules a blackjack out."""
        dealer = state.dealer
        if len(dealer.cards) != 2:
            return
        state.cut_short = dealer.tally.total == self._counting.target and self._counting.is_blackjack(dealer.cards)
        if dealer.down and dealer.first_up in self._worth_a_look:
            state.events.append(_FOUND if state.cut_short else _NOT_FOUND)

    def agrees(self, state: Round, seat: int | None, hand: Hand) -> bool:
        """A round that went on after a peek has no dealer blackjack."""
        return hand is not state.dealer or not self._counting.is_blackjack(hand.cards)
