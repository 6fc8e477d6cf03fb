"""What is to be played, and how it is cut into blocks that depend neither on each other nor on the workers."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from rulekit.compute.counts import checked_count
from rulekit.core.stream import seed_bytes
from rulekit.engine.carried_pot import may_carry
from rulekit.engine.game import starting_stacks
from rulekit.errors import RulekitError
from rulekit.rules.variant import Variant
from rulekit.runs.protocol import Bot

MOST_ROUNDS = 10**15
"""The longest run."""

ENOUGH_GROUPS = 30
"""How many independent observations it takes for their spread to be known."""

_SESSION_DEALS = 100
# A block holds this part of the deals before it, within the least and the most for its path.
_GROWTH = 32
_ENGINE_BLOCKS = (4, 1000)
_KERNEL_BLOCKS = (100_000, 4_000_000)
_CURVE_POINTS = 400
_MOST_CARDS = 1000
_CARDS_PER_HAND = 3


class Entrant(NamedTuple):
    """One player of a run."""

    name: str
    """What the results call the bot."""
    bot: Callable[[int], Bot]
    """Makes the bot for one block of rounds, from a seed. Raises `RulekitError` if there is none to be made."""
    is_strong: bool = False
    """Whether it is the built-in `strong`, whose play against a dealer the kernels reproduce."""
    travels: bool = True
    """Whether another process can make this bot."""


class Block(NamedTuple):
    """Some consecutive deals. With duplicate deals, each is played once for every seat."""

    first: int
    """The number of the first deal, from 0."""
    deals: int
    """How many there are."""


@dataclass(frozen=True)
class Plan:
    """Everything that fixes the result of a run."""

    variant: Variant
    """The rules."""
    players: tuple[Entrant, ...]
    """The player of each seat in the first round."""
    deals: int
    """How many deals are played."""
    duplicate: bool
    """Whether each deal is played again with the players in every other place."""
    seed: int | str
    """What every shuffle and every bot's seed comes from."""
    bets: frozenset[int] = frozenset()
    """The places among the steps of further bets that every player makes, for the least, without being asked."""

    @property
    def plays(self) -> int:
        """How many rounds each deal makes."""
        return len(self.players) if self.duplicate else 1

    @property
    def carried(self) -> bool:
        """Whether the shoe goes on from one round to the next."""
        return self.variant.deck.penetration is not None and self.variant.deck.copies is not None

    @property
    def orbit(self) -> int:
        """After how many deals every player has sat in every place that they will."""
        return len(self.players) if self.variant.for_pot and not self.duplicate else 1

    @property
    def session(self) -> int | None:
        """
        After how many deals any carried pot goes back, and play starts afresh; None if no pot is ever carried.

        A pot may never be won, so without this neither the blocks nor the observations could be independent.
        """
        return _rounded_up(_SESSION_DEALS, self.orbit) if self.variant.derived(may_carry) else None

    @property
    def grouped(self) -> bool:
        """
        Whether a whole shoe, or else a whole orbit of the button, is one observation for the standard error.

        A run too short for the spread of those to be known takes each deal as one.
        """
        return self.deals >= (self._many_shoes if self.carried else ENOUGH_GROUPS * self.orbit)

    def blocks(self, by_kernel: bool) -> Iterator[Block]:
        """
        The run, in order. Blocks start small, so that a slow bot shows progress, and grow to spread their cost.

        Each starts with a full shoe, so where the shoe is carried even the smallest holds many shoes.
        """
        least, most = _KERNEL_BLOCKS if by_kernel else _ENGINE_BLOCKS
        most = max(1, most // len(self.players))
        if self.carried:
            least = max(least, self._many_shoes)
        first = 0
        while first < self.deals:
            size = max(least, min(first // _GROWTH, most))
            size = min(_rounded_up(size, self.session or self.orbit), self.deals - first)
            yield Block(first, size)
            first += size

    def marks(self, block: Block) -> list[int]:
        """After how many of a block's deals the running result is noted. The last is the whole block."""
        count = min(block.deals, 1 + _CURVE_POINTS * block.deals // self.deals)
        return [block.deals * (mark + 1) // count for mark in range(count)]

    @property
    def _many_shoes(self) -> int:
        """About how many deals use up enough shoes for their spread to be known."""
        shoe = min(len(self.variant.deck.cards), _MOST_CARDS)
        hands = len(self.players) + 1
        return max(1, ENOUGH_GROUPS * shoe // (_CARDS_PER_HAND * hands))


def _rounded_up(number: int, unit: int) -> int:
    return number + -number % unit


def plan_for(
    variant: Variant,
    rounds: int,
    players: Sequence[Entrant],
    seed: int | str | None,
    *,
    seats: int | None = None,
    duplicate: bool = False,
) -> Plan:
    """The plan of a run, from arguments like those of `simulate`. Raises `RulekitError` if they mean none."""
    rounds = checked_count("rounds", rounds, MOST_ROUNDS)
    if seats is None:
        seats = max(len(players), len(starting_stacks(variant)))
    seats = len(starting_stacks(variant, seats))
    if len(players) > seats:
        raise RulekitError(f"{len(players)} bots need at least {len(players)} seats, not {seats}")
    # A bad bot or seed is refused here, and not in a worker.
    for player in players:
        player.bot(0)
    if seed is None:
        seed = secrets.randbelow(10**9)
    seed_bytes(seed)
    duplicate = bool(duplicate) and seats > 1
    deals = (rounds + seats - 1) // seats if duplicate else rounds
    seated = tuple(islice(cycle(players), seats))
    return Plan(variant, seated, deals, duplicate, seed if isinstance(seed, str) else int(seed))
