"""One round of any variant."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulekit.engine.actions import Action, Argument, Option, checked
from rulekit.engine.chance import Chance
from rulekit.engine.events import Event, as_events
from rulekit.engine.redeal import redeal
from rulekit.engine.shoe import Shoe
from rulekit.engine.source import CardSource
from rulekit.engine.state import Round
from rulekit.engine.steps import runners
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.numbers import Exact, Number, Range, exact, whole
from rulekit.rules.variant import Variant


class Game:
    """One round. It runs the variant's steps until a seat must choose, and goes on when `act` is called."""

    __slots__ = ("_runners", "_state", "variant")

    variant: Variant
    """The rules."""

    def __init__(
        self,
        variant: Variant,
        seats: int | None = None,
        *,
        seed: int | str | None = None,
        stacks: Sequence[Number] | None = None,
        cards: str | Iterable[str] | None = None,
        source: CardSource | None = None,
    ) -> None:
        """
        Start a round.

        @param variant The rules, from `rulekit.load`.
        @param seats How many play: by default as many as `stacks`, or else the fewest that the variant allows.
        @param seed Fixes the shuffle, which otherwise comes from the operating system.
        @param stacks Each seat's chips, in place of the variant's starting stack.
        @param cards Cards to put on top of the deck, burns included. A bare rank is any card of that rank.
        @param source Where the cards come from, in place of `seed` and `cards`.
        """
        chips = starting_stacks(variant, seats, stacks)
        if source is None:
            source = Shoe(variant.deck, Chance(seed), cards)
        elif seed is not None or cards is not None:
            raise RulekitError("give a source, or a seed and cards, not both")
        self.variant, self._runners, self._state = variant, variant.derived(runners), Round(source, chips)
        self._run()

    @classmethod
    def from_view(cls, view: View, *, seed: int | str | None = None) -> "Game":
        """A game that looks the same from the view's seat, with the cards that it has not seen dealt afresh."""
        steps = view.variant.derived(runners)
        state = redeal(view, steps, Chance(seed))
        if state.to_act is not None:
            state.options = steps[state.step].options(state, state.to_act)
        return cls._of(view.variant, state)

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self._state.to_act is None

    @property
    def to_act(self) -> int | None:
        """The seat that must choose, from 0; None when the round is over."""
        return self._state.to_act

    @property
    def options(self) -> tuple[Option, ...]:
        """What that seat may do."""
        return self._state.options

    @property
    def stacks(self) -> list[Exact]:
        """Each seat's chips, without those it has bet."""
        return [seat.stack for seat in self._state.seats]

    @property
    def payoffs(self) -> list[Exact]:
        """Each seat's net chips since the round began. Until it is over, chips that are bet count as spent."""
        state = self._state
        payoffs: list[Exact] = []
        for seat in state.seats:
            payoffs.append(whole(seat.stack - state.start[len(payoffs)]))
        return payoffs

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, hidden cards included. Give a player `view(seat).events` instead."""
        return as_events(self._state.events)

    def act(self, action: str | Action, argument: Argument = None) -> None:
        """
        Play the turn of the seat to act. Raises `IllegalAction`, and changes nothing, unless it is allowed.

        @param action The name of an option, or an `Action`.
        @param argument The amount (a `raise` is to that amount, and none is the least allowed) or the cards.
        """
        if type(action) is not str and isinstance(action, Action):
            if argument is not None:
                raise IllegalAction("an Action holds its own argument")
            action, argument = action
        state = self._state
        seat = state.to_act
        if seat is None:
            raise IllegalAction("the round is over")
        for option in state.options:
            if option.name == action:
                break
        else:
            raise IllegalAction(f"you cannot {action!s:.40} now; you may {', '.join(map(str, state.options))}")
        value = None if argument is None and option.min is None else checked(option, argument, self.variant.deck)
        state.to_act, state.options = None, ()
        self._runners[state.step].act(state, seat, option, value)
        if state.to_act is None:
            self._run()

    def view(self, seat: int | None = None) -> View:
        """What a seat may know now; with no seat, what an onlooker may."""
        if seat and seat not in range(len(self._state.seats)):
            raise RulekitError(f"there is no seat {seat!r}; the seats are 0 to {len(self._state.seats) - 1}")
        return View(self.variant, self._state, seat)

    def copy(self) -> "Game":
        """An independent game in the same position, with the same cards to come."""
        return self._of(self.variant, self._state.copy(self._state.source.copy()))

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.variant, self._state)

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.to_act} to {', '.join(map(str, self.options))}"
        return f"<Game of {self.variant.title}: {status}>"

    @classmethod
    def _of(cls, variant: Variant, state: Round) -> "Game":
        game = cls.__new__(cls)
        game.variant, game._runners, game._state = variant, variant.derived(runners), state
        return game

    def _run(self) -> None:
        state, steps = self._state, self._runners
        last = len(steps) - 1
        while state.to_act is None and state.step < last:
            state.step = last if state.cut_short else state.step + 1
            steps[state.step].start(state)


def starting_stacks(variant: Variant, seats: int | None, stacks: Sequence[Number] | None) -> tuple[Exact, ...]:
    """Each seat's chips, from what a caller asked for. Raises `RulekitError` if the variant cannot seat that."""
    if not isinstance(variant, Variant):
        raise RulekitError(f"a game needs a variant from rulekit.load(), not {variant!r:.60}")
    allowed = variant.seats
    if seats is None:
        seats = allowed.start if stacks is None else len(stacks)
    if type(seats) is float or seats not in allowed:
        raise RulekitError(f"{variant.title} seats {Range(allowed[0], allowed[-1])}, not {seats!r:.40}")
    if stacks is None:
        return (variant.table.stack,) * seats
    chips = tuple(map(exact, stacks))
    if len(chips) != seats:
        raise RulekitError(f"{seats} seats need {seats} stacks, not {len(chips)}")
    if min(chips) <= 0:
        raise RulekitError("every stack must be above 0")
    return chips


def state_of(game: Game) -> Round:
    """The whole state behind a game, for the table that carries its shoe on."""
    return game._state
