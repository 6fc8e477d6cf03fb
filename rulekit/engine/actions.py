"""What a player may do, and the check of what a player asks for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, TypeAlias

from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.cards import Card
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import Exact, Number, exact, json_number, number_text

Argument: TypeAlias = Number | Iterable[str] | None
"""An action's amount or cards."""


class Action(NamedTuple):
    """A player's choice, such as `Action("hit")`, `Action("raise", 20)` or `Action("discard", "As Kd")`."""

    name: str
    """The name of one of the options."""
    argument: Argument = None
    """The amount, or the cards to discard. An amount left out is the least allowed."""


@dataclass(frozen=True, slots=True)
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
    """Which side bet is on offer."""

    def __str__(self) -> str:
        if self.min is None or self.max is None:
            return self.name if not self.cost else f"{self.name} {number_text(self.cost)}"
        span = number_text(self.min) + ("" if self.min == self.max else f"-{number_text(self.max)}")
        if self.cards is not None:
            return f"{self.name} {span} card{'s' * (self.max != 1)}"
        return f"{self.name} {'to ' * (self.name == 'raise')}{span}"

    def to_json(self) -> dict[str, Any]:
        """The option as data that `json.dumps` accepts."""
        amounts = {"min": self.min, "max": self.max, "step": self.step, "cost": self.cost}
        numbers = {key: None if value is None else json_number(value) for key, value in amounts.items()}
        return asdict(self) | numbers | {"cards": None if self.cards is None else list(map(str, self.cards))}


def checked(option: Option, argument: Argument, deck: Deck) -> Any:
    """The exact amount or the cards that an argument means. Raises `IllegalAction` unless the option allows it."""
    least, most = option.min, option.max
    if least is None or most is None:
        if argument is not None:
            raise IllegalAction(f"{option.name} takes no amount or cards")
        return None
    if type(argument) is int and option.step == 1 and option.cards is None and least <= argument <= most:
        return argument
    try:
        if option.cards is not None:
            return _cards(option.cards, least, most, argument, deck)
        return least if argument is None else _amount(least, most, option.step or 1, exact(argument))
    except RulekitError as error:
        raise IllegalAction(f"{error}; you may {option}") from None


def _amount(least: Exact, most: Exact, step: Exact, amount: Exact) -> Exact:
    if not least <= amount <= most:
        raise IllegalAction(f"that is too {'low' if amount < least else 'high'}")
    if amount % step and (amount - least) % step and amount != most:
        raise IllegalAction(f"amounts go in steps of {number_text(step)}")
    return amount


def _cards(held: tuple[Card, ...], least: Exact, most: Exact, argument: Any, deck: Deck) -> tuple[Card, ...]:
    cards = () if argument is None else deck.read(argument, unknown=True)
    if missing := Counter(cards) - Counter(held):
        card = next(iter(missing))
        raise IllegalAction(f"you hold only {held.count(card)} of {card}" if card in held else f"you hold no {card}")
    if not least <= len(cards) <= most:
        raise IllegalAction(f"that is too {'few' if len(cards) < least else 'many'} cards")
    return cards
