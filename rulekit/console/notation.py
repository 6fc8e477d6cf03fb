"""How the console writes cards and totals."""

from fractions import Fraction

from rulekit.console.terminal import Terminal, shown_width
from rulekit.display.notation import PlainNotation
from rulekit.rules.cards import JOKER, UNKNOWN, Card
from rulekit.rules.numbers import Exact, number_text
from rulekit.rules.variant import Variant

_AS_EMOJI = {symbol: symbol + "\ufe0f" for symbol in "♣♦♥♠"}


def binary_text(number: Exact, bits: int = 1) -> str:
    """A number in binary with at least so many whole bits: 7.5 is `111.1`, and a tenth is `1/1010`."""
    places = number.denominator.bit_length() - 1
    if number.denominator != 1 << places:
        return f"{number.numerator:b}/{number.denominator:b}"
    units, part = divmod(Fraction(number).numerator, 1 << places)
    return f"{units:0{bits}b}" + (f".{part:0{places}b}" if places else "")


class Notation(PlainNotation):
    """Writes one variant's cards and totals for one terminal."""

    def __init__(self, variant: Variant, terminal: Terminal, *, binary: bool = False) -> None:
        self._variant = variant
        self._terminal = terminal
        self._binary = binary
        suits = variant.deck.suits
        marks = {suit.letter: _AS_EMOJI.get(suit.symbol or "", suit.symbol or suit.letter) for suit in suits}
        self._marks = marks if terminal.can_show("".join(marks.values())) else {letter: letter for letter in marks}
        self._colors = {suit.letter: suit.color for suit in suits}

    def of(self, variant: Variant) -> "Notation":
        """A notation with these settings, for another variant."""
        return Notation(variant, self._terminal, binary=self._binary)

    def card(self, card: Card) -> str:
        """A card as its rank, or its value in binary, and its suit."""
        if card == UNKNOWN:
            return "??"
        if self._binary and (values := self._variant.face_values(card)):
            face = binary_text(values[0], 4)
        elif card == JOKER:
            face = "Joker"
        else:
            face = "10" if card.rank == "T" else card.rank
        return self._terminal.styled(face + self._marks.get(card.suit, ""), self._colors.get(card.suit, ""))

    def total(self, total: Exact) -> str:
        """A hand's total."""
        return binary_text(total) if self._binary else number_text(total)

    def width(self, text: str) -> int:
        """How many columns some text takes, styled or not."""
        return shown_width(text)
