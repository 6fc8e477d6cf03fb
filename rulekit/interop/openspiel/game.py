"""A variant's tree behind OpenSpiel's `Game` and `State`."""

import base64
import os
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import pyspiel
from open_spiel.python.policy import Policy

from rulekit.core.actions import Action
from rulekit.engine.game import starting_stacks
from rulekit.engine.rewards import rewards
from rulekit.engine.tree import Node, resampled, state_at, tree
from rulekit.errors import IllegalAction, RulekitError, require_kind
from rulekit.format.catalog import shipped
from rulekit.format.load import load as load_variant
from rulekit.format.load import loads
from rulekit.format.write import dumps
from rulekit.interop.openspiel.numbering import Numbering, greatest_win, longest_round
from rulekit.interop.openspiel.observing import SpielObserver
from rulekit.poker.equilibrium.solution import Solution
from rulekit.poker.equilibrium.words import action_text
from rulekit.rules.cards import Card
from rulekit.rules.limits import FILE_BYTES, SEATS
from rulekit.rules.variant import Variant

# OpenSpiel saves and pickles a game as its parameters, in a text that cannot hold XML.
_PACKED = "packed-"
_PARAMETERS = {"variant": "kuhn", "seats": 0}


def _game_type(title: str, seats: range, *, for_pot: bool) -> Any:
    kinds = pyspiel.GameType
    return pyspiel.GameType(
        short_name="rulekit",
        long_name=title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if for_pot else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=seats[-1],
        min_num_players=seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One round of a variant, from a full deck and the starting stacks. Returns are in chips."""

    variant: Variant
    """The rules."""
    root: Node
    """The start of its tree."""
    cards: tuple[Card, ...]
    """The card that each chance outcome deals."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        """Takes OpenSpiel's parameters: `variant`, a name or a path, and `seats`, with 0 for the fewest."""
        given: dict[str, Any] = {**_PARAMETERS, **(params or {})}
        name = given["variant"]
        self.variant = variant = _unpacked(name) if name.startswith(_PACKED) else load_variant(name)
        seats = given["seats"] = len(starting_stacks(variant, given["seats"] or None))
        self.root = tree(variant, seats)
        self.cards = tuple(dict.fromkeys(variant.deck.pack))
        facts = pyspiel.GameInfo(
            num_distinct_actions=max(1, variant.derived(Numbering).count),
            max_chance_outcomes=len(self.cards),
            num_players=seats,
            min_utility=-float(variant.table.stack),
            max_utility=greatest_win(variant, seats),
            utility_sum=0.0 if variant.for_pot else None,
            max_game_length=longest_round(variant, seats),
        )
        super().__init__(_game_type(variant.title, variant.seats, for_pot=variant.for_pot), facts, given)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        """The start of a round."""
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> SpielObserver:
        """What OpenSpiel asks for information states and observations."""
        # With no kind of observation, OpenSpiel passes the parameters first.
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or isinstance(kind, Mapping):
            raise RulekitError("an observer of this game takes no parameters")
        return SpielObserver(kind, self.root.view(0))


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A position."""

    node: Node
    """This state as a node of rulekit's tree; `node.view(seat)` is what a bot takes."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.node = game.root
        self._said = ""

    def current_player(self) -> int:
        """The seat to act, or OpenSpiel's number for chance or for the end."""
        if (seat := self.node.to_act) is not None:
            return seat
        return int(pyspiel.PlayerId.CHANCE if self.node.chance else pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        """Whether the round has ended."""
        return self.node.over

    def returns(self) -> list[float]:
        """Each seat's net chips, once it has. A pot that is carried counts as divided equally among them all."""
        return rewards(state_at(self.node)) if self.node.over else [0.0] * len(self.node.payoffs)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The number of each card that can come, with its chance."""
        numbers = {card: number for number, card in enumerate(self.get_game().cards)}
        return [(numbers[card], float(chance)) for card, chance in self.node.outcomes()]

    def actions(self) -> dict[int, Action]:
        """The `Action` that each legal number of the seat to act stands for."""
        return state_at(self.node).variant.derived(Numbering).legal(self.node)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "SpielState":
        """
        A position that a seat cannot tell from this one, with the cards that it has not seen dealt afresh.

        @param player_id The seat.
        @param probability_sampler Gives a random number from 0 to 1, which seeds the deal.
        @return The position, whose history starts there. Raises `RulekitError` at a chance node.
        """
        state = SpielState(self.get_game())
        state.node = resampled(self.node, player_id, str(probability_sampler()))
        state._said = f"as {player_id} may imagine it"
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.actions())

    def _apply_action(self, number: int) -> None:
        moves = dict(enumerate(self.get_game().cards)) if self.node.chance else self.actions()
        if number not in moves:
            raise IllegalAction(f"{number} is not one of the legal actions here, which are {self.legal_actions()}")
        move = moves[number]
        words = f"{self.node.to_act} {action_text(move)}" if isinstance(move, Action) else move
        self.node = self.node.child(move)
        self._said = f"{self._said}, {words}".removeprefix(", ")

    def _action_to_string(self, player: int, number: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {self.get_game().cards[number]}"
        action = self.actions().get(number)
        return action_text(action) if action else f"action {number}"

    def __str__(self) -> str:
        return self._said


class _SolvedPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: SpielGame, solution: Solution) -> None:
        super().__init__(game, list(range(game.num_players())))
        self._solution = solution

    def action_probabilities(self, state: SpielState, player_id: int | None = None) -> dict[int, float]:
        chances = self._solution.chances(state.node.view(state.node.to_act))
        return {number: chances[action] for number, action in state.actions().items()}


def load(variant: Variant | str | os.PathLike[str], seats: int | None = None) -> SpielGame:
    """
    A variant as a `pyspiel.Game`.

    @param variant The rules, or their name or path.
    @param seats How many play; by default the fewest that the variant allows.
    @return The game. Raises `RulekitError` if there is no such variant, or it cannot seat so many.
    """
    rules = variant if isinstance(variant, Variant) else load_variant(variant)
    count = len(starting_stacks(rules, seats))
    if isinstance(variant, str) and variant in shipped():
        return SpielGame({"variant": variant, "seats": count})
    packed = base64.b32encode(zlib.compress(dumps(rules).encode())).decode().rstrip("=")
    return SpielGame({"variant": _PACKED + packed, "seats": count})


def policy(game: SpielGame, solution: Solution) -> Any:
    """What `rulekit.solve` has found for a game's variant, as an `open_spiel.python.policy.Policy`."""
    require_kind(game, SpielGame, "the game comes from rulekit.interop.openspiel.load")
    require_kind(solution, Solution, "the solution comes from rulekit.solve")
    return _SolvedPolicy(game, solution)


@lru_cache(maxsize=16)
def _unpacked(name: str) -> Variant:
    packed = name.removeprefix(_PACKED)
    try:
        text = zlib.decompressobj().decompress(base64.b32decode(packed + "=" * (-len(packed) % 8)), FILE_BYTES + 1)
        return loads(text.decode())
    except (zlib.error, ValueError) as error:
        raise RulekitError(f"the packed rules of this game cannot be read: {error}") from None


pyspiel.register_game(_game_type("A rulekit variant", range(1, SEATS + 1), for_pot=False), SpielGame)
