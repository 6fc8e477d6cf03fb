"""Which games a table plays, in what order and for what stakes."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.numbers import Exact, Range, whole
from rulekit.rules.values import keywords
from rulekit.rules.variant import Description, Variant
from rulekit.rules.words import counted

FORMAT = 1
"""The version of the schedule format that this release writes."""

MOST_GAMES = 32
"""The games in a schedule."""

MOST_TIMES = 1_000_000
"""The most by which a game or a level multiplies the stakes."""

MOST_LEVELS = 100
"""The `<level>` elements in a schedule."""


@rule_class
class Seats(Rule):
    """The seats and the chips, in place of those of the games' own files."""

    tag = "table"
    seats: Range | None = attribute("count-range", "How many may play. By default as many as the games allow.", None)
    stack: Exact | None = attribute("positive", "Each player's chips at the start. By default the first game's.", None)


@rule_class
class ScheduledGame(Rule):
    """One game."""

    tag = "game"
    variant: str = attribute("label", "A file beside this one, or the name of a shipped or saved variant.")
    times: Exact = attribute("positive", "Multiplies its stakes, to bring them into line with the others'.", 1)


@rule_class
class Games(Rule):
    """The games, and how the next is picked."""

    tag = "games"
    order: str = attribute(
        keywords("order", "rotation", "choice"),
        "Whether they come in turn, or each dealer in turn chooses one.",
        "rotation",
    )
    rounds: int | None = attribute("positive-count", "How many rounds each lasts. By default 1 for a choice.", None)
    orbits: int | None = attribute(
        "positive-count", "Or how many rounds for each player. By default 1 for a rotation.", None
    )
    entries: tuple[ScheduledGame, ...] = children(ScheduledGame, (), needed=True)
    """The games, in order."""

    def stint(self, players: int) -> int:
        """How many rounds a game lasts that starts with so many players."""
        return self.rounds or players * (self.orbits or 0) or (1 if self.order == "choice" else players)


@rule_class
class Level(Rule):
    """One level, as tournaments publish it. A game's other stakes keep their proportion to the big blind."""

    tag = "level"
    blinds: tuple[Exact, ...] = attribute("positives", "The blinds, the small one first.", ())
    ante: Exact = attribute("amount", "The ante. With none, only a game that has no blinds has an ante.", 0)
    rounds: int | None = attribute("positive-count", "How many rounds it lasts, if not as long as the others.", None)
    minutes: Exact | None = attribute("positive", "Or how many minutes.", None)


@rule_class
class Levels(Rule):
    """Stakes that go up. After the last level they stay, but in a tournament they go on doubling."""

    tag = "levels"
    times: tuple[Exact, ...] = attribute(
        "positives", "What each level multiplies every ante, blind, bet and price by, if the levels are not listed.", ()
    )
    rounds: int | None = attribute("positive-count", "How many rounds each lasts.", None)
    minutes: Exact | None = attribute("positive", "Or how many minutes. A new level starts with the next round.", None)
    structure: tuple[Level, ...] = children(Level, ())
    """The levels one by one, in place of `times`."""

    @property
    def count(self) -> int:
        """How many levels the file gives."""
        return len(self.structure or self.times)

    @property
    def by_rounds(self) -> bool:
        """Whether their lengths are in rounds, and not in minutes."""
        return bool(self.rounds or any(level.rounds for level in self.structure))

    @property
    def lengths(self) -> list[Exact]:
        """How many rounds or minutes each lasts. Any level after these is as long as the last."""
        usual = self.rounds or self.minutes or 0
        return [level.rounds or level.minutes or usual for level in self.structure] or [usual] * self.count

    def end_of(self, level: int) -> Exact:
        """After how many rounds or minutes of play a level, from 1, is over."""
        lengths = self.lengths
        return sum(lengths[:level]) + max(0, level - self.count) * lengths[-1]

    def level_after(self, played: Exact) -> int:
        """The level, from 1, that is reached after so many rounds or minutes. It may be past the last."""
        ends = list(accumulate(self.lengths))
        if played < ends[-1]:
            return 1 + bisect_right(ends, played)
        return 1 + self.count + (played - ends[-1]) // self.lengths[-1]


@rule_class
class Prizes(Rule):
    """What a tournament costs, and what each place wins. The ledger is then in that money, and not in chips."""

    tag = "prizes"
    buy_in: Exact = attribute("positive", "The money that each entry adds to the prize pool.")
    shares: tuple[Exact, ...] = attribute("positives", "The percentage of the pool that each place wins, from first.")


@rule_class
class ScheduleRules(Rule):
    """An evening's play: its games, and any levels."""

    tag = "schedule"
    name: str | None = None
    """Always None: a schedule has a title."""
    title: str = attribute("label", "Its name, for people.")
    format: int = attribute("version", "The version of the file format.", FORMAT)
    tournament: bool = attribute("flag", "Whether the broke are out, and play ends with places.", False)
    late_entry: int = attribute("count", "The last level in which players may join a tournament, or enter again.", 0)
    re_entries: int = attribute("count", "How many times each player may enter again after going out.", 0)
    description: Description = children(Description, Description())
    """A sentence or two about it."""
    table: Seats = children(Seats, Seats())
    """The seats and the chips."""
    games: Games = children(Games, Games(), needed=True)
    """The games."""
    levels: Levels | None = children(Levels, None)
    """The levels."""
    prizes: Prizes | None = children(Prizes, None)
    """The buy-in and the prizes."""

    @property
    def last_re_entry_level(self) -> int:
        """The last level in which a player may enter again: that of late entry, or with none the first."""
        return self.late_entry or 1


class LevelStakes(NamedTuple):
    """What one game is played for in one level."""

    level: Level | None
    """The blinds and the ante; None for the game's own."""
    times: Exact
    """What those are multiplied by."""


@dataclass(frozen=True)
class Schedule:
    """A schedule with its games loaded. A `Table` takes one in place of a variant."""

    rules: ScheduleRules
    """The file."""
    games: tuple[Variant, ...]
    """The rules of each of its games, with the stakes of their own files."""

    @property
    def title(self) -> str:
        """Its name, for people."""
        return self.rules.title

    @property
    def tournament(self) -> bool:
        """Whether play ends with places."""
        return self.rules.tournament

    @cached_property
    def seats(self) -> range:
        """The numbers of players allowed: those that every game seats, or for a choice those that any does."""
        if seats := self.rules.table.seats:
            return range(int(seats.low), int(seats.high or seats.low) + 1)
        low, high = (min, max) if self.rules.games.order == "choice" else (max, min)
        return range(low(game.seats[0] for game in self.games), high(game.seats[-1] for game in self.games) + 1)

    @property
    def stack(self) -> Exact:
        """Each player's chips at the start."""
        return self.rules.table.stack or self.games[0].table.stack

    def __repr__(self) -> str:
        return f"<Schedule {self.title}: {counted(len(self.games), 'game')}>"


def stakes_by_level(schedule: Schedule, entry: ScheduledGame) -> list[LevelStakes]:
    """What one of a schedule's games is played for in each level that the file gives; with none, in the only one."""
    levels = schedule.rules.levels or Levels(times=(1,))
    if levels.structure:
        return [LevelStakes(level, entry.times) for level in levels.structure]
    return [LevelStakes(None, whole(entry.times * times)) for times in levels.times]
