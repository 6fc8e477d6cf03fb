"""What `equity` finds, and how it comes from the counts of outcomes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from math import lcm, sqrt
from typing import Any

from rulekit.display.estimates import chance_text, percent_with_error
from rulekit.poker.equity.question import EquityQuestion
from rulekit.poker.equity.showdowns import carries_unclaimed
from rulekit.rules.numbers import Exact
from rulekit.scoring.pots import share_winners
from rulekit.scoring.shares import share_judges
from rulekit.upward import as_html


@dataclass(frozen=True)
class HandEquity:
    """One hand's chances, each from 0 to 1."""

    hand: str
    """The hand as it was understood, with `??` for each card dealt at random."""
    win: float
    """The chance of taking the whole pot."""
    tie: float
    """The chance of taking part of it: a tie, or some but not all of the shares."""
    equity: float
    """The part of the pot that the hand takes on average."""
    stderr: float
    """The standard error of `equity`; 0 when it is exact."""
    shares: tuple[float, ...]
    """The chance of winning or tying each share of the pot."""

    def __repr__(self) -> str:
        equity = percent_with_error(self.equity, self.stderr) if self.stderr else chance_text(self.equity)
        return f"<HandEquity of {self.hand}: {equity}>"


class Takings:
    """What one hand took in the deals so far. A deal counts by its weight, which in a sample is 1."""

    parts: dict[Fraction, Exact]
    """For each part of the pot, the weight of the deals in which the hand took just that."""
    shares: dict[int | None, Exact]
    """For each share by number, the weight of the deals in which the hand won or tied it."""

    def __init__(self) -> None:
        self.parts = defaultdict(int)
        self.shares = defaultdict(int)

    def mean(self) -> Fraction:
        """The part of the pot that the hand took on average."""
        return Fraction(sum(part * weight for part, weight in self.parts.items()), sum(self.parts.values()))

    def chances(self, hand: str, share_count: int, samples: int | None) -> HandEquity:
        """The chances of the hand with this text, from a sample of so many deals, or for None from all of them."""
        total = sum(self.parts.values())
        mean = self.mean()
        mean_square = Fraction(sum(part**2 * weight for part, weight in self.parts.items()), total)
        if samples is None:
            stderr = 0.0
        elif samples == 1:
            # One sample says nothing of the spread, so it gets the widest that a part of a pot can have.
            stderr = 0.5
        else:
            stderr = sqrt((mean_square - mean**2) / (samples - 1))
        won = self.parts[Fraction(1)]
        lost = self.parts[Fraction(0)]
        return HandEquity(
            hand=hand,
            win=float(won / total),
            tie=float((total - won - lost) / total),
            equity=float(mean),
            stderr=stderr,
            shares=tuple(float(self.shares[share] / total) for share in range(share_count)),
        )


@dataclass(frozen=True)
class Equity:
    """The chances of some hands against each other."""

    players: tuple[HandEquity, ...]
    """The hands, in the order given."""
    exact: bool
    """Whether every deal was counted. If not, the chances are estimates."""
    deals: int
    """How many deals were counted or sampled."""
    path: str
    """What did the work: `tuned` (Numba), `base` (NumPy), `plain` (the scoring, a hand at a time) or `engine`."""
    shares: tuple[str, ...]
    """The names of the shares of the pot."""
    boards: dict[str, str]
    """Each board as it was understood, by name."""
    notes: tuple[str, ...]
    """What was assumed about the order of the cards, the choices that players make, and percentages."""
    carried: float = 0.0
    """The chance that nobody qualifies and the pot is carried to the next round. That part is nobody's equity."""

    def to_json(self) -> dict[str, Any]:
        """The result as plain data."""
        return {
            "exact": self.exact,
            "deals": self.deals,
            "path": self.path,
            "players": [asdict(player) | {"shares": list(player.shares)} for player in self.players],
            "shares": list(self.shares),
            "boards": dict(self.boards),
            "notes": list(self.notes),
            "carried": self.carried,
        }

    def __repr__(self) -> str:
        equities = ", ".join(chance_text(player.equity) for player in self.players)
        error = max(player.stderr for player in self.players)
        return f"<Equity {equities}; {'exact' if self.exact else f'estimates, ± {100 * error:.2g}%'}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def share_labels(question: EquityQuestion) -> tuple[str, ...]:
    """The names of the shares of the pot."""
    return tuple(judge.label for judge in question.variant.derived(share_judges))


def from_takings(question: EquityQuestion, takings: Sequence[Takings], deals: int, *, exact: bool, path: str) -> Equity:
    """The result of a question, from what each hand took in so many deals."""
    labels = share_labels(question)
    players = tuple(
        taken.chances(hand.text, len(labels), None if exact else deals)
        for hand, taken in zip(question.hands, takings, strict=True)
    )
    boards = {name: board.text for name, board in question.boards.items()}
    carried = 1 - sum(taken.mean() for taken in takings)
    return Equity(players, exact, deals, path, labels, boards, question.notes, float(carried))


def summarise(question: EquityQuestion, outcomes: Mapping[int, Exact], deals: int, *, exact: bool, path: str) -> Equity:
    """The result of a question, from the weight of each outcome in so many deals. `outcomes` explains their bits."""
    seats = range(len(question.hands))
    share_count = len(share_labels(question))
    # A pot of this many chips divides evenly however it is shared, and whole numbers are quicker than fractions.
    pot = lcm(*range(1, share_count + 1)) * lcm(*range(1, len(seats) + 1))
    takings = [Takings() for _ in seats]
    weight_by_chips: list[dict[int, Exact]] = [defaultdict(int) for _ in seats]
    carries = carries_unclaimed(question.variant)
    for outcome, weight in outcomes.items():
        # An outcome of 0 is one in which nobody qualifies.
        won = [] if carries and not outcome else share_winners(_best_hands(outcome, share_count, seats), seats)
        chips = [0] * len(seats)
        for share, winners in won:
            for seat in winners:
                chips[seat] += pot // (len(won) * len(winners))
                takings[seat].shares[share] += weight
        for seat in seats:
            weight_by_chips[seat][chips[seat]] += weight
    for seat in seats:
        for amount, weight in weight_by_chips[seat].items():
            takings[seat].parts[Fraction(amount, pot)] = weight
    return from_takings(question, takings, deals, exact=exact, path=path)


def _best_hands(outcome: int, share_count: int, seats: range) -> list[dict[int, int]]:
    """By share and seat, a strength of 1 for a hand that is best, and 0 for any other."""
    by_share = []
    for share in range(share_count):
        bits = outcome >> (share * len(seats))
        by_share.append({seat: (bits >> seat) & 1 for seat in seats})
    return by_share
