"""What all steps share, and the one step that both families of game use."""

from dataclasses import dataclass

from rulekit.rules.base import Rule


@dataclass(frozen=True, kw_only=True)
class Step(Rule):
    """One step of a round."""


@dataclass(frozen=True, kw_only=True)
class DealerStep(Step):
    """A step of a game against a dealer."""


@dataclass(frozen=True, kw_only=True)
class PotStep(Step):
    """A step of a game for a pot."""


@dataclass(frozen=True, kw_only=True)
class Deal(Step):
    """Burns, then deals one card at a time round the table, the down cards first."""

    tag = "deal"
    to: str
    """`players`, `dealer` or `board`."""
    burn: int = 0
    """The cards put aside unseen first."""
    down: int = 0
    """The face-down cards for each."""
    up: int = 0
    """The face-up cards for each."""
    board: str | None = None
    """Which board, where there are several."""

    @property
    def board_name(self) -> str:
        """The name of the board that is dealt to."""
        return (self.board or "board").casefold()
