"""A suggested action, with the figures and the reason behind it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.rules.cards import Card
from rulekit.rules.numbers import exact, json_number, number_text


@dataclass(frozen=True)
class Hint:
    """What to do, and why."""

    action: Action
    """The suggestion, which `Game.act` accepts as it is."""
    win: float | None
    """The chance of winning after it, from 0 to 1, or None where none applies. In poker a split pot counts in part."""
    stderr: float
    """The standard error of `win`; 0 where it was calculated."""
    reason: str
    """Why, in a sentence or two."""
    values: Mapping[str, float] = field(default_factory=dict)
    """What each action is expected to win for each chip staked, the best first. Poker's usual hints have none."""
    value_stderrs: Mapping[str, float] = field(default_factory=dict)
    """The standard error of each of `values`, where they were sampled."""
    samples: int = 0
    """How many deals were sampled; 0 where the figures were calculated."""
    exact: bool = False
    """Whether the figures were calculated, with every rule solved exactly."""
    unit: str = "chip staked"
    """What `values` are for each of."""
    adds: bool = False
    """Whether the amount of a raise is the chips added, as against a dealer, and not the amount raised to."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Fuller words for some keys of `values`, such as `raise 40` for the best size of a `raise`."""

    @property
    def text(self) -> str:
        """The action in words, such as `raise to 20` or `discard 7h 2c`."""
        name, argument = self.action
        if (picked := self._picked) is not None:
            return " ".join([name, *picked]) if picked else "stand pat" if name == "discard" else f"{name} nothing"
        return (
            name
            if argument is None
            else f"{name} {'to ' * (name == 'raise' and not self.adds)}{number_text(exact(argument))}"
        )

    def lines(self) -> list[str]:
        """The hint as plain text."""
        lines = [f"Hint: {self.text}.", self.reason]
        if self.win is not None:
            sampled = f" ± {self.stderr:.1%} (an estimate from {self.samples:,} deals)" if self.samples else ""
            lines.append(f"Chance of winning: {self.win:.1%}{sampled}.")
        if self.values:
            kind = "Estimated" if self.samples else "Expected"
            lines.append(f"{kind} value for each {self.unit}: {', '.join(map(self._value, self.values))}.")
        return lines

    def to_json(self) -> dict[str, Any]:
        """The hint as data that `json.dumps` accepts."""
        name, argument = self.action
        picked = self._picked
        words = any(not isinstance(one, Card) for one in picked or ())
        return {
            "action": name,
            "amount": None if argument is None or picked is not None else json_number(exact(argument)),
            "cards": None if words or picked is None else list(map(str, picked)),
            "choices": picked if words else None,
            "text": self.text,
            "reason": self.reason,
            "win": self.win,
            "stderr": self.stderr,
            "values": dict(self.values),
            "unit": self.unit,
            "labels": dict(self.labels),
            "value_stderrs": dict(self.value_stderrs),
            "exact": self.exact,
            "samples": self.samples,
            "lines": self.lines(),
        }

    @property
    def _picked(self) -> list[str] | None:
        argument = self.action.argument
        return list(argument) if isinstance(argument, Iterable) and not isinstance(argument, str) else None

    def _value(self, name: str) -> str:
        error = self.value_stderrs.get(name)
        return f"{self.labels.get(name, name)} {self.values[name]:+.3f}" + (f" ± {error:.3f}" if error else "")


def edge_in_words(view: View, value: float) -> str:
    """The reason of a hint on the first wager, from what each chip of it is worth."""
    side, what = "the house" if value < 0 else "you", "the cards that are left" if view.seen else "these rules"
    return f"With best play {what} favour {side} by {abs(value):.2%} of each wager."
