"""Running a round's steps. The loop stops whenever a seat or chance must choose."""

from typing import cast

from rulekit.core.actions import Action, Argument, Option, checked
from rulekit.core.ends import End
from rulekit.core.next import DONE, END_ROUND, Ask, Next, Run, Take
from rulekit.core.state import Frame, Round
from rulekit.core.step import Step, steps_of
from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, number_text


def follow(state: Round, said: object, *, dealing: bool = True) -> None:
    """
    Do what a step has said, and go on until the round waits for an answer or is over. `DONE` starts a new round.

    While `dealing`, the round's own source answers for chance. Otherwise the round waits for that too.
    """
    while True:
        if said is DONE and (at := state.at + 1) < len(state.steps):
            state.at = at
            said = state.steps[at].begin(state)
        elif isinstance(said, Ask):
            state.waiting = said
            return
        elif isinstance(said, Take):
            if not dealing:
                state.waiting = said
                return
            said = said.then(state, state.take(said.cards, said.places))
        elif isinstance(said, Run):
            state.callers += (Frame(state.steps, state.at, state.only_for),)
            state.steps = cast(tuple[Step, ...], said.steps)
            state.at = -1
            state.only_for = said.seat
            said = DONE
        elif said is END_ROUND and not state.cut_short:
            state.steps = steps_of(state.variant)
            state.only_for = None
            state.callers = ()
            state.cut_short = True
            state.at = len(state.steps) - 2
            said = DONE
        elif not isinstance(said, End):
            raise RulekitError(f"`<{state.step.tag}>` must say what is next, such as DONE, and it gave {said!r:.60}")
        elif state.callers:
            (state.steps, state.at, state.only_for) = state.callers[-1]
            state.callers = state.callers[:-1]
            said = state.step.resume(state)
        else:
            state.waiting = None
            if state.variant.for_pot and _has_paid_out(state):
                _check_chips_add_up(state)
            return


def answer(state: Round, action: object, argument: Argument = None) -> Next:
    """Play for the seat that is asked, and give what follows. Raises `IllegalAction`, with no change, if it may not."""
    ask = state.waiting
    if not isinstance(ask, Ask):
        raise IllegalAction("the round is over")
    for option in ask.options:
        if option.name == action:
            if argument is not None or option.min is not None:
                argument = checked(option, argument, state.variant.deck)
                if option.only is not None:
                    _check_together(state, ask.seat, option, cast("tuple[Card, ...]", argument))
            return state.steps[state.at].act(state, ask.seat, option, argument)
    if isinstance(action, Action) and argument is None:
        return answer(state, *action)
    if isinstance(action, Option):
        return answer(state, action.name, argument)
    raise IllegalAction(_refusal(action, ask.options))


def ask_again(state: Round) -> None:
    """Work out the options of the seat that is asked afresh, after the state was changed from outside."""
    if isinstance(ask := state.waiting, Ask):
        state.waiting = Ask(ask.seat, state.step.options(state, ask.seat), ask.hand)


def _check_together(state: Round, seat: int, option: Option, cards: tuple[Card, ...]) -> None:
    if not option.allows_together(cards):
        raise IllegalAction(state.step.why_not(state, seat, cards))


def _has_paid_out(state: Round) -> bool:
    """Whether a round ended with its variant's last step. One that is played only for its cards leaves that out."""
    return bool(state.steps) and state.steps[-1].tag == state.variant.steps[-1].tag


def _check_chips_add_up(state: Round) -> None:
    """Raise `RulekitError` if a round for a pot has made or lost chips. Everyone then has back what they began with."""
    before: Exact = state.carried
    after: Exact = state.middle
    for number, seat in enumerate(state.seats):
        before += state.start[number]
        after += seat.stack
    if after == before:
        return
    for number, seat in enumerate(state.seats):
        seat.stack = state.start[number]
        seat.stakes.clear()
    state.middle = state.carried
    raise RulekitError(
        f"the chips do not add up: the players began this round of {state.variant.title} with {number_text(before)}"
        f" and its steps left them {number_text(after)}, so it is called off"
    )


def _refusal(action: object, options: tuple[Option, ...]) -> str:
    if isinstance(action, Action):
        return "an Action holds its own argument"
    if not isinstance(action, str):
        cause = f"an action is a name, an Action or an Option, not {action!r:.40}"
    elif (tidy := action.strip().lower()) in [option.name for option in options]:
        cause = f'write "{tidy}", not "{action:.40}"'
    else:
        cause = 'no action is called "bet"' if action == "bet" else f"you cannot {action:.40} now"
    return f"{cause}; you may {', '.join(map(str, options))}"
