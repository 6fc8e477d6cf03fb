"""A step from outside rulekit works everywhere, and no fast path pretends to know it."""

import os
import random
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import pytest
from pettingzoo.test import api_test

import rulekit
from rulekit import Action, Game, IllegalAction, RulekitError
from rulekit.analysis.edge import TooLarge, action_values, strategy, strategy_chart
from rulekit.core.actions import Option
from rulekit.engine.game import state_of
from rulekit.format.load import review
from rulekit.interop import rl
from rulekit.steps import ActionKind, SeatBySeat, Step, attribute, register
from rulekit.storage.sitting import Player, Sitting
from tests.invariants import play_checked
from tests.steps.own import BLACKJACK, CALLING, EXAMPLES, EXTRA, TRASH
from tests.strategies import pot_file

pytestmark = pytest.mark.usefixtures("own_steps")
EVERY_GAME = pytest.mark.parametrize("text", [TRASH, BLACKJACK, CALLING, EXTRA], ids=["pot", "dealer", "words", "run"])
HANDS = "As 2c Ah 3c Ad 4c Ks 5c 7d 9h"


def command(*arguments, typed="", program=(EXAMPLES / "own_step.py",), **more):
    line = [sys.executable, *program, *arguments]
    return subprocess.run(line, input=typed, capture_output=True, text=True, encoding="utf-8", check=False, **more)


def test_the_example_is_short():
    assert (EXAMPLES / "own_step.py").read_text(encoding="utf-8").count("\n") < 60


def test_it_is_validated_like_any_other():
    assert review(TRASH)[1:] == ((), ())
    assert rulekit.loads(rulekit.dumps(rulekit.loads(TRASH))) == rulekit.loads(
        TRASH.replace('count="2"', 'COUNT=" 2.0"')
    )
    for wrong, message in [('count="6"', "holds only 5"), ('count="0"', "1 or more"), ('cuont="2"', "mean `count`")]:
        (problem,) = review(TRASH.replace('count="2"', wrong)).problems
        assert (problem.line, message in problem.message) == (9, True)


def test_the_command_checks_describes_and_plays_it():
    file = EXAMPLES / "pass-the-trash.xml"
    assert command("check", file).returncode == 0
    assert "picks 2 of their cards in secret" in command("rules", file).stdout
    played = command("play", file, "--seed", "1", typed="?\n1 2\nq\n")
    assert (played.returncode, played.stderr) == (0, "")
    assert all(words in played.stdout for words in ("Hint: pass", "Computer passes", "to the left", "is passed"))
    assert "unknown element `<swap>`" in "".join(command("check", file, program=("-m", "rulekit")).stdout)


def test_the_commands_that_give_odds_estimate_or_refuse(tmp_path):
    (dealer := tmp_path / "swapping.xml").write_text(BLACKJACK, encoding="utf-8")
    for call, status, said in [
        (("equity", EXAMPLES / "pass-the-trash.xml", "AsAh", "KsKh", "--samples", "50"), 0, "does not model `<swap>`"),
        (("edge", dealer, "--chart"), 1, "does not model `<swap>`"),
        (("simulate", dealer, "--rounds", "3", "--workers", "1"), 0, "Estimated house edge"),
    ]:
        done = command(*call)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False)
        assert said in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(("module", "said"), [("own_step", "all pass them"), ("absent", "absent cannot be loaded")])
def test_an_installed_package_names_its_steps_by_an_entry_point(tmp_path, module, said):
    (info := tmp_path / "swapping-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: swapping\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[rulekit.steps]\nswap = {module}\n")
    more = {"program": ("-m", "rulekit"), "env": os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{EXAMPLES}"}}
    done = command("rules", EXAMPLES / "pass-the-trash.xml", **more)
    assert said in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert command("rules", "house", **more).returncode == 0


@EVERY_GAME
def test_random_play_keeps_every_invariant(text):
    for seed in range(12):
        play_checked(Game(rulekit.loads(text), 2 + seed % 3, seed=seed), random.Random(seed))


def test_a_choice_is_secret_until_all_have_chosen():
    views = set()
    for cards in ("As Ah", "Ks 7d"):
        game = Game(rulekit.loads(TRASH), cards=HANDS)
        game.act("pass", cards)
        views.add(game.view(1))
        assert game.view(0).events[-1].text == f"pass {cards}"
    assert len(views) == 1


def test_from_view_keeps_a_passed_card_in_the_hand_that_got_it():
    game = Game(rulekit.loads(TRASH), 3, seed=1)
    passed = game.options[0].cards[:2]
    for _ in range(3):
        game.act("pass", game.options[0].cards[:2])
    assert (game.view(0).seats[1].cards, game.view(2).seats[1].cards) == (passed, ())
    hands = {Game.from_view(game.view(0), seed=seed).view(1).seats[1].cards for seed in range(20)}
    assert len(hands) == 20
    assert {hand[3:] for hand in hands} == {passed}


def test_a_step_can_run_others_for_one_seat():
    game = Game(rulekit.loads(EXTRA), 3, seed=1)
    assert (game.to_act, game.view().step, str(game.options[0])) == (0, 2, "discard 0-1 card")
    game.act("discard")
    assert [len(seat.hands[0].layout) for seat in game.view().seats] == [6, 5, 5]
    assert (rulekit.narrate(game.events[-1], "abc"), game.view().step) == ("The dealer: resumed", 3)


def test_words_are_checked_and_read_at_the_console():
    game = Game(rulekit.loads(CALLING))
    for wrong, cause in [("edge", "not one of the choices"), ("heads tails", "too many"), (None, "too few")]:
        with pytest.raises(IllegalAction, match=cause):
            game.act("name", wrong)
    for typed in ("heads", "Name HEADS"):
        twin = game.copy()
        twin.act(rulekit.parse_action(typed, game.view(game.to_act)))
        assert twin.events[-1].text == "name heads"


@EVERY_GAME
def test_a_table_is_saved_and_restored_at_every_turn(text):
    sitting, bot = (
        Sitting("own", text, [Player(name, None, 200) for name in "abc"], "seed"),
        rulekit.make_bot("random", 1),
    )
    while not sitting.game.over:
        sitting.act(bot.choose(sitting.game.view(sitting.game.to_act)))
        restored = Sitting.from_json(sitting.to_json())
        assert (restored.game.events, restored.notices) == (sitting.game.events, [])


@EVERY_GAME
def test_every_bot_plays_it(text):
    result = rulekit.simulate(rulekit.loads(text), 3, bots=["strong", "caller", "random"], seed=1, workers=1)
    assert (result.rounds, result.path) == (3, "engine")


def test_a_hint_is_an_estimate_that_names_the_rule_and_keeps_the_aces():
    hint = rulekit.hint(Game(rulekit.loads(TRASH), cards=HANDS).view(0))
    assert (hint.exact, hint.samples > 0, "`<swap>`" in hint.reason) == (False, True, True)
    assert set(hint.action.argument) == {"Ks", "7d"} == set(hint.to_json()["cards"])
    assert rulekit.hint(Game(rulekit.loads(CALLING)).view(0)).to_json()["choices"] == ["tails"]


@EVERY_GAME
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_is_a_pettingzoo_environment(text):
    api_test(rl.PettingZooEnv(rulekit.loads(text), 2), num_cycles=60)


def test_equity_is_an_estimate_from_the_engine():
    variant, hands = rulekit.loads(TRASH), ["As Ah 2c 3d 7h", "Ks Kh 2d 4c 8s"]
    found = rulekit.equity(variant, hands, samples=1000, seed=1)
    assert (found.exact, found.path, "`<swap>`" in found.notes[0]) == (False, "engine", True)
    turned = rulekit.equity(variant, [hand.split()[::-1] for hand in hands], samples=1000, seed=2).players[0]
    assert 0.5 < turned.equity == pytest.approx(found.players[0].equity, abs=6 * turned.stderr)
    even = rulekit.equity(variant, ["random", "random"], samples=1000, seed=1).players[0]
    assert abs(even.equity - 0.5) < 4 * even.stderr < 0.07
    for refused in ({"hands": hands, "exact": True}, {"hands": ["AAxxx", "random"]}):
        with pytest.raises(RulekitError, match="does not model `<swap>`"):
            rulekit.equity(variant, **refused)


def test_the_solver_refuses_and_names_the_rule():
    variant = rulekit.loads(BLACKJACK)
    for calculate in (strategy, strategy_chart, lambda _: action_values(Game(variant).view(0))):
        with pytest.raises(TooLarge, match="does not model `<swap>`"):
            calculate(variant)


def test_the_generators_of_random_games_take_it_up():
    rng = random.Random(1)
    assert any("<swap" in pot_file(rng) for _ in range(100))


def test_what_cannot_be_a_step_is_refused():
    def kind(tag):
        return dataclass(frozen=True, kw_only=True)(type("Mine", (Step,), {"tag": tag}))

    for wrong, cause in [
        (int, "subclass of Step"),
        (kind("No Good"), "lower case"),
        (kind("bet"), "already"),
        (kind("hit"), "already"),
    ]:
        with pytest.raises(RulekitError, match=cause):
            register(wrong)


def test_a_step_that_says_nothing_is_named():
    register(dataclass(frozen=True, kw_only=True)(type("Mute", (Step,), {"tag": "mute", "begin": lambda *_: None})))
    with pytest.raises(RulekitError, match="`<mute>` must say what is next"):
        Game(rulekit.loads(TRASH.replace('<swap count="2"/>', "<mute/>"))).act(Action("check"))


def test_a_seat_that_sees_which_cards_leave_still_knows_the_rest():
    game = Game(rulekit.loads(TRASH.replace('<swap count="2"/>', "<swap/><swap/>")), cards=HANDS)
    for card in ("As", "2c", "Ah", "3c"):
        game.act("pass", card)
    assert game.view(0).seats[1].cards == ("As", "Ah")


def test_a_known_card_that_is_folded_stays_out_of_the_deck():
    game = Game(rulekit.loads(TRASH.replace("<bet/>", "<bet/><draw/>")), 3, seed=1)
    passed = game.options[0].cards[:2]
    for _ in range(3):
        game.act("pass", game.options[0].cards[:2])
    for action in ("raise", "fold", "call"):
        game.act(action)
    folds = [
        next(event for event in one.events if event.kind == "fold").cards for one in (game, game.view(0), game.view(2))
    ]
    assert [cards.count("??") for cards in folds] == [0, 3, 5]
    assert set(passed) <= set(state_of(Game.from_view(game.view(0))).source.discards)


def test_chips_paid_to_the_house_count_in_a_simulated_edge_and_not_as_a_stake():
    class Heads:
        def choose(self, view):
            return Action("name", "heads") if view.options[0].choices else rulekit.make_bot("caller").choose(view)

    variant = rulekit.loads(BLACKJACK.replace("<swap/>", "<call-side/>"))
    paying, thrifty = (rulekit.simulate(variant, 50, bots=[bot], seed=1, workers=1) for bot in (Heads(), "caller"))
    assert paying.house_edge == pytest.approx(thrifty.house_edge + 0.1)


def test_a_step_may_ask_for_an_amount_and_deal_after_the_turn():
    @register
    @dataclass(frozen=True, kw_only=True)
    class Tip(SeatBySeat):
        """Each player may tip for a card."""

        tag = "tip"
        actions = (ActionKind("stay", "amount", passive=True),)
        size: str = attribute(("2x", "count"), "How much.", "2x")

        def options(self, state, seat):
            return (Option("stay", 1, 5000),)

        def act(self, state, seat, option, value):
            state.pay(seat, value)
            return state.deal(seat, 1, 1, partial(self.after, seat))

    text = BLACKJACK.replace("<swap/>", "").replace("<settle", '<tip size="Count"/><settle')
    game = Game(review(text).variant, 2, cards="T T T T 9 9 T")
    for action in (
        Action("wager", 100),
        Action("wager", 100),
        "hit",
        "stand",
    ):
        game.act(action)
    game.act(rulekit.parse_action("stay", game.view(0)))
    assert -1.02 < rulekit.hint(game.view(1)).values["stay"] < 1
    with pytest.raises(RulekitError, match="`<tip>` takes 5000 from a stack of 900"):
        game.act("stay", 5000)
    with pytest.raises(RulekitError, match="lower-case"):
        attribute(("Left", "Right"), "Which way.")
