"""A board that was run twice, as people type it."""

from rulekit.errors import CardError, RulekitError
from rulekit.judging.typed import (
    Boards,
    read_boards,
)
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Common, Held
from rulekit.steps.second_run import FIRST_RUN, SECOND_RUN, second_board, split_runs
from rulekit.steps.showdown import Showdown


def read_second_run(
    variant: Variant, showdown: Showdown, typed: Boards, boards: dict[str, tuple[Card, ...]]
) -> dict[str, tuple[Card, ...]]:
    """The cards that only the second run has, by the names of its boards. Those of both runs may be typed again."""
    if not typed:
        return {}
    if showdown.runs != 2:
        raise RulekitError(f"{variant.title} is run only once; --set showdown.runs=2 allows a second run")
    again = {}
    for name, cards in read_boards(variant, typed).items():
        first = boards.get(name, ())
        if len(first) < variant.dealt[-1].on_board(name):
            raise CardError("a second run needs the whole of the first, as --board")
        own = list(cards)
        for card in first if len(cards) == len(first) else ():
            if own[0] != card:
                break
            del own[0]
        if own:
            again[second_board(name)] = tuple(own)
    if not again:
        raise CardError("the second run has no card of its own")
    return again


def tables_by_run(variant: Variant, common: Common, again: dict[str, tuple[Card, ...]]) -> dict[str, Common]:
    """What the hands share on each run, by its name. A single run has no name."""
    if not again:
        return {"": common}
    boards = dict(common.boards)
    for name, first in common.boards.items():
        own = again.get(second_board(name), ())
        # Each card lies as the one whose place it takes.
        pairs = zip(own, first.cards[len(first.cards) - len(own) :], strict=True)
        boards[second_board(name)] = Held(own, tuple([card for card, other in pairs if other in first.down]))
    first_run, second_run = split_runs(variant, common._replace(boards=boards))
    return {FIRST_RUN: first_run, SECOND_RUN: second_run}
