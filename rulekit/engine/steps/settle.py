"""The `<settle>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Hand, Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.dealer_steps import Insurance, Settle, SideBet
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.payouts import SURRENDERED, Payouts, Verdict, insurance_verdict
from rulekit.scoring.totals import Tally

_REMEMBERED = 20_000


class SettleRunner(Runner):
    """Pays or takes every bet against the dealer."""

    def __init__(self, rule: Settle, variant: Variant) -> None:
        self._counting, self._payouts = variant.derived(Counting), variant.derived(Payouts)
        self._has_rows = bool(rule.rows)
        self._by_totals: dict[tuple[Tally, bool, Tally, bool], Verdict] = {}
        self._insurance = variant.step_of(Insurance) or Insurance()
        self._side_bets = {number: step for number, step in enumerate(variant.steps) if isinstance(step, SideBet)}

    def start(self, state: Round) -> None:
        """Turn every card up, and settle each seat's hands, insurance and side bets."""
        if state.dealer.down:
            state.show(state.dealer)
        number = 0
        for seat in state.seats:
            if not seat.out:
                won: Exact = 0
                at = 0
                for hand in seat.hands:
                    if hand.down:
                        state.show(hand, number)
                    verdict = SURRENDERED if hand.surrendered else self._verdict(hand, state.dealer)
                    won += (net := verdict.net(hand.stake, 0 if at else seat.wager))
                    state.events.append(("settle", number, net, hand.cards, 0, at, None, None, "", "", verdict.reason))
                    at += 1
                if seat.insurance or seat.side_bets:
                    won += self._extras(state, number)
                seat.stack, seat.bet = whole(seat.stack + seat.bet + won), 0
            number += 1

    def _verdict(self, hand: Hand, dealer: Hand) -> Verdict:
        # With no pay rows, a verdict depends only on the two tallies and on which could be a blackjack.
        key = hand.tally, len(hand.cards) == 2 and not hand.after_split, dealer.tally, len(dealer.cards) == 2
        verdict = self._by_totals.get(key)
        if verdict is None:
            verdict = self._payouts.verdict(hand, self._counting.dealer_hand(dealer.cards, dealer.first_up))
            if not self._has_rows and len(self._by_totals) < _REMEMBERED:
                self._by_totals[key] = verdict
        return verdict

    def _extras(self, state: Round, number: int) -> Exact:
        seat, log = state.seats[number], state.events.append
        dealer = self._counting.dealer_hand(state.dealer.cards, state.dealer.first_up)
        won: Exact = 0
        if seat.insurance:
            verdict = insurance_verdict(self._insurance, dealer.blackjack)
            won += (net := verdict.net(seat.insurance, 0))
            log(Event("settle-insurance", number, net, name="insurance", text=verdict.reason))
        for step, stake in seat.side_bets:
            bet = self._side_bets[step]
            verdict = self._payouts.side_bet(bet, seat.first_two, dealer)
            won += (net := verdict.net(stake, 0))
            log(Event("settle-side-bet", number, net, seat.first_two, name=bet.label, text=verdict.reason))
        return won
