"""The `<insurance>` step."""

from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import SeatBySeat
from rulekit.rules.dealer_steps import Insurance
from rulekit.rules.numbers import half
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import insurable


class InsuranceRunner(SeatBySeat):
    """Offers insurance to each seat that can cover it."""

    def __init__(self, rule: Insurance, variant: Variant) -> None:
        self._counting = variant.derived(Counting)

    def start(self, state: Round) -> None:
        """Go round the table, if the up card calls for it."""
        if insurable(self._counting, state.dealer.facing(down=False)):
            self.go_on(state, 0)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """To insure for half the wager, or to decline."""
        player = state.seats[seat]
        cost = half(player.wager)
        return (Option("insure", cost=cost), Option("decline", label="insurance")) if player.stack >= cost else ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Note the bet, which the last step settles."""
        if option.cost:
            state.seats[seat].put(option.cost)
            state.seats[seat].insurance = option.cost
        state.events.append(Event(option.name, seat, option.cost, name="insurance"))
        self.go_on(state, seat + 1)
