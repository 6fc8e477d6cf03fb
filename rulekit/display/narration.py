"""Events in plain words, for every front end."""

from collections.abc import Callable, Mapping, Sequence

from rulekit.core.events import PRIVATE_SHOW, Event
from rulekit.core.step import Line
from rulekit.errors import RulekitError, require_kind
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import chips_text, magnitude
from rulekit.rules.words import counted
from rulekit.steps.places import BOARD
from rulekit.steps.registry import STEPS
from rulekit.steps.second_run import SECOND_RUN

_RAISES_FOR_A_POT = {"bet": "bets", "complete": "completes the bet to"}
_BRAG_BETS = {"blind": "{who} bets {amount} blind{note}", "seen": "{who} bets {amount}{note}"}
_DEALS = {"blind": "{who} gets {cards}, blind", "outward": "{who} gets {cards}, facing outward"}


def _raise_line(event: Event) -> str:
    """The line for a raise. One against a dealer has the name of its stake."""
    if not event.adds:
        verb = _RAISES_FOR_A_POT.get(event.name, "raises to")
        return "{who} " + verb + " {amount}{note}"
    if event.name in _BRAG_BETS and event.text in ("", "all in"):
        return _BRAG_BETS[event.name]
    if event.name.casefold() in ("raise", "wager"):
        return "{who} raises {amount}"
    return "{who} bets {amount} {text}"


# The events of the table itself, and those that several steps log. Each step gives the words for its own.
_LINES: dict[str, Line] = {
    "shuffle": lambda event: "The discards are shuffled back, as {text}" if event.text else "The cards are shuffled",
    "burn": "The dealer burns {count}",
    "bust": "{who} busts",
    "deal": lambda event: _DEALS.get(event.name, "{who} gets {cards}"),
    "show": lambda event: "{who} shows {cards} ({text})" if event.text else "{who} shows {cards}",
    "raise": _raise_line,
    PRIVATE_SHOW: "{who} shows {cards} to one player",
    "muck": "{who} mucks",
    "choose": lambda event: "{who} chooses to {text}" if event.text else "{who} has chosen",
}


def narrate(event: Event, names: Sequence[str], card_text: Callable[[Card], str] = str) -> str:
    """
    One event as a sentence with no full stop.

    @param event An event from a view.
    @param names The name of each seat's player.
    @param card_text How to write a card.
    @return Plain text, in which the names are as given.
    """
    require_kind(event, Event, "narrate needs an event, such as view.events[0]")
    if not callable(card_text):
        raise RulekitError(f"card_text is a function from a card to its text, not {card_text!r:.60}")
    return sentence(event, names, card_text, {})


def sentence(
    event: Event,
    names: Sequence[str],
    card_text: Callable[[Card], str],
    lines: Mapping[str, Line],
    who: str | None = None,
) -> str:
    """Like `narrate`, with `lines` in place of the usual words for some kinds of event, and perhaps its subject."""
    who = who or _subject(event, names)
    count = counted(len(event.cards), "card")
    cards = count if set(event.cards) == {UNKNOWN} else " ".join(map(card_text, event.cards))
    amount = chips_text(magnitude(event.amount or 0))
    tables = (lines, _LINES, *(kind.lines for kind in STEPS.values()))
    line = next((table[event.kind] for table in tables if event.kind in table), _plain_line)
    line = line if isinstance(line, str) else line(event)
    note = f" and is {event.text}" if event.text else ""
    return line.format(who=who, amount=amount, cards=cards, count=count, name=event.name, text=event.text, note=note)


def _subject(event: Event, names: Sequence[str]) -> str:
    if event.seat is None:
        if event.board is None:
            return "The dealer"
        is_named_by_play = event.board == BOARD or event.board.startswith(SECOND_RUN)
        return f"The {event.board}" if is_named_by_play else f"Board {event.board}"
    try:
        return f"{names[event.seat]}" + (f" (hand {event.hand + 1})" if event.hand else "")
    except (LookupError, TypeError):
        raise RulekitError(f"names is a list with a name for each seat, not {names!r:.60}") from None


def _plain_line(event: Event) -> str:
    """The words for an event whose step gives none."""
    kind = event.kind.replace("{", "{{").replace("}", "}}")
    words = ["{who}:", kind]
    if event.amount:
        words.append("{amount}")
    if event.cards:
        words.append("{cards}")
    if event.text:
        words.append("{text}")
    return " ".join(words)
