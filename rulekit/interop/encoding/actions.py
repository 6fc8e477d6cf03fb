"""A variant's actions, numbered."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from rulekit.core.actions import Action, ActionKind, Option
from rulekit.core.step import Step, amounts
from rulekit.engine.view import View, known_state
from rulekit.errors import RulekitError
from rulekit.rules.variant import Variant
from rulekit.steps.brag import Brag

PICK: Final = "pick"
"""The name of the action that marks one card, or one word, for an action that takes several."""


def action_kinds(variant: Variant) -> dict[str, ActionKind]:
    """The actions that a variant can offer, by name, each with the choices that any step gives it."""
    kinds: dict[str, ActionKind] = {}
    for kind in (kind for step in variant.rules_of(Step) for kind in step.offers(variant)):
        earlier = kinds.get(kind.name, kind).choices
        kinds[kind.name] = kind._replace(choices=tuple(dict.fromkeys(earlier + kind.choices)))
    return kinds


def event_kinds(variant: Variant) -> list[str]:
    """The kind of event that tells of each of a variant's actions, in their order."""
    # At brag a `show` is asked for, and the event of that name is the turning up of a hand.
    renamed = {"show": "ask-show"} if variant.rules_of(Brag) else {}
    return [renamed.get(name, name) for name in action_kinds(variant)]


def words_to_pick(variant: Variant) -> tuple[str, ...]:
    """Every word that a variant's choices can offer."""
    kinds = action_kinds(variant).values()
    return tuple(dict.fromkeys(word for kind in kinds if kind.takes == "choice" for word in kind.choices))


@mypyc_attr(serializable=True)
class Actions:
    """Turns a view's options into numbered actions. Use it through `variant.derived`."""

    names: tuple[str, ...]
    """What each number means."""

    def __init__(self, variant: Variant) -> None:
        kinds = action_kinds(variant).values()
        sizes = [f"{kind.name} {size}" for kind in kinds if kind.takes == "amount" for size in kind.choices]
        cards = variant.deck.pack if any(kind.takes == "cards" for kind in kinds) else ()
        picks = [f"{PICK} {one}" for one in dict.fromkeys([*cards, *words_to_pick(variant)])]
        self.names = (*(kind.name for kind in kinds), *sizes, *picks)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._bare = [Action(name) for name in self.names]

    def legal(self, view: View, picked: Sequence[str]) -> dict[int, Action]:
        """The numbers allowed now, each with its action, given the cards or words already picked."""
        found: dict[int, Action] = {}
        for option in view.options:
            if option.cards is not None or option.choices is not None:
                for name, action in _toward_a_choice(option, picked).items():
                    found[self._number(name)] = action
                continue
            # An action with no argument is also the one with the least amount.
            number = self._number(option.name)
            found[number] = self._bare[number]
            if option.min is not None:
                for size, amount in amounts(known_state(view), option).items():
                    if size:
                        found[self._number(f"{option.name} {size}")] = Action(option.name, amount)
        return found

    def _number(self, name: str) -> int:
        if name not in self._numbers:
            raise RulekitError(f"a step offers {name!r}, which is not among the `actions` that it declares")
        return self._numbers[name]


def _toward_a_choice(option: Option, picked: Sequence[str]) -> dict[str, Action]:
    """By name, the picks that lead on to a choice of cards or words, and the action itself if these make one."""
    so_far = Counter(picked)
    complete = False
    left: Counter[str] = Counter()
    if option.only is not None:
        for cards in option.only:
            choice: Counter[str] = Counter(cards)
            if so_far == choice:
                complete = True
            elif so_far <= choice:
                left |= choice - so_far
    else:
        among: Counter[str] = Counter(option.cards if option.cards is not None else option.choices)
        most = option.max or 0
        if so_far <= among:
            complete = (option.min or 0) <= len(picked) <= most
            if len(picked) < most:
                left = among - so_far
    found = {f"{PICK} {one}": Action(PICK, one) for one in left}
    if complete:
        found[option.name] = Action(option.name, tuple(picked))
    return found
