"""
All that a counter has to know of one bet, and how that is worked out.

The bet's effects of removal choose the tags, and say how its edge moves with the count. A forecast of the counts then
gives the stake at each, and the solver of totals gives the indices. What has been solved is kept in the disk cache.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property, partial
from itertools import starmap
from numbers import Integral
from typing import Any, TypeAlias

from rulekit.cache import Entry
from rulekit.casino.blackjack.tables import SolverTables
from rulekit.casino.counting.effects import best_system, fit
from rulekit.casino.counting.forecast import forecast, ramp
from rulekit.casino.counting.indices import find_indices
from rulekit.casino.counting.plays import Index, dealer_name, early_name, hand_names
from rulekit.casino.counting.system import System, hi_lo, is_best, read_system, why_uncountable
from rulekit.casino.methods import Method, calculated_bet, calculated_wager, method_of
from rulekit.casino.removal import effects_of_removal
from rulekit.casino.results import TooLarge
from rulekit.errors import RulekitError
from rulekit.rules.base import spelled_out
from rulekit.rules.cards import Card
from rulekit.rules.numbers import number_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, quoted
from rulekit.runs.bets import least_stake
from rulekit.scoring.keys import Key, Total
from rulekit.scoring.scorer import Scorer
from rulekit.steps.side_bet import SideBet
from rulekit.steps.wager import Staking, Wager

Tags: TypeAlias = str | Mapping[str, object]
"""A system as a caller gives it: a name, a text of tags, or tags by rank."""

WIDEST_SPREAD = 10_000
"""The greatest stake, in least stakes."""

# The greatest stake of the usual spread, in least stakes.
_USUAL_TOP = 12
# The betting correlation from which Hi-Lo is the default system.
_FITS_WELL = 0.9
# One number, or two with a dash, a colon, a comma, a space or `to` between them.
_SPREAD = re.compile(r"(\d{1,9})(?:\s*(?:[-\u2013:, ]|to)\s*(\d{1,9}))?")


@dataclass(frozen=True)
class Playbook:
    """What to count, what to stake and how to play."""

    system: System
    """The tags."""
    step: int
    """The place of the bet in `variant.steps`. The first wager's is 0, so `not step` asks whether that is the bet."""
    spread: tuple[int, int]
    """The least stake and the greatest that are allowed, in least stakes."""
    correlation: float
    """The betting correlation."""
    ramp: dict[int, int]
    """The stake at some consecutive counts. Beyond them, that of the nearest holds."""
    indices: tuple[Index, ...]
    """The plays that change."""
    notes: tuple[str, ...]
    """What a user should know of this playbook."""

    def stake(self, count: int) -> int:
        """The stake at a count, in least stakes."""
        lowest = next(iter(self.ramp))
        highest = next(reversed(self.ramp))
        return self.ramp[max(lowest, min(count, highest))]

    def indices_of(self, hand: str, dealer: str) -> list[Index]:
        """The indices with these names of a hand and of the dealer's cards, in order."""
        return self._cells.get((hand, dealer), [])

    def indices_for(
        self, scorer: Scorer, cards: Sequence[Card], shown: Sequence[Card], *, early: bool = False
    ) -> list[Index]:
        """The indices, in order, of a hand that is neither doubled nor staked by the house. Its turn may be `early`."""
        dealer = dealer_name(scorer, shown)
        names = [early_name(scorer, cards)] if early else hand_names(scorer, cards)
        return [index for name in names for index in self.indices_of(name, dealer)]

    @cached_property
    def _cells(self) -> dict[tuple[str, str], list[Index]]:
        cells: dict[tuple[str, str], list[Index]] = {}
        for index in self.indices:
            cells.setdefault((index.hand, index.dealer), []).append(index)
        return cells


def playbook(
    variant: Variant,
    system: Tags | None = None,
    bet: str | None = None,
    spread: str | Sequence[int] | None = None,
    indices: bool = True,
) -> Playbook:
    """The playbook that these arguments of `count` mean. Raises `RulekitError`, or `TooLarge` from the solver."""
    step, tags, stakes = read_request(variant, system, bet, spread)
    edge, effects = _cached(variant, f"effects {step}", partial(_edge_and_effects, variant, step))
    if system is None and not step:
        tags = _hi_lo_if_it_fits(variant, effects)
    tags = tags or best_system(variant.deck, effects)
    line = fit(tags, effects)
    expected = forecast(tags)
    stake_by_count = ramp(expected, line.slope * expected.density - edge, stakes)
    notes = _notes(variant, step, tags, stakes, stake_by_count)

    plays: tuple[Index, ...] = ()
    if indices and not step and method_of(variant) is Method.TOTALS and any(tags.tags.values()):
        tables = variant.derived(SolverTables)
        if tables.may_run_out():
            notes.append("the shoe is too small for indices to be found")
        else:
            plays = tuple(starmap(Index, _cached(variant, f"indices {tags.tags}", partial(_indices, variant, tags))))
    return Playbook(tags, step, stakes, line.correlation, stake_by_count, plays, tuple(notes))


def read_request(
    variant: Variant, system: Tags | None, bet: str | None, spread: str | Sequence[int] | None
) -> tuple[int, System | None, tuple[int, int]]:
    """The bet's place, any tags that were given, and the spread. It solves nothing. Raises `RulekitError`."""
    if cause := why_uncountable(variant):
        raise RulekitError(cause)
    step, rule = _bet(variant, bet)
    tags = None if system is None or is_best(system) else read_system(variant.deck, system)
    return step, tags, _spread(variant, rule, spread)


def countable_bets(variant: Variant) -> dict[int, Staking]:
    """The bets whose stakes a seat chooses, by their places."""
    return {
        place: step
        for place, step in enumerate(variant.steps)
        if isinstance(step, SideBet) or (isinstance(step, Wager) and not step.times)
    }


def _hi_lo_if_it_fits(variant: Variant, effects: Mapping[str, float]) -> System | None:
    system = hi_lo(variant)
    if system and not system.surplus and fit(system, effects).correlation >= _FITS_WELL:
        return system
    return None


def _notes(variant: Variant, step: int, system: System, spread: tuple[int, int], stakes: dict[int, int]) -> list[str]:
    """What a user should know of some tags, and of the stakes at each count."""
    if not any(system.tags.values()):
        return ["no rank changes this bet's edge more than another, so no tags by rank can follow it"]
    notes = []
    low, high = spread
    if len(stakes) == 1 and low < high:
        which = "every" if stakes[0] == high else "no"
        notes.append(f"{which} count is expected to favour the player, so the stake never changes")
    bet = variant.steps[step]
    if isinstance(bet, SideBet):
        keys = variant.derived(bet.paying).sight().keys
        if any(_reads_suits_or_sets(key, variant.deck.pack) for key in keys):
            notes.append("tags by rank miss the suits or sets that this bet asks for, so another count may win more")
    return notes


def _reads_suits_or_sets(key: Key, pack: Sequence[Card]) -> bool:
    """Whether a key tells cards of one rank apart; or every rank from every other, as it must to find a set."""
    ranks = {card.rank for card in pack}
    if len({(card.rank, key.reading(card)) for card in pack}) > len(ranks):
        return True
    return not isinstance(key, Total) and len({key.reading(card) for card in pack}) == len(ranks)


def _indices(variant: Variant, system: System) -> list[tuple[object, ...]]:
    return [astuple(index) for index in find_indices(variant, system, forecast(system))]


def _edge_and_effects(variant: Variant, step: int) -> tuple[float, dict[str, float]]:
    """The house edge of the bet at a step, and its effects of removal. No other bet is solved."""
    bet = variant.steps[step]
    assert isinstance(bet, Wager | SideBet)
    try:
        effects = effects_of_removal(variant, bet.label if step else None)
    except TooLarge as error:
        needs = "a count rests on effects of removal, which are too small to be estimated"
        raise type(error)(f"{bet.label} cannot be counted: {needs}, and {error.cause}", error.cause) from None
    edge = calculated_bet(variant, bet) if step else calculated_wager(variant)
    return edge.house_edge, effects


def _bet(variant: Variant, name: str | None) -> tuple[int, Staking]:
    """The place and the step of the bet with a name, in any case and spacing; for None, the first wager."""
    bets = countable_bets(variant)
    for step, bet in bets.items():
        if name is None or (isinstance(name, str) and name.casefold().split() == bet.label.casefold().split()):
            return step, bet
    raise RulekitError(f"there is no bet {name!r:.60}; use {listed(quoted(bet.label) for bet in bets.values())}")


def _spread(variant: Variant, bet: Staking, given: str | Sequence[int] | None) -> tuple[int, int]:
    """A caller's spread, or the usual one, within what the bet allows."""
    least = least_stake(variant, bet)
    most = WIDEST_SPREAD if bet.max is None else min(WIDEST_SPREAD, bet.max // least)
    if given is None:
        may_be_declined = isinstance(bet, SideBet) or bet.on
        return (0, 1) if may_be_declined else (1, min(_USUAL_TOP, most))
    low, high = _read_spread(given)
    if high > most:
        limit = f"{most:,} times its least stake of {number_text(least)}"
        raise RulekitError(f"the spread goes up to {high}, but {bet.label} takes at most {limit}")
    return low, high


def _read_spread(given: str | Sequence[int]) -> tuple[int, int]:
    ends: object = given
    if isinstance(given, str) and (found := _SPREAD.fullmatch(given.strip()[:100])):
        ends = int(found[1]), int(found[2] or found[1])
    match ends:
        case (Integral() as low, Integral() as high) if 0 <= int(low) <= int(high) and int(high) > 0:
            return int(low), int(high)
    meaning = "the least stake and the greatest, in whole least stakes, such as 1-12"
    raise RulekitError(f"a spread is {meaning}, not {given!r:.40}")


def _cached(variant: Variant, question: str, work_out: Callable[[], object]) -> Any:
    """What `work_out` gives, as JSON reads it back. It is called only the first time that a question is asked."""
    answers = variant.derived(_answers)
    if question not in answers:
        entry = Entry("playbooks", f"{spelled_out(variant)} {question}")
        stored = entry.read_or_make(lambda: json.dumps(work_out()).encode())
        answers[question] = json.loads(stored)
    return answers[question]


def _answers(variant: Variant) -> dict[str, Any]:
    """Where `_cached` keeps a variant's answers in memory."""
    return {}
