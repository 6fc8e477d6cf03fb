"""What the engine asks of each kind of step."""

from abc import ABC, abstractmethod
from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.state import Hand, Round


class Runner(ABC):
    """
    Plays one step of a variant. It is built once, from the step's rule and the variant, and keeps no state of play.

    The step is finished when `start` or `act` returns with no seat to act; `Round.ask` names one.
    """

    @abstractmethod
    def start(self, state: Round) -> None:
        """Begin the step."""

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """What a seat may do at this step now."""
        return ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Carry out an option, whose amount or cards have been checked. Only a step that asks is called."""
        raise NotImplementedError

    def agrees(self, state: Round, seat: int | None, hand: Hand) -> bool:
        """Whether a hand whose hidden cards were dealt afresh fits what this step has made known."""
        return True


class SeatBySeat(Runner):
    """A step that goes once round the table, and passes over each seat that has no option."""

    def start(self, state: Round) -> None:
        """Ask the first seat that has a choice."""
        self.go_on(state, 0)

    def go_on(self, state: Round, first: int) -> None:
        """Ask the next seat that has a choice, from `first` on."""
        seats = state.seats
        while first < len(seats):
            if not seats[first].out and (options := self.options(state, first)):
                state.to_act, state.options = first, options
                return
            first += 1
