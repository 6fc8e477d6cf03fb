"""Coming to a room and going, and what that does to the chips and the ledger."""

import json

import pytest

import rulekit
from rulekit.storage import room as saved_room
from rulekit.storage.database import Database
from rulekit.storage.room import Room
from rulekit.storage.rooms import SavedRooms
from rulekit.storage.variants import save_variant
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


def test_a_rotation_passes_over_a_game_that_nobody_can_afford(party):
    rising = {"games": ["holdem", "casino", "razz"], "rounds": 1, "levels": {"times": [1, 50], "rounds": 1}}
    room = party(schedule=rising, stack=200, rebuys=False)
    room.deal_one()
    room.finish()
    room.do(room.host, "start")
    screen = room.until(lambda screen: screen["round"] == 2 or screen["waiting"] == "players")
    assert screen["notices"][1:] == ["Too few have the chips for Six-Deck Casino Blackjack", "The game is now Razz"]


def test_computers_play_a_game_that_no_person_can_afford_and_the_rotation_goes_on(party, deals):
    deals.cards = "2c As 7d Ah 3s Kc 9h 4d 5s Jc 6s Qh"
    games = ["holdem", {"variant": "casino", "times": 40}]
    room = party("Ann", schedule={"games": games, "rounds": 1}, stack=200, rebuys=False)
    room.do(room.host, "computers", bot="caller")
    room.deal_one()
    room.finish()
    room.do(room.host, "start")
    screen = room.until(lambda screen: screen["round"] == 3 or screen["waiting"] == "players")
    assert [len(hand["players"]) for hand in room.get("Ann", "hands")["hands"]] == [1, 2]
    assert screen["variant"] == "holdem"


@pytest.mark.parametrize("leaver", ["Ann", "Bob", "Cy"])
def test_who_leaves_before_a_wager_stakes_nothing_and_the_others_play_on(party, leaver):
    room = party("Ann", "Bob", "Cy", variant="casino")
    room.deal_one()
    room.finish()
    room.deal_one()
    before = dict(zip(room.ids, ledger(room), strict=True))[leaver]
    room.do(leaver, "leave")
    room.finish()
    hand = room.get(room.host, "hands/2")
    others = [name for name in room.ids if name != leaver]
    assert [line for line in hand["log"] if " bets " in line] == [f"{name} bets 5" for name in others]
    assert before in ledger(room)
    assert player(room.get(others[0]), others[0])["seat"] == 0


def test_who_leaves_after_a_wager_cannot_take_it_back(party, deals):
    deals.cards = "9h 9d 7c 7s Kh Kd"
    room = party("Ann", "Bob", variant="house")
    room.deal_one()
    first, _ = room.asked()
    room.step()
    room.do(first, "leave")
    room.finish()
    assert {name: net for name, _, net in ledger(room)} == {"Ann": -10, "Bob": -10}


def test_who_leaves_does_not_go_to_war(party, deals):
    deals.cards = "9h 9d"
    room = party("Ann", variant="war")
    room.deal_one()
    while room.asked()[1]["options"][0]["name"] != "raise":
        room.step()
    room.do("Ann", "leave")
    assert "Ann surrenders" in room.until(lambda screen: screen["room"]["hands"])["log"]


def test_a_round_that_its_only_player_leaves_is_dropped(party):
    room = party("Ann", variant="ultimate-holdem")
    room.do(room.host, "start")
    room.asked()
    room.do("Ann", "leave")
    room.until(lambda screen: screen["waiting"] == "players")
    assert ledger(room) == [("Ann", 1, 0)]
    assert not Room.from_json(SavedRooms(Database()).text(room.id)).present
    room.join("Bob")
    assert room.asked()[0] == "Bob"


@pytest.mark.parametrize(("game", "remembered"), [("casino", True), ("single-deck", False)])
def test_the_cards_that_were_seen_outlast_a_dropped_round(party, game, remembered):
    room = party("Ann", variant="casino")
    room.deal_one()
    room.finish()
    room.deal_one()
    seen = Room.from_json(SavedRooms(Database()).text(room.id)).table.game.view().seen
    room.do("Ann", "leave")
    room.until(lambda screen: not screen["view"])
    saved = Room.from_json(SavedRooms(Database()).text(room.id))
    saved.join("Bob", None)
    saved.change_game(game, rulekit.load(game))
    saved.deal()
    assert len(seen) >= 4
    assert saved.table.game.view(0).seen == seen * remembered


def test_bets_that_are_handed_in_stay_with_their_owner_when_another_is_dealt_out(party):
    backed = '<side-bet name="Middle" on="middle"><pay total="10" odds="2:1"/></side-bet>'
    backed += '<deal to="board" board="middle" up="2"/>'
    text = rulekit.dumps(rulekit.load("house")).replace("<deal ", backed + "<deal ", 1)
    room = party(variant=save_variant("mixed", text).name)
    room.deal_one()
    room.do("Bob", "bets", version=room.get("Bob")["version"], bets=[{"seat": 1, "amounts": [30, 7]}])
    room.do("Ann", "leave")
    screen = room.until(lambda screen: screen["log"])
    assert screen["log"][0] == "Bob bets 30"
