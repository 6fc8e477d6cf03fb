"""Many rooms at once on a real `rulekit serve`, which is then killed in the middle of their play."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.timing import Line, figure

ROOMS, SEATS = 50, 6
THINKING = 1.0
"""The mean seconds that a guest takes over a move. Each takes from half to one and a half times that."""

_GAMES = ("holdem", "seven-card-stud", "omaha-hi-lo", "five-card-draw", "baseball")
_CUT_OFF = (OSError, EOFError, ConnectionClosed)


class Outcome(NamedTuple):
    """What came of a night."""

    moves: int
    """How many moves were acknowledged."""
    delays: list[float]
    """For each move and each other seat, the seconds from sending the move until that seat had it; in order."""
    failures: list[str]
    """The requests and sockets that failed before the kill."""
    load: float
    """The share of one core that the server used."""
    lost: int
    """How many rooms lacked an acknowledged move after the restart."""
    resumed: int
    """How many guests then had their seat and their cards again."""


def rooms(seconds: float) -> Iterator[Line]:
    """Six guests in each of fifty rooms play for ten times `seconds`."""
    night = play_a_night(ROOMS, 10 * seconds, THINKING)
    median, slow = (1000 * night.delays[int(share * len(night.delays))] if night.delays else 0 for share in (0.5, 0.95))
    yield Line(
        f"A move reaches the other seats: {ROOMS} rooms of {SEATS}, {THINKING:g} s a move",
        f"{figure(slow)} ms at the 95th percentile, {figure(median)} ms at the median; {night.moves:,} moves,"
        f" {len(night.failures)} failed, {night.load:.0%} of a core",
        target="at most 200 ms, and none failed",
        met=0 < slow <= 200 and not night.failures,
    )
    yield Line(
        "The same rooms after `kill -9`",
        f"{night.lost} lost a move; {night.resumed} of {ROOMS * SEATS} guests resumed",
        target="none lost, and all resumed",
        met=not night.lost and night.resumed == ROOMS * SEATS,
    )


def play_a_night(count: int, seconds: float, thinking: float) -> Outcome:
    """Play in so many rooms for so long, kill the server, start another, and have every room play on."""
    with tempfile.TemporaryDirectory() as home:
        return asyncio.run(_night(home, count, seconds, thinking))


async def _night(home: str, count: int, seconds: float, thinking: float) -> Outcome:
    parties = [_Party(number, thinking) for number in range(count)]
    with _serving(home) as (server, port):
        for party in parties:
            await party.open(port)
        playing = [asyncio.create_task(party.play()) for party in parties]
        began, used = time.perf_counter(), sum(psutil.Process(server.pid).cpu_times()[:2])
        await asyncio.sleep(seconds)
        while not all(party.moves or party.failures for party in parties) and time.perf_counter() < began + 60:
            await asyncio.sleep(0.1)
        killed = time.perf_counter()
        load = (sum(psutil.Process(server.pid).cpu_times()[:2]) - used) / (killed - began)
        failures = [failure for party in parties for failure in party.failures]
        server.kill()
        await asyncio.gather(*playing)
    delays = sorted(delay for party in parties for delay in party.delays(killed))
    with _serving(home) as (_, port):
        after = [await party.resume(port) for party in parties]
    lost, resumed = map(sum, zip(*after, strict=True))
    return Outcome(sum(len(party.moves) for party in parties), delays, failures, load, lost, resumed)


@contextmanager
def _serving(home: str) -> Iterator[tuple[subprocess.Popen[str], int]]:
    command, environment = [sys.executable, "-m", "rulekit", "serve", "--port", "0"], {"RULEKIT_HOME": home}
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(re.findall(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
        finally:
            server.kill()


class _Party:
    """The guests of one room. Each has a socket, and makes a new connection for each move."""

    def __init__(self, number: int, thinking: float) -> None:
        self.game, self.random, self.thinking = _GAMES[number % len(_GAMES)], Random(number), thinking
        self.port, self.path, self.secrets, self.sockets, self.failures = 0, "/api/rooms", [], [], []
        self.moves: list[tuple[int, float, int]] = []
        self.arrivals: list[list[tuple[int, float]]] = [[] for _ in range(SEATS)]
        self.latest, self.acknowledged = [""] * SEATS, (0, "")

    async def open(self, port: int) -> None:
        self.port = port
        room = json.loads(await self._post("", "", {"variant": self.game, "pace": "fast", "stack": 10_000}))
        self.path, self.host = f"/api/rooms/{room['id']}", room["host_key"]
        for guest in range(SEATS):
            joined = await self._post("/join", room["invitation"]["key"], {"name": f"Guest {guest + 1}"})
            self.secrets.append(json.loads(joined)["secret"])
        self.sockets = [await self._socket(secret) for secret in self.secrets]

    async def play(self) -> None:
        try:
            await asyncio.sleep(self.random.random() * self.thinking)
            await self._post("/start", self.host, {})
            async with asyncio.TaskGroup() as guests:
                for guest in range(SEATS):
                    guests.create_task(self._follow(guest, guests))
        except* (*_CUT_OFF, RuntimeError) as errors:
            self.failures += map(repr, errors.exceptions)

    def delays(self, killed: float) -> Iterator[float]:
        for mover, sent, version in self.moves:
            for guest in set(range(SEATS)) - {mover}:
                yield next((at for seen, at in self.arrivals[guest] if seen >= version), killed) - sent

    async def resume(self, port: int) -> tuple[bool, int]:
        """Whether a move was lost, and how many guests are back with all that they had been shown."""
        self.port = port
        sockets = [await self._socket(secret) for secret in self.secrets]
        screens = [json.loads(await socket.recv()) for socket in sockets]
        mover, answer = self.acknowledged
        lost = not answer or not _follows(json.loads(answer), screens[mover])
        resumed = sum(_follows(json.loads(text), screen) for text, screen in zip(self.latest, screens, strict=True))
        for guest, screen in enumerate(screens):
            if screen["waiting"] == "person":
                await self._post("/act", self.secrets[guest], self._decision(screen))
        for socket in sockets:
            socket.transport.abort()
        return lost, resumed

    async def _follow(self, guest: int, tasks: asyncio.TaskGroup) -> None:
        answered = 0
        while True:
            text = await self.sockets[guest].recv()
            if not (found := re.search(r'"version":(\d+)', text)):
                if json.loads(text) != {"ping": True}:
                    raise RuntimeError(text)
                await self.sockets[guest].send('{"pong": true}')
                continue
            self.arrivals[guest].append((int(found[1]), time.perf_counter()))
            self.latest[guest] = text
            if '"waiting":"person"' in text and int(found[1]) > answered:
                answered = int(found[1])
                tasks.create_task(self._move(guest, json.loads(text)))

    async def _move(self, guest: int, screen: dict[str, Any]) -> None:
        await asyncio.sleep(self.thinking * self.random.uniform(0.5, 1.5))
        sent = time.perf_counter()
        answer = await self._post("/act", self.secrets[guest], self._decision(screen))
        self.moves.append((guest, sent, screen["version"] + 1))
        self.acknowledged = guest, answer

    def _decision(self, screen: dict[str, Any]) -> dict[str, Any]:
        options = screen["options"]
        weights = [{"fold": 1, "raise": 1}.get(option["name"], 8) for option in options]
        [option] = self.random.choices(options, weights)
        picked = {key: option[key][: option["min"]] for key in ("cards", "choices") if option[key] is not None}
        return {"version": screen["version"], "action": option["name"]} | picked

    async def _socket(self, secret: str) -> ClientConnection:
        socket = await connect(f"ws://127.0.0.1:{self.port}{self.path}/live", proxy=None, open_timeout=60)
        await socket.send(json.dumps({"key": secret}))
        return socket

    async def _post(self, route: str, key: str, body: dict[str, Any]) -> str:
        # An HTTP library would take more of the machine than the server does.
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        text = json.dumps(body)
        writer.write(
            f"POST {self.path}{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
            f"Connection: close\r\nContent-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        try:
            head = await reader.readuntil(b"\r\n\r\n")
            answer = (await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))).decode()
        finally:
            writer.close()
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{route}: {answer}")
        return answer


def _follows(before: dict[str, Any], after: dict[str, Any]) -> bool:
    """Whether a screen is for the same guest as an earlier one, and has all that had happened in that."""
    if after["room"]["you"] != before["room"]["you"] or after["version"] < before["version"]:
        return False
    if after["round"] != before["round"]:
        return after["round"] > before["round"]
    own = [event for event in before["view"]["events"] if event["seat"] == before["view"]["seat"]]
    return len(after["log"]) >= len(before["log"]) and all(event in after["view"]["events"] for event in own)
