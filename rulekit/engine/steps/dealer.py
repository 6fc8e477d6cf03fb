"""The `<dealer>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.dealer_steps import Dealer, SideBet
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import dealer_draws
from rulekit.scoring.payouts import Payouts

_BUST = Event("bust")


class DealerRunner(Runner):
    """Plays the dealer's hand."""

    def __init__(self, rule: Dealer, variant: Variant) -> None:
        self._rule = rule
        self._counting, self._payouts = variant.derived(Counting), variant.derived(Payouts)
        self._side_bets = {number: step for number, step in enumerate(variant.steps) if isinstance(step, SideBet)}

    def start(self, state: Round) -> None:
        """Show the hole card, and draw while the rule says to and some bet depends on it."""
        dealer = state.dealer
        state.show(dealer)
        awaited = False
        while dealer_draws(self._rule, dealer.tally, len(dealer.cards)):
            # Once the dealer has two cards, no further card changes whether a bet depends on the next.
            if not (awaited or self._awaited(state)) or not (cards := state.take(1, ("dealer",))):
                return
            awaited = len(dealer.cards) >= 2
            dealer.add(cards)
            state.events.append(("deal", None, None, cards))
        if dealer.tally.bust:
            state.events.append(_BUST)

    def _awaited(self, state: Round) -> bool:
        cards, up, payouts = state.dealer.cards, state.dealer.first_up, self._payouts
        for seat in state.seats:
            if seat.out:
                continue
            for hand in seat.hands:
                if not (hand.surrendered or hand.tally.bust) and payouts.waits(hand, cards, up):
                    return True
            if seat.insurance and self._counting.may_become_blackjack(cards):
                return True
            for step, _ in seat.side_bets:
                if payouts.side_bet_waits(self._side_bets[step], seat.first_two, cards, up):
                    return True
        return False
