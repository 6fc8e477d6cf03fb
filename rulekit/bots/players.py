"""The players that come with rulekit."""

from fractions import Fraction
from math import ceil

from rulekit.bots.poker import player as poker
from rulekit.bots.poker.styles import SOUND, Style
from rulekit.casino.play import BestPlayer, steady_action
from rulekit.compute.sampling import generator
from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.runs.plain import plain_action
from rulekit.runs.protocol import acting_seat


class RandomBot:
    """Picks any option, and then any argument that it allows, with equal chances."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._rng = generator(seed)

    def choose(self, view: View) -> Action:
        """A legal action at random."""
        acting_seat(view)
        option = self._rng.choice(view.options)
        if option.min is None or option.max is None:
            return Action(option.name)
        if option.only:
            return Action(option.name, self._rng.choice(option.only))
        step = option.step or 1
        # The count is rounded up, as the most may be less than a whole step above the amount before it.
        steps = ceil(Fraction(option.max - option.min) / step)
        amount = min(option.max, option.min + step * self._rng.randint(0, steps))
        candidates = option.cards if option.cards is not None else option.choices
        if candidates is None:
            return Action(option.name, amount)
        return Action(option.name, tuple(self._rng.sample(candidates, int(amount))))


class Caller:
    """Checks or calls and keeps its cards. Against a dealer, it hits by the dealer's own rule, and never folds."""

    def __init__(self, seed: int | str | None = None) -> None:
        """The seed is taken for the sake of a common signature. This player leaves nothing to chance."""

    def choose(self, view: View) -> Action:
        """The passive action."""
        acting_seat(view)
        return steady_action(view)


class Strong:
    """Plays poker by the ranges of hands that each seat could hold, and against a dealer by the calculated strategy."""

    def __init__(self, seed: int | str | None = None, style: Style = SOUND) -> None:
        """Any other `style` makes a weaker character of it, which differs only in how it bets for a pot."""
        self._rng = generator(seed)
        self._style = style
        self._against_dealer = BestPlayer(seed)

    def chances(self, view: View) -> dict[Action, float] | None:
        """The chance of each action, at a choice of betting for a pot; None at any other."""
        seat = acting_seat(view)
        if not view.variant.for_pot:
            return None
        if len(view.options) == 1 and view.options[0].takes in ("none", "amount"):
            return {plain_action(view): 1.0}
        return poker.chances(view, seat, self._style)

    def choose(self, view: View) -> Action:
        """The best action that it finds, or one at random where it mixes its play."""
        seat = acting_seat(view)
        if not view.variant.for_pot:
            return self._against_dealer.choose(view)
        if chances := self.chances(view):
            return self._rng.choices(list(chances), list(chances.values()))[0]
        return poker.decide(view, seat, self._rng, thorough=False).action
