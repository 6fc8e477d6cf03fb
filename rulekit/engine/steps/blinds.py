"""The `<blinds>` step."""

from rulekit.engine.state import Round
from rulekit.engine.steps.bet import ALL_IN
from rulekit.engine.steps.runner import Runner
from rulekit.rules.pot_steps import Blinds
from rulekit.rules.variant import Variant
from rulekit.scoring.betting import Stakes, forced_bets


class BlindsRunner(Runner):
    """Posts the blinds, and leaves the price and the opener for the next betting round."""

    def __init__(self, rule: Blinds, variant: Variant) -> None:
        self._blinds = {seats: forced_bets(rule.amounts, seats) for seats in variant.seats}

    def start(self, state: Round) -> None:
        """Post each blind, or all that its seat has. A short blind does not lower the price."""
        notes = state.notes
        price = notes["stakes"].price if "stakes" in notes else 0
        for number, blind in self._blinds[len(state.seats)]:
            seat = state.seats[number]
            if seat.stack and not seat.out:
                seat.put(paid := min(blind, seat.stack))
                state.events.append(("blind", number, paid, (), 0) if seat.stack else ("blind", number, paid, *ALL_IN))
            price = max(price, blind, seat.bet)
            if number not in state.source.late_posts:
                notes["opener"] = number + 1
        notes["stakes"] = Stakes(price, price)
