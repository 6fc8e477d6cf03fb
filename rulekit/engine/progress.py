"""How far a table has got through its schedule."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import Any

from rulekit.engine.documents import Document, count, need, rules_from, rules_text, typed
from rulekit.errors import IllegalAction, VariantError
from rulekit.format.scaling import at_level
from rulekit.format.schedules import read_saved_schedule
from rulekit.format.write import schedule_text
from rulekit.rules.numbers import whole
from rulekit.rules.schedule import LevelStakes, Schedule, stakes_by_level
from rulekit.rules.variant import Variant

# A file's numbers have twelve digits, and by then every stack is all in for the forced bets.
_MOST_CHIPS = 10**11
_ROUND_SECONDS = 60


@dataclass
class Progress:
    """The game and the level that a schedule has reached."""

    schedule: Schedule
    """The schedule."""
    game: int | None = None
    """The number of the latest round's game."""
    left: int = 0
    """How many more rounds that game lasts."""
    chooser: int | None = None
    """The place, among all who have sat down, of the one who chose it."""
    level: int = 0
    """The level of the latest round, from 1."""
    seconds: float = 0.0
    """The time that was played until the clock last stopped."""
    since: float | None = None
    """When the clock last started; None while it is stopped."""
    pot_waits: bool = False
    """Whether a carried pot is still to be won. The game goes on until it is, even if its rounds are up."""

    @property
    def stays(self) -> bool:
        """Whether the next round is to be of the same game as the latest."""
        return bool(self.left or self.pot_waits)

    @property
    def must_choose(self) -> bool:
        """Whether the next round's game is for a dealer to choose."""
        return self.schedule.rules.games.order == "choice" and not self.stays and len(self.schedule.games) > 1

    @property
    def due(self) -> int:
        """The number of the game whose turn it is in a rotation."""
        return ((self.game or 0) + (self.game is not None and not self.stays)) % len(self.schedule.games)

    def open_games(self, players: int, affordable: Callable[[int], bool] = lambda _: True) -> list[int]:
        """
        The numbers of the games that the next round may be; the usual one first.

        @param players How many wish to play.
        @param affordable Whether enough of them have the chips for a game. If not, it gives way to another.
        @return One number or more, even if no game can be played.
        """
        games = self.schedule.games
        latest = self.game or 0
        fits = [at for at, game in enumerate(games) if players in game.seats]
        if self.schedule.rules.games.order == "rotation":
            coming = sorted(fits, key=lambda at: at < self.due) if self.due in fits else []
            return [next(filter(affordable, coming), self.due)]
        if self.stays and latest in fits and affordable(latest):
            return [latest]
        return sorted(fits, key=lambda at: at != latest) or [latest]

    def find(self, variant: Variant, games: list[tuple[int, Variant]]) -> tuple[int, Variant]:
        """Which of some games, each with its number, a caller means. Raises `IllegalAction` if none."""
        # A level may have begun since the choices were read, so the title will do.
        for same in (
            lambda _, rules: variant == rules,
            lambda at, _: variant == self.schedule.games[at],
            lambda _, rules: rules.title == variant.title,
        ):
            if found := next((game for game in games if same(*game)), None):
                return found
        titles = ", ".join(rules.title for _, rules in games)
        raise IllegalAction(f"the schedule does not allow {variant.title} now; the next game is one of: {titles}")

    def elapsed(self) -> float:
        """The seconds that have been played."""
        return self.seconds + (0 if self.since is None else max(0.0, time.time() - self.since))

    def run_clock(self, running: bool) -> None:
        """Start or stop the clock of the levels."""
        self.seconds = self.elapsed()
        self.since = time.time() if running else None

    def stop_clock_at(self, moment: float) -> None:
        """Stop the clock of the levels as it stood at a past moment, given as `time.time` gives it."""
        if self.since is not None:
            self.seconds += max(0.0, moment - self.since)
            self.since = None

    def skip_round(self) -> None:
        """Move the clock of the levels on by the time of a round, for one that computers play out in a moment."""
        self.seconds += _ROUND_SECONDS

    def next_level(self, rounds: int) -> int:
        """The level of the round that is dealt after so many."""
        levels = self.schedule.rules.levels
        if not levels:
            return 1
        reached = levels.level_after(rounds if levels.by_rounds else Fraction(self.elapsed()) / 60)
        return max(self.level, reached if self.schedule.tournament else min(reached, levels.count))

    def variant(self, game: int, level: int) -> Variant:
        """A game's rules at the stakes of a level; or, if no file could hold those, of the last level that one can."""
        variant = self.schedule.games[game]
        for stakes in reversed(self._stakes_up_to(game, level)):
            if found := _at_stakes(rules_text(variant), stakes):
                return found
        return variant

    def _stakes_up_to(self, game: int, level: int) -> list[LevelStakes]:
        """What a game is played for in each level up to this one, for as long as the stakes rise."""
        stakes = stakes_by_level(self.schedule, self.schedule.rules.games.entries[game])[:level]
        last, times = stakes[-1]
        largest = max([last.ante, *last.blinds]) if last else self.schedule.games[game].table.stack
        while len(stakes) < level and times * 2 * largest <= _MOST_CHIPS:
            times = whole(times * 2)
            stakes.append(LevelStakes(last, times))
        return stakes

    def after_dealing(self, game: int, level: int, players: int, chooser: int | None) -> "Progress":
        """The progress once a round has been dealt."""
        left = max(1, self.left) if self.stays and game == self.game else self.schedule.rules.games.stint(players)
        chooser = self.chooser if chooser is None else chooser
        since = time.time() if self.game is None else self.since
        return replace(self, game=game, left=left - 1, chooser=chooser, level=level, since=since)

    def document(self) -> Document:
        """The progress as JSON, with the schedule and the rules of all its games."""
        texts = {"schedule": schedule_text(self.schedule.rules), "games": list(map(rules_text, self.schedule.games))}
        return vars(self) | texts

    @classmethod
    def read(cls, document: Any, people: int) -> "Progress":
        """The progress of a `document`, at a table that has had so many players."""
        games = tuple([typed(text, str) for text in typed(document["games"], list)])
        schedule = _schedule_from(typed(document["schedule"], str), games)
        game = None if document["game"] is None else count(document["game"], len(schedule.games))
        chooser = None if document["chooser"] is None else count(document["chooser"], people)
        seconds = float(document["seconds"])
        since = None if document["since"] is None else float(document["since"])
        need(0 <= seconds < 1e12 and isfinite(since or 0) and (since or 0) >= 0)
        left = count(document["left"])
        pot_waits = typed(document.get("pot_waits", False), bool)
        return cls(schedule, game, left, chooser, count(document["level"]), seconds, since, pot_waits)


@lru_cache(maxsize=256)
def _at_stakes(text: str, stakes: LevelStakes) -> Variant | None:
    # By way of its text, so that a table which is saved and loaded gets the same object.
    try:
        return rules_from(rules_text(at_level(rules_from(text), *stakes)))
    except VariantError:
        return None


@lru_cache(maxsize=64)
def _schedule_from(text: str, games: tuple[str, ...]) -> Schedule:
    supply = list(reversed(games))
    schedule = read_saved_schedule(text, lambda name: rules_from(supply.pop()))
    need(not supply)
    return schedule
