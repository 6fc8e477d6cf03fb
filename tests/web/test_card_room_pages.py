"""Guts and Teen Patti in a room, with three guests on phones; and a carried pot through a kill of the server."""

import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.web.conftest import PHONE, new_context
from tests.web.playing import OUT_OF_VIEW, buttons, cards, serving
from tests.web.seated import open_room, sit

NAMES = ("Ann", "Bob", "Cy")


@pytest.fixture
def guests(browser, server):
    """Opens a room, and gives it with each guest's page, in a profile of its own."""
    with ExitStack() as stack:

        def opened(variant):
            pages = [stack.enter_context(new_context(browser, server)).new_page() for _ in NAMES]
            party = open_room(pages[0], NAMES, variant=variant)
            for page, name in zip(pages, NAMES, strict=True):
                page.set_viewport_size(PHONE)
                sit(page, party, name)
            return party, pages

        yield opened
    assert server.failures == []


def play(page, label):
    """Press a button of a turn, and wait until the move is played."""
    button = page.locator("#actions").get_by_role("button", name=label, exact=True)
    button.wait_for()
    assert page.evaluate(OUT_OF_VIEW) == []
    version = page.locator("#room").get_attribute("data-version")
    page.keyboard.press("Shift")
    button.press("Enter")
    expect(page.locator("#room:not([aria-busy])")).not_to_have_attribute("data-version", version)


def all_show(pages, selector, text):
    for page in pages:
        expect(page.locator(selector)).to_have_text(text)


@pytest.mark.long
def test_three_guests_play_guts_through_a_carried_pot(guests, deals):
    deals.cards = "As Ks 2h Ad Kd 3c"
    party, pages = guests("guts")
    ann, bob, cy = pages
    party.deal_one()
    play(ann, "Stay")
    expect(bob.get_by_role("region", name="Ann").locator(".said")).to_have_text("Ready")
    assert "stay" not in bob.inner_text("#log")
    play(bob, "Stay")
    play(cy, "Stay")
    all_show(pages, ".pots .amount", "Carried 6")
    expect(cy.locator("#result")).to_contain_text("Cy pays 3 to the next pot")
    bob.locator("#actions").get_by_role("button", name="Ledger").press("Enter")
    expect(bob.locator("#ledger")).to_contain_text("The carried pot of 6 goes back: Bob gets 3 and Cy gets 3")
    expect(bob.locator("#ledger tbody b")).to_have_text(["+2", "−1", "−1"])
    bob.keyboard.press("Escape")

    party.deal_one()
    all_show(pages, ".pots .amount", "Pot 9")
    all_show(pages, "#news li", "The pot starts with 6, carried over")
    for page in (bob, cy, ann):
        play(page, "Fold")
    all_show(pages, ".pots .amount", "Carried 9")

    party.deal_one()
    for page, label in ((cy, "Stay"), (ann, "Fold"), (bob, "Fold")):
        play(page, label)
    all_show(pages, "#result li", ["Cy wins 12 from the pot"])
    all_show(pages, ".pots .amount", [])
    assert [account["net"] for account in party.get("Ann", "ledger")["accounts"]] == [0, -6, 6]
    assert cards(ann, '[aria-label="Cy"]') == ["??", "??"]


@pytest.mark.long
def test_three_guests_play_teen_patti_blind_and_seen(guests, deals):
    deals.cards = "2s Kh 9c 5d Kd 9d 7h 4c 9h"
    party, pages = guests("teen-patti")
    ann, bob, cy = pages
    party.deal_one()
    all_show(pages, ".badge.sight", ["Blind"] * 3)
    assert {card for page in pages for card in cards(page, "#felt")} == {"??"}
    assert buttons(ann) == ["Fold", "Bet 1", "Bet 2", "Look"]
    play(ann, "Bet 2")
    all_show(pages, "#brag-stake", "To stay 2 blind, 4 seen")

    play(bob, "Look")
    assert (cards(bob, ".mine"), buttons(bob)) == (["Kh", "Kd", "4c"], ["Fold", "Bet 4", "Bet 8"])
    all_show(pages, '[aria-label="Bob"] .badge', "Seen")
    assert cards(ann, '[aria-label="Bob"]') == ["??"] * 3
    play(bob, "Bet 4")
    play(cy, "Bet 2")
    play(ann, "Fold")
    play(bob, "Bet 8")

    cy.reload()
    expect(cy.locator(".mine .badge")).to_have_text("Blind")
    assert buttons(cy) == ["Fold", "Bet 4", "Bet 8", "Show for 4", "Look"]
    play(cy, "Show for 4")
    for page in pages:
        expect(page.locator("#result")).to_contain_text("Cy wins 23")
    assert cards(cy, ".mine") == ["9c", "9d", "9h"]
    assert "2s" not in party.send("GET", "Ann", "hands/1").text.replace(party.id, "")


@pytest.mark.long
def test_a_carried_pot_outlives_a_kill_between_rounds_and_in_one(browser, home):
    program = [sys.executable, "-m", "rulekit"]
    with ExitStack() as stack:
        process, url = stack.enter_context(serving(program))
        server = SimpleNamespace(url=url, failures=[])
        page = stack.enter_context(new_context(browser, server)).new_page()

        def killed(process):
            process.kill()
            process.wait()
            expect(page.locator("#connection")).to_contain_text("Reconnecting")
            process, _ = stack.enter_context(serving(program, port=url.rsplit(":")[-1]))
            page.reload()
            return process

        party = open_room(page, NAMES, variant="guts")
        sit(page, party, "Ann")
        party.deal_one()
        while name := party.asked()[0]:
            party.act(name, "fold")
        process = killed(process)
        expect(page.locator(".pots .amount")).to_have_text("Carried 3")
        party.deal_one()
        winner = party.asked()[0]
        party.act(winner, "stay")
        killed(process)
        expect(page.locator(".pots .amount")).to_have_text("Pot 6")
        while name := party.asked()[0]:
            party.act(name, "fold")
        expect(page.locator("#result li")).to_have_text([f"{winner} wins 6 from the pot"])
        assert sorted(account["net"] for account in party.get("Ann", "ledger")["accounts"]) == [-2, -2, 4]
    assert server.failures == []
