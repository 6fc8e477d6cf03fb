"""Games written as PHH."""

import random
import tomllib
from dataclasses import replace
from fractions import Fraction

import pytest
import tomli_w

import rulekit
from rulekit import Game, RulekitError
from rulekit.format.catalog import shipped
from rulekit.interop.phh import replay_files, replay_phh, write_phh
from rulekit.interop.phh.games import FILES
from tests.engine.pot_games import play, rules, start
from tests.interop.phh import second_opinion
from tests.interop.phh.histories import HANDS
from tests.invariants import play_out


def finished(variant, changes=None, seed=1, **table):
    variant = rulekit.load(variant, changes=changes) if isinstance(variant, str) else variant
    return play_out(Game(variant, seed=seed, **table), random.Random(seed))


def written(game, players=None):
    return tomllib.loads(write_phh(game, players), parse_float=Fraction)


def test_a_hand_in_full():
    game = play(start("holdem", ["30.5", 100], ["As Ah", "Ks Kh"], "4s 2c 7d 9c 4h 3d 4d 5c"), "raise 100, call")
    names = ['North "N" O\'Hara\n', "Süd"]
    assert written(game, names) == {
        "variant": "NT",
        "ante_trimming_status": False,
        "antes": [0, 0],
        "blinds_or_straddles": [1, 2],
        "min_bet": 2,
        "starting_stacks": [30.5, 100],
        "actions": [
            *("d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 100", "p1 cc", "p1 sm AsAh", "p2 sm KsKh"),
            *("d db 2c7d9c", "d db 3d", "d db 5c"),
        ],
        "players": names,
        "finishing_stacks": [61, 69.5],
        "_chip": 1,
    }


def test_the_rule_hands_are_written_as_they_were_recorded():
    def bare(actions):
        return [action for action in actions if " sm" not in action]

    for result in replay_files(HANDS / "rules"):
        recorded, ours = tomllib.loads((HANDS / result.file).read_text()), written(result.game)
        assert bare(ours.pop("actions")) == bare(recorded.pop("actions"))
        assert ours == recorded | {"ante_trimming_status": False}


@pytest.mark.parametrize("name", [name for name in shipped() if name not in (*FILES.values(), "home-holdem")])
def test_every_other_shipped_game_is_refused(name):
    game = finished(name)
    with pytest.raises(RulekitError, match="PHH cannot express" + ".*against the house" * (not game.variant.for_pot)):
        write_phh(game)


@pytest.mark.parametrize("code", FILES)
def test_a_game_is_known_by_its_rules_and_not_by_its_title(code):
    assert written(finished(replace(rulekit.load(FILES[code]), title="Razz")))["variant"] == code


def test_a_file_of_ones_own_at_other_stakes():
    streets = "".join(f'<deal to="board" up="{cards}"/><bet/>' for cards in (3, 1, 1))
    variant = rules(
        f'<deal to="players" down="4"/><ante amounts="0 0.5"/><blinds amounts="0.25 0.5 1"/><bet/>{streets}',
        '<ranking name="mine"/><betting limit="pot-limit" size="0.5" raises="2"/>',
        '<showdown><share ranking="mine" hole-cards="2"/></showdown>',
        table='chip="0.25"',
    )
    game = finished(variant, seats=4)
    hand = written(game)
    assert (hand["variant"], hand["antes"], hand["blinds_or_straddles"]) == ("PO", [0, 0.5, 0, 0], [0.25, 0.5, 1, 0])
    assert list(next(replay_phh(write_phh(game))).stacks) == game.stacks


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("holdem", {"flop.up": 4}, "its deals and draws are those of none"),
        ("holdem", {"wild.cards": "2"}, "nearest game, NT, in its wild cards"),
        ("holdem", {"deck.copies": 2}, "NT, in its deck"),
        ("holdem", {"deck.ranks": "3 4 5 6 7 8 9 T J Q K A 2"}, "in its deck and showdown"),
        ("holdem", {"betting.max-raise": 10}, "in its betting"),
        ("holdem", {"betting.limit": "pot-limit"}, "in its betting"),
        ("omaha", {"share.ranking": "ace-to-five"}, "PO, in its showdown"),
        ("deuce-to-seven-single-draw", {"draw.price": 1}, "deals and draws"),
    ],
)
def test_a_changed_rule_is_refused(name, changes, cause):
    with pytest.raises(RulekitError, match=cause):
        write_phh(finished(name, changes))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("anaconda", "no way to record `<pass>`"),
        ("stud-declare", "no way to record `<declare>`"),
        ("baseball", "in its wild cards and triggers"),
        ("follow-the-queen", "in its wild cards"),
        ("chicago", "and showdown"),
    ],
)
def test_a_home_rule_is_named_in_the_refusal(name, cause):
    with pytest.raises(RulekitError, match=cause):
        write_phh(finished(name))


@pytest.mark.parametrize("code", ["F7S", "F7S/8", "FR"])
@pytest.mark.parametrize(("folds", "shared"), [(0, True), (1, False), (2, False)])
def test_eight_handed_stud_is_written_and_read_back(code, folds, shared):
    game = Game(rulekit.load(FILES[code]), 8, seed=folds)
    while not game.over:
        names = [option.name for option in game.options]
        if folds and "fold" in names:
            folds -= 1
            game.act("fold")
        else:
            game.act(next(name for name in names if name in ("bring-in", "check", "call")))
    assert sum(action.startswith("d db") for action in written(game)["actions"]) == shared
    (hand,) = replay_phh(write_phh(game))
    assert (hand.status, list(hand.stacks), hand.warnings) == ("ok", game.stacks, ())
    assert write_phh(game).count("d dh") == sum(event.kind == "deal" and not event.board for event in hand.game.events)


def test_a_history_may_give_eight_players_a_last_card_each():
    game = Game(rulekit.load("razz"), 8, seed=1)
    while not game.over:
        game.act(next(option for option in game.options if option.name in ("bring-in", "check", "call")))
    hand = tomllib.loads(write_phh(game))
    del hand["finishing_stacks"]
    last = next(at for at, action in enumerate(hand["actions"]) if action.startswith("d db"))
    hand["actions"][last:] = [f"d dh p{seat} ??" for seat in range(1, 9)]
    assert next(replay_phh(tomli_w.dumps(hand))).status == "ok"


def test_a_blind_before_the_ante_is_refused_only_where_it_tells():
    holdem = rulekit.load("holdem")
    ante = rulekit.load("razz").steps[0]
    variant = replace(
        holdem, play=replace(holdem.play, steps=(holdem.steps[0], replace(ante, dead=True), *holdem.steps[1:]))
    )
    assert written(finished(variant))["antes"] == [1, 1]
    with pytest.raises(RulekitError, match="cannot express this hand"):
        write_phh(play(start(variant, [2, 50], ["As Ah", "Ks Kh"], "4s 2c 7d 9c 4h 3d 4d 5c"), "call"))


def test_bad_calls():
    with pytest.raises(RulekitError, match="not over"):
        write_phh(Game(rulekit.load("holdem")))
    with pytest.raises(RulekitError, match="2 names"):
        write_phh(finished("holdem"), ["North"])
    with pytest.raises(RulekitError, match="100/3 chips"):
        write_phh(finished("holdem", stacks=[Fraction(100, 3), 50]))


@pytest.mark.parametrize("code", FILES)
def test_pokerkit_agrees_or_differs_by_a_known_rule(code):
    assert second_opinion.survey([code], 8, second_opinion.DEEP)["same"] >= 7
    assert second_opinion.survey([code], 16, second_opinion.SHORT)["same"] >= 8
