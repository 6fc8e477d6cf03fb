"""How cards and totals are written in text."""

from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, number_text


class PlainNotation:
    """Writes cards and totals as they are typed, with no symbols and no colour."""

    def card(self, card: Card) -> str:
        """A card as its rank and its suit."""
        return str(card)

    def total(self, total: Exact) -> str:
        """A hand's total."""
        return number_text(total)

    def width(self, text: str) -> int:
        """How many columns some text takes."""
        return len(text)
