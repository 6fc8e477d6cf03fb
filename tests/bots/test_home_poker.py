import subprocess
import sys
from math import hypot, sqrt

import pytest

import rulekit
from benchmarks.league.matches import Length, Match, play
from rulekit import Game
from rulekit.bots.catalog import make_bot
from rulekit.bots.hints import hint
from rulekit.bots.poker.passed import read_passes
from rulekit.bots.poker.reading import read_opponents
from rulekit.compute.sampling import mean_and_error
from rulekit.engine.game import state_of
from rulekit.runs.plain import plain_choice


def own(play, rules="", shares=""):
    return rulekit.loads(
        f"""<variant title="Own" format="1"><table seats="2" stack="200"/>{rules}<betting limit="fixed" size="2"/>
        <play><ante amount="1"/>{play}<showdown>{shares}</showdown></play></variant>"""
    )


def dealt(variant, *hands, then="", **table):
    """A game in which each seat is dealt one of these hands, card by card."""
    cards = [card for street in zip(*map(str.split, hands), strict=True) for card in street]
    variant = rulekit.load(variant) if isinstance(variant, str) else variant
    return Game(variant, len(hands), cards=cards + then.split(), seed=1, **table)


def until(game, name, seat=0):
    """The view of a seat once it may take an action, with all before that passive."""
    while game.to_act != seat or name not in [option.name for option in game.view(seat).options]:
        game.act(plain_choice(state_of(game)))
    return game.view(seat)


def agreed(view):
    """The hint, in words, which `strong` must follow too."""
    advice = hint(view)
    assert {make_bot("strong", seed).choose(view) for seed in range(3)} == {advice.action}
    return advice.text


ONE_CARD = '<ranking name="one" size="1" categories="high-card"/>'
HIGH_LOW = '<share name="high"/><share name="low" ranking="ace-to-five"/>'
TWO_UP = '<deal to="players" down="2" up="1"/><bet/><deal to="players" up="1"/><deal to="players" up="1"/>'


@pytest.mark.long
def test_strong_beats_the_simple_players():
    games = "anaconda baseball chicago follow-the-queen iron-cross low-hole-wild soko stud-declare"
    results = [result for name in games.split() for result in play(Match(name, 2), ["random", "caller"], Length(12))]
    # Each match alone takes the hundreds of rounds that the benchmark plays, so their errors are pooled.
    assert sum(one.winnings.mean / one.winnings.error for one in results) / sqrt(len(results)) < -3


@pytest.mark.parametrize(
    ("variant", "hands"),
    [
        ("chicago", ["Ks 2d 7c", "3 4 9h"]),
        (own(TWO_UP, '<wild follows="2 3 4 5 6 7"/>'), ["8c 8d 2h", "3 4 8h"]),
        (own(TWO_UP, '<wild lowest="down"/>'), ["9c Kd 9h", "3 4 Ah"]),
        (own(TWO_UP, '<on-up cards="4 5 6 7"><deal to="players" down="2"/></on-up>'), ["9c Kd 2h", "3 3 4h"]),
        ("iron-cross", ["As Ad Kc Kd", "2 3 4 5"]),
        # The deck cannot give each 26 more, so they are shared, and the nine stays the best of the own cards.
        (
            own(
                '<deal to="players" up="1"/><bet/><deal to="players" down="26" if-short="share"/>',
                ONE_CARD,
                '<share ranking="one" hole-cards="1"/>',
            ),
            ["9c", "8c"],
        ),
    ],
)
def test_the_chance_agrees_with_rounds_played_on_the_engine(variant, hands):
    view, parts = until(dealt(variant, *hands), "raise"), []
    for seed in range(300):
        game = Game.from_view(view, seed=seed)
        while not game.over:
            game.act(plain_choice(state_of(game)))
        parts.append(float(game.payoffs[0] + 1) / 2)
    (played, error), advice = mean_and_error(parts), hint(view)
    assert "do not model" not in advice.reason
    assert advice.win == pytest.approx(played, abs=3 * hypot(error, advice.stderr))


def test_the_ace_of_spades_is_worth_half_the_pot_only_in_the_hole():
    down, up = (hint(until(dealt("chicago", mine, "3 4 9h"), "raise")) for mine in ("As 2d 7c", "7c 2d As"))
    assert down.win > 0.7 > 0.45 > up.win
    assert down.action.name == "raise"


def test_a_four_flush_beats_a_pair():
    game = dealt(
        own('<deal to="players" up="5"/><bet/>', '<ranking categories="flush four-flush pair high-card"/>'),
        "2h 5h 7h 9h Jc",
        "As Ad Kc 8d 3s",
    )
    assert hint(until(game, "raise")).win == 1


@pytest.mark.parametrize(
    ("mine", "passed"), [("As 9c Ad 5h Ac 2s Ah", "9c 5h 2s"), ("9h 2c 8h Kd 7h 3s 6h", "2c Kd 3s")]
)
def test_what_is_passed(mine, passed):
    assert agreed(until(dealt("anaconda", mine, "2 3 4 T J Q K"), "pass")) == f"pass {passed}"


def test_a_pass_minds_what_the_taker_gains():
    # The five would fill the straight that the taker shows. Three aces need neither it nor the deuce.
    variant = own('<deal to="players" up="5"/><pass count="1"/>')
    assert hint(until(dealt(variant, "As Ad Ac 2c 5h", "6c 7d 8s 9h Kd"), "pass")).text == "pass 2c"


def test_passed_cards_are_remembered_after_the_taker_has_discarded():
    def chance(passed):
        game = dealt("anaconda", f"5s 6d 7c 8h {passed}", "9s 2d 2h 3c Jd Jh Js", "9d 9c 4c 4d Qs Qh Qd")
        until(game, "pass")
        for cards in (passed, "9s 2d 2h", "9d 9c 4c"):
            game.act("pass", cards)
        game.act("discard", "9c 4c")
        view = until(game, "expose")
        assert view.seats[1].cards == ()
        assert read_passes(view).untraced == {1: passed.split()}
        return hint(view).win

    assert chance("As Ad Ac") < chance("As Td 3h") - 0.15


def test_what_is_turned_up_hides_strength():
    game = dealt(own('<deal to="players" down="5"/><expose count="2"/><bet/>'), "Ks 3d Kc 3h 8s", "2 4 5 6 7")
    assert agreed(until(game, "expose")) == "expose 3d 8s"


@pytest.mark.parametrize(
    ("rules", "shares", "mine", "shown"),
    [
        # With the deuce up, the three fives are wild.
        ('<wild lowest="down"/>', "", "5s 5d 5h 2c Kd", "2c"),
        (ONE_CARD, '<share ranking="one" facing="up"/>', "5s 9d Ah 2c Td", "Ah"),
        (ONE_CARD, '<share ranking="one" suit="s" facing="down"/>', "Qs Ad", "Ad"),
    ],
)
def test_what_is_turned_up_where_facing_counts(rules, shares, mine, shown):
    count = len(mine.split())
    game = dealt(own(f'<deal to="players" down="{count}"/><expose/>', rules, shares), mine, "3 " * (count - 1) + "4")
    assert agreed(until(game, "expose")) == f"expose {shown}"


@pytest.mark.parametrize(
    ("mine", "theirs", "declared"),
    [
        ("As 2s 3s 4s Kd Qc 5s", "7 8 9h 9d Jc 6c T", "high low"),
        ("As 2d 3s 4c Kd Qc 6h", "7 8 9h 9d 9c Jc T", "low"),
        ("Ks Kd Kc Qs Qd Jc Jh", "7 8 2h 3d 4c 6c T", "high"),
    ],
)
def test_declarations(mine, theirs, declared):
    view = until(dealt("stud-declare", mine, theirs), "declare")
    assert agreed(view) == f"declare {declared}"
    assert set(hint(view).values) == {"high", "low", "high low"}


def test_declarations_that_have_been_made_bind_the_showdown():
    def chance(theirs):
        game = dealt(own('<deal to="players" up="5"/><declare/><bet/>', "", HIGH_LOW), "As Ad Ac Kd Kc", "2 3 4 5 7d")
        game.act("declare", "high")
        game.act("declare", theirs)
        return hint(until(game, "raise")).win

    assert [chance(theirs) for theirs in ("high", "low", "high low")] == [1, 0.5, 1]


@pytest.mark.parametrize(
    ("name", "choices"),
    [("anaconda", ["As Ad Ac", "5c 6c 7c"]), ("stud-declare", ["high", "low", "high low"])],
)
def test_a_hint_does_not_depend_on_a_secret_choice(name, choices):
    kind, hints = "pass" if name == "anaconda" else "declare", []
    for choice in choices:
        game = dealt(name, "As Ad Ac 5c 6c 7c 8d", "2s 2d 9h Th Jh Qd Kd")
        until(game, kind)
        game.act(kind, choice)
        hints.append(hint(game.view(1)))
    assert all(advice == hints[0] for advice in hints)


def test_whether_to_pay():
    strong = dealt("baseball", "9s 9d 3h", "2 4 Kc")
    assert agreed(until(strong, "pay")) == "pay"
    steep, slight = (own(f'<deal to="players" down="5"/><pay-or-fold price="{price}"/>') for price in (100, 1))
    assert agreed(until(dealt(steep, "2s 4d 7c 9h Js", "3 3 3 3 5"), "pay")) == "fold"
    assert agreed(until(dealt(steep, "As Ks Qs Js Ts", "3 3 3 3 5"), "pay")) == "pay"
    assert agreed(until(dealt(slight, "2s 2d 7c 9h Js", "3 3 3 3 5"), "pay")) == "pay"


def test_a_price_that_was_paid_is_read_as_strength():
    game = dealt("baseball", "2 5 Kc", "6 7 3h")
    game.act(make_bot("caller").choose(game.view(1)))
    (opponent,) = read_opponents(game.view(0))
    assert opponent.picks == 2


def test_a_price_to_come_counts_against_a_call():
    def needed(price):
        game = dealt(own(f'<deal to="players" down="5"/><bet/>{price}'), "Qs Qd 7c 9h 2s", "3 3 3 3 5", stacks=[200, 3])
        game.act("check")
        game.act("raise")
        return hint(game.view(0)).action.name

    assert (needed(""), needed('<pay-or-fold price="150"/>')) == ("call", "fold")


@pytest.mark.parametrize(
    ("step", "expected"),
    [('<draw max="1"/>', "discard 4c"), ('<buy price="1"/>', "buy"), ('<buy price="50"/>', "decline")],
)
def test_a_choice_inside_a_trigger(step, expected):
    variant = own('<ante amount="9"/><deal to="players" up="5"/>', f'<on-up cards="4">{step}</on-up>')
    view = until(dealt(variant, "9h Th Jh Qh 4c", "As Ad 2c 3d 7s"), "discard" if "draw" in step else "buy")
    assert hint(view).text == expected


def test_hints_need_no_numba_and_a_cold_process_gives_the_same():
    code = (
        "import sys, rulekit; game = rulekit.Game(rulekit.load('baseball'), seed=1);"
        "print(rulekit.hint(game.view(game.to_act)), {'numba'} & set(sys.modules))"
    )
    game = Game(rulekit.load("baseball"), seed=1)
    cold = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout
    assert cold == f"{hint(game.view(game.to_act))} set()\n"
