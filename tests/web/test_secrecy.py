"""Every response of whole games is searched for the cards that the screen may not show, and for the seed."""

import re
from random import Random

import pytest

from rulekit.format.catalog import shipped
from rulekit.format.load import load
from rulekit.steps.deal import Deal
from rulekit.storage.database import Database
from rulekit.storage.tables import SavedTables
from rulekit.storage.variants import save_variant
from rulekit.web import play
from tests.web.playing import finish, post, start, step, until


def may_see(game, seat):
    """Worked out from the game's own full record, not from a view."""
    seen, unseen = set(), set()
    for event in game.events:
        own = seat is not None and event.seat == seat
        if event.kind == "deal" and event.name in ("blind", "outward"):
            unseen |= set(event.cards) if own else set()
            seen |= set(event.cards) if event.name == "outward" and seat is not None and not own else set()
        elif own and event.kind != "look":
            seen |= set(event.cards[: event.down]) - unseen | set(event.cards[event.down :])
        else:
            seen |= set(event.cards if own else event.cards[event.down :])
    return seen


def cards_in(text, deck):
    """Every card of the deck that a text names, by letter or by symbol."""
    marks = {mark: suit.letter for suit in deck.suits for mark in (suit.letter, suit.symbol)}
    pattern = rf"(?<![\w'])(10|{'|'.join(deck.ranks)})({'|'.join(marks)})(?!\w)"
    found = {rank.replace("10", "T") + marks[mark] for rank, mark in re.findall(pattern, text)}
    return found | ({"joker"} if "joker" in text else set())


class Eavesdropper:
    """A client that checks each response against the table in the database."""

    def __init__(self, client, seed):
        self.client, self.seed, self.tables = client, seed, SavedTables(Database())
        self.id, self.lifted, self.secrets = None, None, 0
        self.rounds = {}

    def get(self, path):
        self.lifted = None
        return self.checked(self.client.get(path))

    def post(self, path, json):
        if self.id and path.endswith(("/look", "/act", "/help")):
            self.lifted = self.tables.load(self.id)[0].game.to_act
        else:
            self.lifted = None
        response = self.client.post(path, json=json)
        self.id = self.id or response.json()["id"]
        return self.checked(response)

    def checked(self, response):
        sitting, _ = self.tables.load(self.id)
        game = sitting.game
        people = [seat for seat, place in enumerate(sitting.seating) if sitting.players[place].bot is None]
        # A shared screen may show a hand only to the person who lifted the curtain, while it is still their turn.
        own_turn = self.lifted == game.to_act and self.lifted in people
        seat = people[0] if len(people) == 1 else self.lifted if own_turn else None
        allowed, self.rounds[sitting.round] = may_see(game, seat), sitting
        earlier = set()
        for past in self.rounds.values() if sitting.variant.deck.penetration else ():
            earlier |= may_see(past.game, None if seat is None else past.seating.index(sitting.seating[seat]))
        remembered = re.compile(r'"seen":\[[^]]*]')
        assert cards_in(" ".join(remembered.findall(response.text)), sitting.variant.deck) <= earlier
        text = f"{response.text} {response.headers}".replace(self.id, "").replace(f'"variant":"{sitting.name}"', "")
        # That jokers are wild is a rule, and tells of no card.
        text = re.sub(r'"joker"(?=[^][]*],,"pot")|jokers', "", remembered.sub("", text))
        assert cards_in(text, sitting.variant.deck) <= allowed, "a hidden card reached the browser"
        assert self.seed not in text
        self.secrets += len({card for event in game.events for card in event.cards} - allowed)
        return response


def play_and_listen(client, deals, name, people, rounds, with_help=False):
    spy, random = Eavesdropper(client, deals.seed), Random(name)
    computers = int(load(name).seats[-1] > people)
    state = start(spy, name, people, computers, bot="caller")
    while state["round"] < rounds or state["waiting"] != "deal":
        if state["waiting"] == "person" and random.random() < (0.5 if with_help else 0.15):
            assert post(spy, state, "act", action="peek").status_code == 400
            if with_help:
                assert post(spy, state, "help").status_code == 200
        elif random.random() < 0.1:
            assert post(spy, state | {"version": 0}, "advance").status_code == 409
            state = spy.get(f"/api/tables/{state['id']}").json()
        state = step(spy, state, random if state["round"] > 1 else None)
    return spy.secrets


SHARED = ["house", "sette-e-mezzo", "holdem", "five-card-draw", "five-card-stud", "friday-night", "crazy-pineapple"]
SHARED += ["three-card-poker", "ultimate-holdem", "mississippi-stud", "baccarat", "pai-gow"]
SHARED += ["anaconda", "baseball", "low-hole-wild", "stud-declare"]
SHARED += ["guts", "jackpots", "indian-poker", "teen-patti", "home-holdem"]


@pytest.mark.long
@pytest.mark.parametrize(("name", "people"), [(name, 1) for name in shipped()] + [(name, 2) for name in SHARED])
def test_no_response_holds_a_hidden_card(client, deals, name, people):
    secrets = play_and_listen(client, deals, name, people, rounds=2)
    deals_down = any(deal.face_down or deal.burn for deal in load(name).rules_of(Deal))
    # War burns cards only after a tie.
    assert secrets or not deals_down or name == "war"


@pytest.mark.parametrize("name", ["house", "five-card-draw", "three-card-poker", "indian-poker", "teen-patti"])
def test_nor_does_help(client, deals, name):
    assert play_and_listen(client, deals, name, people=2, rounds=1, with_help=True)


def test_no_words_tell_what_a_hidden_hand_makes(client, deals):
    def first_turn(cards):
        deals.cards = cards
        state = start(client, "three-card-poker", computers=1)
        while "fold" not in [option["name"] for option in state["options"]]:
            state = step(client, state)
        return state | {"id": None}

    assert first_turn("2h As 3h Ks 9c Qs 7c 7d 7h") == first_turn("2h 4d 3h 4c 9c 8s Jc 5d 2s")


@pytest.mark.parametrize(
    ("name", "action"), [("anaconda", "pass"), ("anaconda", "expose"), ("stud-declare", "declare")]
)
def test_no_response_depends_on_a_secret_choice(client, name, action):
    def answers(end):
        state = until(client, start(client, name, people=3), action)
        (option,), table = state["options"], state["id"]
        among = "cards" if option["cards"] else "choices"
        made = post(client, state, "act", action=action, linger=True, **{among: option[among][::end][: option["min"]]})
        state = made.json()
        assert state["waiting"] == "curtain"
        others = [post(client, state, route) for route in ("look", "help", "advance", "deal")]
        assert [response.status_code for response in others] == [200, 200, 400, 400]
        texts = [response.text for response in (made, client.get(f"/api/tables/{table}"), *others)]
        return [text.replace(table, "") for text in texts], SavedTables(Database()).load(table)[0].to_json()

    (first, one_table), (last, other_table) = answers(1), answers(-1)
    assert one_table != other_table
    assert first == last


def test_a_secret_choice_gets_a_curtain_even_with_every_card_face_up(client):
    save_variant(
        "open", shipped()["stud-declare"].read_text().replace('down="2" up="1"', 'up="3"').replace("down=", "up=")
    )
    state = start(client, "open", people=2)
    assert state["waiting"] == "person"
    assert step(client, until(client, state, "declare"))["waiting"] == "curtain"


def test_no_mark_tells_what_is_wild_in_a_hidden_hand(client, deals):
    def first_turn(cards):
        deals.cards = cards
        return until(client, start(client, "low-hole-wild", computers=1), "check") | {"id": None}

    # The computer's up five is wild in the first deal, and not in the second.
    state = first_turn("7h 5s Kh 9s 7d 5d")
    assert state == first_turn("7h 2s Kh 9s 7d 5d")
    assert (state["pot"]["wild"], state["pot"]["wild_in_hands"]) == ("sevens in your hand", [["7h", "7d"], []])
    assert "2s" in finish(client, start(client, "low-hole-wild", computers=1))["pot"]["wild_in_hands"][1]


def test_a_trial_of_bets_tells_nothing_of_the_cards_that_it_dealt(client):
    state = start(client, "baccarat")
    trial = post(client, state, "bets", trial=True, bets=[{"seat": 0, "amounts": [10, None, None, None, None]}])
    assert trial.json() == {"allowed": True}
    assert client.get(f"/api/tables/{state['id']}").json() == state


@pytest.mark.parametrize("written", ["{}", "{0.rank}♠"])
def test_the_search_finds_a_leak(client, deals, monkeypatch, written):
    def leaky(table, version, sitting, lifted=None):
        return honest(table, version, sitting, lifted) | {
            "note": written.format(sitting.game.view(1).seats[1].cards[0])
        }

    honest, deals.cards = play.screen, "2h As 3h Ks"
    monkeypatch.setattr(play, "screen", leaky)
    with pytest.raises(AssertionError, match="a hidden card"):
        play_and_listen(client, deals, "holdem", people=1, rounds=1)


def test_a_wrong_discard_does_not_tell_where_the_card_is(client, deals):
    deals.cards = "2h As 3h Ks 4h Qs 5h Js 7h 9s"
    state = start(client, "five-card-draw", computers=1)
    while not state["options"] or state["options"][0]["name"] != "discard":
        state = step(client, state)
    held, undealt = (post(client, state, "act", action="discard", cards=[card]).text for card in ("As", "Ad"))
    assert held.replace("As", "Ad") == undealt
