import json
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import rulekit
from rulekit import Game, RulekitError, VariantError
from rulekit.bots.catalog import BUILT_IN, make_bot
from rulekit.bots.hints import hint
from rulekit.format.catalog import shipped

POKER = [name for name in shipped() if rulekit.load(name).for_pot]


def play(game, bots):
    actions = []
    while not game.over:
        actions.append(bots[game.to_act % len(bots)].choose(game.view(game.to_act)))
        game.act(actions[-1])
    return actions


@pytest.mark.parametrize("name", shipped())
def test_every_player_finishes_every_shipped_game(name):
    variant, before = rulekit.load(name), random.getstate()
    for seed, seats in enumerate([variant.seats[0], variant.seats[-1]]):
        names = ["strong", "random", "caller"] if variant.for_pot or seed == 0 else ["random", "caller"]
        game = Game(variant, seats, seed=seed)
        assert play(game, [make_bot(spec, seed) for spec in names])
    assert random.getstate() == before


@st.composite
def odd_games(draw):
    def one(*choices):
        return draw(st.sampled_from(choices))

    deck = one('ranks="9 T J Q K A"', 'ranks="2 3 4 5 6 7 A" jokers="2"', 'copies="unlimited"', 'copies="2"', "")
    ranking = one("", 'size="2"', 'size="3" best="low"', 'like="badugi"', 'like="badugi" best="high"', 'size="1"')
    steps = draw(
        st.lists(
            st.sampled_from(
                [
                    "<bet/>",
                    "<draw/><bet/>",
                    '<draw min="1" max="2" price="1.5"/>',
                    '<discard count="1"/>',
                    '<buy price="1" max="2"/>',
                    '<deal to="players" up="1"/><bet opener="lowest-card" bring-in="0.5"/>',
                    '<deal to="board" burn="1" down="1" up="1"/><bet/>',
                ]
            ),
            max_size=3,
        )
    )
    low = one("", '<share ranking="ace-to-five"/>', '<share ranking="own" hole-cards="1-2"/>')
    return f"""<variant title="Odd" format="1"><table seats="2-4" chip="0.5"/><deck {deck}/>
        <ranking name="own" {ranking}/>{one("", '<wild cards="A"/>', '<wild cards="As" as="bug"/>')}
        <betting limit="{one("fixed", "pot-limit", "no-limit")}" size="1" raises="3"/>
        <play>{one("", '<ante amount="1"/>', '<blinds amounts="0.5 1"/>')}<deal to="players" down="{one(2, 3, 5)}"/>
        <bet/>{"".join(steps)}<showdown><share ranking="own"/>{low}</showdown></play></variant>"""


@settings(max_examples=50)
@given(odd_games(), st.lists(st.sampled_from(["0.5", 2, "7.5", 40]), min_size=2, max_size=4), st.integers(0, 99))
def test_odd_rules_and_short_stacks(text, stacks, seed):
    try:
        variant = rulekit.loads(text)
    except VariantError:
        reject()
    game = Game(variant, stacks=stacks, seed=seed)
    play(game, [make_bot("strong", seed), make_bot("random", seed), make_bot("caller")])
    assert sum(game.payoffs) == 0


@pytest.mark.parametrize("name", POKER)
def test_a_hint_is_legal_and_labelled_as_an_estimate(name):
    game, caller, rng = Game(rulekit.load(name), seed=3), make_bot("caller"), random.Random(name)
    views = []
    while not game.over:
        views.append((game.view(game.to_act), game.copy()))
        game.act(caller.choose(views[-1][0]))
    view, game = rng.choice(views)
    while (advice := hint(view)).win is None:
        # A player who is still blind has no hand to give a chance.
        game.act("look")
        view = game.view(game.to_act)
    game.act(advice.action)
    assert 0 <= advice.win <= 1
    assert 0 < advice.stderr < 0.15
    assert "an estimate" in advice.lines()[2]
    assert json.loads(json.dumps(advice.to_json()))["action"] == advice.action.name


@pytest.mark.parametrize("spec", BUILT_IN)
def test_a_seed_fixes_a_player_and_a_pickled_one_goes_on_alike(spec):
    variant, bot = rulekit.load("five-card-draw"), make_bot(spec, 7)
    assert play(Game(variant, seed=1), [bot]) == play(Game(variant, seed=1), [make_bot(spec, "7")])
    twin = pickle.loads(pickle.dumps(bot))
    assert play(Game(variant, seed=2), [bot]) == play(Game(variant, seed=2), [twin])


def test_poker_needs_no_numba_and_a_cold_process_gives_the_same_hint():
    code = (
        "import json, sys, rulekit; from rulekit.bots.hints import hint; from rulekit.bots.catalog import make_bot;"
        "view = rulekit.Game(rulekit.load('omaha-hi-lo'), seed=1).view(1); make_bot('strong').choose(view);"
        "print(json.dumps([hint(view).to_json(), sorted({'numba'} & set(sys.modules))]))"
    )
    cold, heavy = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    view = Game(rulekit.load("omaha-hi-lo"), seed=1).view(1)
    assert heavy == []
    assert cold == hint(view).to_json() == hint(view).to_json()


def test_random_reaches_every_option_and_both_ends_of_an_amount():
    view, bot = Game(rulekit.load("holdem"), stacks=[7, 7], seed=1).view(1), make_bot("random", 1)
    chosen = {bot.choose(view) for _ in range(200)}
    assert chosen == {("fold", None), ("call", None), *(("raise", amount) for amount in range(4, 8))}


def test_caller_checks_calls_and_stands_pat():
    game = Game(rulekit.load("five-card-draw"), seed=1)
    game.act("raise", 50)
    assert play(game, [make_bot("caller")]) == [("call", None), *[("discard", ())] * 2, *[("check", None)] * 2]


@pytest.mark.parametrize("ask", [hint, *(make_bot(spec).choose for spec in BUILT_IN)])
def test_only_the_seat_to_act_can_be_asked(ask):
    game = Game(rulekit.load("kuhn"), seed=1)
    for view, message in [(game.view(1), "seat 0 is to act"), (game.view(), "onlooker"), (game, "from a view")]:
        with pytest.raises(RulekitError, match=message):
            ask(view)
    play(game, [make_bot("caller")])
    with pytest.raises(RulekitError, match="round is over"):
        ask(game.view(0))
