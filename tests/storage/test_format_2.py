"""A database of version 2, with a table of format 2 and a room of format 1. The file is never made again."""

import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from rulekit.storage.database import Database
from rulekit.storage.tables import SavedTables
from rulekit.web.app import create_app

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-2" / "rulekit.sqlite3"


@pytest.fixture(autouse=True)
def copied(home):
    home.mkdir()
    shutil.copyfile(FIXTURE, home / FIXTURE.name)


def test_its_table_goes_on_in_mid_schedule():
    tables = SavedTables(Database())
    sitting, _ = tables.load(tables.summaries()[0].id)
    seat = sitting.seating.index(0)
    assert (sitting.name, sitting.table.level, sitting.stacks) == ("razz", 2, [196, 196])
    assert " ".join(sitting.game.view(seat).seats[seat].cards) == "Td Kd 2s"


def test_its_room_opens_to_the_same_keys():
    path, ann = "/api/rooms/GVDB5SrIDUrX", {"Authorization": "Bearer ann-secret"}
    with TestClient(create_app(), base_url="http://127.0.0.1", headers=ann) as client:
        screen = client.get(path).json()
        view = screen["view"]
        assert " ".join(view["seats"][view["seat"]]["hands"][0]["cards"]) == "8c 6h 4d 5h 2h"
        assert [player["stack"] for player in screen["players"]] == [200, 198]
        assert client.post(f"{path}/act", json={"version": screen["version"], "action": "check"}).status_code == 200
        assert client.get(f"{path}/hands/1").json()["view"]["payoffs"] == [1, -1]
        assert client.get(f"{path}/invitation", headers={"Authorization": "Bearer host-key"}).status_code == 200
