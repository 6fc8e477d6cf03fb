"""
The answers about a game against a dealer, whichever method gives them.

A figure is `exact` when it has no notes. A calculated one may have a note and no error, such as that a short stack was
left out. An estimate has a standard error, the number of rounds behind it, and a note that says why it is one.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

from rulekit.casino.part_dealt import Gone
from rulekit.display.estimates import edge_text
from rulekit.errors import RulekitError
from rulekit.rules.numbers import Exact, odds_text
from rulekit.rules.words import counted
from rulekit.upward import as_html

_BEYOND_THE_EDGE = ("standard_deviation", "edge_on_total_stake", "hit_rate")

# A calculated chance below this is what rounding left of a sum that should be 0.
_ROUNDING = 1e-14


class TooLarge(RulekitError):
    """A game with too many hands to calculate. The message names the limit that it passes."""

    cause: str
    """What stands in the way, without the message's advice on what to do about it."""

    def __init__(self, message: str, cause: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause or message


def too_large(why: str, remedy: str) -> TooLarge:
    """The refusal of a game that is past a limit. `remedy` lists the changes that would bring it within."""
    cause = f"this game is too large to calculate: {why}"
    return TooLarge(f"{cause}. {remedy}, or estimate the edge with `rulekit simulate`", cause)


class NotModelled(TooLarge):
    """A game with a rule that the solver does not know. Like one that is too large, it can still be simulated."""


def not_modelled(gap: str) -> NotModelled:
    """The refusal of a game with this rule."""
    cause = f"the solver does not model {gap}, so this game cannot be calculated"
    return NotModelled(f"{cause}; estimate it with `rulekit simulate`", cause)


@dataclass(frozen=True)
class SideBetRow:
    """One way for a bet to end."""

    name: str
    """The row's name, or else its conditions."""
    probability: float
    """The chance that it is the first row to match."""
    odds: Exact
    """What each staked chip wins: 0 is a push and -1 a loss."""
    combinations: int | None = None
    """How many of a bet's equally likely deals end so; None where they are not counted."""
    stderr: float = 0.0
    """The standard error of `probability`, where that is an estimate."""

    @property
    def can_happen(self) -> bool:
        """Whether its chance is more than rounding leaves. A row that an estimate never met may still happen."""
        if self.combinations is not None:
            return self.combinations > 0
        return self.probability > _ROUNDING or self.stderr > 0

    @property
    def value(self) -> float:
        """What the row adds to the expected net win of one chip."""
        return self.probability * float(self.odds)

    def to_json(self) -> dict[str, Any]:
        """The row as data that `json.dumps` accepts."""
        return {
            "name": self.name,
            "probability": self.probability,
            "odds": odds_text(self.odds),
            "value": self.value,
            "combinations": self.combinations,
        }


@dataclass(frozen=True)
class SideBetEdge:
    """The odds of one side bet."""

    rows: tuple[SideBetRow, ...]
    """The file's rows, and last the case that none matches."""
    notes: tuple[str, ...] = ()
    """Each rule that was not solved exactly."""
    stderr: float = 0.0
    """The standard error of `house_edge`; 0 where that was calculated."""
    rounds: int = 0
    """How many rounds an estimate rests on; 0 where the figures were calculated."""
    cause: str = ""
    """For an estimate, the rule or the limit that kept it from being calculated."""

    @property
    def house_edge(self) -> float:
        """The expected loss for each chip of the bet."""
        return 0.0 - sum(row.value for row in self.rows)

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of the net result of one chip."""
        return sqrt(sum(row.probability * (float(row.odds) + self.house_edge) ** 2 for row in self.rows))

    @property
    def hit_rate(self) -> float:
        """The chance of a net win."""
        return float(sum(row.probability for row in self.rows if row.odds > 0))

    @property
    def exact(self) -> bool:
        """Whether every rule was solved exactly."""
        return not self.notes

    def to_json(self) -> dict[str, Any]:
        """The table as data that `json.dumps` accepts."""
        return {
            "house_edge": self.house_edge,
            "stderr": self.stderr,
            "edge_on_total_stake": self.house_edge,
            "standard_deviation": self.standard_deviation,
            "hit_rate": self.hit_rate,
            "exact": self.exact,
            "notes": list(self.notes),
            "rows": [row.to_json() for row in self.rows],
        }

    def __repr__(self) -> str:
        return f"<SideBetEdge {edge_text(self.house_edge, self.stderr, exact=self.exact, estimated=bool(self.rounds))}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def result_word(net: Exact) -> str:
    """The name of a row that has none but its net result. A net of 0 may be a win and a loss, and no push."""
    if net == 0:
        return "break even"
    return "win" if net > 0 else "lose"


def bet_odds(
    rows: Sequence[tuple[str, Exact]], chances: Sequence[float], counts: Sequence[int] | None, notes: Sequence[str] = ()
) -> SideBetEdge:
    """A bet's table, from each row's name and odds, their chances, and their combinations if those are known."""
    combinations: Sequence[int | None] = counts or [None for _ in rows]
    found = []
    for (name, odds), chance, count in zip(rows, chances, combinations, strict=True):
        found.append(SideBetRow(name, max(0.0, chance), odds, count))
    return SideBetEdge(tuple(found), tuple(notes))


class Volatility(NamedTuple):
    """The figures of a round that its mean result does not give, in first wagers."""

    standard_deviation: float
    """The standard deviation of the net result."""
    hit_rate: float
    """The chance of a net win."""
    total_stake: float
    """The mean of all that the player puts up: the wager, and each double, split and raise that is not free."""
    stderrs: Mapping[str, float] = {}
    """The standard error of each of the three figures above that is an estimate, by its name."""


@dataclass(frozen=True)
class Edge:
    """What a game against a dealer costs a player who follows its `strategy`."""

    house_edge: float
    """The expected loss for each chip of the first wager: one seat, and no insurance."""
    notes: tuple[str, ...]
    """Each rule that was not solved exactly."""
    side_bets: dict[str, SideBetEdge]
    """The side bets, by name."""
    without: Gone = ()
    """The cards that were taken out of a full shoe."""
    _find_volatility: Callable[[], Volatility] | None = field(default=None, compare=False, repr=False)
    stderr: float = 0.0
    """The standard error of `house_edge`; 0 where that was calculated."""
    rounds: int = 0
    """How many rounds an estimate rests on; 0 where the edge was calculated."""
    cause: str = ""
    """For an estimate, the rule or the limit that kept it from being calculated."""
    upper_bound: bool = False
    """Whether it is the edge of a learned strategy, so that best play may give a lower one."""

    @property
    def exact(self) -> bool:
        """Whether every rule that bears on `house_edge` was solved exactly."""
        return not self.notes

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of a round's net result, in first wagers."""
        return self._volatility.standard_deviation

    @property
    def hit_rate(self) -> float:
        """The chance that a round ends in a net win."""
        return self._volatility.hit_rate

    @property
    def edge_on_total_stake(self) -> float:
        """The expected loss for each chip that the player puts up, with the doubles, the splits and the raises."""
        return self.house_edge / self._volatility.total_stake

    @property
    def stderrs(self) -> dict[str, float]:
        """The standard errors of `standard_deviation`, `hit_rate` and `edge_on_total_stake`, where they have one."""
        errors = dict(self._volatility.stderrs)
        stake_error = errors.pop("total_stake", None)
        if stake_error is not None:
            # The two errors may be related, and their sum is enough however they are.
            error = self.stderr + abs(self.edge_on_total_stake) * stake_error
            errors["edge_on_total_stake"] = error / self._volatility.total_stake
        return errors

    def __repr__(self) -> str:
        figure = edge_text(self.house_edge, self.stderr, exact=self.exact, estimated=bool(self.rounds))
        bound = " and an upper bound" if self.upper_bound else ""
        bets = f"; {counted(len(self.side_bets), 'side bet')}" if self.side_bets else ""
        return f"<Edge {figure}{bound}{bets}>"

    def _repr_html_(self) -> str:
        return as_html(self)

    @cached_property
    def _volatility(self) -> Volatility:
        if self._find_volatility is None:
            raise RulekitError("only an `Edge` that came from `house_edge` knows more than the edge")
        return self._find_volatility()

    def __float__(self) -> float:
        return self.house_edge

    def to_json(self) -> dict[str, Any]:
        """The figures as data that `json.dumps` accepts."""
        return {
            "house_edge": self.house_edge,
            "stderr": self.stderr,
            **self._volatility_json(),
            "exact": self.exact,
            "notes": list(self.notes),
            "without": list(self.without),
            "side_bets": {name: bet.to_json() for name, bet in self.side_bets.items()},
        }

    def _volatility_json(self) -> dict[str, Any]:
        if self._find_volatility:
            with suppress(TooLarge):
                return {name: getattr(self, name) for name in (*_BEYOND_THE_EDGE, "stderrs")}
        return dict.fromkeys(_BEYOND_THE_EDGE) | {"stderrs": {}}


@dataclass(frozen=True)
class ActionValue:
    """What an action is worth, with best play after it. Each hand of a split is played by its own cards."""

    value: float
    """
    The expected net win for each chip at issue: the hand's stake before the action, free chips included; the stakes of
    both hands, at a switch; or the bet on offer.
    """
    win: float
    """The chance that the hand or the bet wins: the first new hand after a split, and the mean of two at a switch."""
    push: float
    """
    The chance that it neither wins nor loses. A free hand that is beaten counts as lost. In a table game, it is the
    chance that the seat's stakes break even.
    """
    note: str = ""
    """Why the figures are not exact, if they are not."""

    @property
    def exact(self) -> bool:
        """Whether the figures are exact, for a shoe less the cards that the seat has seen."""
        return not self.note

    def to_json(self) -> dict[str, Any]:
        """The figures as data that `json.dumps` accepts."""
        return {"value": self.value, "win": self.win, "push": self.push, "exact": self.exact, "note": self.note}

    def __repr__(self) -> str:
        return f"<ActionValue {self.value:+.4f}, wins {self.win:.2%}, {'exact' if self.exact else 'not exact'}>"
