"""The rule card: its words, its estimate of the winning hands, and its one page."""

import re
from math import sqrt

import pytest
from playwright.sync_api import expect

from rulekit.format.catalog import shipped
from rulekit.format.describe import describe
from rulekit.format.load import load
from rulekit.format.write import dumps
from rulekit.steps.bet import Bet
from rulekit.storage.variants import delete_variant, save_variant
from rulekit.web import wins
from rulekit.web.card import rule_card
from tests.web.playing import sit_down, start

ONE_CARD = """<variant title="&lt;b&gt;One card" format="1"><table seats="2-4"/>
  <ranking name="one" size="1" categories="high-card"/>
  <play><ante amount="1"/><deal to="players" down="1"/><bet size="2"/>
  <showdown><share ranking="one"/><share name="spade" ranking="one" suit="s"/></showdown></play></variant>"""

EXACT = {"stderr": 0, "exact": True, "notes": []}
EDGES = {"status": "ok", "name": "Ante", "house_edge": 0.021851, **EXACT}
EDGES["bets"] = [{"name": "Trips", "house_edge": 0.03498, **EXACT}]


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    monkeypatch.setattr(wins, "ROUNDS", 60)
    yield
    wins.winning_hands.cache_clear()


def estimate(client, **body):
    response = client.post("/api/winning-hands", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def chances(share):
    return {row["hand"]: row["chance"] for row in share["hands"]}


def test_a_card_drops_no_rule_of_any_game():
    for variant in map(load, shipped()):
        card = rule_card(variant)
        parts = [card["about"], *(part["lines"] for part in card["steps"] + card["sections"])]
        bets = [bet.describe(variant)[0][1:] for bet in variant.rules_of(Bet)]
        left_out = {line for section in describe(variant) for line in section.lines}.difference(*parts)
        assert all(line.endswith(tuple(bets)) for line in left_out), variant.title
        assert sum(bool(step["bet"]) for step in card["steps"]) == len(bets)


def test_bets_are_cut_down_to_their_size_and_what_is_unusual():
    card = rule_card(load("anaconda"))
    assert [step["bet"] for step in card["steps"][1:-1]] == ["Bet 2", None, None, "Bet 2", "Bet 2", "Bet 4", "Bet 4"]
    assert [step["terms"] for step in card["steps"] if step["terms"]] == ["The player left of the button opens."]
    assert "are as shown and the cap is 4 raises" in card["betting"]
    assert "The best hand showing opens." in card["betting"]


def test_the_estimate_agrees_with_the_arithmetic(client, monkeypatch):
    monkeypatch.setattr(wins, "ROUNDS", 1500)
    save_variant("one-card", ONE_CARD)
    high, spade = estimate(client, variant="one-card", players=2)["shares"]
    for row, hand, chance in (
        (high["hands"][0], "ace high", 1 - 48 * 47 / (52 * 51)),
        (spade["hands"][-1], "nobody qualifies", 39 * 38 / (52 * 51)),
    ):
        assert row["hand"] == hand
        assert row["stderr"] == pytest.approx(sqrt(chance * (1 - chance) / 1500), rel=0.1)
        assert row["chance"] == pytest.approx(chance, abs=3 * row["stderr"])
    assert sum(chances(high).values()) == pytest.approx(1)


def test_players_keep_their_best_cards_and_play_for_every_share(client):
    anaconda = estimate(client, variant="anaconda", players=7)
    # From five cards taken blindly, a full house would win one round in a hundred.
    assert chances(anaconda["shares"][0])["full house"] > 0.25
    declare = estimate(client, variant="stud-declare", players=4)
    assert chances(declare["shares"][1])["eight low"] > 0.1
    assert "Nobody declares" in declare["assumed"][0]


def test_a_card_says_what_it_takes_to_open():
    card = rule_card(load("jackpots"))
    assert re.fullmatch("The first bet takes a pair of jacks.* carried to the next.", card["steps"][1]["terms"])
    assert "differs" not in card["betting"]


def test_everyone_stays_at_guts(client, monkeypatch):
    monkeypatch.setattr(wins, "ROUNDS", 400)
    won = chances(estimate(client, variant="guts", players=10)["shares"][0])
    assert list(won)[:2] == ["pair", "ace high"]
    # One hand in 17 is a pair, and the ten hands are nearly independent.
    assert won["pair"] == pytest.approx(1 - (16 / 17) ** 10, abs=0.075)


@pytest.mark.long
def test_a_round_that_nobody_can_open_is_won_by_no_hand(client, monkeypatch):
    monkeypatch.setattr(wins, "ROUNDS", 600)
    won = chances(estimate(client, variant="jackpots", players=2)["shares"][0])
    assert list(won)[-1] == "nobody opens"
    # Of the 2,598,960 hands, 536,100 are a pair of jacks or better.
    assert won["nobody opens"] == pytest.approx((1 - 536_100 / 2_598_960) ** 2, abs=0.06)
    assert "high card" not in won


@pytest.mark.parametrize(
    ("name", "unusual", "usual"),
    [
        ("teen-patti", "blind=", "down="),
        ("indian-poker", "outward=", "down="),
        ("home-holdem", ' runs="2" muck="true"', ""),
    ],
)
def test_who_sees_a_hand_does_not_change_which_one_wins(name, unusual, usual):
    xml = dumps(load(name))
    assert unusual in xml
    assert wins.winning_hands(xml, 3) == wins.winning_hands(xml.replace(unusual, usual), 3)


@pytest.mark.long
def test_some_players_draw_for_each_share(client):
    low = estimate(client, variant="archie", players=4)["shares"][1]
    assert chances(low)["nobody qualifies"] < 0.7


def test_the_work_is_seeded_kept_and_bounded(client, monkeypatch):
    first = estimate(client, variant="holdem", players=3)
    wins.winning_hands.cache_clear()
    assert estimate(client, variant="holdem", players=3) == first
    monkeypatch.setattr(wins, "SECONDS", 0)
    assert [estimate(client, variant="holdem", players=count)["rounds"] for count in (3, 4)] == [60, 1]


def test_a_table_has_the_card_of_its_own_rules(client):
    save_variant("one-card", ONE_CARD)
    table = start(client, "one-card", computers=1, raises=7)["id"]
    delete_variant("one-card")
    assert "cap is 7 raises" in client.get(f"/api/tables/{table}/rules").json()["card"]["betting"]
    assert estimate(client, table=table, players=4)["players"] == 4


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"variant": "holdem", "players": 11}, 400, "seats 2"),
        ({"variant": "casino", "players": 1}, 400, "against a dealer"),
        ({"players": 2}, 400, "a variant or a table"),
        ({"variant": "nothing", "players": 2}, 404, "no variant"),
        ({"table": "nothing", "players": 2}, 404, "no such table"),
    ],
)
def test_a_bad_request_is_refused(client, body, status, words):
    response = client.post("/api/winning-hands", json=body)
    assert (response.status_code, words in response.json()["error"]) == (status, True)


def test_the_card_is_reached_from_the_lobby_and_from_a_table(tab):
    save_variant("one-card", ONE_CARD)
    tab.goto("/?new=one-card")
    tab.get_by_role("link", name="Rule card").click()
    expect(tab.locator("#sheet h1")).to_have_text("<b>One card")
    tab.select_option("#players", "3")
    expect(tab.locator("#wins")).to_contain_text(re.compile("with 3 players.*Ace high.*An estimate from 60 rounds"))
    sit_down(tab, "jacks-or-better")
    tab.click("#rules-button")
    tab.get_by_role("link", name="Rule card").click()
    expect(tab.locator("#sheet")).to_contain_text("royal flush")
    expect(tab.locator("#wins")).to_have_count(0)


def test_a_game_against_a_dealer_has_the_edge_of_each_bet(client):
    answer = client.post("/api/variants/dragon-tiger/edges").json()
    assert (answer["name"], answer["side_bets"]["Tie"]) == ("Dragon", pytest.approx(1 - 9 * 31 / 415))
    table = start(client, "dragon-tiger")["id"]
    assert client.post(f"/api/tables/{table}/edges").json()["side_bets"] == answer["side_bets"]
    assert "no house edge" in client.post("/api/variants/holdem/edges").json()["error"]


def test_the_card_labels_an_estimate(tab):
    estimated = {"stderr": 0.0042, "exact": False, "upper_bound": True, "notes": ["An estimate, because of a rule."]}
    tab.route("**/edges", lambda route: route.fulfill(json=EDGES | estimated))
    tab.goto("/card?variant=house")
    expect(tab.locator("#edges")).to_contain_text(re.compile("Ante ≤ 2.19% ± 0.42.*Trips 3.498%.*because of a rule"))


@pytest.mark.parametrize("name", ["spanish", "ultimate-holdem", "pai-gow", "chicago", "seven-card-stud-hi-lo"])
def test_the_longest_games_print_on_one_page(tab, name):
    tab.route("**/edges", lambda route: route.fulfill(json=EDGES))
    tab.goto(f"/card?variant={name}")
    tab.locator(".tables" if load(name).for_pot else "#edges .figures").wait_for()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1
