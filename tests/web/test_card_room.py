"""Guts, openers, unseen cards, brag, the straddle and two runs, through the routes and on the felt."""

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.bots.catalog import BUILT_IN
from rulekit.core.actions import Action
from rulekit.web.computers import computer_move
from rulekit.web.rooms.turns import absent_action
from tests.web.conftest import DESKTOP, PHONE
from tests.web.playing import OUT_OF_VIEW, OVERLAPS, buttons, cards, post, press, resize, sit_down, start, step
from tests.web.seated import open_room, sit

NAMES = ("Ann", "Bob", "Cy")
# Five cards each for two seats. The second seat holds a pair of aces or nothing, and the first always nothing.
OPENERS = "2s As 4d Ah 7h 3c 9c 8d Qd Tc"
NO_OPENERS = "2s As 4d Kh 7h 3c 9c 8d Qd Tc"


@pytest.mark.parametrize(
    ("name", "before", "played"),
    [
        ("guts", [], "fold"),
        ("teen-patti", [], "fold"),
        ("teen-patti", ["look"], "fold"),
        ("jackpots", [], "check"),
        ("home-holdem", [], "decline"),
        ("home-holdem", ["decline", ("raise", 200), "call", "call"], "decline"),
    ],
)
def test_a_player_whose_time_runs_out_adds_no_chips_and_agrees_to_nothing(name, before, played):
    game = rulekit.Game(rulekit.load(name), 3, seed=1, cards="As Ks Qs Ah Kh Qh")
    for action in before:
        game.act(Action(*action) if isinstance(action, tuple) else action)
    assert absent_action(game.view(game.to_act)) == Action(played)


@pytest.mark.long
def test_nothing_that_others_are_sent_tells_who_could_open(party, deals):
    def seen(stacked):
        deals.cards = stacked
        room = party(variant="jackpots")
        room.deal_one()
        screens = [room.get("Ann"), room.act("Ann", "check"), room.get(room.host)]
        options = [option["name"] for option in room.get("Bob")["options"]]
        room.act("Bob", "check")
        return options, [screen | {"id": None} for screen in (*screens, room.get("Ann"), room.get("Ann", "hands/1"))]

    (could, first), (could_not, second) = seen(OPENERS), seen(NO_OPENERS)
    assert (could, could_not) == (["check", "raise"], ["check"])
    assert first == second


@pytest.mark.parametrize("stacked", [OPENERS, NO_OPENERS])
def test_a_computer_thinks_once_about_opening_whether_or_not_it_can(monkeypatch, stacked):
    asked = []

    class Listener:
        def choose(self, view):
            asked.append([option.name for option in view.options])
            return Action(view.options[-1].name)

    monkeypatch.setitem(BUILT_IN, "strong", lambda seed: Listener())
    game = rulekit.Game(rulekit.load("jackpots"), 2, cards=stacked)
    game.act("check")
    assert computer_move("strong", game.view(1)).name == ("raise" if stacked == OPENERS else "check")
    assert asked == [["check", "raise"]]


def test_a_shared_screen_shows_outward_cards_only_to_the_one_who_lifts_the_curtain(client, deals):
    deals.cards = "As Kd 2c"
    state = start(client, "indian-poker", people=3)

    def layouts(screen):
        return [seat["hands"][0]["layout"][0] for seat in screen["view"]["seats"]]

    assert (state["waiting"], layouts(state)) == ("curtain", ["??", "??", "??"])
    assert layouts(step(client, state)) == ["??", "Kd", "2c"]
    state = post(client, state, "act", action="check", linger=True).json()
    assert (state["waiting"], layouts(state)) == ("curtain", ["??", "??", "??"])
    assert layouts(step(client, state)) == ["As", "??", "2c"]


def test_a_fold_in_advance_is_played_at_brag_without_a_look(party):
    room = party(*NAMES, variant="teen-patti")
    room.deal_one()
    offer = room.get("Bob")["advance"]
    assert (offer["choices"], offer["free"]) == (["check-fold"], False)
    room.do("Bob", "advance", turn=offer["turn"], choice="check-fold")
    room.act("Ann", "look")
    room.act("Ann", "raise")
    screen = room.until(lambda screen: screen["view"]["to_act"] == 2, "Bob")
    assert (screen["log"][-1], screen["values"]) == ("Bob folds", {})


@pytest.mark.long
def test_the_lobby_pictures_unseen_cards_and_gives_the_new_stakes(client):
    games = {game["name"]: game for game in client.get("/api/variants").json()}
    assert [len(games[name]["face_down"]) for name in ("teen-patti", "indian-poker")] == [3, 1]
    assert games["teen-patti"]["stakes"] == ["Ante 1", "Stake 1 to 16", "Pot up to 200"]
    assert games["guts"]["stakes"] == ["Ante 1", "Losers pay the pot, up to 50"]
    assert games["home-holdem"]["stakes"] == ["Blinds 1/2", "No limit", "Straddle 4", "7-2 bounty 10"]
    assert games["jackpots"]["stakes"][-1] == "Opens with a pair of jacks"


@pytest.mark.long
def test_a_hand_that_phh_cannot_hold_is_left_out_and_counted(party):
    room = party(*NAMES)
    for variant in ("holdem", "guts", "teen-patti"):
        room.do(room.host, "game", variant=variant)
        room.deal_one()
        room.finish()
    download = room.send("GET", "Ann", "download?format=phh")
    assert (download.headers["Rulekit-Left-Out"], download.text.count("variant =")) == ("2", 1)
    assert room.send("GET", "Ann", "download?format=text").headers["Rulekit-Left-Out"] == "0"


@pytest.mark.long
def test_a_guest_who_leaves_a_carried_pot_and_comes_back_gains_no_chips(party):
    room = party(*NAMES, variant="guts", rebuys=False)
    room.deal_one()
    for name in NAMES:
        room.act(name, "fold")
    room.do("Cy", "leave")
    room.join("Cy")
    screen = room.get("Cy")
    assert (screen["carried"], screen["players"][-1]["stack"]) == (3, 199)
    room.do(room.host, "game", variant="house")
    room.deal_one()
    assert "Out of the carried pot, Ann gets 1, Bob gets 1 and Cy gets 1" in room.get("Cy")["notices"]


def fits(page):
    for screen in (PHONE, DESKTOP):
        resize(page, screen)
        assert (page.evaluate(OUT_OF_VIEW), page.evaluate(OVERLAPS)) == ([], False)


@pytest.mark.long
def test_a_straddled_hand_is_run_twice_with_both_boards_on_the_felt(tab, deals):
    deals.cards = "As 9d Kh Ah 8c Kc  2c 3d 7h Jc  2d 4s 2h 5s  2s Kd 3c 9h"
    sit_down(tab, "home-holdem", people=3)
    assert buttons(tab) == ["Straddle for 4", "No straddle"]
    press(tab, "Straddle for 4")
    for move in ("Call", "Fold", "Check", "All In", "Call", "Run it twice", "Run it twice"):
        press(tab, "Show my cards")
        press(tab, move)
    expect(tab.locator(".board h2")).to_have_text(["First run", "Second run"])
    assert cards(tab, ".board") == ["3d", "7h", "Jc", "4s", "5s", "Kd", "9h"]
    made = tab.get_by_role("region", name="Player 3").locator(".makes")
    expect(made).to_contain_text(["1st: pair of kings", "2nd: three of a kind, kings"])
    expect(tab.locator("#result li")).to_contain_text(["Player 1 wins 201", "Player 3 wins 201"])
    fits(tab)


@pytest.mark.long
def test_outward_cards_are_not_taken_for_cards_that_were_passed(page, deals):
    deals.cards = "As Kd 2c"
    party = open_room(page, NAMES, variant="indian-poker")
    sit(page, party, "Ann")
    party.deal_one()
    expect(page.locator(".card.outward")).to_have_count(3)
    assert cards(page, ".seat") == ["Kd", "2c", "??"]
    expect(page.locator("#felt .badge")).to_have_text(["The others see it"])
    fits(page)
