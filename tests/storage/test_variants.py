import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulekit
from rulekit import paths
from rulekit.errors import RulekitError, StorageError, VariantError
from rulekit.format import catalog
from rulekit.storage.variants import NameTaken, file_name, save_variant, suggest_name


def game(title):
    return rulekit.dumps(rulekit.load("holdem")).replace("No-Limit Texas Hold'em", title)


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_saved_variant_loads_by_its_name(home):
    saved = save_variant("Friday's Game", game("Mine ♠"))
    assert saved.name == "fridays-game"
    assert files(home) == ["variants/fridays-game.xml"]
    assert rulekit.load("fridays-game").title == "Mine ♠"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  My  Game.XML ", "my-game"),
        ("../../outside", "outside"),
        ("/folder/game", "folder-game"),
        ("C:\\games\\mine", "c-games-mine"),
        (".hidden", "hidden"),
        ("--set", "set"),
        ("a\0b\nc\ud800", "a-b-c"),
        ("<b>bold</b>", "b-bold-b"),
        ("Cafe\u0301", "café"),
        ("तीन पत्ती", "तीन-पत्ती"),
    ],
)
def test_only_the_words_of_a_name_count(typed, name, tmp_path):
    assert save_variant(typed, game("Mine")).name == name
    assert files(tmp_path) == [f"rulekit-home/variants/{name}.xml"]


@given(st.text())
def test_any_text_gives_one_plain_name_that_stays_as_it_is(text):
    name = file_name(text)
    assert not set(name) & set('/\\.:*?"<>|\0 ')
    assert file_name(name) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "at least one letter"),
        ("..", "at least one letter"),
        ("x" * 49, "at most 48"),
        ("NUL", "Windows"),
        ("holdem", "comes with rulekit.*try my-holdem"),
        ("Hold'em.xml", "comes with rulekit"),
        ("Five Card Draw", "comes with rulekit"),
        ("ＨＯＵＳＥ", "comes with rulekit"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(typed, cause, home):
    with pytest.raises(RulekitError, match=cause):
        save_variant(typed, game("Mine"))
    assert files(home) == []


def test_a_file_is_replaced_only_by_one_who_has_seen_it():
    first = save_variant("mine", game("First"))
    with pytest.raises(NameTaken) as taken:
        save_variant("Mine", game("Second"))
    assert (taken.value.name, taken.value.revision) == ("mine", first.revision)
    save_variant("mine", game("Second"), replaces=first.revision)
    with pytest.raises(NameTaken):
        save_variant("mine", game("Third"), replaces=first.revision)
    assert rulekit.load("mine").title == "Second"


def test_of_saves_at_the_same_moment_one_wins():
    def attempt(text):
        try:
            return save_variant("mine", text) and text
        except NameTaken:
            return None

    with ThreadPoolExecutor(8) as pool:
        written = list(filter(None, pool.map(attempt, [game(f"Game {number}") for number in range(8)])))
    assert written == [catalog.saved()["mine"].read_text()]


def test_a_file_made_elsewhere_keeps_its_spelling(home):
    paths.saved_variants().mkdir(parents=True)
    (paths.saved_variants() / "My Game.xml").write_text(game("First"))
    with pytest.raises(NameTaken) as taken:
        save_variant("my-game", game("Second"))
    assert save_variant("my-game", game("Second"), replaces=taken.value.revision).name == "My Game"
    assert files(home / "variants") == ["My Game.xml"]


def test_a_bad_file_replaces_nothing():
    saved = save_variant("mine", game("First"))
    with pytest.raises(VariantError):
        save_variant("mine", game("Second").replace("<showdown", "<shodown"), replaces=saved.revision)
    assert rulekit.load("mine").title == "First"


def test_a_failed_write_leaves_the_old_file(home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    saved = save_variant("mine", game("First"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left"):
        save_variant("mine", game("Second"), replaces=saved.revision)
    assert files(home) == ["variants/mine.xml"]
    assert rulekit.load("mine").title == "First"


def test_a_suggested_name_is_free():
    for title in ("Holdem", "Holdem", "Holdem", "!!!", "Con", "Long " * 30):
        save_variant(suggest_name(title), game("Mine"))
    assert {"my-holdem", "my-holdem-2", "my-holdem-3", "my-game", "my-con"} < set(catalog.saved())


def test_a_saved_game_whose_name_is_now_shipped_is_still_found_and_saved_over():
    paths.saved_variants().mkdir(parents=True)
    own = paths.saved_variants() / "guts.xml"
    own.write_text(game("Our Guts"), encoding="utf-8")
    assert (rulekit.load("guts").title, rulekit.load("my-guts").title) == ("Guts", "Our Guts")
    with pytest.raises(NameTaken) as taken:
        save_variant("my-guts", game("Newer"))
    saved = save_variant("my-guts", game("Newer"), replaces=taken.value.revision)
    assert (taken.value.name, saved.name, saved.path) == ("my-guts", "my-guts", own)
    (paths.saved_variants() / "my-guts.xml").write_text(game("Another"), encoding="utf-8")
    assert sorted(catalog.saved()) == ["my-guts", "my-my-guts"]
