"""OpenSpiel's own checks and algorithms, on rulekit's games."""

import pickle
import random

import numpy as np
import pytest

import rulekit
from rulekit.format.catalog import shipped
from tests.poker.equilibrium.games import game as small
from tests.steps.own import CALLING, EXTRA

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import observation, policy  # noqa: E402
from open_spiel.python.algorithms import (  # noqa: E402
    cfr,
    expected_game_score,
    exploitability,
    generate_playthrough,
    get_all_states,
    ismcts,
    mcts,
)

from rulekit.interop import openspiel  # noqa: E402


@pytest.mark.parametrize("name", shipped())
def test_random_sim_test_passes(name):
    pyspiel.random_sim_test(openspiel.load(name), num_sims=1, serialize=False, verbose=False)


def test_so_it_does_with_saving_more_seats_and_steps_from_outside(own_steps):
    changed = rulekit.load("leduc", changes={"table.seats": "3", "deck.ranks": "T J Q K"})
    for game in (openspiel.load(changed), *map(openspiel.load, map(rulekit.loads, (CALLING, EXTRA)))):
        pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
        assert pickle.loads(pickle.dumps(game)).variant == game.variant
    assert pyspiel.load_game("rulekit(variant=holdem,seats=4)").num_players() == 4


def test_its_cfr_solves_our_kuhn():
    game = openspiel.load("kuhn")
    in_python, in_cpp = cfr.CFRPlusSolver(game), pyspiel.CFRPlusSolver(game)
    for solver in [in_python, in_cpp] * 20:
        solver.evaluate_and_update_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [in_python.average_policy()] * 2)
    assert values[0] == pytest.approx(-1 / 18, abs=0.002)
    assert pyspiel.exploitability(game, in_cpp.average_policy()) < 0.015


def test_its_exploitability_of_our_strategy_is_ours():
    variant = small('<ante amount="1"/><deal to="players" down="1"/><draw/><bet limit="fixed" raises="1"/>')
    game, solution = openspiel.load(variant), rulekit.solve(variant)
    theirs = exploitability.exploitability(game, openspiel.policy(game, solution))
    assert theirs == pytest.approx(solution.exploitability, abs=1e-12)


def test_our_leduc_is_its_own_and_our_strategy_as_exploitable_there():
    theirs, ours = pyspiel.load_game("leduc_poker"), openspiel.load("leduc")
    solution = rulekit.solve(ours.variant, 0.001)
    strategy, table = openspiel.policy(ours, solution), {}

    def walk(there, here):
        if there.is_terminal():
            assert here.returns() == there.returns()
            return
        moves = here.legal_actions()
        if not there.is_chance_node():
            chances = strategy.action_probabilities(here)
            table[there.information_state_string()] = list(zip(there.legal_actions(), chances.values(), strict=True))
        for their_move, our_move in zip(there.legal_actions(), moves, strict=True):
            walk(there.child(their_move), here.child(our_move))

    walk(theirs.new_initial_state(), ours.new_initial_state())
    assert len(table) == solution.information_sets
    assert pyspiel.exploitability(theirs, table) == pytest.approx(solution.exploitability, abs=1e-12)


def test_information_states_are_the_keys_of_the_tree():
    game = openspiel.load(small('<ante amount="1"/><deal to="players" down="2"/><pass/>', "T J Q K"))
    states = policy.TabularPolicy(game).states
    assert len({state.node.key(state.current_player()) for state in states}) == len(states) == 24


@pytest.mark.parametrize("steps", ['<draw/><bet limit="fixed" raises="1"/>', '<bet raises="2"/>', "<pass/><draw/>"])
def test_their_tensors_tell_apart_just_what_they_do(steps):
    game = openspiel.load(small(f'<ante amount="1"/><deal to="players" down="1"/>{steps}', "T J Q K"))
    states = get_all_states.get_all_states(game, include_terminals=False).values()
    pairs = {(state.information_state_string(), tuple(state.information_state_tensor())) for state in states}
    assert len(pairs) == len(dict(pairs)) == len({tensor for _, tensor in pairs}) > 10


@pytest.mark.parametrize("dealt", [(0, 1), (1, 0)])
def test_a_number_discards_the_same_card_in_whichever_order_the_hand_came(dealt):
    game = openspiel.load(small('<ante amount="1"/><deal to="players" down="2"/><draw/>', "9 T J Q K"))
    state = game.new_initial_state()
    for number in (dealt[0], 2, dealt[1], 3):
        state.apply_action(number)
    assert [action.argument for action in state.actions().values()][1:3] == [("9s",), ("Ts",)]


def test_nobody_is_told_a_hidden_card():
    game, rng = openspiel.load("holdem"), random.Random(1)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    kind = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    texts = state.information_state_string(0), state.observation_string(0)
    public = observation.make_observation(game, kind).string_from(state, 0)
    own, other = (state.node.view(seat).seats[seat].cards for seat in range(2))
    assert [[card in text for card in own + other] for text in texts] == [[True, True, False, False]] * 2
    assert not any(card in public for card in own + other)


def dealt(name, *numbers):
    state = openspiel.load(name).new_initial_state()
    for number in numbers:
        state.apply_action(number)
    return state


@pytest.mark.parametrize(("cards", "best"), [((0, 2), "call"), ((2, 0), "fold")])
def test_its_ismcts_answers_a_bet_in_our_kuhn(cards, best):
    state = dealt("kuhn", *cards)
    state.apply_action(state.legal_actions()[-1])
    rng = np.random.RandomState(1)
    in_python = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 2, 40, random_state=rng)
    assert state.actions()[in_python.step(state)].name == best


@pytest.mark.parametrize(
    "name", ["leduc", "casino", "five-card-draw", "seven-card-stud", "anaconda", "guts", "indian-poker", "teen-patti"]
)
def test_a_resampled_state_looks_the_same_to_its_seat_and_plays_on(name):
    state, rng = dealt(name), random.Random(1)
    while not state.is_terminal():
        for seat in () if state.is_chance_node() else range(state.num_players()):
            other = state.resample_from_infostate(seat, rng.random)
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.current_player() == state.current_player()
            assert seat != state.current_player() or other.legal_actions() == state.legal_actions()
            other.apply_action(other.legal_actions()[-1])
        state.apply_action(rng.choice(state.legal_actions()[-2:] if state.is_player_node() else state.legal_actions()))


def test_resampling_does_not_look_at_the_hidden_cards():
    def imagined(*cards):
        state, rng = dealt("kuhn", *cards), random.Random(1)
        others = [state.resample_from_infostate(0, rng.random) for _ in range(100)]
        return [(other.node.view(1).seats[1].cards, str(other), other.history_str()) for other in others]

    assert imagined(0, 1) == imagined(0, 2)
    assert 35 < [cards for cards, *_ in imagined(0, 1)].count(("Ks",)) < 65


@pytest.mark.parametrize("name", ["kuhn", "house", "five-card-draw"])
def test_it_writes_a_playthrough(name):
    text = generate_playthrough.playthrough(f"rulekit(variant={name})", None, seed=1)
    assert "PrivateObservationString(0)" in text
    assert "IsTerminal() = True" in text


def test_a_private_observation_is_a_seats_own_cards():
    state = dealt("kuhn", 0, 2)
    own = pyspiel.PrivateInfoType.SINGLE_PLAYER
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=False, private_info=own)
    observer = observation.make_observation(state.get_game(), kind)
    assert [observer.string_from(state, seat) for seat in range(2)] == ["seat 0; cards Js", "seat 1; cards Ks"]


def test_bad_calls_are_refused():
    with pytest.raises(rulekit.RulekitError, match="seats 2, not 3"):
        openspiel.load("kuhn", 3)
    with pytest.raises(rulekit.RulekitError, match="at most 14"):
        openspiel.load(small('<ante amount="1"/><deal to="players" down="15"/><draw/>', copies=20))
    with pytest.raises(rulekit.IllegalAction, match="legal actions"):
        openspiel.load("kuhn").new_initial_state().apply_action(9)
    with pytest.raises(rulekit.RulekitError, match="cannot be read"):
        openspiel.SpielGame({"variant": "packed-AAAA"})


def played(name, cards, *actions):
    state = openspiel.load(name).new_initial_state()
    for card in cards.split():
        state.apply_action(state.get_game().cards.index(card))
    for name in actions:
        state.apply_action(next(number for number, action in state.actions().items() if action.name == name))
    return state


@pytest.mark.parametrize(
    ("choices", "returns"), [("stay stay", [2, -2]), ("fold stay", [-1, 1]), ("fold fold", [0, 0])]
)
def test_a_game_that_carries_its_pot_is_still_zero_sum(choices, returns):
    state = played("guts", "As Ks Ad Kd", *choices.split())
    assert state.get_game().get_type().utility == pyspiel.GameType.Utility.ZERO_SUM
    assert state.returns() == returns


@pytest.mark.parametrize(
    ("name", "deals", "actions"),
    [("indian-poker", ("As 2c", "Kd 2c"), ()), ("teen-patti", ("As 2c Ks 3c Qs 4d", "7h 8h 9h Th Jh Qh"), ("raise",))],
)
def test_a_seat_is_not_told_its_own_unseen_cards(name, deals, actions):
    one, other = (played(name, cards, *actions) for cards in deals)
    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.information_state_tensor(0) == other.information_state_tensor(0)
    assert (one.information_state_tensor(1) == other.information_state_tensor(1)) == (name == "teen-patti")


def test_the_longest_round_of_brag_is_within_the_bound():
    game = rulekit.Game(rulekit.load("three-card-brag"), seed=1)
    while not game.over:
        game.act("raise")
    bets = sum(event.kind == "raise" for event in game.events)
    assert 990 < bets < openspiel.load("three-card-brag").max_game_length()
