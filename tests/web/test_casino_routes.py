"""What the routes give of the casino's games, and the betting layout."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rulekit.format.catalog import shipped
from rulekit.storage.variants import save_variant
from tests.web.playing import finish, post, start, step

NOTHING = [None] * 5


def bet(client, state, *amounts, **more):
    slips = [{"seat": seat, "amounts": slip} for seat, slip in enumerate(amounts)]
    return post(client, state, "bets", bets=slips, **more)


def placed(state):
    events = state["view"]["events"]
    return [(e["seat"], e["name"], e["amount"]) for e in events if e["kind"] in ("wager", "side-bet")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("baccarat", ["Bets 10 to 500"]),
        ("ultimate-holdem", ["Ante 10 to 100", "Blind 1× Ante", "Dealer qualifies with a pair"]),
        ("caribbean-stud", ["Ante 10 to 100", "Dealer qualifies with ace-king high"]),
        ("joker-poker", ["Bets 5 to 25"]),
        ("switch", ["Bets 10 to 250", "On each of 2 hands", "Dealer hits soft 17", "Blackjack pays 1:1"]),
    ],
)
def test_the_felt_prints_only_rules_that_the_game_has(client, name, words):
    assert start(client, name)["stakes"] == words


def test_a_layout_lists_each_bet_with_what_it_pays(client):
    spots = start(client, "dragon-tiger")["layout"]["bets"]
    even = [["win", "1:1"], ["tie", "lose 1:2"]]
    assert {spot["name"]: spot["pays"] for spot in spots} == {"Dragon": even, "Tiger": even, "Tie": [["tie", "8:1"]]}
    assert start(client, "baccarat")["layout"]["bets"][0]["pays"] == [["win", "19:20"]]
    state = start(client, "three-card-poker")
    assert state["layout"] is None
    assert "no betting layout" in bet(client, state, [10, None]).json()["error"]


def test_everybodys_bets_are_one_change_in_the_engines_order(client):
    state = start(client, "baccarat", people=2, computers=1)
    after = bet(client, state, [20, None, "5", None, None], [None, 30, None, None, None]).json()
    assert placed(after) == [(0, "Banker", 20), (2, "Banker", 10), (1, "Player", 30), (0, "Tie", 5)]
    assert (after["version"], after["waiting"]) == (2, "deal")
    assert client.get(f"/api/tables/{state['id']}").json() == after


def test_of_many_confirmations_at_once_one_counts(client):
    state = start(client, "baccarat")
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: bet(client, state, [10, *NOTHING[1:]]).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]


def test_bad_bets_are_refused_by_name_and_change_nothing(client):
    state = start(client, "baccarat", people=2, computers=1, stacks=[1000, 20])
    for slips, why in (
        (([501, *NOTHING[1:]], NOTHING), "Player 1, Banker: that is too high; you may wager 10-500"),
        (([10, None, "lots", None, None], NOTHING), "Player 1, Tie: 'lots' is not a number"),
        ((NOTHING, [10, 15, None, None, None]), "Player 2, Player: that is too high"),
        ((NOTHING, [20, None, 5, None, None]), "Player 2, Tie: there are too few chips left"),
        ((NOTHING,), "these seats, and no others: 0, 1"),
        ((NOTHING,) * 3, "these seats, and no others: 0, 1"),
        ((NOTHING, [10]), "an amount or null for each of: Banker, Player, Tie"),
    ):
        response = bet(client, state, *slips)
        assert (response.status_code, why in response.json()["error"]) == (400, True), response.text
    assert "twice" in post(client, state, "bets", bets=[{"seat": 0, "amounts": NOTHING}] * 2).json()["error"]
    assert "too low" in bet(client, state, [1, *NOTHING[1:]], trial=True).json()["error"]
    assert client.get(f"/api/tables/{state['id']}").json() == state


def test_a_layout_takes_up_where_single_actions_left_off(client):
    state = post(client, start(client, "dragon-tiger", people=2), "act", action="wager", amount=15).json()
    assert state["layout"]["people"] == [{"seat": 0, "first": 1}, {"seat": 1, "first": 0}]
    assert "answered already" in bet(client, state, [10, None, None], [None] * 3).json()["error"]
    after = bet(client, state, [None, None, 5], [25, None, None]).json()
    assert placed(after) == [(0, "Dragon", 15), (1, "Dragon", 25), (0, "Tie", 5)]


def test_a_computer_may_sit_before_the_person(client):
    state = client.post("/api/tables", json={"variant": "dragon-tiger", "players": [{"bot": "caller"}, {}]}).json()
    slip = [{"seat": 1, "amounts": [None, 10, None]}]
    assert post(client, state, "bets", bets=slip).json()["error"] == "it is a computer's turn"
    after = post(client, step(client, state), "bets", bets=slip).json()
    assert placed(after) == [(0, "Dragon", 10), (1, "Tiger", 10)]


def test_a_wager_on_ones_own_cards_must_be_placed_and_play_goes_on(client):
    text = shipped()["casino-holdem"].read_text("utf-8")
    flop = '<side-bet name="Flop" on="board"><pay category="pair" odds="1:1"/></side-bet><deal to="players"'
    state = start(client, save_variant("mixed", text.replace('<deal to="players"', flop)).name)
    assert bet(client, state, [None, 5]).json()["error"] == "Ante: this bet must be placed"
    state = bet(client, state, [10, 5]).json()
    assert [(one["name"], one["hand"]) for one in state["casino"]["seats"][0]["bets"]] == [("Ante", 0), ("Flop", None)]
    assert (state["layout"], state["casino"]["backed"]) == (None, False)
    assert finish(client, state)["casino"]["dealer"]["makes"]


def test_help_at_a_layout_values_every_bet(client):
    values = post(client, start(client, "dragon-tiger"), "help").json()["bets"]
    assert [one["name"] for one in values] == ["Dragon", "Tiger", "Tie"]
    assert [one["value"] for one in values] == pytest.approx([-0.037349398, -0.037349398, -0.327710843])
