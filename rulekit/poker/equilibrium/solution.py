"""What `solve` gives: the value of a game for two, and both seats' strategies as chances, rows or CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulekit.compute.arrays import Floats, Indices
from rulekit.core.actions import Action
from rulekit.engine.view import View, known_state
from rulekit.errors import RulekitError, require_kind
from rulekit.poker.equilibrium.policy import EquilibriumPolicy
from rulekit.poker.equilibrium.sequence_form import SituationIndex
from rulekit.poker.equilibrium.words import action_text
from rulekit.rules.numbers import Exact, json_number
from rulekit.rules.variant import Variant
from rulekit.upward import as_html


class StrategyRow(NamedTuple):
    """What a seat does in one situation."""

    seat: int
    """The seat, from 0."""
    cards: str
    """Its face-down cards; by rank alone, if the solver found that suits do not matter."""
    play: str
    """What it has seen happen, such as `you check, they raise to 2, you call, board K`."""
    chances: dict[str, float]
    """The chance of each action, by its words."""


@dataclass(frozen=True)
class Solution:
    """Strategies for both seats that are within `exploitability` of an equilibrium. Chips are for one round."""

    values: tuple[float, float]
    """What each seat wins by them. The game's own value differs by at most twice the exploitability."""
    exploitability: float
    """Half the sum of what two best replies would gain."""
    iterations: int
    """How many iterations were run."""
    information_sets: int
    """How many information sets both seats have, as `Node.key` counts them."""
    first_pot: Exact
    """The chips that are in when the first choice is made."""
    thinned: bool
    """Whether some bet sizes were left out, so that all the results are for a smaller game."""
    path: str
    """`vectors` if the betting was played once for all deals, or `tree` if every position was."""
    notes: tuple[str, ...]
    """What a reader of the results should know."""
    _variant: Variant = field(repr=False, compare=False)
    _policy: EquilibriumPolicy = field(repr=False, compare=False)
    _index: SituationIndex = field(repr=False, compare=False)
    _strategies: Sequence[Floats] = field(repr=False, compare=False)
    _situation_starts: Sequence[Indices] = field(repr=False, compare=False)

    def chances(self, view: View) -> dict[Action, float]:
        """The chance of each action of the seat to act. Raises `RulekitError` outside the game that was solved."""
        require_kind(view, View, "chances are for a view, such as game.view(game.to_act)")
        if not view.options:
            raise RulekitError("chances are for the view of the seat that is to act")
        if view.variant is not self._variant and view.variant != self._variant:
            raise RulekitError(f"this view is not of the {self._variant.title} that was solved")
        if not self._policy.fits(known_state(view).start):
            raise RulekitError("this view has other seats or stacks than the game that was solved")
        if (found := self._policy.chances(view)) is None:
            raise RulekitError("this round has left the game that was solved, as by a bet of another size")
        return found

    def rows(self) -> Iterator[StrategyRow]:
        """The strategies, seat by seat."""
        for seat, strategy in enumerate(self._strategies):
            starts = self._situation_starts[seat]
            for number, cards, play, actions in self._index.situations(seat):
                chances = strategy[starts[number] : starts[number + 1]].tolist()
                yield StrategyRow(seat, cards, play, dict(zip(map(action_text, actions), chances, strict=True)))

    def to_csv(self) -> str:
        """The strategies as CSV, with a line for each action of each situation."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["seat", "cards", "play", "action", "chance"])
        for seat, cards, play, chances in self.rows():
            for action, chance in chances.items():
                writer.writerow([seat, _as_text(cards), _as_text(play), _as_text(action), f"{chance:.9f}"])
        return text.getvalue()

    def to_json(self) -> dict[str, Any]:
        """All but the strategies, as data that `json.dumps` accepts."""
        return {
            "values": list(self.values),
            "exploitability": self.exploitability,
            "iterations": self.iterations,
            "information_sets": self.information_sets,
            "first_pot": json_number(self.first_pot),
            "thinned": self.thinned,
            "path": self.path,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Solution of {self._variant.title}: seat 0 wins {self.values[0]:+.4f} ± {2 * self.exploitability:.2g}>"

    def _repr_html_(self) -> str:
        return as_html(self)


def _as_text(cell: str) -> str:
    """A cell that a spreadsheet does not take for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
