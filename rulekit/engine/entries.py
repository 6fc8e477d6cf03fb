"""Who may enter a tournament that has begun. Entry stays open until a round of a later level is dealt."""

from collections.abc import Sequence

from rulekit.engine.progress import Progress
from rulekit.engine.roster import Roster
from rulekit.rules.words import counted


def closed_to_newcomers(progress: Progress, places: Sequence[int | None]) -> str | None:
    """Why nobody may join, given where everyone has finished; None if somebody may."""
    last_level = progress.schedule.rules.late_entry
    if not last_level:
        return "nobody may join a tournament that has begun"
    if progress.level > last_level:
        return f"late entry ended with level {last_level}"
    return "the tournament is over" if 1 in places else None


def closed_to_re_entry(progress: Progress, roster: Roster, places: Sequence[int | None], player: int) -> str | None:
    """Why one of a roster's people may not enter again, given where each has finished; None if they may."""
    rules = progress.schedule.rules
    person = roster.people[player]
    if not rules.re_entries:
        return "a tournament has no rebuys"
    if progress.level > rules.last_re_entry_level:
        return f"re-entry ended with level {rules.last_re_entry_level}"
    if places[player] in (None, 1):
        return f"{person.name} is not out, and only a player who is may enter again"
    if person.entries > rules.re_entries:
        return f"{person.name} has entered {counted(person.entries, 'time')}, which is the most"
    if person.plays_for is not None:
        return f"{person.name} plays for {roster.people[person.plays_for].name}, and may not buy in for them"
    # Those who went out in the last round have had no chance to enter again, even if it left only one player.
    if 1 in places and player not in roster.seated:
        return "the tournament is over"
    return None
