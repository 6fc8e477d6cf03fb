"""What a player may do, and the check of what a player asks for."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeAlias

from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import Exact, Number, chips_text, exact, json_number, whole

Argument: TypeAlias = Number | Iterable[str] | None
"""An action's amount, cards or words."""

Takes: TypeAlias = Literal["none", "amount", "cards", "choice"]
"""The kinds of argument."""


class Action(NamedTuple):
    """A player's choice, such as `Action("hit")`, `Action("raise", 20)` or `Action("discard", "As Kd")`."""

    name: str
    """The name of one of the options."""
    argument: Argument = None
    """The amount, the cards or the words. An amount left out is the least allowed."""


@dataclass(frozen=True, slots=True, repr=False)
class Option:
    """An action that is allowed now."""

    name: str
    """The action's name."""
    min: Exact | None = None
    """The least amount, or the fewest cards; None for an action that takes neither."""
    max: Exact | None = None
    """The greatest amount, or the most cards."""
    step: Exact | None = None
    """Amounts go up in this unit. `min` and `max` themselves are always allowed."""
    cost: Exact | None = None
    """The chips that an action with no amount takes; for `discard`, each card's price."""
    cards: tuple[Card, ...] | None = None
    """The cards to choose from, for an action that takes cards."""
    label: str = ""
    """What is on offer, such as which side bet."""
    choices: tuple[str, ...] | None = None
    """The words to choose from, for an action that takes a choice."""
    only: tuple[tuple[Card, ...], ...] | None = None
    """Where not all of `cards` may be chosen together, each choice that may. The first is the one that is usual."""
    costs: tuple[Exact, ...] | None = None
    """In place of `cost`, where the cards have no one price: the chips that one card takes, that two do, and so on."""

    @property
    def takes(self) -> Takes:
        """The kind of argument. For `cards` and a `choice`, `min` and `max` say how many."""
        if self.cards is not None:
            return "cards"
        if self.choices is not None:
            return "choice"
        return "none" if self.min is None else "amount"

    def cost_of(self, cards: int) -> Exact:
        """The chips that it takes to choose so many of its cards."""
        if self.costs and cards:
            return self.costs[cards - 1]
        return whole((self.cost or 0) * cards)

    def allows_together(self, cards: Iterable[str]) -> bool:
        """Whether some of its cards, in any order, are among the `only` choices, if it has such a list."""
        return self.only is None or sorted(cards) in [sorted(choice) for choice in self.only]

    def __repr__(self) -> str:
        return f"<Option {self} ({self.label})>" if self.label else f"<Option {self}>"

    def __str__(self) -> str:
        if self.min is None or self.max is None:
            return self.name if not self.cost else f"{self.name} {chips_text(self.cost)}"
        span = chips_text(self.min) + ("" if self.min == self.max else f"-{chips_text(self.max)}")
        if self.cards is not None:
            return f"{self.name} {span} {'card' if self.max == 1 else 'cards'}"
        if self.choices is not None:
            return f"{self.name} {span} of {' '.join(self.choices)}"
        # In a betting round a raise is to an amount. One that names a stake adds to it.
        if self.name == "raise" and not self.label:
            return f"raise to {span}"
        return f"{self.name} {span}"

    def to_json(self) -> dict[str, Any]:
        """The option as data that `json.dumps` accepts."""
        amounts = {"min": self.min, "max": self.max, "step": self.step, "cost": self.cost}
        numbers = {key: None if value is None else json_number(value) for key, value in amounts.items()}
        cards = None if self.cards is None else list(map(str, self.cards))
        choices = None if self.choices is None else list(map(str, self.choices))
        data: dict[str, Any] = {"name": self.name, **numbers, "cards": cards, "label": self.label, "choices": choices}
        if self.only is not None:
            data["only"] = [list(map(str, choice)) for choice in self.only]
        if self.costs is not None:
            data["costs"] = list(map(json_number, self.costs))
        return data


class ActionKind(NamedTuple):
    """An action that a step can offer. Front ends, bots and learners go by this, and never by an action's name."""

    name: str
    """Its name, which is also the kind of its event."""
    takes: Takes = "none"
    """The kind of its argument."""
    passive: bool = False
    """Whether it is what a player does who takes no thought, and no risk that can be avoided."""
    choices: tuple[str, ...] = ()
    """Every word that a `choice` can offer; or the names of the larger sizes of an `amount`, from `Step.sizes`."""


def arguments(option: Option) -> Iterator[tuple[str, ...]]:
    """Each different way to pick an option's cards or words, the fewest first."""
    if option.only is not None:
        yield from option.only
        return
    among = option.cards or option.choices or ()
    seen = set()
    for count in range(int(option.min or 0), int(option.max or 0) + 1):
        for way in combinations(among, count):
            if (key := tuple(sorted(way))) not in seen:
                seen.add(key)
                yield way


def least_action(option: Option) -> Action:
    """An option with its least amount, or with the fewest of its first cards or words, or with its usual choice."""
    if option.only:
        return Action(option.name, option.only[0])
    among = option.cards if option.cards is not None else option.choices
    return Action(option.name, option.min if among is None else among[: int(option.min or 0)])


def random_action(option: Option, below: Callable[[int], int]) -> Action:
    """An option with any argument that it allows, given a source of random numbers below a limit."""
    if option.min is None or option.max is None:
        return Action(option.name)
    if option.only:
        return Action(option.name, option.only[below(len(option.only))])
    step = option.step or 1
    amount = min(option.max, option.min + step * below(1 - (option.min - option.max) // step))
    if option.takes == "amount":
        return Action(option.name, amount)
    among: list[str] = list(option.cards or option.choices or ())
    return Action(option.name, tuple([among.pop(below(len(among))) for _ in range(int(amount))]))


def checked(option: Option, argument: Argument, deck: Deck) -> Any:
    """The exact amount or the cards that an argument means. Raises `IllegalAction` unless the option allows it."""
    least = option.min
    most = option.max
    if least is None or most is None:
        if argument is not None:
            raise IllegalAction(f"{option.name} takes no amount or cards")
        return None
    try:
        if option.cards is not None:
            return _cards(option.cards, least, most, argument, deck)
        if option.choices is not None:
            return _words(option.choices, least, most, argument)
        return least if argument is None else _amount(least, most, option.step or 1, exact(argument))
    except RulekitError as error:
        raise IllegalAction(f"{error}; you may {option}", str(error)) from None


def _amount(least: Exact, most: Exact, step: Exact, amount: Exact) -> Exact:
    if not least <= amount <= most:
        raise IllegalAction(f"that is too {'low' if amount < least else 'high'}")
    if amount % step and (amount - least) % step and amount != most:
        raise IllegalAction(f"amounts go in steps of {chips_text(step)}")
    return amount


def _words(choices: tuple[str, ...], least: Exact, most: Exact, argument: Any) -> tuple[str, ...]:
    given = argument if isinstance(argument, Iterable) and not isinstance(argument, str) else [argument or ""]
    words = " ".join(map(str, given)).replace(",", " ").casefold().split()
    if strange := [word for word in words if word not in map(str.casefold, choices)]:
        raise IllegalAction(f"{strange[0]!r:.40} is not one of the choices")
    chosen = tuple([choice for choice in choices if choice.casefold() in words])
    if not least <= len(chosen) <= most:
        raise IllegalAction(f"that is too {'few' if len(chosen) < least else 'many'}")
    return chosen


def _cards(held: tuple[Card, ...], least: Exact, most: Exact, argument: Any, deck: Deck) -> tuple[Card, ...]:
    cards = () if argument is None else deck.read(argument, unknown=True)
    if missing := Counter(cards) - Counter(held):
        card = next(iter(missing))
        raise IllegalAction(f"you hold only {held.count(card)} of {card}" if card in held else f"you hold no {card}")
    if not least <= len(cards) <= most:
        raise IllegalAction(f"that is too {'few' if len(cards) < least else 'many'} cards")
    return cards
