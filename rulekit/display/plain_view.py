"""A whole view as plain text, such as a chat bot sends."""

import sys
from collections.abc import Sequence

from rulekit.display.notation import PlainNotation
from rulekit.display.options import option_text
from rulekit.display.picture import picture
from rulekit.engine.view import View
from rulekit.errors import RulekitError, is_control
from rulekit.rules.numbers import chips_text, magnitude
from rulekit.rules.words import listed


def plain_view(view: View, given_names: object = None) -> str:
    """The game and its pot, the table, and then what the seat may do or how the round ended."""
    names = seat_names(view, given_names)
    lines = [heading(view), *picture(view, names, PlainNotation(), sys.maxsize, lone_pot=False), status(view, names)]
    return "\n".join(line.rstrip() for line in lines)


def seat_names(view: View, names: object = None) -> list[str]:
    """A name for each seat, on one line: those that are given, or else the seats' numbers."""
    seats = len(view.seats)
    if names is None:
        return [f"Seat {seat}" for seat in range(seats)]
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != seats:
        raise RulekitError(f"names is a list with one name for each of the {seats} seats, not {names!r:.60}")
    return ["".join(" " if is_control(char) else char for char in str(name)) for name in names]


def heading(view: View) -> str:
    """The game's title, with the whole pot if there is one."""
    if not view.pot:
        return view.variant.title
    return f"{view.variant.title}: {chips_text(view.pot)} in the pot"


def status(view: View, names: Sequence[str]) -> str:
    """Whose turn it is, with the options if it is the view's own; or how the round ended."""
    if view.over:
        return _ending(view, names)
    if view.to_act is None:
        return "A card is to be dealt."
    if not view.options:
        return f"{names[view.to_act]} is to act."
    options = [_with_label(option_text(option, view), option.label) for option in view.options]
    return f"{names[view.to_act]} may {listed(options, 'or')}."


def _with_label(option: str, label: str) -> str:
    if not label:
        return option
    return f"{option} {label}" if option == "decline" else f"{option} ({label})"


def _ending(view: View, names: Sequence[str]) -> str:
    results = [
        f"{name} {'won' if net > 0 else 'lost'} {chips_text(magnitude(net))}"
        for name, net in zip(names, view.payoffs, strict=True)
        if net
    ]
    if view.carried:
        results.append(f"a pot of {chips_text(view.carried)} is carried")
    if not results or not view.variant.for_pot:
        # Against a dealer, each seat's row has its result.
        return "The round is over."
    return f"The round is over: {listed(results, 'and')}."
