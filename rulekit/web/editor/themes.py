"""Ready-made sets of suits."""

from rulekit.rules.deck import STANDARD_SUITS, Suit


def _suits(*rows: str) -> tuple[Suit, ...]:
    return tuple(
        Suit(name=name, letter=letter, symbol=symbol, color=color)
        for name, letter, symbol, color in map(str.split, rows)
    )


THEMES = {
    "Classic": STANDARD_SUITS,
    "Four colours": _suits("clubs c ♣ green", "diamonds d ♦ blue", "hearts h ♥ red", "spades s ♠ black"),
    "Night sky": _suits("Moons m ◐ blue", "Planets p ● teal", "Stars s ★ purple", "Suns u ✹ orange"),
    "Seasons": _suits("Winter w ❄ blue", "Spring p ✿ green", "Summer s ☀ orange", "Autumn a ☂ brown"),
    "Chess": _suits("Knights n ♞ black", "Bishops b ♝ red", "Rooks r ♜ red", "Queens q ♛ black"),
    "Italian": _suits("Bastoni b 🌿 green", "Spade s 🔪 blue", "Coppe c 🏆 red", "Denari d 💰 orange"),
    "Orchard": _suits("Pears p 🍐 green", "Grapes g 🍇 purple", "Oranges o 🍊 orange", "Cherries c 🍒 red"),
}
"""Each theme's suits, lowest first, by its label."""
