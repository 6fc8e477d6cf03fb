"""The house edge of a variant."""

from dataclasses import dataclass
from math import fsum
from typing import Any

from rulekit.analysis.edge.part_dealt import Gone
from rulekit.analysis.edge.policy import policies
from rulekit.analysis.edge.side_bets import SideBetEdge, side_bet_edges
from rulekit.rules.variant import Variant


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

    @property
    def exact(self) -> bool:
        """Whether every rule that bears on `house_edge` was solved exactly."""
        return not self.notes

    def __float__(self) -> float:
        return self.house_edge

    def to_json(self) -> dict[str, Any]:
        """The figures as data that `json.dumps` accepts."""
        side_bets = {name: bet.to_json() for name, bet in self.side_bets.items()}
        return {"house_edge": self.house_edge, "exact": self.exact, "notes": list(self.notes), "side_bets": side_bets}


def house_edge(variant: Variant, gone: Gone = ()) -> Edge:
    """What `answers.house_edge` gives, for a game of totals."""
    edge, notes = first_wager_edge(variant, gone)
    return Edge(edge, notes, side_bet_edges(variant, gone) if gone else dict(variant.derived(side_bet_edges)), gone)


def first_wager_edge(variant: Variant, gone: Gone) -> tuple[float, tuple[str, ...]]:
    """The house edge of the first wager, and each rule that was not solved exactly."""
    plans = policies(variant, gone)
    solved = [(plans.against(seen).outcome(False), chance) for seen, chance in plans.tables.starts]
    notes = dict.fromkeys([*plans.tables.notes, *(note for plan, _ in solved for note in plan.notes)])
    return 0.0 - fsum(plan.value * chance for plan, chance in solved), tuple(notes)
