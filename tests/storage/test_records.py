import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

from rulekit import RulekitError
from rulekit.errors import StorageError
from rulekit.storage.database import Database
from rulekit.storage.records import list_records, save_record


def test_records_come_back_exact_and_highest_first():
    for name, score in [("North", 9), ("South", Fraction(100, 3)), ("East", "10.5"), ("West", 9)]:
        save_record(name, score, "House Blackjack")
    records = list_records()
    assert [r[:2] for r in records] == [("South", Fraction(100, 3)), ("East", 10.5), ("North", 9), ("West", 9)]
    assert records[0].variant == "House Blackjack"
    assert datetime.now(UTC) - records[0].date < timedelta(minutes=5)


def test_listing_makes_no_file(home):
    assert list_records() == []
    assert not home.exists()


@pytest.mark.parametrize("name", ["'); DROP TABLE records; --", "../../x", "<b>[red]", "北 🂡", "=1+1", "007"])
def test_a_name_stays_text(name, home):
    save_record(name, 1, name)
    assert list_records()[0][::2] == (name, name)
    assert [path.name for path in home.iterdir()] == ["rulekit.sqlite3"]


def test_a_name_is_tidied():
    assert save_record("\ufeff Nord\u00a0 Oue\u0301st\r\n", 1, "Game").name == "Nord Ouést"


@pytest.mark.parametrize("name", ["", " \t", "\u200b", "x" * 41, "a\x1b[2J", "a\0", "\ud800", "a\u202eb"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(RulekitError, match="a name may"):
        save_record(name, 1, "Game")
    assert list_records() == []


def test_writers_that_share_no_lock_lose_nothing():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda score: save_record("North", score, "Game"), range(24)))
    assert [record.score for record in list_records()] == list(range(23, -1, -1))


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


DAMAGE = {
    "text": lambda path: path.write_bytes(b"this is not a database\n" * 50),
    "one byte": lambda path: path.write_bytes(b"x"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "a page overwritten": lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096),
    "another program's": lambda path: run(path, "PRAGMA application_id = 7"),
    "a table missing": lambda path: run(path, "DROP TABLE records"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_reported_and_left(damage, home):
    save_record("North", 1, "Game")
    path = Database().path
    DAMAGE[damage](path)
    before = path.read_bytes()
    for use in (list_records, lambda: save_record("South", 2, "Game")):
        with pytest.raises(StorageError, match=r"rulekit\.sqlite3 is damaged"):
            use()
    assert path.read_bytes() == before
    assert list(home.iterdir()) == [path]


def test_a_record_that_cannot_be_read_is_reported():
    save_record("North", 1, "Game")
    run(Database().path, "UPDATE records SET score = 'many'")
    with pytest.raises(StorageError, match="damaged"):
        list_records()


def test_a_database_from_a_later_release_is_left_alone():
    save_record("North", 1, "Game")
    path = Database().path
    run(path, "PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=r"schema version 3.*upgrade"):
        save_record("South", 2, "Game")
    assert path.read_bytes() == before


def test_a_data_folder_that_is_a_file_is_reported(home):
    home.write_text("in the way")
    with pytest.raises(StorageError, match="cannot use"):
        save_record("North", 1, "Game")
