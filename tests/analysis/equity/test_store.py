"""The disk cache of tables."""

import pytest

from rulekit.analysis.equity import store


def files(home):
    return list((home / "cache" / "equity").iterdir())


def test_a_table_is_built_once_for_each_key_and_version(home, monkeypatch):
    assert store.kept("a", lambda: b"first") == b"first"
    assert store.kept("a", lambda: b"again") == b"first"
    assert store.kept("b", lambda: b"other") == b"other"
    monkeypatch.setattr(store, "VERSION", store.VERSION + 1)
    assert store.kept("a", lambda: b"newer") == b"newer"
    assert len(files(home)) == 3


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"!"])
def test_a_damaged_table_is_built_again(home, damage):
    store.kept("a", lambda: b"first")
    [path] = files(home)
    path.write_bytes(damage(path.read_bytes()))
    assert store.kept("a", lambda: b"second") == b"second"
    assert store.kept("a", lambda: b"third") == b"second"


def test_a_cache_that_cannot_be_written_is_harmless(home):
    home.write_text("a file where the folder should be")
    assert store.kept("a", lambda: b"first") == b"first"
    assert store.kept("a", lambda: b"second") == b"second"
