"""Home poker in the editor."""

import pytest
from playwright.sync_api import expect

import rulekit
from tests.web.editing import add, edit, fill, from_nothing, mine, press, save_and_play, section, unfold, xml
from tests.web.playing import play_round

pytestmark = pytest.mark.usefixtures("no_edges")


def test_baseball_is_built_from_nothing_and_played(page, deals):
    from_nothing(page, "Our Baseball")
    play, triggers = section(page, "play"), section(page, "on-up")
    add(play, "Ante")
    add(play, "Deal", {"Face down": 2, "Face up": 3})
    add(play, "Betting round")
    add(play, "Showdown")
    add(section(page, "wild"), "Wild cards", {"Cards": "3 9"})
    expect(add(triggers, "Face-up trigger")).to_contain_text("an up 4: 1 down to that player")
    threes = add(triggers, "Face-up trigger", {"Set off by": 3})
    expect(unfold(threes, "Deal").get_by_label("Deal to")).to_be_hidden()
    press(threes.locator(".ed-card"), "Remove")
    pay = add(threes, "Pay or fold", {"Price to stay in": 5})
    expect(pay).to_contain_text("pay 5 or fold")
    press(pay, "The whole pot")
    fill(section(page, "table"), {"Seats": 2})
    deals.cards = "As Kd Ah Kh 4c 4d 3c 3d 9c 9d 2s 2h"
    save_and_play(page)
    ours, theirs = rulekit.load("our-baseball"), rulekit.load("baseball")
    assert (ours.triggers, ours.wilds) == (theirs.triggers, theirs.wilds)
    expect(mine(page)).to_have_count(6)
    page.locator("#actions").get_by_role("button", name="Pay").click()
    play_round(page)
    expect(page.locator("#log")).to_contain_text("win")


def test_rules_follow_a_renamed_board_and_a_wild_is_of_one_kind(page):
    edit(page, "iron-cross")
    box = unfold(section(page, "play"), "the centre board").get_by_label("Which board")
    box.select_text()
    # On its way the name is that of another board.
    box.press_sequentially("row end")
    assert all(text in xml(page) for text in ('<wild board="row end"', '"row row-end"', '"column row-end"'))
    press(page, "Undo")
    assert rulekit.loads(xml(page)).steps == rulekit.load("iron-cross").steps
    wild = section(page, "wild")
    unfold(wild, "the ranks on the centre board")
    press(wild, "The rank that follows a card")
    press(wild, "Q")
    expect(wild.locator("[data-field=follows] .ed-problem")).to_have_text("Fill this in.")
    press(wild, "K")
    assert '<wild follows="K"/>' in xml(page)
    expect(wild.get_by_label("Cards", exact=True)).to_be_hidden()


def test_four_flushes_count_only_when_asked_for(page):
    from_nothing(page, "Unfinished")
    ranking = add(section(page, "ranking"), "Hand ranking")
    press(ranking, "+ four flush")
    assert 'two-pair four-flush pair high-card"' in xml(page)
