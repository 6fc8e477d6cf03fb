"""What a simulation found."""

import os
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any, NamedTuple

from rulekit.display.estimates import percent_with_error
from rulekit.rules.numbers import Exact, json_number, whole
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.runs.bets import all_bets, unseen_variance
from rulekit.runs.plan import Plan
from rulekit.runs.totals import Point, Ratio, Totals
from rulekit.upward import as_html

_ORDER = ("win", "push", "lose")


class PlayerResult(NamedTuple):
    """How one player did."""

    bot: str
    """The bot's name."""
    mean: float | None
    """The net chips per round; None if no round was finished."""
    stderr: float | None
    """The standard error of that mean; None if the run is too short to tell."""
    total: Exact
    """The net chips over all the rounds."""


class BetResult(NamedTuple):
    """How one bet against a dealer did."""

    name: str
    """The bet's name."""
    rounds: int
    """In how many rounds it was made."""
    house_edge: float | None
    """The players' loss for each chip with which it was placed; None if it was never made."""
    stderr: float | None
    """The standard error of that edge; None if the bet was made too seldom to tell."""


class Frequency(NamedTuple):
    """How often something happened: against a dealer a stake's end, and for a pot a kind of hand winning."""

    result: str
    """`win`, `push` or `lose`; always `win` for a pot."""
    name: str
    """The reason, such as `dealer bust`, or the winning hand's category."""
    times: int
    """How many times."""
    rate: float
    """That, as a part of all the rounds for a pot; against a dealer, of all the stakes, most often one to a hand."""


@dataclass(frozen=True)
class Simulation:
    """The result of `simulate`. Its means are estimates. Two results are equal if they found the same."""

    title: str
    """The variant's title."""
    rounds: int
    """How many rounds were played."""
    seed: int | str
    """The seed that repeats the run, whether it was given or drawn."""
    duplicate: bool
    """Whether each deal was played once with each player in each seat."""
    players: tuple[PlayerResult, ...]
    """Each player, in the order of `bots`."""
    house_edge: float | None
    """Against a dealer, the players' loss per chip of first wager, side bets aside."""
    stderr: float | None
    """The standard error of the house edge."""
    bets: tuple[BetResult, ...]
    """Against a dealer, the first wager and then each further bet, whether the players made it or not."""
    outcomes: tuple[Frequency, ...]
    """How the hands or rounds ended."""
    curve: tuple[Point, ...] = field(repr=False)
    """The running result: up to 1,000 pairs of a number of rounds and each player's net chips by then."""
    path: str
    """What played the rounds: `tuned` or `engine`."""
    reason: str = field(compare=False)
    """Why."""
    notes: tuple[str, ...] = field(compare=False)
    """Whatever else went otherwise than asked."""
    interrupted: bool
    """Whether Ctrl-C ended the run early."""

    def plot(self, file: str | os.PathLike[str]) -> None:
        """Draw the running result to a `.svg` or `.png` file. Raises `RulekitError` if it cannot be written."""
        from rulekit.runs.plot import save_plot

        names = [f"{number}. {player.bot}" for number, player in enumerate(self.players, 1)]
        save_plot(file, self.title, names, self.curve)

    def to_json(self) -> dict[str, Any]:
        """The result, without the curve, as data that `json.dumps` accepts."""
        edge = {} if self.house_edge is None else {"house_edge": self.house_edge, "stderr": self.stderr}
        return {
            "title": self.title,
            "rounds": self.rounds,
            "seed": self.seed,
            "duplicate": self.duplicate,
            "players": [player._asdict() | {"total": json_number(player.total)} for player in self.players],
            **edge,
            "bets": [bet._asdict() for bet in self.bets],
            "outcomes": [outcome._asdict() for outcome in self.outcomes],
            "path": self.path,
            "reason": self.reason,
            "notes": list(self.notes),
            "interrupted": self.interrupted,
        }

    def __repr__(self) -> str:
        edge = "" if self.house_edge is None else f", house edge {percent_with_error(self.house_edge, self.stderr)}"
        return f"<Simulation of {self.title}: {counted(self.rounds, 'round')}{edge}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def summarise(plan: Plan, totals: Totals, path: str, reason: str, notes: tuple[str, ...]) -> Simulation:
    """The result that some totals give."""
    return Simulation(
        title=plan.variant.title,
        rounds=totals.rounds,
        seed=plan.seed,
        duplicate=plan.duplicate,
        players=tuple(
            PlayerResult(player.name, sums.mean, sums.stderr, whole(sums.top))
            for player, sums in zip(plan.players, totals.players, strict=True)
        ),
        house_edge=totals.house.mean,
        stderr=totals.house.stderr,
        bets=_bet_results(plan.variant, totals),
        outcomes=_frequencies(plan.variant, totals),
        curve=tuple((rounds, tuple(map(whole, nets))) for rounds, nets in totals.curve),
        path=path,
        reason=reason,
        notes=notes,
        interrupted=totals.rounds < plan.deals * plan.plays,
    )


def with_declined_bets(result: Simulation, second: Simulation) -> Simulation:
    """A result, in which each bet that nobody made has its figures from a second run."""
    bets = tuple(own if own.rounds else later for own, later in zip(result.bets, second.bets, strict=True))
    note = "bets that the players declined were made in a second run; name one with --bet to give it all the rounds"
    return replace(result, bets=bets, notes=(*result.notes, note), interrupted=second.interrupted)


def _frequencies(variant: Variant, totals: Totals) -> tuple[Frequency, ...]:
    """The wins, the pushes and then the losses, each with the commonest first."""
    out_of = totals.rounds if variant.for_pot else totals.outcomes.total()
    found = [Frequency(result, name, times, times / out_of) for (result, name), times in totals.outcomes.items()]
    return tuple(sorted(found, key=lambda outcome: (_ORDER.index(outcome.result), -outcome.times, outcome.name)))


def _bet_results(variant: Variant, totals: Totals) -> tuple[BetResult, ...]:
    if variant.for_pot:
        return ()
    first, *further = all_bets(variant)
    results = [BetResult(first.label, totals.rounds, totals.house.mean, totals.house.stderr)]
    for bet in further:
        sums = totals.bets.get(bet.label, Ratio())
        rounds = totals.rounds_with[bet.label]
        stderr = sums.stderr
        if stderr is not None:
            stderr = sqrt(stderr**2 + unseen_variance(variant, bet, rounds))
        results.append(BetResult(bet.label, rounds, sums.mean, stderr))
    return tuple(results)
