"""Saved records and tables, for the console."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from rulekit.errors import printable
from rulekit.rules.numbers import number_text
from rulekit.storage.database import Database
from rulekit.storage.records import Record
from rulekit.storage.tables import SavedTables


def print_records(records: Sequence[Record]) -> None:
    """Print records as a table, with local dates."""
    if not records:
        print("No records yet. Save one after a win, in rulekit play or in the browser.")
        return
    columns = Column("Name", overflow="fold"), Column("Score", justify="right", overflow="fold")
    table = Table(*columns, Column("Game", overflow="fold"), Column("Date", no_wrap=True), box=None, pad_edge=False)
    for record in records:
        cells = record.name, number_text(record.score), record.variant, f"{record.date.astimezone():%Y-%m-%d}"
        table.add_row(*(Text(printable(cell)) for cell in cells))
    Console().print(table)


def print_tables(site: str) -> None:
    """Print the link, the time of the last move and the game of each saved table."""
    summaries = SavedTables(Database()).summaries()
    for summary in summaries:
        print(printable(f"{site}table/{summary.id}  {summary.played.astimezone():%Y-%m-%d %H:%M}  {summary.title}"))
    if not summaries:
        print("No saved tables.")
