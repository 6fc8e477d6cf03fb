"""The `<blinds>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.pot_steps import Blinds
from rulekit.rules.variant import Variant
from rulekit.scoring.betting import Stakes, forced_bets


class BlindsRunner(Runner):
    """Posts the blinds, and leaves the price and the opener for the next betting round."""

    def __init__(self, rule: Blinds, variant: Variant) -> None:
        self._rule = rule

    def start(self, state: Round) -> None:
        """Post each blind, or all that its seat has. A short blind does not lower the price."""
        blinds = forced_bets(self._rule.amounts, len(state.seats))
        for number, blind in blinds:
            seat = state.seats[number]
            if seat.stack and not seat.out:
                seat.put(amount := min(blind, seat.stack))
                state.events.append(Event("blind", number, amount, text="" if seat.stack else "all in"))
        if blinds:
            price = max([blind for _, blind in blinds] + [seat.bet for seat in state.seats])
            state.notes["stakes"] = Stakes(price, price)
            state.notes["opener"] = next((n + 1 for n, _ in reversed(blinds) if n not in state.source.late_posts), 0)
