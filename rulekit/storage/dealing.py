"""What a table at one screen and a room both do between rounds."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.engine.standings import pot_given_out
from rulekit.engine.table import Table, progress_of
from rulekit.errors import IllegalAction, StorageError
from rulekit.rules.variant import Variant


def open_choices(table: Table) -> dict[int, Variant]:
    """The games that a dealer may choose now, by their numbers in the schedule; the usual one first."""
    progress = progress_of(table)
    if not (progress and (choices := table.choices)):
        return {}
    # By title, since a level may begin at any moment.
    titles = {variant.title for variant in choices}
    level = progress.next_level(table.rounds)
    games = progress.schedule.games
    numbers = sorted(range(len(games)), key=lambda number: number != progress.game)
    return {number: progress.variant(number, level) for number in numbers if games[number].title in titles}


def chosen_game(table: Table, number: int) -> Variant:
    """One of `open_choices`. Raises `IllegalAction` if that is not among them."""
    choices = open_choices(table)
    if number not in choices:
        listed = ", ".join(f"{at} ({variant.title})" for at, variant in choices.items())
        raise IllegalAction(f"choose one of these games: {listed}" if choices else "there is no game to choose now")
    return choices[number]


def coming_games(table: Table) -> list[Variant]:
    """All the games of any schedule, at the stakes of the next round."""
    if not (progress := progress_of(table)):
        return []
    level = progress.next_level(table.rounds)
    return [progress.variant(number, level) for number in range(len(progress.schedule.games))]


def deal_with_news(table: Table, variant: Variant | None = None) -> list[str]:
    """Deal the next round, and say in words what has changed of the game, the stakes and any carried pot."""
    title = table.variant.title
    level = table.level
    first = not table.rounds
    chooser = None if (place := table.chooser) is None else table.players[place]
    before = progress_of(table)
    table.deal(variant)
    news = []
    if given_out := pot_given_out(table):
        news.append(given_out)
    if table.level > level:
        news.append(f"The stakes go up to level {table.level}")
    after = progress_of(table)
    if before and after and after.schedule.rules.games.order == "rotation" and after.game != before.due:
        news.append(f"Too few have the chips for {before.schedule.games[before.due].title}")
    if chooser:
        news.append(f"{chooser} chooses {table.variant.title}")
    elif table.variant.title != title and not first:
        news.append(f"The game is now {table.variant.title}")
    return news


def game_name(table: Table, own: str) -> str:
    """The name of the latest round's variant: as the schedule gives it, or with no schedule `own`."""
    progress = progress_of(table)
    return progress.schedule.rules.games.entries[progress.game or 0].variant if progress else own


def is_tournament(table: Table) -> bool:
    """Whether play ends with places."""
    progress = progress_of(table)
    return bool(progress and progress.schedule.tournament)


def is_finished(table: Table) -> bool:
    """Whether a tournament has been played to its end. A re-entry by one who lost its last round would undo that."""
    idle = table.game is None or table.game.over
    return idle and table.rounds > 0 and is_tournament(table) and not table.can_deal


@contextmanager
def read_with_care() -> Iterator[None]:
    """Report whatever is wrong with a saved table as `StorageError`."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, RecursionError) as error:
        if isinstance(error, StorageError):
            raise
        # The cause could quote a hidden card.
        raise StorageError("this saved table is damaged, and has been left as it is") from None


def check_format(found: int, latest: int) -> None:
    """Raise `StorageError` if a saved table is from a later release."""
    if found > latest:
        raise StorageError("this table was saved by a later release, and has been left as it is: upgrade rulekit")
