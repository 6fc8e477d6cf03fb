"""What every front end tells of a table: the next level, who may enter a tournament again, and a pot's fate."""

from math import ceil
from typing import NamedTuple

from rulekit.engine.table import Table, progress_of, roster_of, usual_game, why_not_re_enter
from rulekit.format.levels import forced_bets_text
from rulekit.format.scaling import largest_ante
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.steps.blinds import Blinds

# A stack of fewer big blinds leaves little to do but go all in.
_BLINDS_WORTH_AN_ENTRY = 10


class NextLevel(NamedTuple):
    """The level after that of a table's latest round."""

    number: int
    """Its number, from 2."""
    variant: Variant
    """The latest round's game at its stakes."""
    rounds: int | None
    """How many more rounds are dealt before it; None if the levels go by the clock."""
    seconds: int | None
    """Or else in how many seconds it is due. It starts with the first round after that."""


def next_level(table: Table) -> NextLevel | None:
    """The level that comes next at a table; None if the stakes rise no more."""
    progress = progress_of(table)
    levels = progress.schedule.rules.levels if progress else None
    if not (progress and levels and (progress.schedule.tournament or table.level < levels.count)):
        return None
    # The clock may have run through a whole level while one round was played.
    number = max(table.level + 1, progress.next_level(table.rounds))
    variant = progress.variant(progress.game or 0, number)
    start = levels.end_of(number - 1)
    if levels.by_rounds:
        return NextLevel(number, variant, max(0, int(start) - table.rounds), None)
    return NextLevel(number, variant, None, max(0, ceil(60 * float(start) - progress.elapsed())))


def forced_bets_of(variant: Variant) -> str:
    """A game's blinds and ante in a few words, such as `blinds 25/50, ante 5`; nothing if it has neither."""
    blinds = variant.rule_of(Blinds)
    return forced_bets_text(blinds.amounts if blinds else (), largest_ante(variant))


def may_re_enter(table: Table) -> list[int]:
    """The places in `table.players` of those who may enter its tournament again now."""
    return [player for player in range(len(table.players)) if not why_not_re_enter(table, player)]


def is_worth_re_entering(table: Table, player: int) -> bool:
    """Whether a computer in this place enters again: if it may, and its new stack is ten big blinds or antes."""
    if why_not_re_enter(table, player):
        return False
    roster = roster_of(table)
    variant = usual_game(table)
    blinds = variant.rule_of(Blinds)
    forced = max(blinds.big if blinds else 0, largest_ante(variant))
    return roster.people[roster.find(player)].buy_in >= _BLINDS_WORTH_AN_ENTRY * forced


def pot_given_out(table: Table) -> str | None:
    """In words, any chips that the table itself has given out of a carried pot since the latest deal, or in it."""
    given = [(person.name, person.from_pot) for person in roster_of(table).people if person.from_pot]
    return f"Out of the carried pot, {_amounts(given)}" if given else None


def pot_if_play_stops(table: Table) -> str | None:
    """In words, how the ledger counts a pot that is carried; None if there is none."""
    roster = roster_of(table)
    parts = [(person.name, person.in_pot) for person in roster.people if person.in_pot]
    return f"The carried pot of {chips_text(roster.pot)} goes back: {_amounts(parts)}" if parts else None


def _amounts(chips_by_name: list[tuple[str, Exact]]) -> str:
    return listed([f"{name} gets {chips_text(chips)}" for name, chips in chips_by_name], "and")
