"""Schedules in the lobby and at one screen."""

import time

import pytest

from tests.web.guests import SHORT
from tests.web.playing import post, step


def test_one_screen_follows_a_choice_of_games(client):
    players = [{"name": "Ann"}, {"bot": "caller"}, {"name": "Bob"}]
    schedule = {"games": ["holdem", {"variant": "razz", "times": 2}], "order": "choice"}
    state = client.post("/api/tables", json={"schedule": schedule, "players": players}).json()
    assert (state["waiting"], state["view"], state["choice"]["player"]) == ("choose", None, 2)
    assert client.get(f"/api/tables/{state['id']}/rules?game=1").json()["variant"] == "razz"
    assert [post(client, state, route).status_code for route in ("look", "advance", "help")] == [400] * 3
    for game, name in ((1, "razz"), (0, "holdem")):
        state = post(client, state, "deal", game=game).json()
        assert (state["variant"], state["schedule"]["game"]) == (name, game)
        while state["waiting"] not in ("choose", "deal"):
            state = step(client, state)
    assert "a computer chooses" in post(client, state, "deal", game=0).json()["error"]
    assert step(client, state)["notices"][0].startswith("Computer 1 chooses")
    assert sum(one["net"] for one in client.get(f"/api/tables/{state['id']}/ledger").json()["accounts"]) == 0


def test_one_screen_plays_a_tournament(client):
    state = client.post("/api/tables", json={"schedule": SHORT, "players": [{}, *[{"bot": "caller"}] * 2]}).json()
    while state["waiting"] != "finished":
        state = step(client, state)
    assert [one["stack"] for one in state["players"] if one["place"] == 1] == [24]
    assert post(client, state, "deal").json()["error"] == "the tournament is over"


def test_schedules_are_listed_and_checked_and_never_paths(client):
    listed = {one["name"] for one in client.get("/api/schedules").json()}
    assert listed == {"horse", "dealers-choice", "sit-and-go", "club-tournament"}
    assert client.post("/api/schedules/check", json=SHORT).json()["tournament"]
    for bad in ({"games": ["variants/holdem.xml"]}, SHORT | {"title": "\0"}, SHORT | {"levels": {"times": [1]}}):
        assert client.post("/api/schedules/check", json=bad).status_code == 400
    for form, status in (
        ({"schedule": "schedules/horse.xml"}, 404),
        ({}, 422),
        ({"schedule": SHORT, "raises": 1}, 400),
    ):
        assert [client.post(path, json=form).status_code for path in ("/api/rooms", "/api/tables")] == [status] * 2


def timed_table(client):
    schedule = {"games": ["holdem"], "levels": {"times": [1, 2], "minutes": 10}}
    return client.post("/api/tables", json={"schedule": schedule, "players": [{}, {"bot": "caller"}]}).json()


def seconds_left_in_an_hour(client, state, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time: now() + 3600)
        return client.get(f"/api/tables/{state['id']}").json()["schedule"]["next_level"]["seconds"]


def test_the_level_clock_stops_for_a_pause_and_a_move_starts_it(client, monkeypatch):
    state = timed_table(client)
    paused = client.post(f"/api/tables/{state['id']}/clock", json={"running": False}).json()["schedule"]["next_level"]
    assert seconds_left_in_an_hour(client, state, monkeypatch) == paused["seconds"]
    assert seconds_left_in_an_hour(client, step(client, state), monkeypatch) <= paused["seconds"] - 59


def test_the_level_clock_stops_a_minute_after_a_table_was_last_heard_from(client, monkeypatch):
    state = timed_table(client)
    left = state["schedule"]["next_level"]["seconds"]
    assert seconds_left_in_an_hour(client, state, monkeypatch) == pytest.approx(left - 60, abs=20)


@pytest.mark.parametrize("length", [{"rounds": 2}, {"minutes": 2}])
def test_a_tournament_is_skipped_to_its_end_once_its_people_are_out(client, length):
    players = [{"stack": 2}, *[{"bot": "caller", "stack": 20}] * 3]
    schedule = SHORT | {"levels": {"times": [1, 2]} | length}
    state = client.post("/api/tables", json={"schedule": schedule, "players": players}).json()
    assert "no person left" in post(client, state, "skip").json()["error"]
    while not state["players"][0]["place"]:
        state = step(client, state)
    assert state["waiting"] == "deal"
    while state["waiting"] != "finished":
        state = post(client, state, "skip").json()
    assert state["schedule"]["level"] > 2
    assert [one["stack"] for one in state["players"] if one["place"] == 1] == [62]
    assert post(client, state, "skip").json()["error"] == "the tournament is over"
