"""The `<settle>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.dealer_steps import Insurance, Settle, SideBet
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.payouts import SURRENDERED, Payouts, insurance_verdict


class SettleRunner(Runner):
    """Pays or takes every bet against the dealer."""

    def __init__(self, rule: Settle, variant: Variant) -> None:
        self._counting, self._payouts = variant.derived(Counting), variant.derived(Payouts)
        self._insurance = variant.step_of(Insurance) or Insurance()
        self._side_bets = {number: step for number, step in enumerate(variant.steps) if isinstance(step, SideBet)}

    def start(self, state: Round) -> None:
        """Turn every card up, and settle each seat's hands, insurance and side bets."""
        if state.dealer.down:
            state.show(state.dealer)
        dealer = self._counting.dealer_hand(state.dealer.cards, state.dealer.first_up)
        log = state.events.append
        for number, seat in enumerate(state.seats):
            if seat.out:
                continue
            won: Exact = 0
            for at, hand in enumerate(seat.hands):
                if hand.down:
                    state.show(hand, number)
                verdict = SURRENDERED if hand.surrendered else self._payouts.verdict(hand, dealer)
                won += (net := verdict.net(hand.stake, 0 if at else seat.wager))
                log(("settle", number, net, hand.cards, 0, at, None, None, "", "", verdict.reason))
            if seat.insurance:
                verdict = insurance_verdict(self._insurance, dealer.blackjack)
                won += (net := verdict.net(seat.insurance, 0))
                log(Event("settle-insurance", number, net, name="insurance", text=verdict.reason))
            for step, stake in seat.side_bets:
                bet = self._side_bets[step]
                verdict = self._payouts.side_bet(bet, seat.first_two, dealer)
                won += (net := verdict.net(stake, 0))
                log(Event("settle-side-bet", number, net, seat.first_two, name=bet.label, text=verdict.reason))
            seat.stack, seat.bet = whole(seat.stack + seat.bet + won), 0
