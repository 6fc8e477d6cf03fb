"""A database that the first release wrote. Every later one must open it, so the file is never made again."""

import json
import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from rulekit import Action
from rulekit.engine.table import people_of
from rulekit.storage.database import Database
from rulekit.storage.records import list_records, save_record
from rulekit.storage.rooms import SavedRooms
from rulekit.storage.sitting import Sitting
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


def test_its_shoe_goes_on_with_the_cards_that_the_first_release_would_deal():
    tables = SavedTables(Database())
    [table] = [summary.id for summary in tables.summaries() if "Casino" in summary.title]
    sitting = Sitting.from_json(tables.load(table)[0].to_json())
    while not sitting.game.over:
        sitting.act(Action("stand"))
    sitting.deal()
    for _ in sitting.players:
        sitting.act(Action("wager"))
    assert " ".join(event.cards[0] for event in sitting.game.events if event.kind == "deal") == "Kh Qh 3d Ac 7s 8c"
    assert sitting.winnings == [-20, -10]


def test_reading_leaves_it_alone_and_the_first_write_migrates_it_whole(home):
    def contents():
        with closing(sqlite3.connect(home / FIXTURE.name)) as connection:
            queries = ("PRAGMA user_version", "SELECT * FROM records", "SELECT * FROM tables")
            return [connection.execute(query).fetchall() for query in queries]

    database, before = Database(), contents()
    assert SavedRooms(database).least_recent() is None
    with pytest.raises(ZeroDivisionError), database.writing():
        raise ZeroDivisionError
    assert (home / FIXTURE.name).read_bytes() == FIXTURE.read_bytes()
    SavedRooms(database).close("none")
    assert (before[0], contents()) == ([(1,)], [[(2,)], *before[1:]])


def test_a_table_whose_actions_no_longer_replay_keeps_its_settled_chips():
    with Database().reading() as connection:
        [(text,)] = connection.execute("SELECT document FROM tables WHERE title = 'Five-Card Draw'")
    old = json.loads(text)
    old["shuffle"]["actions"][0][0] = ["no such action"]
    sitting = Sitting.from_json(json.dumps(old))
    assert (sitting.round, "cannot be replayed" in sitting.notices[0]) == (3, True)
    assert [str(person.chips) for person in people_of(sitting.table)] == old["settled"]
