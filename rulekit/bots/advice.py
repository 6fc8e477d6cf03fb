"""A suggested action, with the chances, the expected values and the reason behind it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.rules.cards import Card
from rulekit.rules.numbers import chips_text, exact, json_number
from rulekit.upward import as_html

GIVING_UP = ("fold", "surrender")
"""The actions that give a hand up."""


@dataclass(frozen=True)
class Hint:
    """What to do, and why."""

    action: Action
    """The suggestion, which `Game.act` accepts as it is."""
    win: float | None
    """
    The chance of winning after it, from 0 to 1, or None where none applies. In poker a split pot counts in part.

    For a fold or a surrender, it is the chance that the hand would have if it played on.
    """
    stderr: float
    """The standard error of `win`; 0 where it was calculated."""
    reason: str
    """Why, in a sentence or two."""
    values: Mapping[str, float] = field(default_factory=dict)
    """What each action is expected to win for each chip staked, the best first. Poker's usual hints have none."""
    value_stderrs: Mapping[str, float] = field(default_factory=dict)
    """The standard error of each of `values`, where they were sampled."""
    samples: int = 0
    """How many deals were sampled; 0 where the results were calculated."""
    exact: bool = False
    """Whether the results were calculated, with every rule solved exactly."""
    unit: str = "chip staked"
    """What each of `values` is measured against, in words that follow `for each`."""
    adds: bool = False
    """Whether the amount of a raise is the chips added, as against a dealer or at brag, and not the new bet."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Fuller words for some keys of `values`, such as `raise 40` for the best size of a `raise`."""
    holds: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    """At a draw against a dealer, the cards to hold for each key of `values`."""
    is_read: bool = False
    """Whether `win` rests on a reading of the opponents' hands, which may be much further out than `stderr` says."""

    @property
    def text(self) -> str:
        """The action in words, such as `raise to 20` or `discard 7h 2c`."""
        name, argument = self.action
        if argument is None:
            return name
        picked = self._picked
        if picked is None:
            return with_amount(self.action, adds=self.adds)
        if picked:
            return " ".join([name, *picked])
        return "stand pat" if name == "discard" else f"{name} nothing"

    def lines(self) -> list[str]:
        """The hint as plain text."""
        lines = [f"Hint: {self.text}.", self.reason]
        if self.win is not None:
            chance = "Chance of winning if you play on" if self.action.name in GIVING_UP else "Chance of winning"
            lines.append(f"{chance}: {self._chance_text(self.win)}.")
        if self.values:
            kind = "Estimated" if self.samples else "Expected"
            lines.append(f"{kind} value for each {self.unit}: {', '.join(map(self._value_text, self.values))}.")
        return lines

    def to_json(self) -> dict[str, Any]:
        """The hint as data that `json.dumps` accepts."""
        name, argument = self.action
        picked = self._picked
        picks_words = any(not isinstance(pick, Card) for pick in picked or ())
        return {
            "action": name,
            "amount": None if argument is None or picked is not None else json_number(exact(argument)),
            "cards": None if picks_words or picked is None else list(map(str, picked)),
            "choices": picked if picks_words else None,
            "text": self.text,
            "reason": self.reason,
            "win": self.win,
            "stderr": self.stderr,
            "values": dict(self.values),
            "unit": self.unit,
            "labels": dict(self.labels),
            "holds": {name: list(map(str, cards)) for name, cards in self.holds.items()},
            "value_stderrs": dict(self.value_stderrs),
            "exact": self.exact,
            "samples": self.samples,
            "is_read": self.is_read,
            "lines": self.lines(),
        }

    def __repr__(self) -> str:
        return f"<Hint: {self.text}>"

    def _repr_html_(self) -> str:
        return as_html(self)

    @property
    def _picked(self) -> list[str] | None:
        """The cards or words that the action picks; None if it takes an amount or nothing."""
        argument = self.action.argument
        return list(argument) if isinstance(argument, Iterable) and not isinstance(argument, str) else None

    def _chance_text(self, win: float) -> str:
        if self.is_read:
            basis = f"an estimate from {self.samples:,} deals, and only as good as the guess at their hands"
            return f"about {win:.0%} against all who are in ({basis})"
        sampled = f" ± {self.stderr:.1%} (an estimate from {self.samples:,} deals)" if self.samples else ""
        return f"{win:.1%}{sampled}"

    def _value_text(self, name: str) -> str:
        text = f"{self.labels.get(name, name)} {self.values[name]:+.3f}"
        if error := self.value_stderrs.get(name):
            text += f" ± {error:.3f}"
        return text


def with_amount(action: Action, *, adds: bool) -> str:
    """An action that takes an amount, in words. A raise either `adds` its amount, or raises to it."""
    verb = "raise to" if action.name == "raise" and not adds else action.name
    return f"{verb} {chips_text(exact(action.argument))}"


def playing_on(best: str, ranked: Iterable[str]) -> str:
    """The action whose chance of winning a hint gives: the best one, or if that gives up, the best that does not."""
    if best not in GIVING_UP:
        return best
    return next((name for name in ranked if name not in GIVING_UP), best)


def edge_in_words(view: View, value: float) -> str:
    """The reason of a hint on the first wager, from what each chip of it is worth."""
    side = "the house" if value < 0 else "you"
    what = "the cards that are left" if view.seen else "these rules"
    return f"With best play {what} favour {side} by {abs(value):.2%} of each wager."
