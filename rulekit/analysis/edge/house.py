"""The house edge of a variant."""

from dataclasses import dataclass
from math import fsum
from typing import Any

from rulekit.analysis.edge.policy import Policies
from rulekit.analysis.edge.side_bets import SideBetEdge, side_bet_edges
from rulekit.analysis.edge.tables import Groundwork
from rulekit.format.load import checked_variant
from rulekit.rules.variant import Variant


@dataclass(frozen=True)
class Edge:
    """What a game against a dealer costs a player who follows its `strategy`."""

    house_edge: float
    """The expected loss for each chip of the first wager: one seat, a full shoe, and no insurance."""
    notes: tuple[str, ...]
    """Each rule that was not solved exactly."""
    side_bets: dict[str, SideBetEdge]
    """The side bets, by name."""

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


def house_edge(variant: Variant) -> Edge:
    """
    Calculate the house edge of a game against a dealer, and of each of its side bets.

    @param variant The rules.
    @return The figures. Raises `TooLarge` for a game that is too large, and `RulekitError` for a game for a pot.
    """
    plans = checked_variant(variant).derived(Policies)
    side_bets = dict(variant.derived(side_bet_edges))
    tables = variant.derived(Groundwork)
    solved = [(plans.against(seen).outcome(False), chance) for seen, chance in tables.starts]
    notes = dict.fromkeys([*tables.notes, *(note for plan, _ in solved for note in plan.notes)])
    return Edge(0.0 - fsum(plan.value * chance for plan, chance in solved), tuple(notes), side_bets)
