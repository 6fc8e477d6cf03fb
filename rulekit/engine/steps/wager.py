"""The `<wager>` and `<side-bet>` steps."""

from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import SeatBySeat
from rulekit.rules.dealer_steps import SideBet, Stake
from rulekit.rules.numbers import whole
from rulekit.rules.variant import Variant


class _Staking(SeatBySeat):
    def __init__(self, rule: Stake, variant: Variant, label: str = "") -> None:
        self._rule, self._chip, self._label = rule, variant.table.chip, label
        self._least = rule.min or self._chip
        self._whole_range = (Option(rule.tag, self._least, rule.max, self._chip, label=label),)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        stack = state.seats[seat].stack
        if stack < self._least:
            return ()
        if self._rule.max is not None and stack >= self._rule.max:
            return self._whole_range
        most = max(self._least, whole(stack - stack % self._chip))
        return (Option(self._rule.tag, self._least, most, self._chip, label=self._label),)


class WagerRunner(_Staking):
    """Takes each seat's stake. A seat that cannot cover the least one sits out."""

    def start(self, state: Round) -> None:
        """Ask the first seat that can play."""
        for seat in state.seats:
            if seat.stack < self._least:
                seat.out = True
                state.events.append(Event("sit-out", state.seats.index(seat)))
        self.go_on(state, 0)
        state.cut_short = state.to_act is None

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Put the stake on the seat's hand."""
        player = state.seats[seat]
        player.put(value)
        player.wager = player.hands[0].stake = value
        state.events.append(("wager", seat, value))
        self.go_on(state, seat + 1)


class SideBetRunner(_Staking):
    """Offers a side bet to each seat that can cover it."""

    def __init__(self, rule: SideBet, variant: Variant) -> None:
        super().__init__(rule, variant, rule.label)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """The bet, or to decline it."""
        stakes = super().options(state, seat)
        return (*stakes, Option("decline", label=self._label)) if stakes else ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Note the bet, which the last step settles."""
        if option.name == "side-bet":
            player = state.seats[seat]
            player.put(value)
            player.side_bets += ((state.step, value),)
        state.events.append(Event(option.name, seat, value, name=self._label))
        self.go_on(state, seat + 1)
