"""A level that cannot be played, and what is left to a host whose room cannot be opened."""

import json
from pathlib import Path

import pytest

from rulekit.format.schedules import review_schedule
from rulekit.storage.database import Database
from tests.web.guests import Party
from tests.web.playing import finish, start
from tests.web.test_tournaments import THREE_HANDS, all_in_and_called, tournament

RUINED = Path(__file__).parents[1] / "fixtures" / "format-2" / "room-at-a-refused-level.json"


def damage(client, kind, change):
    """Change the one saved room or table, and have the server read it again."""
    with Database().writing() as connection:
        document = json.loads(connection.execute(f"SELECT document FROM {kind}").fetchone()[0])
        change(document)
        connection.execute(f"UPDATE {kind} SET document = ?", (json.dumps(document),))
    client.app.state.house._rooms.clear()


def spoil_the_rules(document):
    document["table"]["round"]["variant"] = "<variant"


@pytest.mark.parametrize("levels", ["1 2 2.666667 5", "1.000001 2 3", "1 3 5 7.000001 9 11"])
def test_every_level_is_checked(levels):
    games = '<games><game variant="holdem" times="0.5"/></games>'
    review = review_schedule(f'<schedule title="Thirds">{games}<levels rounds="1" times="{levels}"/></schedule>')
    number = next(at for at, level in enumerate(levels.split(), 1) if "." in level)
    assert review.schedule is None
    assert f"as in level {number}" in review.problems[0].message


def test_a_room_that_was_saved_before_such_a_level_plays_it_at_the_last_stakes(client):
    room, text = Party(client, (), variant="holdem"), RUINED.read_text()
    with Database().writing() as connection:
        connection.execute("UPDATE rooms SET document = ?, version = ?", (text, json.loads(text)["version"]))
    room.host = "host-key"
    assert sorted(account["net"] for account in room.get(room.host, "ledger")["accounts"]) == [-1, 1]
    blinds = []
    room.do(room.host, "settings", pace="instant")
    for player in (0, 1):
        room.do(room.host, "remove", player=player)
    for name in ("Cy", "Di"):
        room.invitation = room.host
        room.join(name)
    with room.socket(room.host):
        for _ in range(2):
            room.deal_one()
            blinds.append(room.get(room.host)["stakes"][0])
            room.finish()
    assert blinds == ["Blinds 1/2", "Blinds 2.5/5"]


@pytest.mark.parametrize("change", [spoil_the_rules, lambda document: document.update(members=None)])
def test_the_host_of_a_room_that_cannot_be_opened_reads_its_ledger_and_closes_it(client, change):
    room = Party(client, variant="holdem")
    with room.socket(room.host):
        room.deal_one()
        room.finish()
    ledger = room.get(room.host, "ledger")
    assert ledger["payments"]
    damage(client, "rooms", change)
    assert room.send("GET", room.host).json()["unopenable"]
    for key in ("Ann", room.invitation, "a-guess"):
        assert room.send("GET", key, "ledger").status_code == room.send("DELETE", key).status_code == 503
    assert room.get(room.host, "ledger") == ledger
    assert room.send("DELETE", room.host).status_code == 204
    assert room.send("GET", room.host).status_code == 404


def test_a_table_that_cannot_be_opened_still_has_its_ledger(client):
    path = f"/api/tables/{finish(client, start(client, 'kuhn', computers=1))['id']}"
    ledger = client.get(f"{path}/ledger").json()
    assert ledger["payments"]
    damage(client, "tables", spoil_the_rules)
    assert client.get(path).status_code == 503
    assert client.get(f"{path}/ledger").json() == ledger


@pytest.mark.long
@pytest.mark.parametrize(("folder", "schedule"), [(None, "club-tournament"), ("Cy", tournament())])
def test_the_ledger_of_a_damaged_tournament_keeps_its_money_and_places(client, deals, folder, schedule):
    deals.cards = THREE_HANDS
    room = Party(client, ("Ann", "Bob", "Cy"), schedule=schedule)
    with room.socket(room.host):
        room.deal_one()
        if folder:
            room.act(folder, "fold")
        all_in_and_called(room, "Ann")
    ledger = room.get(room.host, "ledger")
    assert ledger["prizes"]
    bobs_stack = room.get(room.host)["players"][1]["buy_in"]
    damage(client, "rooms", spoil_the_rules)
    assert room.send("GET", room.host).json()["unopenable"]
    assert room.get(room.host, "ledger") == ledger
    damage(client, "rooms", lambda document: document["table"]["progress"].update(schedule="<schedule"))
    in_chips = room.get(room.host, "ledger")
    assert (in_chips["prizes"], in_chips["accounts"][1]["net"]) == ([], -bobs_stack)
