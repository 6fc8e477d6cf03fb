"""The count that a browser table offers for practice."""

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.web.screen import felt
from tests.web.conftest import PHONE
from tests.web.playing import press, resize, sit_down


def count_of(game, seat):
    return felt(game.view(seat), ["Ann", "Bob"])["count"]


def test_a_card_is_counted_only_once_the_screen_has_shown_it():
    variant = rulekit.load("casino", changes={"deck.copies": 1})
    table = rulekit.Table(variant, 2, cards="2 K 5 3 K 4 9")
    game = table.deal()
    for action in ("wager", "wager"):
        game.act(action)
    assert count_of(game, 0) == count_of(game, None) == {"running": 1, "true": 1, "decks": 47 / 52}
    for action in ("stand", "stand"):
        game.act(action)
    assert count_of(game, 0) == count_of(table.deal(), 0) == {"running": 2, "true": 2, "decks": 45 / 52}


@pytest.mark.parametrize("name", ["holdem", "single-deck", "baccarat"])
def test_there_is_none_where_hi_lo_means_nothing(name):
    assert count_of(rulekit.Game(rulekit.load(name), 2), 0) is None


def test_the_count_is_off_until_asked_for_and_a_tap_uncovers_it_until_the_next_card(tab, deals):
    deals.cards = "2 5 3 K 4"
    sit_down(tab, "casino")
    press(tab, "Bet")
    count = tab.locator("#count")
    expect(count).to_be_hidden()
    tab.click("#settings-button")
    tab.get_by_label("On a tap").check()
    tab.get_by_role("button", name="Resume").click()
    resize(tab, PHONE)
    expect(count.locator("b")).to_have_text(["?"] * 3)
    count.click()
    expect(count.locator("b")).to_have_text(["+3", "0", "5.9"])
    press(tab, "Draw")
    expect(count.locator("b")).to_have_text(["?"] * 3)
