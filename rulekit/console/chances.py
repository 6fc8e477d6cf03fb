"""The table that `rulekit equity` prints."""

import math

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from rulekit.display.estimates import chance_text
from rulekit.errors import printable
from rulekit.poker.equity import Equity
from rulekit.rules.words import counted

_PATHS = {
    "tuned": "tuned path (Numba)",
    "base": "base path (NumPy)",
    "plain": "plain path (no tables)",
    "engine": "whole rounds, played on the engine",
}


def print_equity(title: str, result: Equity) -> None:
    """Print each hand's chances, whether they are exact, and what was assumed."""
    console = Console(highlight=False)
    console.print(_text(title, "bold"))
    for name, cards in result.boards.items():
        title = f"Board {name}" if len(result.boards) > 1 else "Board"
        console.print(_text(f"{title}: {cards}"))
    several = len(result.shares) > 1
    headings = ["Equity", "Scoop" if several else "Win", "Split" if several else "Tie"]
    headings += [f"Best {share}" for share in result.shares if several]
    columns = [Column(_text(heading), justify="right", overflow="fold") for heading in headings]
    columns[0].no_wrap = True
    table = Table(Column("Hand", overflow="fold"), *columns, box=box.SIMPLE_HEAD, pad_edge=False)
    # Enough decimals for the smallest error to show.
    least = min((player.stderr for player in result.players if player.stderr), default=1)
    places = max(2, -math.floor(math.log10(100 * least)))
    for player in result.players:
        chances = [player.equity, player.win, player.tie, *(player.shares if several else ())]
        cells = [chance_text(chance, places) for chance in chances]
        if not result.exact:
            cells[0] += f" {'+/-' if console.options.ascii_only else '±'} {player.stderr:.{places}%}"
        table.add_row(_text(player.hand), *cells)
    console.print(table)
    if result.carried:
        console.print(_text(_carried_line(result, places)), soft_wrap=True)
    deals = counted(result.deals, "deal" if result.exact else "random deal")
    how = f"Exact, over {deals}" if result.exact else f"Estimate from {deals}, with one standard error"
    for line in (f"{how}; {_PATHS[result.path]}.", *result.notes):
        console.print(_text(line), soft_wrap=True)


def _carried_line(result: Equity, places: int) -> str:
    chance = chance_text(result.carried, places)
    if not result.exact:
        error = math.sqrt(result.carried * (1 - result.carried) / result.deals)
        chance += f" (standard error {error:.{places}%})"
    return f"Nobody qualifies in {chance} of deals. That pot is carried, and is nobody's equity."


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
