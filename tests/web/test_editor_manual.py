"""Follows the manual's page on the editor."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.web.editor.form import form
from tests.web.editing import press, save_and_play, section, unfold, xml

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "editor.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.long


def test_the_first_example_goes_as_it_is_told(page):
    before, after = re.findall(r"\d\.\d+%", MANUAL)
    (turn,) = re.findall(r"```xml\n(.*?)```", MANUAL, re.DOTALL)
    page.goto("/editor?from=holdem")
    press(page, "Start from…")
    page.get_by_role("button", name="House Blackjack").click()
    expect(page.locator("#edge-figure")).to_have_text(before, timeout=60_000)
    press(unfold(section(page, "play"), "Players' turn"), "+ Double")
    expect(page.locator("#edge-figure")).to_have_text(after, timeout=60_000)
    assert "".join(turn.split()) in "".join(xml(page).split())
    page.get_by_label("Title").fill("Friday's Game")
    xml(page)
    save_and_play(page)
    assert rulekit.load("fridays-game").steps == rulekit.load("house").changed(add={"turn": "<double/>"}).steps


def texts_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return {text for part in value for text in texts_in(part)}
    if not isinstance(value, str):
        return set()
    # The page writes a kind of hand with spaces.
    return {value, value.replace("-", " ")}


def test_every_name_in_bold_is_a_label_of_the_editor():
    static = ROOT / "rulekit" / "web" / "static"
    source = "".join(file.read_text(encoding="utf-8") for file in static.rglob("*") if file.suffix in (".js", ".html"))
    labels = texts_in(form()) | set(re.findall(r'(?<=[">`])(?:\+ )?([^"<>`\n]+)(?=["<`])', source))
    named = re.findall(r"\*\*(?:\+ )?([^*]+)\*\*", MANUAL.replace("**+**", ""))
    assert len(named) > 50
    assert [name for name in named if name not in labels] == []
