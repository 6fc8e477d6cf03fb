"""The `<ante>` step."""

from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.numbers import whole
from rulekit.rules.pot_steps import Ante
from rulekit.rules.variant import Variant
from rulekit.scoring.betting import forced_bets


class AnteRunner(Runner):
    """Takes the antes."""

    def __init__(self, rule: Ante, variant: Variant) -> None:
        self._rule = rule

    def start(self, state: Round) -> None:
        """Take each seat's ante, or all that it has."""
        rule, seats = self._rule, len(state.seats)
        for number, ante in sorted(forced_bets(rule.amounts or (rule.amount or 0,) * seats, seats)):
            seat = state.seats[number]
            if seat.out or not seat.stack:
                continue
            amount = min(ante, seat.stack)
            if rule.dead or rule.amounts:
                state.pay_dead(seat, amount)
            else:
                seat.stack, seat.paid = whole(seat.stack - amount), whole(seat.paid + amount)
            state.events.append(Event("ante", number, amount, text="" if seat.stack else "all in"))
