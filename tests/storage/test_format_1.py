"""A database that the first release wrote. Every later one must open it, so the file is never made again."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from rulekit import Action
from rulekit.storage.database import Database
from rulekit.storage.records import list_records, save_record
from rulekit.storage.tables import SavedTables

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1" / "rulekit.sqlite3"


@pytest.fixture(autouse=True)
def copied(home):
    home.mkdir()
    shutil.copyfile(FIXTURE, home / FIXTURE.name)


def test_its_records_are_read_and_added_to():
    save_record("East", 100, "Razz")
    assert [record[:3] for record in list_records()] == [
        ("North", 250, "House Blackjack"),
        ("East", 100, "Razz"),
        ("Süd", Fraction(75, 2), "Six-Deck Casino Blackjack"),
    ]


@pytest.mark.parametrize(
    ("title", "number", "stacks", "hands", "to_act", "final"),
    [
        ("Six-Deck Casino Blackjack", 5, [985, 995], ["8s Kd", "6c Tc"], 0, [985, 995]),
        (
            "Five-Card Draw",
            2,
            [191, 194, 191],
            ["Kh 2s 7d Kd 7c", "Js Qh 2c Jd Jh", "Jc Ad 3h As 8s"],
            0,
            [191, 194, 215],
        ),
    ],
)
def test_its_tables_go_on_in_mid_round(title, number, stacks, hands, to_act, final):
    tables = SavedTables(Database())
    [table] = [summary.id for summary in tables.summaries() if summary.title == title]
    sitting, version = tables.load(table)
    game = sitting.game
    assert (sitting.round, sitting.stacks, game.to_act, sitting.notices) == (number, stacks, to_act, [])
    assert [" ".join(game.view(seat).seats[seat].cards) for seat in range(len(hands))] == hands
    while not game.over:
        sitting.act(Action(next(o.name for o in game.options if o.name in ("stand", "check", "discard"))))
    tables.save(table, version, sitting)
    assert tables.load(table)[0].stacks == final
