"""Hands with a straddle, a muck, two runs, a bounty or a carried pot, written as PHH or refused."""

import random
import tomllib
import warnings
from collections import Counter

import pytest
from pokerkit import HandHistory

import rulekit
from rulekit import Game, RulekitError
from rulekit.engine.game import may_show, show_hand
from rulekit.format.house_rules import with_house_rules
from rulekit.interop.phh import replay_phh, write_phh
from rulekit.interop.phh.games import FILES
from rulekit.interop.phh.write import phh_as_seen
from tests.engine.pot_games import amounts, check_down, play, start
from tests.invariants import play_out, random_action

HANDS = ["As Ah", "Ks Kh", "Qs Qh"]
BOARD = "4s 2c 7d 9c 4h 3d 4d Jc"
NAMES = ["North", "East", "South"]


def home_holdem(script, stacks=(200, 200, 200), hands=HANDS):
    return check_down(play(start("home-holdem", stacks, hands, BOARD), script))


def in_pokerkit(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        *_, state = HandHistory.loads(text)
    return state.stacks


def replayed(text, game):
    """The fields of a text, which must lead both libraries to the game's stacks."""
    (hand,) = replay_phh(text)
    assert (hand.status, hand.finished, list(hand.stacks)) == ("ok", True, game.stacks), text
    assert in_pokerkit(text) == game.stacks, text
    return tomllib.loads(text)


@pytest.mark.parametrize(
    ("script", "blinds", "first"),
    [("straddle, call, call", [1, 2, 4], "p1 cc"), ("decline, call, call", [1, 2, 0], "p3 cc")],
)
def test_a_straddle_is_a_blind_only_if_it_was_posted(script, blinds, first):
    game = home_holdem(script)
    hand = replayed(write_phh(game), game)
    assert (hand["variant"], hand["blinds_or_straddles"], hand["min_bet"]) == ("NT", blinds, 2)
    assert hand["actions"][3] == first


def test_a_mucked_hand_is_known_only_to_its_owner():
    game = home_holdem("decline, call, call")
    assert replayed(write_phh(game), game)["actions"][-3:] == ["p1 sm AsAh", "p2 sm", "p3 sm"]
    actions = replayed(phh_as_seen(game, NAMES, 1), game)["actions"]
    assert actions[:3] == ["d dh p1 AsAh", "d dh p2 KsKh", "d dh p3 ????"]
    assert actions[-3:] == ["p1 sm AsAh", "p2 sm", "p3 sm"]


def test_a_hand_that_is_shown_after_it_was_mucked_is_shown_in_its_turn():
    game = home_holdem("decline, call, call")
    show_hand(game, 1)
    assert replayed(phh_as_seen(game, NAMES, None), game)["actions"][-3:] == ["p1 sm AsAh", "p2 sm KsKh", "p3 sm"]


def test_a_hand_that_won_uncalled_may_be_shown():
    game = home_holdem("decline, fold, fold")
    show_hand(game, 1)
    assert replayed(phh_as_seen(game, NAMES, 0), game)["actions"][-1] == "p2 sm KsKh"


def test_a_beaten_hand_keeps_a_side_pot_without_being_seen():
    variant = with_house_rules(rulekit.load("badugi"), ["muck"])
    game = start(variant, (2, 50, 50), ["As 2h 3d 4c", "Ks Kh Kd Kc", "Qs Qh Qd Qc"])
    play(game, "call, call, check, discard, discard, discard, raise, call, discard, discard, discard, raise, fold")
    play(game, "discard, discard")
    assert (game.stacks, amounts(game, "muck")) == ([6, 50, 46], [(1, None)])
    assert replayed(write_phh(game), game)["actions"][-1] == "p2 sm KsKhKdKc"
    text = phh_as_seen(game, NAMES, 0)
    assert tomllib.loads(text)["actions"][-1] == "p2 sm ????????"
    assert next(replay_phh(text)).stacks == (6, 50, 46)


@pytest.mark.parametrize(("answer", "is_written"), [("decline", True), ("run-twice", False)])
def test_a_hand_is_refused_only_if_it_was_run_twice(answer, is_written):
    game = home_holdem(f"decline, fold, raise 200, call, run-twice, {answer}")
    if is_written:
        assert replayed(write_phh(game), game)["actions"][6:8] == ["p1 sm AsAh", "p2 sm KsKh"]
    else:
        with pytest.raises(RulekitError, match=r"this hand of Home Hold'em: .* a board that was run twice"):
            write_phh(game)


def test_a_bounty_is_refused():
    game = home_holdem("decline, fold, fold", hands=["As Ah", "7s 2h", "Qs Qh"])
    with pytest.raises(RulekitError, match="no way to record a bounty"):
        write_phh(game)


def test_a_carried_pot_is_refused():
    with pytest.raises(RulekitError, match="carried over from the hand before"):
        write_phh(play(Game(rulekit.load("holdem"), pot=5), "fold"))
    with pytest.raises(RulekitError, match="carried to the next hand"):
        write_phh(check_down(play(start("holdem", [50, 50], HANDS[:2], BOARD, showdown_losers_pay="pot"), "call")))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("guts", "no way to record `<stay>`"),
        ("teen-patti", "no way to record `<brag>`"),
        ("indian-poker", "cards that their owner has not seen"),
        ("jackpots", "a hand to open with"),
        ("archie", "F2L3D, in its showdown"),
    ],
)
def test_a_new_rule_is_named_in_the_refusal(name, cause):
    with pytest.raises(RulekitError, match=cause):
        write_phh(play_out(Game(rulekit.load(name), seed=1), random.Random(1)))


def random_hand(variant, rng, stacks):
    game = Game(
        variant, stacks=rng.choices(stacks, k=rng.randint(3, min(5, variant.seats[-1]))), seed=rng.random().hex()
    )
    while not game.over:
        weights = [0.3 if option.name in ("fold", "raise") else 1 for option in game.options]
        game.act(random_action(rng.choices(game.options, weights)[0], rng))
    for seat in range(len(game.stacks)):
        if may_show(game, seat) and rng.random() < 0.2:
            show_hand(game, seat)
    return game


@pytest.mark.long
@pytest.mark.parametrize("code", FILES)
def test_each_seats_copy_replays_and_holds_only_what_it_saw(code):
    variant = with_house_rules(rulekit.load(FILES[code]), ["straddle", "muck"])
    rng = random.Random(code)
    kinds = Counter()
    for _ in range(15):
        game = random_hand(variant, rng, (3, 9, 20, 200, 500))
        kinds.update(event.kind for event in game.events)
        seats = len(game.stacks)
        for seat in (None, rng.randrange(seats)):
            text = phh_as_seen(game, list("ABCDE"[:seats]), seat)
            (hand,) = replay_phh(text)
            assert (hand.status, hand.finished, list(hand.stacks)) == ("ok", True, game.stacks), text
            seen = {card for event in game.view(seat).events for card in event.cards}
            assert {card for event in hand.game.events for card in event.cards} <= seen | {"??"}
    assert kinds["muck"]
