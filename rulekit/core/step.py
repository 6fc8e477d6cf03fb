"""What the engine asks of each kind of step, and two common ways to go round the table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias, cast

from rulekit.core.actions import Action, ActionKind, Option, least_action
from rulekit.core.events import Event
from rulekit.core.next import DONE, Ask, Next
from rulekit.core.state import Round
from rulekit.core.zones import Zone
from rulekit.rules.base import rule_class
from rulekit.rules.cards import Card
from rulekit.rules.compiling import docstring
from rulekit.rules.numbers import Exact
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt, StepRule
from rulekit.rules.variant import Variant

Line: TypeAlias = str | Callable[[Event], str]
"""
The words for a kind of event, or a function that picks them. They may hold `{who}`, `{amount}`, `{cards}`, `{count}`
(of cards), `{name}`, `{text}` and `{note}` (the text as a clause: ` and is all in`).
"""


@rule_class
class Step(StepRule):
    """One kind of step: its attributes, its play, its checks and its words. It keeps no state of play."""

    actions: ClassVar[tuple[ActionKind, ...]] = ()
    """The actions that it can offer."""
    lines: ClassVar[Mapping[str, Line]] = {}
    """The words for each kind of event that it logs."""
    before: ClassVar[tuple[str, ...]] = ()
    """The tags of steps that may not come earlier than this one."""
    why_before: ClassVar[str] = ""
    """The reason."""
    once: ClassVar[bool] = False
    """Whether a round may have only one."""
    pays_out: ClassVar[bool] = False
    """Whether it is the last step of its family's rounds."""
    repeats: ClassVar[bool] = False
    """Whether a step that pays out may also come earlier."""
    in_secret: ClassVar[bool] = False
    """Whether a seat's choice is kept from the others, so that at a shared screen it is made in private."""

    def begin(self, state: Round) -> Next:
        """Start the step."""
        return DONE

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """What a seat may do at this step now."""
        return ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        """Carry out the option that answers an `Ask`. Its argument has been checked."""
        return DONE

    def why_not(self, state: Round, seat: int, cards: tuple[Card, ...]) -> str:
        """Why a seat may not choose some cards together, where an option lists the `only` choices that it may."""
        return "those cards may not be chosen together"

    def may_ask(self, state: Round) -> bool:
        """Whether, later in a round that has at most one player with chips left, it could give anyone a choice."""
        # A step from outside need not list its `actions`, but it must have `options` if it ever asks.
        return bool(self.actions) or type(self).options is not Step.options

    def resume(self, state: Round) -> Next:
        """Go on, after the steps of a `Run`."""
        return DONE

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        """Report what keeps the step from being played where it stands."""

    def follows(self, variant: Variant, earlier: "Sequence[Step]") -> "Step | None":
        """The first of the earlier steps that it must come before, if there is one."""
        return next((other for other in earlier if other.tag in self.before), None)

    def advise(self, variant: Variant, report: Report) -> None:
        """Add the warnings that cost a search. Only `check` and the editor ask, of a game that can be played."""

    def describe(self, variant: Variant) -> list[str]:
        """What the step does, in sentences. By default, the first of its help."""
        return [" ".join((docstring(type(self)) or self.tag).strip().split("\n\n")[0].split())]

    def deed(self, variant: Variant) -> str:
        """What it has one player do, such as `gets 1 card face down`. Only a step that a trigger may hold has this."""
        return ""

    def sections(self, variant: Variant) -> list[tuple[str, list[str]]]:
        """The heading and the lines of each part of the rules that is too long to stand among the steps."""
        return []

    def rankings(self) -> list[str]:
        """The rankings by which it judges hands."""
        return []

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        """The actions that it can offer in this variant."""
        return self.actions

    def sizes(self, state: Round, seat: int, option: Option) -> dict[str, Exact]:
        """The amounts beyond the least that a learner or a tree is offered, by their names in the `ActionKind`."""
        return {}

    def agrees(self, state: Round, zone: Zone) -> bool:
        """Whether a zone whose hidden cards were dealt afresh fits what this step has made known."""
        return True


@rule_class
class SeatBySeat(Step):
    """A step that goes once round the table, and passes over each seat that has no options."""

    def begin(self, state: Round) -> Next:
        """Ask the first seat that has a choice."""
        return self.after(-1, state)

    def after(self, seat: int, state: Round) -> Next:
        """Ask the next seat that has a choice, or `finish`."""
        for other in state.players():
            if other > seat and (options := self.options(state, other)):
                # The choice may be of cards, so a player who is still blind sees them first.
                if state.seats[other].hands[0].is_blind:
                    state.look(other)
                return Ask(other, options)
        return self.finish(state)

    def finish(self, state: Round) -> Next:
        """End the step, once every seat has had its turn."""
        return DONE


@rule_class
class InSecret(SeatBySeat):
    """A step at which each seat chooses in secret, and nothing happens until all have."""

    in_secret = True

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        """Keep a seat's choice from the others."""
        state.choices[seat] = Action(option.name, value)
        words = [option.name]
        if isinstance(value, tuple):
            words += map(str, value)
        elif value is not None:
            words.append(str(value))
        state.log("choose", seat)
        state.tell(seat, Event("choose", seat, name=option.name, text=" ".join(words)))
        return self.after(seat, state)

    def finish(self, state: Round) -> Next:
        """Hand the choices to `reveal`."""
        choices = {seat: choice for seat, choice in state.choices.items() if choice}
        state.choices = {}
        return self.reveal(state, choices)

    def reveal(self, state: Round, choices: dict[int, Action]) -> Next:
        """Carry out what the seats chose."""
        return DONE


def steps_of(variant: Variant) -> tuple[Step, ...]:
    """A variant's steps, as things that can be played."""
    return cast("tuple[Step, ...]", variant.steps)


def outer_steps(variant: Variant) -> tuple[Step, ...]:
    """The steps that stand in a variant's `<play>` itself, so without those that a repeat holds."""
    return cast("tuple[Step, ...]", variant.play.steps)


def amounts(state: Round, option: Option) -> dict[str, Exact]:
    """The few amounts that stand for an option's range, by name: the least, as "", and each larger size of its step."""
    least = option.min or 0
    most = option.max or 0
    ask = cast(Ask, state.waiting)
    found = {"": least}
    for name, size in state.step.sizes(state, ask.seat, option).items():
        if max(found.values()) < size <= most:
            found[name] = size
    return found


def passive_action(state: Round) -> Action:
    """What the seat that is asked does if it takes no thought: its step's passive action, at the least argument."""
    options = cast(Ask, state.waiting).options
    passive = [kind.name for kind in state.step.offers(state.variant) if kind.passive]
    return least_action(next((option for option in options if option.name in passive), options[0]))
