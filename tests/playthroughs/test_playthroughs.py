"""Every variant plays as it is recorded. `recorder.py` says how to record a change that is meant."""

import re

import pytest

from rulekit.core import stream
from tests.invariants import ALL_ACTIONS
from tests.playthroughs.recorder import FILES, RECORDED, playthrough


def recorded(name):
    return (RECORDED / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", FILES)
def test_a_variant_plays_as_recorded(name):
    assert playthrough(name).splitlines() == recorded(name).splitlines()


def test_the_recordings_hold_every_action_and_kind_of_event():
    assert {path.stem for path in RECORDED.iterdir()} == set(FILES)
    kinds = {kind for name in FILES for kind in re.findall(r"  <([a-z-]+)", recorded(name))}
    others = "deal burn shuffle ante blind peek bust show return win settle settle-side-bet settle-insurance"
    others += " stake qualify settle-bonus trigger wild choose receive forfeit"
    assert kinds >= {*ALL_ACTIONS, *others.split()}


def test_a_reordered_stream_of_an_unlimited_deck_shows(monkeypatch):
    words = stream._WORDS
    monkeypatch.setattr(stream, "_WORDS", lambda block: words(block)[::-1])
    assert playthrough("house") != recorded("house")
