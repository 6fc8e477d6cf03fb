"""How a round began and what was done in it, which is all that is needed to play it again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from mypy_extensions import mypyc_attr

from rulekit.core.actions import Action, Option
from rulekit.core.earlier import Earlier
from rulekit.core.shoe import Shoe, ShoeState
from rulekit.core.stream import Stream
from rulekit.engine.documents import Document, count, need, number, typed
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import exact

MOST_ACTIONS = 100_000
"""The most actions of one round that are played again."""

_PILES = ("top", "pile", "discards")


@mypyc_attr(serializable=True)
class Past:
    """A round's first shoe, and its actions."""

    __slots__ = ("actions", "earlier", "shoe", "shown", "shuffled")

    shoe: Shoe
    """The shoe before the first card. It is never dealt from."""
    shuffled: bool
    """Whether a cut card had it shuffled for this round."""
    earlier: Earlier | None
    """What the seats knew of its discards."""
    actions: list[tuple[Any, Any]]
    """The name and the argument of each action."""
    shown: tuple[int, ...]
    """The seats that chose to show their hands once the round was over."""

    def __init__(self, shoe: Shoe, shuffled: bool = False, earlier: Earlier | None = None) -> None:
        self.shoe = shoe
        self.shuffled = shuffled
        self.earlier = earlier
        self.actions = []
        self.shown = ()

    def copy(self) -> "Past":
        """An independent copy."""
        twin = Past(self.shoe, self.shuffled, self.earlier)
        twin.actions += self.actions
        twin.shown = self.shown
        return twin


def plain(action: object, argument: object) -> tuple[Any, Any]:
    """An action as its name, and an argument that can be read twice. A faulty call stays as it is."""
    if isinstance(action, Action) and argument is None:
        return plain(*action)
    name = action.name if isinstance(action, Option) else action
    return name, tuple(argument) if not isinstance(argument, int) and isinstance(argument, Iterator) else argument


def kept(argument: Any) -> Any:
    """The argument of an action that was played, in a form that its caller cannot change."""
    return argument if isinstance(argument, (int, str)) or not isinstance(argument, Iterable) else tuple(argument)


def written(name: str, argument: Any) -> list[str]:
    """An action that was played, as its name and any argument in text."""
    if argument is None:
        return [str(name)]
    if isinstance(argument, str):
        return [str(name), str(argument)]
    return [str(name), " ".join(map(str, argument)) if isinstance(argument, tuple) else str(exact(argument))]


def read_action(parts: list[str], options: Iterable[Option]) -> Action:
    """An action that was `written`, for the options that are open."""
    name, *given = parts
    if not given:
        return Action(name, None)
    is_amount = any(option.name == name and option.takes == "amount" for option in options)
    return Action(name, number(given[0]) if is_amount and "/" in given[0] else given[0])


def read_actions(value: Any) -> list[list[str]]:
    """A document's list of `written` actions."""
    need(len(typed(value, list)) <= MOST_ACTIONS)
    need(all(len([typed(part, str) for part in typed(parts, list)]) in (1, 2) for parts in value))
    return list(value)


def shoe_document(shoe: Shoe) -> Document:
    """A shoe, with all that decides the cards to come."""
    state = shoe.state()
    key, block, unused = state.stream.place()
    piles = {name: " ".join(getattr(state, name)) for name in _PILES}
    return {"key": key.hex(), "block": block, "unused": unused, **piles, "ran_out": state.ran_out}


def read_shoe(document: Any, deck: Deck) -> Shoe:
    """The shoe of a `shoe_document` that was made between rounds."""
    cards = {str(card): card for card in deck.pack}
    top, pile, discards = ([cards[word] for word in typed(document[name], str).split()] for name in _PILES)
    need(Counter([*top, *pile, *discards]) == Counter(deck.cards) if deck.copies else not (pile or discards))
    stream = Stream.at(bytes.fromhex(document["key"]), count(document["block"]), count(document["unused"], 9))
    return Shoe.of(deck, ShoeState(stream, tuple(top), pile, discards, typed(document["ran_out"], bool)))
