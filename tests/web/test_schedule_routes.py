"""Schedules in the lobby and at one screen."""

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
    assert {"horse", "dealers-choice", "sit-and-go"} == {one["name"] for one in client.get("/api/schedules").json()}
    assert client.post("/api/schedules/check", json=SHORT).json()["tournament"]
    for bad in ({"games": ["variants/holdem.xml"]}, SHORT | {"title": "\0"}, SHORT | {"levels": {"times": [1]}}):
        assert client.post("/api/schedules/check", json=bad).status_code == 400
    for form, status in (
        ({"schedule": "schedules/horse.xml"}, 404),
        ({}, 422),
        ({"schedule": SHORT, "raises": 1}, 400),
    ):
        assert [client.post(path, json=form).status_code for path in ("/api/rooms", "/api/tables")] == [status] * 2
