"""`rulekit.rank`, and the verdict behind `rulekit judge`."""

import random

import pytest

import rulekit
from rulekit import RulekitError, rank
from rulekit.judging.verdict import judge
from tests.engine.pot_games import rules
from tests.invariants import play_out

HOLDEM, HI_LO, CHICAGO = map(rulekit.load, ("holdem", "omaha-hi-lo", "chicago"))


def test_a_greater_hand_wins_and_equal_ones_tie():
    royal, straight, same = (rank(HOLDEM, hand, board="Qh Jh Th") for hand in ("Ah Kh", "As Kd", ["ac", "K♠"]))
    assert royal > straight == same
    assert len({royal, straight, same}) == 2
    assert (royal.category, royal.cards, str(royal)) == (
        "straight-flush",
        ("Ah", "Kh", "Qh", "Jh", "Th"),
        "royal flush",
    )
    assert rank(rulekit.load("razz"), "As 2d 3c 4h 6s") > rank(rulekit.load("razz"), "2s 3d 4c 5h 6s")
    assert rank(rulekit.load("three-card-poker"), "4s 5d 6c") > rank(rulekit.load("three-card-poker"), "As Ks 9s")


@pytest.mark.parametrize("share", [1, "low", "Ace-to-Five"])
def test_a_share_is_picked_by_number_or_name_and_a_hand_may_have_no_claim(share):
    low, none = (rank(HI_LO, hand, "3h 4d 8c Ks Kd", share=share) for hand in ("As 2s Qd Qc", "As 9s Qd Qc"))
    assert (low.text, bool(low), none.category, none.cards, bool(none)) == ("eight low, 8-4-3-2-A", True, "", (), False)
    assert low > none


def test_cards_are_read_in_the_order_dealt_unless_brackets_say_which_were_down():
    for hand, text in (("2s 3d As 4c 5c 6c 9s", "nine high"), ("2s 3d [As] 4c 5c [6c 9s]", "ace high")):
        assert rank(CHICAGO, hand, share="spade in the hole").text == text
    baseball = rulekit.dumps(rulekit.load("baseball")).replace('<wild cards="3 9"/>', '<wild lowest="down"/>')
    assert rank(rulekit.loads(baseball), "Ks Kd 4c 2h 2d 8c Jd Qh").text.startswith("four of a kind, kings")


@pytest.mark.parametrize(
    ("variant", "arguments", "message"),
    [
        (HOLDEM, {"hand": "As Kx"}, "hand: 'Kx' is not a card"),
        (HOLDEM, {"hand": "As Kd", "board": "As 2c 3c"}, "As is named 2 times"),
        (HOLDEM, {"hand": ""}, "no cards are named"),
        (HOLDEM, {"hand": 5}, "cards are written as text"),
        (HOLDEM, {"hand": "As ??"}, "must be known"),
        (HOLDEM, {"hand": "[As Kd"}, "no partner"),
        (HOLDEM, {"hand": "As Kd", "share": "low"}, "no share 'low'; choose from: high"),
        (HOLDEM, {"hand": "As Kd", "wild": "X"}, "not a list of ranks"),
        (HOLDEM, {"hand": HOLDEM.deck.cards[:25]}, "25 cards are too many"),
        (rulekit.load(), {"hand": "As Kd"}, "compares totals"),
        ("holdem", {"hand": "As Kd"}, "load"),
    ],
)
def test_what_cannot_be_ranked_is_refused_with_its_cause(variant, arguments, message):
    with pytest.raises(RulekitError, match=message):
        rank(variant, **arguments)


@pytest.mark.parametrize(
    "name",
    ["holdem", "double-board-omaha", "chicago", "iron-cross", "low-hole-wild", "follow-the-queen", "stud-declare"],
)
def test_a_verdict_is_what_the_engine_pays(name):
    variant, rng = rulekit.load(name), random.Random(name)
    for seed in range(12):
        game = play_out(rulekit.Game(variant, stacks=[rng.randint(3, 15) for _ in range(4)], seed=seed), rng)
        seats, view = range(4), game.view()
        mine = [[event for event in game.events if event.seat == seat] for seat in seats]
        hands = [" ".join(card for one in own if one.kind == "deal" for card in one.cards) for own in mine]
        hands = ["fold " * view.seats[seat].out + hands[seat] for seat in seats]
        won = [sum(one.amount for one in own if one.kind == "win") for own in mine]
        calls = [one.text for one in game.events if one.kind == "declare"]
        boards, paid = {board.name: board.cards for board in view.boards}, [won[at] - game.payoffs[at] for at in seats]
        assert judge(variant, hands, boards, paid, calls or None).won == won


def test_blind_and_outward_cards_are_a_hands_down_cards():
    steps = '<ante amount="1"/><deal to="players" blind="1" outward="1" up="1"/>'
    shares = '<showdown><share facing="down"/><share facing="up"/></showdown>'
    variant = rules(steps, '<ranking size="1" categories="high-card"/>', shares)
    assert [rank(variant, "2s Kd As", share=share).cards for share in (0, 1)] == [("Kd",), ("As",)]


def test_a_high_hand_below_the_qualifier_has_no_claim():
    archie = rulekit.load("archie")
    assert rank(archie, "9s 9d 4c 3c 2h") > rank(archie, "8s 8d Ac Kc Qh") == rank(archie, "As Kd 4c 3c 2h")
    assert not rank(archie, "8s 8d Ac Kc Qh")


@pytest.mark.parametrize(
    ("name", "changes", "kind"),
    [
        ("guts", {"showdown.max-loss": 12}, "match"),
        ("omaha", {"share.qualifier": "straight", "showdown.unclaimed": "carry", "showdown.losers-pay": 3}, "carry"),
        ("teen-patti", {}, "ask-show"),
        ("home-holdem", {"bounty.holding": "A"}, "bounty"),
    ],
)
def test_a_verdict_says_what_the_engine_carries_and_has_the_players_pay(name, changes, kind):
    variant, rng, kinds = rulekit.load(name, changes={"betting.limit": "fixed", **changes}), random.Random(name), set()
    for seed in range(25):
        game = play_out(rulekit.Game(variant, stacks=[1000] * 4, seed=seed, pot=seed), rng)
        kinds.update(event.kind for event in game.events)

        def chips(*wanted, events=game.events):
            return [sum(one.amount for one in events if one.seat == seat and one.kind in wanted) for seat in range(4)]

        view, won, beside = game.view(), chips("win"), chips("match", "pay-bounty")
        dealt = [[one.cards for one in game.events if one[:2] == ("deal", seat)] for seat in range(4)]
        hands = ["fold " * view.seats[seat].out + " ".join(dealt[seat][0]) for seat in range(4)]
        paid = [chips("win", "bounty")[seat] - beside[seat] - game.payoffs[seat] for seat in range(4)]
        verdict = judge(variant, hands, {board.name: board.cards for board in view.boards}, paid, dead_money=seed)
        assert (verdict.won, verdict.carried) == (won, game.carried)
        assert [sum(one.amount for one in verdict.payments if one.hand == seat) for seat in range(4)] == beside
    assert kind in kinds
