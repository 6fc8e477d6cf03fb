"""The lobby's search, in Chromium."""

from playwright.sync_api import expect

from tests.web.conftest import PHONE

FIRST_FOUND = {
    "crisscross": "criss-cross",
    "6 card bonus": "three-card-bonus",
    "dragon bonus": "baccarat-side-bets",
    "paigow": "pai-gow",
    "reddog": "red-dog",
    "3 card poker": "three-card-poker",
    "7 card stud": "seven-card-stud",
    "casino war": "war",
    "horse": "horse",
    "H.O.R.S.E.": "horse",
    "freebet": "free-bet",
    "razz": "razz",
    "jacks": "jacks-or-better",
    "3 patti": "teen-patti",
    "indian poker": "indian-poker",
    "play blind": "teen-patti",
    "prizes": "club-tournament",
}
NAME = "game => game.dataset.variant ?? game.dataset.schedule"


def test_a_search_finds_a_game_as_people_write_it_and_puts_titles_first(tab):
    tab.set_viewport_size(PHONE)
    tab.goto("/")
    tab.locator(".game").first.wait_for()
    found = {}
    for words in FIRST_FOUND:
        tab.get_by_label("Find a game").fill(words)
        names = tab.locator(".game:visible").evaluate_all(f"games => games.map({NAME})")
        found[words] = names[0] if names else None
    assert found == FIRST_FOUND


def test_back_keeps_the_search_and_clearing_it_brings_the_shelves_back(tab):
    tab.set_viewport_size(PHONE)
    tab.goto("/")
    box = tab.get_by_label("Find a game")
    box.fill("7 card stud")
    tab.get_by_role("link", name="Records").click()
    tab.wait_for_url("/records")
    tab.go_back(wait_until="commit")
    expect(box).to_have_value("7 card stud")
    tab.reload()
    expect(tab.locator(".game:visible").first).to_have_attribute("data-variant", "seven-card-stud")
    box.fill("")
    expect(tab.locator("#schedules")).to_be_visible()
    expect(tab.locator("#found")).to_be_hidden()
