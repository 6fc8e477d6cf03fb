"""Coming to a room and going, and what that does to the chips and the ledger."""

import json

from rulekit.storage import room as saved_room
from rulekit.storage.database import Database
from rulekit.storage.rooms import SavedRooms
from tests.web.guests import SHORT, Party, player


def ledger(room):
    return [(one["name"], one["buy_ins"], one["net"]) for one in room.get(room.host, "ledger")["accounts"]]


def test_people_come_and_go_and_the_game_changes_and_the_ledger_adds_up(party):
    room = party("Ann", "Bob", "Cy", stack=50)
    room.deal_one()
    room.join("Di")
    assert player(room.do("Cy", "leave"), "Cy")["leaving"]
    room.do(room.host, "game", variant="five-card-draw")
    assert "half" in room.refused("Ann", "rebuy")[1]
    for action in ({"action": "raise", "amount": 50}, {"action": "call"}):
        name, screen = room.asked()
        room.do(name, "act", version=screen["version"], **action)
    _, screen = room.asked()
    [broke] = [one["name"] for one in screen["players"] if one["broke"]]
    assert (player(screen, "Cy")["left"], screen["room"]["next_game"]) == (True, "Five-Card Draw")
    assert (room.refused("Cy", "rebuy")[0], room.get("Cy", "hands")["hands"][0]["seat"]) == (403, 2)
    room.do(broke, "rebuy")
    room.do("Di", "sit-out", out=True)
    room.deal_one()
    screen = room.get("Di")
    assert (screen["variant"], len(screen["view"]["seats"])) == ("five-card-draw", 2)
    assert f"{broke} buys in again" in screen["notices"]
    room.finish()
    ledger = room.get(room.invitation, "ledger")
    nets = {one["name"]: one["net"] for one in ledger["accounts"]}
    assert (sum(one["bought"] for one in ledger["accounts"]), sum(nets.values())) == (250, 0)
    for debt in ledger["payments"]:
        nets[debt["payer"]] += debt["amount"]
        nets[debt["payee"]] -= debt["amount"]
    assert ledger["payments"]
    assert not any(nets.values())


def test_who_goes_before_the_first_deal_has_no_line_in_the_ledger(party):
    room = party("Anm", "Bob", schedule=SHORT)
    room.do(room.host, "computers")
    room.do(room.host, "remove", player=2)
    for name, again in (("Anm", "Ann"), ("Bob", "Bob")):
        room.do(name, "leave")
        room.join(again)
    assert room.get("Anm")["room"]["you"] == 0
    assert ledger(room) == [("Ann", 1, 0), ("Bob", 1, 0)]


def test_who_comes_back_keeps_their_line_however_they_type_their_name(party):
    room = party(pace="slow")
    room.deal_one()
    room.do("Bob", "act", version=room.get("Bob")["version"], action="fold")
    room.do("Bob", "leave")
    room.join(" bob")
    assert ledger(room) == [("Ann", 1, 1), ("Bob", 2, -1)]


def test_coming_back_is_no_way_round_a_ban_on_rebuys(party):
    room = party(rebuys=False, stack=50, pace="slow")
    room.deal_one()
    for name, action in (("Bob", {"action": "raise", "amount": 50}), ("Ann", {"action": "call"})):
        screen = room.do(name, "act", version=room.get(name)["version"], **action)
    loser, winner = (one["name"] for one in sorted(screen["players"], key=lambda one: one["stack"]))
    room.do(loser, "leave")
    room.do(winner, "leave")
    assert "no rebuys" in room.refused(room.invitation, "join", name=loser)[1]
    room.join(winner)
    assert player(room.get(winner), winner)["stack"] == 100


def test_those_who_cannot_afford_the_next_level_may_buy_in(party):
    room = party(schedule={"games": ["casino"], "levels": {"times": [1, 50], "rounds": 1}}, stack=200)
    room.do(room.host, "start")
    room.finish()
    screen = room.get("Ann")
    assert (screen["waiting"], player(screen, "Ann")["broke"]) == ("players", True)
    room.do("Ann", "rebuy")
    assert room.asked()[1]["options"][0]["min"] == 250


def test_the_stays_in_a_room_are_capped(party, monkeypatch):
    monkeypatch.setattr(saved_room, "MOST_MEMBERS", 2)
    room = party()
    room.do("Ann", "leave")
    assert "taken 2 times" in room.refused(room.invitation, "join", name="Ann")[1]


def test_a_computer_that_a_doctored_room_names_is_not_imported(client, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("open(__file__ + '.ran', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    room = Party(client, variant="holdem")
    saved = json.loads(SavedRooms(Database()).text(room.id))
    saved["members"][1]["bot"] = "planted:Bot"
    with Database().writing() as connection:
        connection.execute("UPDATE rooms SET document = ?", (json.dumps(saved | {"pace": "fast"}),))
    client.app.state.house._rooms.clear()
    with room.socket("Ann"):
        room.do(room.host, "start")
        assert "Bob folds" in room.until(lambda screen: screen["room"]["hands"])["log"]
    assert not (tmp_path / "planted.py.ran").exists()
