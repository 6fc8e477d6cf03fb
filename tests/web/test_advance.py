"""Checking and folding in advance, and being called to the table."""

import pytest
from playwright.sync_api import expect

from rulekit.web.rooms import dealer
from tests.web.conftest import DESKTOP, PHONE, SIDEWAYS
from tests.web.playing import OUT_OF_VIEW, resize
from tests.web.seated import open_room, sit

# With stacked cards Ann has the small blind, Bob the big one, and Cy the button.
NAMES = ("Ann", "Bob", "Cy")
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"""
BOXES = "all => all.map((node) => node.getBoundingClientRect().toJSON())"


def choose(party, name, choice):
    return party.do(name, "advance", turn=party.get(name)["advance"]["turn"], choice=choice)


def actions(party, seat):
    events = party.get(party.host)["view"]["events"]
    return [event["kind"] for event in events if event["seat"] == seat and event["kind"] in ("check", "call", "fold")]


@pytest.fixture
def room(party):
    room = party(*NAMES)
    room.deal_one()
    return room


@pytest.mark.parametrize(("opening", "played"), [("call", "check"), ("raise", "fold")])
def test_check_fold_checks_if_it_can_and_marks_nobody_away(room, opening, played):
    choose(room, "Bob", "check-fold")
    room.act("Cy", opening)
    room.act("Ann", "call")
    screen = room.until(lambda screen: screen["view"]["boards"][0]["cards"], "Bob")
    assert actions(room, 1) == [played]
    assert not any(player["away"] for player in screen["players"])


def test_a_check_lapses_at_a_bet_and_does_not_come_back(room):
    offer = choose(room, "Bob", "check")["advance"]
    assert offer["chosen"] == "check"
    room.act("Cy", "raise")
    assert room.get("Bob")["advance"] == offer | {"choices": ["check-fold"], "free": False, "chosen": None}
    assert room.refused("Bob", "advance", turn=offer["turn"], choice="check")[0] == 409
    room.act("Ann", "call")
    room.act("Bob", "call")
    room.act("Ann", "check")
    assert room.get("Bob")["waiting"] == "person"
    assert actions(room, 1) == ["call"]


def test_a_choice_reaches_no_later_betting_round_or_hand(room):
    room.act("Cy", "call")
    early = choose(room, "Cy", "check-fold")["advance"]
    assert early["choices"] == ["check-fold"]
    room.act("Ann", "call")
    room.act("Bob", "check")
    assert room.get("Cy")["advance"]["chosen"] is None
    assert room.refused("Cy", "advance", turn=early["turn"], choice="check-fold")[0] == 409
    room.act("Ann", "raise")
    late = choose(room, "Ann", "check-fold")["advance"]
    room.act("Bob", "fold")
    assert room.get("Bob")["advance"] is None
    room.act("Cy", "fold")
    room.deal_one()
    assert room.refused("Ann", "advance", turn=late["turn"], choice="check-fold")[0] == 409
    assert room.act("Ann", "call")["advance"]["chosen"] is None


def test_a_request_that_is_overtaken_by_the_seats_own_move_is_refused(room):
    turn = room.get("Ann")["advance"]["turn"]
    room.act("Cy", "call")
    room.act("Ann", "raise")
    assert room.refused("Ann", "advance", turn=turn, choice="check-fold")[0] == 409


def test_only_the_seats_own_sockets_hear_of_a_choice(room):
    with room.socket("Ann") as other, room.socket("Bob") as own:
        own.receive_json()
        while not other.receive_json()["players"][1]["connected"]:
            pass
        before = [room.get(key) for key in ("Ann", "Cy", room.host, room.invitation)]
        choose(room, "Bob", "check")
        assert own.receive_json()["advance"]["chosen"] == "check"
        assert [room.get(key) for key in ("Ann", "Cy", room.host, room.invitation)] == before
        room.act("Cy", "call")
        assert other.receive_json()["waiting"] == "person"
    assert room.refused(room.host, "advance", turn="1-2-3", choice="check")[0] == 403


def test_a_choice_can_be_taken_back_until_it_is_played(room, monkeypatch):
    monkeypatch.setitem(dealer.PACES, "instant", dealer.Pace(600, 0))
    choose(room, "Ann", "check-fold")
    room.act("Cy", "call")
    assert (room.get("Ann")["waiting"], room.get("Ann")["options"]) == ("other", [])
    assert choose(room, "Ann", None)["waiting"] == "person"


@pytest.mark.long
def test_the_switches_outlast_a_reload_and_show_in_a_second_tab(page):
    party = open_room(page, NAMES, variant="holdem")
    sit(page, party, "Bob")
    party.deal_one()
    switches = page.locator("#advance button:enabled")
    expect(switches).to_have_text(["Check/Fold", "Check"])
    page.dblclick("#advance-check")
    second = page.context.new_page()
    second.goto(page.url)
    page.reload()
    for tab in (page, second):
        expect(tab.locator('#advance [aria-pressed="true"]')).to_have_text("Check")
    party.act("Cy", "raise")
    expect(switches).to_have_text(["Fold"])
    expect(page.locator("#advance-check-fold")).to_have_attribute("aria-pressed", "false")
    second.click("#advance-check-fold")
    expect(page.locator("#advance-check-fold")).to_have_attribute("aria-pressed", "true")
    party.act("Ann", "call")
    expect(page.locator("#log")).to_contain_text("Bob folds")
    expect(page.locator("#advance")).to_be_hidden()


@pytest.mark.long
@pytest.mark.parametrize("variant", ["holdem", "limit-holdem"])
def test_no_move_comes_to_lie_where_a_switch_was(page, variant):
    party = open_room(page, NAMES, variant=variant)
    sit(page, party, "Bob")
    party.deal_one()

    def boxes(selector):
        expect(page.locator(selector).first).to_be_visible()
        found = []
        for screen in (DESKTOP, PHONE, SIDEWAYS):
            resize(page, screen)
            assert page.evaluate(OUT_OF_VIEW) == []
            found.append(page.locator(selector).evaluate_all(BOXES))
        return found

    before = boxes("#advance")
    party.act("Cy", "call")
    party.act("Ann", "call")
    for (switches,), moves in zip(before, boxes("#actions [data-action]"), strict=True):
        assert switches["bottom"] <= min(move["top"] for move in moves)


@pytest.mark.long
def test_the_title_and_a_chime_call_a_guest_and_the_chime_stays_off(page):
    page.add_init_script(COUNT_NOTES)
    party = open_room(page, NAMES, variant="holdem")
    sit(page, party, "Ann")
    party.deal_one()
    page.click("#round")
    assert (page.title().startswith("Your turn"), page.evaluate("notes")) == (False, 0)
    page.wait_for_timeout(300)
    party.act("Cy", "call")
    page.wait_for_function("() => document.title.startsWith('Your turn') && notes === 2")
    party.join("Di")
    expect(page.locator("#people")).to_contain_text("Di")
    assert page.evaluate("notes") == 2
    second = page.context.new_page()
    second.goto(page.url)
    second.click("#settings-button")
    second.get_by_label("Sound").uncheck()
    expect(page.locator("#sound")).not_to_be_checked()
    page.reload()
    page.click("#round")
    party.act("Ann", "call")
    page.wait_for_function("() => !document.title.startsWith('Your turn')")
    party.act("Bob", "check")
    page.wait_for_function("() => document.title.startsWith('Your turn')")
    assert page.evaluate("notes") == 0
