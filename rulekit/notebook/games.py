"""The displays of a variant and of a view."""

import re

from rulekit.display.notation import PlainNotation
from rulekit.display.picture import table_rows
from rulekit.display.plain_view import heading, seat_names, status
from rulekit.engine.view import View
from rulekit.format.describe import describe
from rulekit.notebook.markup import Html, display, element, folded, joined, paragraph, table
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.variant import Variant

# No title or name can hold these control characters, so they can mark where a card is in a line.
_CARD_START = "\x02"
_CARD_END = "\x03"
# These colours are made dark enough to read on a white card.
_INKS = {
    "black": "#111111",
    "red": "#c01c28",
    "blue": "#1a56b8",
    "orange": "#b85c00",
    "yellow": "#8a7500",
    "gold": "#946b00",
    "pink": "#c2407f",
    "cyan": "#007c91",
    "silver": "#6b7280",
    "white": "#767676",
}
_CARD_STYLE = "display:inline-block;min-width:4ch;text-align:center;border-radius:3px;box-shadow:0 0 0 1px #888888"


class _MarkedCards(PlainNotation):
    def card(self, card: Card) -> str:
        return f"{_CARD_START}{card}{_CARD_END}"


def variant_html(variant: Variant) -> Html:
    """The game's description, with each further section of its rules folded away."""
    first, *others = describe(variant)
    sections = [folded(title, *(_indented(line) for line in lines)) for title, lines in others]
    return display(first.heading, *map(paragraph, first.lines), *sections)


def view_html(view: View) -> Html:
    """The table, with the same rows as its text has."""
    names = seat_names(view)
    rows = []
    for row in table_rows(view, names, _MarkedCards(), lone_pot=False):
        label = element("b" if row.to_act else "span", row.label, style="white-space:nowrap")
        rows.append(["▶" if row.to_act else "", label, _with_cards(view.variant, " | ".join(row.parts))])
    return display(heading(view), table((), rows, left=(0, 1, 2)), paragraph(status(view, names)))


def _indented(line: str) -> Html:
    return element("div", line, style="margin:0.2em 0 0.2em 1.2em;max-width:50em;white-space:pre-wrap")


def _with_cards(variant: Variant, line: str) -> Html:
    """A line in which each marked card is drawn. Its letters are of one width, which keeps a cross in shape."""
    pieces = re.split(f"[{_CARD_START}{_CARD_END}]", line)
    parts = [_card(variant, Card(piece)) if at % 2 else piece for at, piece in enumerate(pieces)]
    return element("span", joined(parts), style="font-family:monospace;white-space:pre-wrap;line-height:1.6")


def _card(variant: Variant, card: Card) -> Html:
    if card == UNKNOWN:
        return element("span", card, style=f"{_CARD_STYLE};background:#3b5b92;color:#ffffff")
    suit = next((suit for suit in variant.deck.suits if suit.letter == card.suit), None)
    face = card.rank + (suit.symbol or suit.letter) if suit else card
    # A suit's colour is a name that CSS knows, or `#rrggbb`.
    ink = _INKS.get(suit.color, suit.color) if suit else _INKS["black"]
    return element("span", face, style=f"{_CARD_STYLE};background:#ffffff;color:{ink}")
