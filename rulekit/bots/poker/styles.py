"""The ways in which a weaker character's betting differs from sound play."""

from typing import NamedTuple


class Style(NamedTuple):
    """How a player leans. Each figure multiplies what sound play would use."""

    hands: float = 1.0
    """How many hands it enters a pot with."""
    price: float = 1.0
    """The chance that it wants before it calls."""
    value: float = 1.0
    """The chance that it wants before it raises."""
    bluffs: float = 1.0
    """How often it bluffs."""
    limps: bool = False
    """Whether it calls the blind with hands that it does not raise."""


SOUND = Style()
"""The style of `strong`, and of the hints."""

LOOSE = Style(price=0.65, value=1.15, bluffs=0.4, limps=True)
"""Plays most hands and calls too much, but seldom raises."""

TIGHT = Style(hands=0.55, price=1.4, value=1.15, bluffs=0.1)
"""Waits for good hands, gives up too easily, and hardly bluffs."""

RECKLESS = Style(hands=1.8, price=0.85, value=0.85, bluffs=2.5)
"""Raises too many hands, and bluffs far too much."""
