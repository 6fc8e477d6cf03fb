"""The `<buy>` step."""

from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import SeatBySeat
from rulekit.rules.pot_steps import Buy
from rulekit.rules.variant import Variant


class BuyRunner(SeatBySeat):
    """Sells cards to each player in turn."""

    def __init__(self, rule: Buy, variant: Variant) -> None:
        self._rule = rule
        self._options = (Option("buy", cost=rule.price), Option("decline", label="a card"))

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """To buy or decline, while the seat can pay and there is a card to sell."""
        return self._options if state.seats[seat].stack >= self._rule.price and state.source.has_cards() else ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Sell a card and offer another, or go on to the next seat."""
        bought = state.notes.pop("bought", 0) + 1
        state.events.append(Event(option.name, seat, option.cost, name=option.label))
        if option.name == "buy":
            state.pay_dead(state.seats[seat], self._rule.price)
            state.deal(seat, 1, down=1)
            if bought < self._rule.max and (options := self.options(state, seat)):
                state.notes["bought"] = bought
                state.ask(seat, options)
                return
        self.go_on(state, seat + 1)
