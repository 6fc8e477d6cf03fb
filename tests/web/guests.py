"""Playing in a room, through its routes and its socket."""

import time
from contextlib import contextmanager

from tests.web.playing import PASSIVE

SHORT = {"games": ["holdem"], "tournament": True, "stack": 8, "levels": {"times": [1, 2], "rounds": 2}}


class Party:
    """A room, with its host's key, its invitation and its guests' secrets by name."""

    def __init__(self, client, names=("Ann", "Bob"), **form):
        self.client, self.secrets, self.ids = client, {}, {}
        opened = client.post("/api/rooms", json={"pace": "instant"} | form)
        assert opened.status_code == 201, opened.text
        self.opened = opened.json()
        self.id, self.host, self.invitation = (self.opened[key] for key in ("id", "host_key", "invitation"))
        self.invitation = self.invitation["key"]
        for name in names:
            self.join(name)

    def send(self, method, key, route="", **body):
        path = f"/api/rooms/{self.id}/{route}".rstrip("/")
        headers = {"Authorization": f"Bearer {self.secrets.get(key, key)}"}
        return self.client.request(method, path, headers=headers, json=body if method == "POST" else None)

    def get(self, key, route=""):
        response = self.send("GET", key, route)
        assert response.status_code == 200, response.text
        return response.json()

    def do(self, key, route, **body):
        response = self.send("POST", key, route, **body)
        assert response.is_success, response.text
        return response.json()

    def refused(self, key, route, **body):
        response = self.send("POST", key, route, **body)
        return response.status_code, response.json().get("error")

    def join(self, name):
        joined = self.do(self.invitation, "join", name=name)
        self.secrets[name], self.ids[name] = joined["secret"], joined["player"]

    @contextmanager
    def socket(self, key):
        with self.client.websocket_connect(f"ws://127.0.0.1/api/rooms/{self.id}/live") as socket:
            socket.send_json({"key": self.secrets.get(key, key)})
            yield socket

    def until(self, reached, key=None):
        """The first screen for a key, by default the host's, that passes a test."""
        deadline = time.monotonic() + 60
        while not reached(screen := self.get(key or self.host)):
            assert time.monotonic() < deadline, screen["waiting"]
            time.sleep(0.002)
        return screen

    def deal_one(self):
        """Have one more round dealt, and no more."""
        before = self.get(self.host)["round"]
        self.do(self.host, "start")
        self.until(lambda screen: screen["round"] > before)
        self.do(self.host, "stop")

    def asked(self):
        """The name of the guest who is to decide, with their screen; or None, with the host's, if play has ended."""
        while True:
            screen = self.until(lambda screen: screen["waiting"] not in ("computer", "deal"))
            if screen["waiting"] not in ("other", "choose"):
                return None, screen
            key, value = ("id", screen["choice"]["player"]) if screen["choice"] else ("seat", screen["view"]["to_act"])
            player = next(player for player in screen["players"] if player[key] == value)
            if not player["leaving"]:
                return player["name"], self.get(player["name"])

    def act(self, name, action, **more):
        """Wait for a guest's turn, and play it. Gives their screen."""
        screen = self.until(lambda screen: screen["waiting"] == "person", name)
        return self.do(name, "act", version=screen["version"], action=action, **more)

    def step(self, random=None):
        """Make the next decision, passively or at random. False if there is none."""
        name, screen = self.asked()
        if name:
            route, body = decision(screen, random)
            self.do(name, route, **body)
        return bool(name)

    def finish(self, random=None):
        while self.step(random):
            pass


def decision(screen, random=None):
    """The route and the body of an answer to a screen."""
    body = {"version": screen["version"]}
    if screen["waiting"] == "choose":
        return "choose", body | {"game": screen["choice"]["games"][-1]["game"]}
    if layout := screen["layout"]:
        amounts = [layout["bets"][0]["min"]] + [None] * (len(layout["bets"]) - 1)
        return "bets", body | {"bets": [{"seat": layout["people"][0]["seat"], "amounts": amounts}]}
    options = {option["name"]: option for option in screen["options"]}
    option = random.choice(screen["options"]) if random else next(options[n] for n in PASSIVE if n in options)
    if "only" in option:
        body["cards"] = option["only"][0]
    elif among := next((key for key in ("cards", "choices") if option[key] is not None), None):
        body[among] = option[among][: min(option["max"], max(option["min"], 2)) if among == "cards" else option["min"]]
    return "act", body | {"action": option["name"]}


def player(screen, name):
    """The latest to have had this name."""
    return max((one for one in screen["players"] if one["name"] == name), key=lambda one: one["id"])


def last_words(socket):
    """Every message up to the refusal with which a socket is closed."""
    messages = [socket.receive_json()]
    while "error" not in messages[-1]:
        messages.append(socket.receive_json())
    return messages
