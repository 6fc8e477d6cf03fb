"""A variant's actions, numbered."""

from collections import Counter
from collections.abc import Sequence

from rulekit.core.actions import Action, ActionKind, Option
from rulekit.core.step import Step, amounts
from rulekit.engine.view import View, known_state
from rulekit.errors import RulekitError
from rulekit.rules.variant import Variant
from rulekit.steps.brag import Brag

PICK = "pick"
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

    def legal(self, view: View, picked: Sequence[str]) -> dict[int, Action]:
        """The numbers allowed now, each with its action, given the cards or words already picked."""
        found: dict[str, Action] = {}
        for option in view.options:
            among = option.cards if option.cards is not None else option.choices
            if among is None:
                sizes = amounts(known_state(view), option) if option.takes == "amount" else {"": None}
                found |= {f"{option.name} {name}".strip(): Action(option.name, size) for name, size in sizes.items()}
            elif option.only is not None:
                found |= _toward_a_choice(option, picked)
            elif Counter(picked) <= (left := Counter[str](among)):
                if (option.min or 0) <= len(picked) <= (option.max or 0):
                    found[option.name] = Action(option.name, tuple(picked))
                for one in left - Counter(picked) if len(picked) < (option.max or 0) else ():
                    found[f"{PICK} {one}"] = Action(PICK, one)
        if strange := found.keys() - self._numbers.keys():
            raise RulekitError(f"a step offers {min(strange)!r}, which is not among the `actions` that it declares")
        return {self._numbers[name]: action for name, action in found.items()}


def _toward_a_choice(option: Option, picked: Sequence[str]) -> dict[str, Action]:
    """The picks that lead on to one of an option's `only` choices, or the action itself once one is complete."""
    found: dict[str, Action] = {}
    so_far = Counter(picked)
    for choice in map(Counter[str], option.only or ()):
        if so_far == choice:
            found[option.name] = Action(option.name, tuple(picked))
        elif so_far <= choice:
            found |= {f"{PICK} {card}": Action(PICK, card) for card in choice - so_far}
    return found
