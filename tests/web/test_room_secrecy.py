"""All that a room sends to each guest, to its host and to a watcher is searched for what they may not see."""

import json
import re
from contextlib import ExitStack
from random import Random

import pytest

from rulekit.format.catalog import shipped
from rulekit.format.load import loads
from rulekit.storage.room import Room
from rulekit.storage.rooms import SavedRooms
from rulekit.storage.variants import save_variant
from rulekit.web.rooms import history, screens
from tests.web.guests import Party, decision, last_words
from tests.web.test_secrecy import cards_in, may_see


class Wire:
    """A client that keeps each response with its key, and each version of the room as it was saved."""

    def __init__(self, client, monkeypatch):
        self.client, self.post, self.websocket_connect = client, client.post, client.websocket_connect
        self.heard, self.saved = [], {}

        def noting(rooms, changes, save=SavedRooms.save):
            self.saved |= {change.version: change.text for change in changes}
            return save(rooms, changes)

        monkeypatch.setattr(SavedRooms, "save", noting)

    def request(self, method, path, headers, json):
        response = self.client.request(method, path, headers=headers, json=json)
        text = response.text + str(dict(response.headers))
        self.heard.append((headers["Authorization"].removeprefix("Bearer "), path, text, max(self.saved, default=0)))
        return response


def play_and_listen(client, monkeypatch, name):
    """Plays a round, and gives the room, with (key, path, text, latest version) for all that was sent."""
    wire, random = Wire(client, monkeypatch), Random(name)
    room = Party(wire, ("Ann", "Bob", "Cy"), variant=name)
    keys = [room.host, room.invitation, *room.secrets.values()]
    with ExitStack() as stack:
        sockets = [stack.enter_context(room.socket(key)) for key in keys]
        room.deal_one()
        room.join("Late")
        keys.append(room.secrets["Late"])
        while (asked := room.asked())[0]:
            route, body = decision(asked[1])
            room.send("POST", random.choice(keys), "act", version=body["version"], action="peek")
            if name in ("holdem", "indian-poker", "teen-patti") and asked[0] == "Bob":
                room.do("Bob", "help", version=body["version"])
            elif asked[0] == "Cy" and "fold" in [option["name"] for option in asked[1]["options"]]:
                body = {"version": body["version"], "action": "fold"}
            room.do(asked[0], route, **body)
        steps = room.get(room.host, "hands/1")["steps"]
        for key in keys:
            downloads = [f"download?format={kind}" for kind in ("text", "json", "phh")]
            for route in ("", "hands", "hands/1", f"hands/1?step={random.randrange(steps)}", "ledger", *downloads):
                room.send("GET", key, route)
        room.send("DELETE", room.host)
        for key, socket in zip(keys, sockets, strict=False):
            wire.heard += [(key, "push", json.dumps(one, ensure_ascii=False), 0) for one in last_words(socket)[:-1]]
    return room, wire


def search(room, wire, seed):
    """Fails if anything secret was sent. Gives how many cards there were to give away."""
    states = {version: Room.from_json(text) for version, text in wire.saved.items()}
    last, hidden = states[max(states)], 0
    members = {secret: room.ids[name] for name, secret in room.secrets.items()}
    kept = [seed, seed.encode().hex(), last.host, last.invitation, *(member.digest for member in last.members)]
    for key, path, text, version in wire.heard:
        # The answer to a join is the one place for its secret.
        keys = [room.host, room.invitation, *members]
        assert sum(secret in text for secret in keys + kept) == path.endswith("/join"), "a key was sent"
        if path.endswith("/join"):
            continue
        # Text that is inside JSON, or run together as in PHH, must not slip through.
        text = re.sub(r"\\u(\w{4})", lambda found: chr(int(found[1], 16)), text.replace(room.id, ""))
        text = re.sub(r"(?<=\?\?)|(?<=[2-9TJQKA][cdhs])(?=[2-9TJQKA?])", " ", text)
        # That jokers are wild is a rule, and tells of no card.
        text = re.sub(r'"wild": ?\["joker"]|jokers', "", text)
        if step := re.search(r"step=(\d+)", path):
            state = next(one for one in states.values() if one.table.game and steps_of(one) >= int(step[1]))
        else:
            shown = re.search(r'"version": ?([1-9]\d*)', text)
            state = states[int(shown[1])] if shown else states[version]
        game, seat = state.table.game, state.seat_of(members.get(key))
        allowed = may_see(game, seat) if game else set()
        assert cards_in(text, last.table.variant.deck) <= allowed, f"a hidden card was sent: {path}"
        if game:
            hidden += len({card for event in game.events for card in event.cards} - allowed)
    return hidden


def steps_of(room):
    return len(json.loads(room.table.game.to_json())["actions"])


GAMES = ["holdem", "five-card-draw", "anaconda", "three-card-poker", "pai-gow", "casino"]
GAMES += [pytest.param(name, marks=pytest.mark.long) for name in ("guts", "indian-poker", "teen-patti", "home-holdem")]


@pytest.mark.parametrize("name", GAMES)
def test_nothing_hidden_is_sent(client, deals, monkeypatch, name):
    room, wire = play_and_listen(client, monkeypatch, name)
    assert len({key for key, path, *_ in wire.heard if path == "push"}) == 5
    assert search(room, wire, deals.seed)


@pytest.mark.parametrize(("where", "found"), [("push", "hidden card"), ("phh", "hidden card"), ("key", "a key")])
def test_the_search_finds_a_leak(client, deals, monkeypatch, where, found):
    if where == "phh":
        monkeypatch.setattr(history, "phh_as_seen", lambda game, *_: "".join(game.view(2).seats[2].cards))
    else:

        def leaky(room, wait, viewer, presence, honest=screens._question):
            cards = room.playing.view(1).seats[1].cards if room.playing else ()
            return honest(room, wait, viewer, presence) | {"note": cards if where == "push" else room.host}

        monkeypatch.setattr(screens, "_question", leaky)
    with pytest.raises(AssertionError, match=found):
        search(*play_and_listen(client, monkeypatch, "three-card-poker"), deals.seed)


@pytest.mark.parametrize(("name", "action"), [("anaconda", "pass"), ("stud-declare", "declare")])
def test_nothing_that_others_are_sent_depends_on_a_secret_choice(client, name, action):
    def seen(end):
        room = Party(client, variant=name)
        with room.socket(room.invitation) as socket:
            room.deal_one()
            while (asked := room.asked())[1]["options"][0]["name"] != action:
                room.do(asked[0], "act", **decision(asked[1])[1])
            (chooser, screen), option = asked, asked[1]["options"][0]
            among = "cards" if option["cards"] else "choices"
            choice = {among: option[among][::end][: option["min"]]}
            own = room.do(chooser, "act", version=screen["version"], action=action, **choice)
            while (pushed := socket.receive_json())["version"] < own["version"]:
                pass
            others = [room.get(key) for key in (room.host, *{"Ann", "Bob"} - {chooser})]
            assert room.send("GET", room.host, "hands/1").status_code == 404
        return own["log"], [screen | {"id": None} for screen in (pushed, *others)]

    (own, first), (other, second) = seen(1), seen(-1)
    assert own != other
    assert first == second


def test_the_cards_seen_since_the_shuffle_are_those_that_the_secret_was_shown(client):
    text = shipped()["holdem"].read_text().replace("<betting", '<deck penetration="0.8"/> <betting')
    room, shown = Party(client, ("Ann", "Bob", "Cy"), variant=save_variant("one shoe", text).name), {}
    deck = loads(text).deck
    with room.socket(room.host):
        for number in range(1, 5):
            if number == 3:
                # Somebody else takes Ann's name. After a refusal, the room is read back from its saved text.
                room.do(room.host, "remove", player=room.ids["Ann"])
                room.join("Ann")
                assert room.refused("Ann", "rebuy")[0] == 400
            room.deal_one()
            for key in (room.host, *room.secrets.values()):
                assert set(room.get(key)["view"]["seen"]) == shown.setdefault(key, set())
            while (asked := room.asked())[0]:
                room.do(asked[0], "act", version=asked[1]["version"], action="fold")
            for key in (room.host, *room.secrets.values()):
                assert set(room.get(key, f"hands/{number}")["view"]["seen"]) == shown[key]
                shown[key] |= cards_in(" ".join(room.get(key)["log"]), deck)
    assert [len(shown[key]) for key in (room.host, *room.secrets.values())] == [0, 4, 8, 8]
