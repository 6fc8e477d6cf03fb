"""Playing challengers against a defender until their results are precise enough."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import ceil, inf
from typing import Any, NamedTuple, TypeAlias

import rulekit
from benchmarks.league.best_response import can_respond
from benchmarks.league.deals import Outcome, play_deal
from benchmarks.league.model import Answer, Model, ask
from benchmarks.league.players import BEST_RESPONSES, Player, best_response, player
from benchmarks.league.results import Estimate, estimate, plain_estimate
from rulekit import RulekitError, Variant
from rulekit.engine.game import starting_stacks
from rulekit.format.catalog import shipped

Mapper: TypeAlias = Callable[..., Iterable[Any]]
"""`map`, or that of a worker pool."""

_QUESTIONS_TO_A_BATCH = 1000
_DEALS_TO_A_BATCH = 10
_DEALS_TO_A_LOOK = 100
# Large pots are rare, and an error that is judged before some have come is too small.
_LEAST_HANDS = 1000


class Match(NamedTuple):
    """A game, and who defends it."""

    game: str
    """The name of a shipped game, or the path of a file."""
    seats: int
    """How many play. The defender has all seats but one."""
    defender: str = "strong"
    """The defender's name."""
    seed: int = 1
    """Fixes the cards and the players' choices."""
    questions: int = 20_000
    """How many of the defender's choices a local best response studies before it plays."""


class Length(NamedTuple):
    """When a challenger stops. Any one of these is enough."""

    hands: int
    """The most hands."""
    error: float = 0
    """The standard error that is wanted, in 100 hands."""
    beaten: float = inf
    """The standard errors by which it must be losing."""
    seconds: float = inf
    """The time on the clock that the match may take, once its players are ready."""


class Result(NamedTuple):
    """How one challenger did."""

    challenger: str
    """Its name."""
    hands: int
    """How many hands it played."""
    winnings: Estimate
    """Its winnings, with the luck of the cards taken off."""
    plain: Estimate
    """Its winnings as they fell, on duplicate deals."""


@cache
def variant_of(game: str) -> Variant:
    """A game's rules, loaded once in each process. Raises `RulekitError` unless it is a game for a pot."""
    variant = rulekit.load(game)
    if not variant.for_pot:
        raise RulekitError(f"{game} is played against a dealer, and the league is for games for a pot")
    return variant


def games_for_a_pot() -> list[str]:
    """The names of the shipped games that are played for a pot."""
    return [name for name in shipped() if rulekit.load(name).for_pot]


def play(match: Match, challengers: Sequence[str], length: Length, mapper: Mapper = map) -> Iterator[Result]:
    """Each challenger's result, as soon as it stops. Unless time runs out, none depends on the number of workers."""
    starting_stacks(variant_of(match.game), match.seats)
    defender = player(match.defender)
    players = _prepare(match, challengers, mapper)
    deadline = time.monotonic() + length.seconds
    most_deals = max(2, ceil(length.hands / match.seats))
    outcomes: dict[str, list[Outcome]] = {name: [] for name in players}
    dealt = 0
    while outcomes:
        deals = range(dealt, min(most_deals, dealt + _DEALS_TO_A_LOOK))
        batches = [deals[start : start + _DEALS_TO_A_BATCH] for start in range(0, len(deals), _DEALS_TO_A_BATCH)]
        playing = {name: players[name] for name in outcomes}
        for batch in mapper(partial(_play_batch, match, defender, playing), batches):
            for deal in batch:
                for name, outcome in deal.items():
                    outcomes[name].append(outcome)
            dealt += len(batch)
            if time.monotonic() > deadline:
                most_deals = dealt
                break
        for name in list(outcomes):
            winnings = estimate(outcomes[name])
            hands = dealt * match.seats
            is_known = winnings.error <= length.error or winnings.mean < -length.beaten * winnings.error
            if dealt == most_deals or (is_known and hands >= _LEAST_HANDS):
                yield Result(name, hands, winnings, plain_estimate(outcomes.pop(name)))


def _prepare(match: Match, challengers: Sequence[str], mapper: Mapper) -> dict[str, Player]:
    """What makes each challenger. A best response first studies the defender, or is left out if it cannot play."""
    players = {name: player(name) for name in challengers if name not in BEST_RESPONSES}
    responses = [name for name in challengers if name in BEST_RESPONSES]
    if responses and can_respond(variant_of(match.game), match.seats):
        parts = range(0, match.questions, _QUESTIONS_TO_A_BATCH)
        model = Model(sum(mapper(partial(_ask_batch, match, player(match.defender)), parts), Counter()))
        players |= {name: partial(best_response, name, model) for name in responses}
    return players


def _ask_batch(match: Match, defender: Player, first: int) -> Counter[Answer]:
    seed = f"questions {match.seed} {first}"
    return ask(variant_of(match.game), defender(seed), min(_QUESTIONS_TO_A_BATCH, match.questions - first), seed)


def _play_batch(
    match: Match, defender: Player, challengers: Mapping[str, Player], deals: range
) -> list[dict[str, Outcome]]:
    variant = variant_of(match.game)
    seed = f"{match.seed} {deals.start}"
    bots = {name: challenger(f"{name} {seed}") for name, challenger in challengers.items()}
    defending = defender(f"defender {seed}")
    return [play_deal(variant, match.seats, f"{match.seed} {deal}", bots, defending) for deal in deals]
