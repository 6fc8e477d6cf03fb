"""House rules that a host turns on, and showing a hand that need not be shown."""

import json

import pytest
from playwright.sync_api import expect

from rulekit.format.catalog import shipped
from rulekit.format.house_rules import HOUSE_RULES
from rulekit.format.load import load
from rulekit.storage.room import Room, empty_table
from rulekit.web.house_rules import under_house_rules
from tests.web.playing import buttons, cards, finish, open_form, post, press, sit_down, start, wait_for_turn
from tests.web.seated import open_room, sit

pytestmark = pytest.mark.long

EVERY_RULE = [rule.key for rule in HOUSE_RULES]
# The first seat makes a full house of sevens and deuces. The others have nothing.
SEVEN_DEUCE = "7s Kd 9h 2h Jc 4c  3d 7d 7c 2s  3h Qs  3s 8d"
NAMES = ("Ann", "Bob", "Cy")


def offered(entry):
    return {rule["key"]: rule["fixed"] for rule in entry["house_rules"]}


def kinds(screen):
    return [event["kind"] for event in screen["view"]["events"]]


def test_the_lobby_offers_the_rules_that_fit(client):
    games = {game["name"]: offered(game) for game in client.get("/api/variants").json()}
    assert games["holdem"] == dict.fromkeys(EVERY_RULE, False)
    assert games["home-holdem"] == dict.fromkeys(EVERY_RULE, True)
    assert games["razz"] == {"muck": False}
    assert games["house"] == {}
    mixed = client.post("/api/schedules/check", json={"games": ["razz", "omaha"]}).json()
    assert offered(mixed) == {"straddle": False, "run-twice": False, "muck": False}


def test_every_shipped_game_takes_all_the_rules_that_fit_it():
    for name in shipped():
        variant = load(name)
        wanted = [rule.is_in(variant) or rule.fits(variant) for rule in HOUSE_RULES]
        assert [rule.is_in(under_house_rules(variant, EVERY_RULE)) for rule in HOUSE_RULES] == wanted


def test_a_table_plays_by_the_rules_that_were_chosen_and_no_others(client, deals):
    deals.cards = SEVEN_DEUCE
    plain = finish(client, start(client, "holdem", computers=2))
    assert kinds(plain).count("show") == 3
    state = finish(client, start(client, "holdem", computers=2, house_rules=["muck", "seven-deuce"]))
    assert kinds(state).count("muck") == 2
    assert [player["stack"] for player in state["players"]] == [224, 188, 188]
    refused = client.post("/api/tables", json={"variant": "holdem", "house_rules": ["kill"]})
    assert (refused.status_code, refused.json()["error"][:29]) == (400, "there is no house rule 'kill'")


def test_the_rules_follow_the_levels_of_a_schedule(party):
    levels = {"structure": [{"blinds": [5, 10]}, {"blinds": [10, 20]}], "rounds": 1}
    room = party(*NAMES, schedule={"games": ["holdem"], "levels": levels}, house_rules=EVERY_RULE)
    for prices in (["Straddle 20", "7-2 bounty 50"], ["Straddle 40", "7-2 bounty 100"]):
        room.deal_one()
        assert room.get("Ann")["stakes"][-2:] == prices
        room.finish()


@pytest.mark.parametrize(("chosen", "mucked"), [({}, 2), ({"house_rules": []}, 0)])
def test_a_room_mucks_unless_told_not_to(party, deals, chosen, mucked):
    deals.cards = SEVEN_DEUCE
    room = party(*NAMES, **chosen)
    room.deal_one()
    room.finish()
    assert kinds(room.get(room.host)).count("muck") == mucked


def test_a_room_keeps_its_rules_through_a_change_of_game(party):
    room = party(*NAMES, variant="razz", house_rules=["straddle"])
    room.do(room.host, "game", variant="omaha")
    assert room.get("Ann")["stakes"][-1] == "Straddle 4"
    room.do(room.host, "game", variant="omaha", house_rules=[])
    assert (room.get("Ann")["stakes"][-1], room.get("Ann")["room"]["house_rules"]) == ("Pot limit", [])


def test_a_room_that_was_saved_without_house_rules_gains_none():
    saved = json.loads(Room(empty_table(load("holdem")), "holdem", "h", "i", None, True, None, "fast").to_json())
    del saved["house_rules"]
    assert Room.from_json(json.dumps(saved)).house_rules == []


def test_a_mucked_hand_is_secret_until_its_player_shows_it(party, deals):
    deals.cards = SEVEN_DEUCE
    room = party(*NAMES)
    room.deal_one()
    assert room.refused("Bob", "show", round=1)[0] == 400
    room.finish()

    def told():
        routes = ("", "hands/1", "download?format=text", "download?format=json", "download?format=phh")
        texts = [room.send("GET", "Ann", route).text.replace(room.id, "") for route in routes]
        return [[any(form in text for form in card) for text in texts] for card in (("Kd", "K♦"), ("9h", "9♥"))]

    assert [player["may_show"] for player in room.get("Ann")["players"]] == [False, True, True]
    assert told() == [[False] * 5, [False] * 5]
    assert room.do("Bob", "show", round=1)["log"][-1] == "Bob shows K♦ J♣"
    assert [seen[:4] for seen in told()] == [[True] * 4, [False] * 4]
    assert [room.refused(key, "show", round=1)[0] for key in ("Bob", "Ann", room.host)] == [400, 400, 403]
    room.deal_one()
    assert room.refused("Cy", "show", round=1)[0] == 409
    assert room.get("Ann", "hands/1")["log"][-1] == "Bob shows K♦ J♣"


def test_at_one_screen_only_a_persons_hand_can_be_shown(client, deals):
    deals.cards = SEVEN_DEUCE
    state = finish(client, start(client, "holdem", people=2, computers=1, house_rules=["muck"]))
    assert [post(client, state, "show", player=place).status_code for place in (0, 2, 9, -1)] == [400] * 4
    assert post(client, state, "show", player=1).json()["log"][-1] == "Player 2 shows K♦ J♣"


def test_the_form_ticks_mucking_for_a_room_and_sends_what_is_ticked(tab):
    open_form(tab, "holdem")
    muck = tab.get_by_label("Muck beaten hands")
    expect(muck).not_to_be_checked()
    tab.get_by_label("Own devices").check()
    expect(muck).to_be_checked()
    tab.get_by_label("One screen").check()
    tab.get_by_label("Straddle").check()
    with tab.expect_request("**/api/tables") as sent:
        tab.click("#start")
    assert sent.value.post_data_json["house_rules"] == ["straddle"]
    wait_for_turn(tab)
    expect(tab.locator("#stakes")).to_contain_text("Straddle 4")
    open_form(tab, "house")
    expect(tab.locator("#house-rules")).to_be_hidden()
    tab.get_by_label("Own devices").check()
    with tab.expect_request("**/api/rooms") as sent:
        tab.click("#start")
    assert sent.value.post_data_json["house_rules"] == ["muck"]


def test_a_guest_shows_a_mucked_hand(page, deals):
    deals.cards = SEVEN_DEUCE
    party = open_room(page, NAMES, variant="holdem")
    sit(page, party, "Bob")
    party.deal_one()
    party.finish()
    expect(page.locator(".badge.sight")).to_have_text(["Mucked", "Mucked"])
    page.get_by_role("button", name="Show my hand").click()
    expect(page.locator(".badge.sight")).to_have_count(1)
    assert party.get("Cy")["view"]["seats"][1]["hands"][0]["layout"] == ["Kd", "Jc"]


def test_one_who_wins_blind_and_uncalled_may_turn_the_hand_up(tab, deals):
    deals.cards = "As 2c Ks 3d Qs 7h"
    sit_down(tab, "teen-patti", people=2)
    for move in ("Show my cards", "Bet 1", "Show my cards", "Fold"):
        press(tab, move)
    assert (cards(tab, ".seat"), buttons(tab)[0]) == (["??"] * 3, "Show: Player 1")
    press(tab, "Show: Player 1")
    assert cards(tab, ".seat") == ["As", "Ks", "Qs"]


def test_the_forms_rules_and_its_card_follow_what_is_ticked(tab):
    open_form(tab, "holdem")
    tab.click("#setup-rules summary")
    words = tab.locator("#rules-text")
    expect(words).to_contain_text("blind")
    expect(words).not_to_contain_text("straddle")
    tab.get_by_label("Straddle").check()
    expect(words).to_contain_text("straddle")
    tab.get_by_label("Own devices").check()
    expect(words).to_contain_text("stays hidden")
    tab.route("**/winning-hands", lambda route: route.abort(), times=1)
    tab.click("#setup-card")
    expect(tab.locator("#sheet")).to_contain_text("straddle")


def test_a_host_changes_house_rules_from_the_next_round_and_keeps_the_raise_limit(party):
    room = party(*NAMES, max_raise=10)
    room.deal_one()
    before = room.get("Ann")["stakes"]
    room.do(room.host, "settings", house_rules=["straddle"])
    room.do(room.host, "settings", house_rules=["muck"])
    assert room.get("Ann")["room"]["next_game"] is None
    room.do(room.host, "settings", house_rules=["straddle"])
    assert room.refused(room.host, "settings", house_rules=["kill"])[0] == 400
    assert room.get("Ann")["stakes"] == before
    room.finish()
    room.deal_one()
    screen = room.get("Ann")
    assert screen["stakes"] == [*before, "Straddle 4"]
    assert screen["notices"] == ["The host has changed the house rules to: straddle"]
    room.finish()
    assert "muck" not in kinds(room.get("Ann"))


def test_a_schedule_keeps_the_house_rules_that_it_began_with(party):
    room = party(schedule="club-tournament")
    assert room.get("Ann")["room"]["house_rules_offered"] == []
    assert "follows a schedule" in room.refused(room.host, "settings", house_rules=[])[1]


def test_the_hosts_panel_has_a_box_for_each_rule_that_fits(tab):
    party = open_room(tab, NAMES, variant="omaha", house_rules=["muck", "seven-deuce"])
    sit(tab, party, "Ann", host=True)
    expect(tab.locator("#room-rules label")).to_have_text(["Straddle", "Run it twice", "Muck beaten hands"])
    tab.get_by_label("Straddle").check()
    tab.get_by_label("Muck beaten hands").uncheck()
    party.until(lambda screen: screen["room"]["house_rules"] == ["seven-deuce", "straddle"])
    expect(tab.get_by_label("Muck beaten hands")).not_to_be_checked()
    expect(tab.locator(".terms")).to_have_text("House rules: straddle.")
