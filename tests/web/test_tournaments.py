"""Tournaments with published levels, prizes, late entry and re-entry, at one screen and in rooms."""

import time

import pytest
from playwright.sync_api import expect

from rulekit.web.rooms import dealer
from tests.web.playing import PageClient, answer, buttons, finish, post, press, show, step
from tests.web.seated import open_room, sit

pytestmark = pytest.mark.long

NAMES = ("Ann", "Bob", "Cy")
BOARD = "2c 3d 7h 8c  2d 4s  2h Js"
# In the order of their seats, the players hold aces, kings and queens.
THREE_HANDS = f"As Ks Qs Ah Kh Qh  {BOARD}"
TWO_HANDS = f"As Ks Ah Kh  {BOARD}"


def tournament(**more):
    levels = {"structure": [{"blinds": [5, 10]}, {"blinds": [10, 20], "ante": 2}], "rounds": 2}
    prizes = {"buy_in": "12.50", "shares": [70, 30]}
    return {"games": ["holdem"], "tournament": True, "stack": 200, "levels": levels, "prizes": prizes} | more


def all_in_and_called(room, raiser):
    """Play a round in which one guest goes all in when it is first their turn."""
    while (asked := room.asked())[0]:
        name, screen = asked
        if name == raiser and screen["options"][-1]["name"] == "raise":
            room.act(name, "raise", amount=screen["options"][-1]["max"])
        else:
            room.act(name, "call")


def money(ledger):
    return {one["name"]: (one["place"], one["bought"], one["net"]) for one in ledger["accounts"]}


def test_a_screen_gives_the_next_level_and_the_prizes(party):
    room = party(*NAMES, schedule="club-tournament")
    room.deal_one()
    schedule = room.get("Ann")["schedule"]
    assert (schedule["next_stakes"], schedule["buy_in"], schedule["prizes"]) == ("blinds 50/100", 20, [30, 18, 12])
    assert 880 < schedule["next_level"]["seconds"] <= 900


def test_guests_enter_late_and_again_until_the_level_is_over(party, deals):
    deals.cards = THREE_HANDS
    room = party(*NAMES, schedule=tournament(late_entry=1, re_entries=1))
    room.deal_one()
    assert room.refused("Bob", "rebuy") == (400, "Bob is not out, and only a player who is may enter again")
    room.join("Di")
    all_in_and_called(room, "Ann")
    assert [player["may_rebuy"] for player in room.get("Ann")["players"]] == [False, True, True, False]
    screen = room.do("Bob", "rebuy")
    assert [(player["stack"], player["place"]) for player in screen["players"]] == [
        (600, None),
        (200, None),
        (0, 4),
        (200, None),
    ]
    assert (screen["schedule"]["prizes"], screen["news"]) == (
        [43.75, 18.75],
        ["Di joins the table", "Bob enters again"],
    )
    assert room.refused("Di", "leave")[0] == 400
    room.deal_one()
    while (asked := room.asked())[0]:
        room.act(asked[0], "fold")
    room.do(room.host, "start")
    room.until(lambda screen: screen["round"] == 3)
    assert room.refused("Cy", "rebuy") == (400, "re-entry ended with level 1")
    assert room.refused(room.invitation, "join", name="Ed") == (400, "late entry ended with level 1")
    ledger = room.get("Ann", "ledger")
    assert money(ledger)["Cy"] == (4, 12.5, -12.5)
    assert sum(account["net"] for account in ledger["accounts"]) == pytest.approx(0)
    assert "not over" in ledger["notes"][0]


def test_the_deal_that_ends_re_entry_waits_for_one_who_has_just_gone_out(party, deals, monkeypatch):
    monkeypatch.setattr(dealer, "LAST_CALL_SECONDS", 600)
    deals.cards = THREE_HANDS
    room = party(*NAMES, schedule=tournament(re_entries=1, levels={"times": [1, 2], "rounds": 1}))
    room.deal_one()
    room.act("Cy", "fold")
    all_in_and_called(room, "Ann")
    room.do(room.host, "start")
    time.sleep(0.1)
    assert room.get("Bob")["waiting"] == "deal"
    room.do("Bob", "rebuy")
    assert len(room.until(lambda screen: screen["round"] == 2)["view"]["seats"]) == 3


def test_a_computer_in_a_room_enters_again_once(party, deals):
    deals.cards = TWO_HANDS
    room = party("Ann", schedule=tournament(late_entry=2, re_entries=1))
    room.do(room.host, "computers", bot="caller")
    room.deal_one()
    all_in_and_called(room, "Ann")
    screen = room.get("Ann")
    assert (screen["waiting"], screen["news"]) == ("start", ["Computer 1 enters again"])
    assert [account["buy_ins"] for account in room.get("Ann", "ledger")["accounts"]] == [1, 2]


def test_a_guest_whose_seat_a_computer_took_is_not_entered_twice(party):
    room = party(*NAMES, schedule=tournament(late_entry=2))
    room.deal_one()
    room.do(room.host, "remove", player=room.ids["Bob"], bot="caller")
    assert "has entered already" in room.refused(room.invitation, "join", name="Bob")[1]
    assert "Computer 1 plays for Bob" in room.get("Ann", "ledger")["notes"][-1]


def start_tournament(client, players, **more):
    response = client.post("/api/tables", json={"schedule": tournament(**more), "players": players})
    assert response.status_code == 201, response.text
    return response.json()


def all_in_at_one_screen(client, state):
    while state["waiting"] != "person":
        state = step(client, state)
    state = post(client, state, "act", action="raise", amount=200).json()
    while state["waiting"] not in ("deal", "finished"):
        state = step(client, state)
    return state


def test_at_one_screen_people_enter_late_and_computers_enter_again(client, deals):
    deals.cards = TWO_HANDS
    state = all_in_at_one_screen(client, start_tournament(client, [{}, {"bot": "caller"}], late_entry=1, re_entries=1))
    assert (state["waiting"], state["news"], state["may_join"]) == ("deal", ["Computer 1 enters again"], True)
    for entry in ({"name": "player 1"}, {"name": " "}, {"name": "Di", "bot": "os:system"}):
        assert post(client, state, "join", **entry).status_code == 400
    assert [post(client, state, "rebuy", player=place).status_code for place in (0, 1, 7, -1)] == [400] * 4
    state = step(client, post(client, state, "join", name="Di").json())
    assert state["notices"] == ["Computer 1 enters again", "Di joins the table"]
    assert (len(state["view"]["seats"]), state["schedule"]["prizes"]) == (3, [35, 15])
    state = step(client, finish(client, state))
    assert (state["may_join"], post(client, state, "join", name="Ed").status_code) == (False, 400)


def test_a_cash_table_takes_no_entries(client):
    state = client.post("/api/tables", json={"variant": "holdem"}).json()
    assert post(client, state, "join", name="Di").json() == {"error": "only a tournament takes late entries"}
    assert post(client, state, "rebuy", player=0).json() == {"error": "only a tournament is entered again"}


def ledger_rows(page):
    expect(page.locator("#ledger tbody tr").first).to_be_visible()
    return [row.split("\t") for row in page.locator("#ledger tbody tr").all_inner_texts()]


def test_a_tournament_in_a_room_ends_with_its_prizes_in_the_ledger(page, deals):
    deals.cards = f"{TWO_HANDS}  Kd Ad Kc Ac  5c 3h 7d 8s  5d 4c  5h Jd"
    party = open_room(page, ("Ann", "Bob"), schedule=tournament(late_entry=2, re_entries=1))
    sit(page, party, "Bob")
    party.do(party.host, "start")
    expect(page.locator("#next-level")).to_have_text("Next: blinds 10/20, ante 2")
    expect(page.locator("#prizes")).to_have_text("Prizes 1st 17.50, 2nd 7.50")
    all_in_and_called(party, "Ann")
    expect(page.locator("#prompt")).to_contain_text("Play goes on if Bob enters again.")
    page.get_by_role("button", name="Enter again for 12.50").dblclick()
    expect(page.locator("#prizes")).to_have_text("Prizes 1st 26.25, 2nd 11.25")
    all_in_and_called(party, "Ann")
    expect(page.locator("#places li")).to_have_text(["1st Ann", "2nd Bob"])
    assert buttons(page) == ["Hands", "Ledger"]
    page.locator("#actions").get_by_role("button", name="Ledger").press("Enter")
    assert ledger_rows(page) == [["Ann", "1st", "12.50", "26.25", "+13.75"], ["Bob", "2nd", "25", "11.25", "−13.75"]]
    expect(page.locator("#ledger li")).to_have_text(["Bob pays Ann 13.75"])


def test_at_one_screen_a_person_enters_again_and_another_late(page, deals):
    deals.cards = f"Ks As Kh Ah  {BOARD}"
    client = PageClient(page)
    state = all_in_at_one_screen(client, start_tournament(client, [{}, {"bot": "caller"}], late_entry=2, re_entries=1))
    assert show(page, state) == "finished"
    assert press(page, "Enter again for 12.50") == "deal"
    page.get_by_role("button", name="Late entry").click()
    page.get_by_label("Who enters").fill("Player 1")
    page.keyboard.press("Enter")
    expect(page.locator("#entry-problem")).to_contain_text("at the table already")
    page.get_by_label("Who enters").fill("<b>Di</b>")
    answer(page, "Enter")
    expect(page.locator("#since")).to_have_text("Player 1 enters again. <b>Di</b> joins the table.")
    press(page, "Next round")
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.locator("#prizes")).to_have_text("Prizes 1st 35, 2nd 15")


def test_the_lobby_composes_a_structure_with_prizes(tab):
    tab.goto("/")
    tab.click("#compose-button")
    tab.get_by_label("Add a game").select_option("holdem")
    tab.get_by_label("The stakes", exact=True).select_option("minutes")
    tab.get_by_label("Tournament", exact=True).check()
    typed = {"#multiples": "5/10, 10/20/2", "#buy-in": "$10", "#late-entry": "2", "#re-entries": "1"}
    for box, text in typed.items():
        tab.fill(box, text)
    for words in ("Level 2: blinds 10/20, ante 2.", "each may enter again once", "Each entry costs 10."):
        expect(tab.locator("#compose-words")).to_contain_text(words)


def test_the_loser_of_the_last_round_ends_a_tournament_by_staying_out(page, deals):
    deals.cards = TWO_HANDS
    party = open_room(page, ("Ann", "Bob"), schedule=tournament(late_entry=2, re_entries=1))
    sit(page, party, "Bob")
    expect(page.locator(".terms")).to_have_text("Each entry costs 12.50. So far the places pay 1st 17.50, 2nd 7.50.")
    party.deal_one()
    assert party.refused("Bob", "decline")[0] == 400
    all_in_and_called(party, "Ann")
    page.get_by_role("button", name="Stay out").click()
    expect(page.locator("#prompt")).not_to_contain_text("Play goes on")
    assert buttons(page) == ["Hands", "Ledger"]
    assert party.refused("Bob", "rebuy") == (400, "you have chosen to stay out")


def test_at_one_screen_a_tournament_is_ended_without_a_re_entry(page, deals):
    deals.cards = f"Ks As Kh Ah  {BOARD}"
    client = PageClient(page)
    state = start_tournament(client, [{}, {"bot": "caller"}], late_entry=2, re_entries=1)
    assert post(client, state, "decline").status_code == 400
    show(page, all_in_at_one_screen(client, state))
    assert press(page, "End the tournament") == "finished"
    expect(page.locator("#prompt")).not_to_contain_text("Play goes on")
    ended = client.request("GET", f"/api/tables/{state['id']}", None).json()
    assert post(client, ended, "rebuy", player=0).json() == {"error": "the tournament is over"}
