"""Carried pots, unseen cards, brag and house rules in the editor."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import rulekit
from tests.web.conftest import PHONE
from tests.web.editing import add, edit, fill, from_nothing, press, section, steps, unfold, xml

pytestmark = [pytest.mark.long, pytest.mark.usefixtures("no_edges")]


def assert_plays_like(page, name):
    ours = rulekit.loads(xml(page))
    theirs = rulekit.load(name)
    assert [replace(step, name=None) for step in ours.steps] == [replace(step, name=None) for step in theirs.steps]
    assert ours.hand_order("high") == theirs.hand_order("high")
    expect(page.locator("#status")).to_have_text("Ready to play")


def test_holdem_becomes_home_holdem(page):
    edit(page, "holdem")
    play = section(page, "play")
    blinds = unfold(play, "Blinds")
    press(blinds, "Twice the big blind")
    expect(blinds).to_contain_text("1 / 2, optional straddle of 4")
    expect(unfold(play, "Betting round").get_by_text("Who may open…")).to_be_hidden()
    showdown = unfold(play, "Showdown")
    for label in ("Most that a loser pays", "If nobody claims the pot"):
        expect(showdown.get_by_label(label)).to_be_hidden()
    showdown.get_by_label("Run it twice").check()
    showdown.get_by_label("Muck beaten hands").check()
    press(showdown, "+ Bounty")
    expect(showdown).to_contain_text("may be run twice; beaten hands are mucked; a bounty of 10 from each player")
    assert_plays_like(page, "home-holdem")


def test_draw_becomes_jackpots_on_a_phone(page):
    page.set_viewport_size(PHONE)
    edit(page, "five-card-draw")
    first = unfold(section(page, "play"), "Betting round")
    first.get_by_text("Who may open…").click()
    fill(first, {"Kind of hand": "pair", "If nobody opens": "carry"})
    press(first, "J")
    expect(first).to_contain_text("opens with a pair of jacks or better, pot carried over if nobody opens")
    assert rulekit.loads(xml(page)).steps[2] == rulekit.load("jackpots").steps[2]


def test_guts_is_built_from_nothing(page):
    from_nothing(page, "Our Guts")
    play = section(page, "play")
    add(play, "Ante")
    add(play, "Deal", {"Face down": 2})
    add(play, "Stay or fold")
    showdown = add(play, "Showdown", {"Most that a loser pays": 50})
    expect(showdown).to_contain_text("losers match the pot, up to 50; an unclaimed pot is carried over")
    expect(showdown.get_by_label("Run it twice")).to_be_hidden()
    expect(section(page, "betting")).to_have_count(0)
    assert_plays_like(page, "guts")


def test_blind_mans_bluff_is_built_from_nothing_and_its_ranking_follows_the_deal(page):
    from_nothing(page, "Our Bluff")
    play = section(page, "play")
    add(play, "Ante")
    expect(add(play, "Deal", {"Facing outward": 1})).to_contain_text("1 outward to each player")
    add(play, "Betting round")
    add(play, "Showdown")
    assert_plays_like(page, "indian-poker")
    fill(unfold(play, "Deal"), {"Face down": 4})
    assert "<ranking" not in xml(page)


def test_teen_patti_is_built_from_nothing(page):
    from_nothing(page, "Our Teen Patti")
    play = section(page, "play")
    add(play, "Ante")
    add(play, "Deal", {"Dealt blind": 3})
    brag = add(play, "Brag betting", {"Pot limit": 200})
    expect(brag).to_contain_text("stakes of 1 to 16, until the pot holds 200")
    add(play, "Showdown")
    assert '<ranking size="3"/>' in xml(page)
    order = "three-of-a-kind straight-flush straight flush pair high-card"
    fill(unfold(section(page, "ranking"), "Hand ranking"), {"Order of hands": order, "Ace-low straight": "top"})
    assert_plays_like(page, "teen-patti")


def test_a_qualifier_is_a_hand_for_a_high_share_and_one_rank_for_a_low(page):
    edit(page, "archie")
    showdown = unfold(section(page, "play"), "Showdown")
    high = unfold(showdown, "a pair of 9s or better")
    expect(high.get_by_label("Kind of hand")).to_have_value("pair")
    low = unfold(showdown, "best ace-to-five hand")
    expect(low.get_by_label("Kind of hand")).to_be_hidden()
    press(low, "7")
    assert 'ranking="ace-to-five" qualifier="7"' in xml(page)
    press(low, "7")
    fill(low, {"Ranking": "deuce-to-seven"})
    expect(showdown.locator(".ed-card").last.get_by_label("Kind of hand")).to_be_hidden()


def test_no_unseen_cards_are_offered_against_a_dealer(page):
    from_nothing(page, "Mine", "Against a dealer")
    add(section(page, "play"), "Deal")
    expect(steps(page).get_by_label("Face down")).to_be_visible()
    for label in ("Dealt blind", "Facing outward"):
        expect(steps(page).get_by_label(label)).to_be_hidden()
