"""Fifty tables at once on a real `rulekit serve`, which is killed in the middle of their play."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx2
import pytest

from tests.web.playing import post, serving, start, step

TABLES = 50
MOVES = 8
# The server closes an idle connection after five seconds, which on a slow machine can be just as it is used again.
NO_REUSE = httpx2.Limits(max_keepalive_connections=0)
GAMES = [("house", 0), ("casino", 2), ("holdem", 2), ("five-card-draw", 1), ("five-card-stud", 1)]


@pytest.mark.long
def test_fifty_tables_lose_nothing_to_a_kill():
    killed, all_seated, enough = threading.Event(), threading.Barrier(TABLES), threading.Semaphore(0)
    records = []

    def play(number):
        random, (variant, computers) = Random(number), GAMES[number % len(GAMES)]
        with httpx2.Client(base_url=url, timeout=120, trust_env=False, verify=False, limits=NO_REUSE) as client:
            try:
                state = start(client, variant, computers=computers, bot="random")
                all_seated.wait(120)
                while True:
                    if state["players"][0]["may_record"]:
                        name = f"Table {number} round {state['round']}"
                        response = post(client, state, "record", player=0, name=name)
                        assert response.status_code == 200
                        state = response.json()
                        records.append((name, state["players"][0]["winnings"]))
                    else:
                        state = step(client, state, random)
                    if state["version"] == MOVES + 1:
                        enough.release()
            except httpx2.TransportError:
                assert killed.is_set(), "a request failed before the kill"
                return state
            finally:
                enough.release()

    with ThreadPoolExecutor(TABLES) as pool, serving([sys.executable, "-m", "rulekit"]) as (process, url):
        playing = [pool.submit(play, number) for number in range(TABLES)]
        assert all(enough.acquire(timeout=240) for _ in playing)
        killed.set()
        process.kill()
        acknowledged = [future.result() for future in playing]

    assert min(state["version"] for state in acknowledged) > MOVES
    with serving([sys.executable, "-m", "rulekit"]) as (_, url), httpx2.Client(base_url=url, trust_env=False) as client:
        saved = {(record["name"], record["score"]) for record in client.get("/api/records").json()}
        assert records
        assert saved >= set(records)
        for before in acknowledged:
            after = client.get(f"/api/tables/{before['id']}").json()
            if after != before:
                # The request that the kill cut off had been saved, but not yet answered.
                assert after["version"] == before["version"] + 1
                same_round = after["round"] == before["round"]
                assert after["log"][: len(before["log"])] == before["log"] if same_round else before["view"]["over"]
            assert step(client, after)["version"] == after["version"] + 1
