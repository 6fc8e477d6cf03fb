"""What a counter's run found."""

import math
import os
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rulekit.casino.counting.playbook import Playbook, countable_bets
from rulekit.casino.counting.plays import Index
from rulekit.casino.counting.sums import COUNTS, CountSums, stakes_of
from rulekit.display.estimates import with_error
from rulekit.rules.numbers import Exact, json_number
from rulekit.runs.bets import least_stake
from rulekit.runs.plan import Plan
from rulekit.steps.wager import Wager
from rulekit.upward import as_html

_MILLION = 1e6
# With fewer rounds than this, a standard error says too little to be given.
_FEW = 30


@dataclass(frozen=True)
class AtCount:
    """The rounds that began at one count."""

    count: int
    """The count."""
    rounds: int
    """How many rounds began at it."""
    frequency: float
    """Their part of all rounds."""
    player_edge: float
    """What the bet won in them, for each chip first staked."""
    stderr: float | None
    """The standard error of that edge; None if the rounds are too few to tell."""
    stake: int
    """The counter's stake, in least stakes."""


@dataclass(frozen=True)
class Counting:
    """
    The result of `count`. All from `by_count` on is estimated, and is None where too few rounds were played.

    Chips are counted in least stakes of the bet.
    """

    title: str
    """The variant's title."""
    bet: str
    """The bet's name."""
    least_stake: Exact
    """The bet's least stake, in chips."""
    system: str
    """The system's name."""
    tags: dict[str, Exact]
    """The tag of each rank."""
    true_count: bool
    """Whether a count is the running count for each deck unseen, and not the running count itself. Both round down."""
    start: Exact
    """The running count after a shuffle."""
    betting_correlation: float
    """The correlation of the tags with the bet's effects of removal, from -1 to 1."""
    spread: tuple[int, int]
    """The least stake and the greatest."""
    ramp: dict[int, int]
    """The stake at some consecutive counts. Beyond them, that of the nearest holds."""
    indices: tuple[Index, ...] = field(repr=False)
    """The plays that change with the count, in the order in which they apply."""
    rounds: int
    """How many rounds were dealt, staked on or not."""
    seed: int | str
    """The seed that repeats the run, whether it was given or drawn."""
    by_count: tuple[AtCount, ...] = field(repr=False)
    """Each count that came up, from the lowest."""
    house_edge: float | None
    """The bet's edge at a flat stake, with the indices."""
    house_edge_stderr: float | None
    """The standard error of the house edge."""
    average_stake: float | None
    """The mean stake of a round."""
    win_rate: float | None
    """The mean win of a round, with the spread."""
    stderr: float | None
    """The standard error of the win rate."""
    standard_deviation: float | None
    """The standard deviation of a round's win."""
    score: float | None
    """A million times the square of the win rate over the standard deviation; 0 for a counter who loses."""
    score_range: tuple[float, float] | None
    """The score at one standard error of the win rate on either side."""
    bankroll: float
    """The chips that the risk of ruin is for."""
    risk_of_ruin: float | None
    """The chance of ever losing the whole bankroll, at these stakes."""
    risk_of_ruin_range: tuple[float, float] | None
    """The risk of ruin at one standard error of the win rate on either side."""
    path: str
    """What played the rounds: `tuned` or `engine`."""
    reason: str = field(compare=False)
    """Why that path was taken."""
    notes: tuple[str, ...] = field(compare=False)
    """Whatever else a user should know."""
    interrupted: bool
    """Whether Ctrl-C ended the run early."""

    def plot(self, file: str | os.PathLike[str]) -> None:
        """Draw the edge and the frequency at each count to a `.svg` or `.png` file. Raises `RulekitError`."""
        from rulekit.casino.counting.plot import drawing
        from rulekit.runs.plot import save_drawing

        save_drawing(file, drawing(self) if self.rounds else None)

    def to_json(self) -> dict[str, Any]:
        """The result as data that `json.dumps` accepts."""
        plain = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()}
        return plain | {
            "least_stake": json_number(self.least_stake),
            "tags": {rank: json_number(tag) for rank, tag in self.tags.items()},
            "start": json_number(self.start),
            "ramp": {str(count): stake for count, stake in self.ramp.items()},
            "indices": [asdict(index) for index in self.indices],
            "by_count": [asdict(row) for row in self.by_count],
        }

    def __repr__(self) -> str:
        win = "no result" if self.win_rate is None else f"wins {with_error(self.win_rate, self.stderr, '+')} a round"
        return f"<Counting of {self.title} by {self.system}: {win}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def summarise(
    plan: Plan, book: Playbook, sums: CountSums, bankroll: float, path: str, reason: str, notes: tuple[str, ...]
) -> Counting:
    """The result that some sums give."""
    bet = countable_bets(plan.variant)[book.step]
    hands = bet.hands if isinstance(bet, Wager) else 1
    rounds_by_count, _, _ = sums.by_count
    prospects = _prospects(book, sums, bankroll)
    return Counting(
        title=plan.variant.title,
        bet=bet.label,
        least_stake=least_stake(plan.variant, bet),
        system=book.system.name,
        tags=dict(book.system.tags),
        true_count=not book.system.surplus,
        start=book.system.start,
        betting_correlation=book.correlation,
        spread=book.spread,
        ramp=dict(book.ramp),
        indices=book.indices,
        rounds=sums.rounds,
        seed=plan.seed,
        by_count=tuple(_at_count(book, sums, int(column), hands) for column in np.flatnonzero(rounds_by_count)),
        house_edge=None if sums.flat.mean is None else -sums.flat.mean / hands,
        house_edge_stderr=sums.flat.stderr and sums.flat.stderr / hands,
        average_stake=float(rounds_by_count @ stakes_of(book)) / sums.rounds if sums.rounds else None,
        win_rate=sums.spread.mean,
        stderr=sums.spread.stderr,
        standard_deviation=prospects.standard_deviation,
        score=prospects.score,
        score_range=prospects.score_range,
        bankroll=bankroll,
        risk_of_ruin=prospects.risk_of_ruin,
        risk_of_ruin_range=prospects.risk_of_ruin_range,
        path=path,
        reason=reason,
        notes=(*book.notes, *notes),
        interrupted=sums.rounds < plan.deals,
    )


class _Prospects(NamedTuple):
    """The fields of `Counting` that follow from the win rate and its variance."""

    standard_deviation: float | None = None
    score: float | None = None
    score_range: tuple[float, float] | None = None
    risk_of_ruin: float | None = None
    risk_of_ruin_range: tuple[float, float] | None = None


def _prospects(book: Playbook, sums: CountSums, bankroll: float) -> _Prospects:
    win = sums.spread.mean
    error = sums.spread.stderr
    if win is None or error is None:
        return _Prospects()
    _, _, squares_by_count = sums.by_count
    mean_square = float(squares_by_count @ stakes_of(book) ** 2) / sums.rounds
    variance = max(0.0, mean_square - win**2)

    def score(rate: float) -> float:
        return _MILLION * rate**2 / variance if rate > 0 and variance else 0.0

    def risk(rate: float) -> float:
        # The chance that a random walk with this drift and variance ever falls by the bankroll.
        return math.exp(-2 * max(0.0, rate) * bankroll / variance) if variance else 0.0

    return _Prospects(
        standard_deviation=math.sqrt(variance),
        score=score(win),
        score_range=(score(win - error), score(win + error)),
        risk_of_ruin=risk(win),
        risk_of_ruin_range=(risk(win + error), risk(win - error)),
    )


def _at_count(book: Playbook, sums: CountSums, column: int, hands: int) -> AtCount:
    rounds, net, square = sums.by_count[:, column].tolist()
    variance = square / rounds - (net / rounds) ** 2
    # Where a rare win has not come up yet, every round ended alike and the error is not known.
    error = math.sqrt(variance / (rounds - 1)) / hands if rounds >= _FEW and variance > 0 else None
    return AtCount(
        count=COUNTS[column],
        rounds=int(rounds),
        frequency=rounds / sums.rounds,
        player_edge=net / rounds / hands,
        stderr=error,
        stake=book.stake(COUNTS[column]),
    )
