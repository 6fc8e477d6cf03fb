"""Whole rounds, one Python call for each action. Every function plays so many, and returns the first seat's mean."""

import random

import rulekit
from benchmarks.timing import Line, rates, versus
from rulekit.engine.build import BUILD

_SEATS = 6
_FOLD = 0.20
_RAISE = 0.35
_STAND_ON = 17

_HOLDEM = rulekit.load("holdem")
_HOUSE = rulekit.load("house")


def holdem(seconds: float) -> list[Line]:
    """Six-seat no-limit hold'em: 20% fold if facing a bet, 15% least raise, else check or call."""
    measured = rates({"rulekit": rulekit_holdem, "PokerKit": pokerkit_holdem, "OpenSpiel": openspiel_holdem}, seconds)
    work, least = f"Six-seat hold'em through `Game.act`, {BUILD}", 1 if BUILD == "compiled" else None
    return [versus(work, "hands", measured, "PokerKit", 30), versus(work, "hands", measured, "OpenSpiel", least)]


def blackjack(seconds: float) -> list[Line]:
    """House blackjack, hitting below 17."""
    contestants = {"rulekit": rulekit_blackjack, "Gymnasium": gymnasium_blackjack, "OpenSpiel": openspiel_blackjack}
    measured = rates(contestants, seconds)
    work, least = f"House blackjack through `Game.act`, {BUILD}", 0.7 if BUILD == "compiled" else None
    return [versus(work, "rounds", measured, "Gymnasium", 1), versus(work, "rounds", measured, "OpenSpiel", least)]


def rulekit_holdem(hands: int) -> float:
    """Hold'em in rulekit."""
    roll, won = random.Random(1).random, 0
    for hand in range(hands):
        game = rulekit.Game(_HOLDEM, _SEATS, seed=hand)
        while not game.over:
            names, luck = [option.name for option in game.options], roll()
            if luck < _FOLD and "fold" in names:
                game.act("fold")
            elif _FOLD <= luck < _RAISE and "raise" in names:
                game.act("raise")
            else:
                game.act("call" if "call" in names else "check")
        won += game.payoffs[0]
    return won / hands


def pokerkit_holdem(hands: int) -> float:
    """Hold'em in PokerKit, with everything but the players' choices automated."""
    from pokerkit import Automation, NoLimitTexasHoldem

    rules = NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2)
    roll, won = random.Random(1).random, 0
    for _ in range(hands):
        state = rules(200, _SEATS)
        while state.status:
            luck = roll()
            if luck < _FOLD and state.checking_or_calling_amount:
                state.fold()
            elif _FOLD <= luck < _RAISE and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()
        won += state.payoffs[0]
    return won / hands


def openspiel_holdem(hands: int) -> float:
    """Hold'em in OpenSpiel's `universal_poker`, where 0 folds, 1 checks or calls, and the rest raise."""
    import pyspiel

    rules = pyspiel.load_game(
        "universal_poker",
        {
            "betting": "nolimit",
            "bettingAbstraction": "fullgame",
            "numPlayers": _SEATS,
            "stack": "200 " * (_SEATS - 1) + "200",
            "blind": "1 2" + " 0" * (_SEATS - 2),
            "firstPlayer": "3 1 1 1",
            "numRounds": 4,
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
        },
    )
    roll, won = random.Random(1).random, 0.0
    for _ in range(hands):
        state = rules.new_initial_state()
        while not state.is_terminal():
            legal, luck = state.legal_actions(), roll()
            if state.is_chance_node():
                # Every card is equally likely, so the slower `chance_outcomes` is not needed.
                state.apply_action(legal[int(luck * len(legal))])
            elif luck < _FOLD and legal[0] == 0:
                state.apply_action(0)
            elif _FOLD <= luck < _RAISE and legal[-1] > 1:
                state.apply_action(legal[legal.index(1) + 1])
            else:
                state.apply_action(1)
        won += state.returns()[0]
    return won / hands


def rulekit_blackjack(rounds: int) -> float:
    """Blackjack in rulekit. The total is read from the seat's view, as a player must."""
    won = 0
    for number in range(rounds):
        game = rulekit.Game(_HOUSE, seed=number)
        game.act("wager", 10)
        while not game.over:
            game.act("hit" if game.view(0).seats[0].hands[0].total < _STAND_ON else "stand")
        won += game.payoffs[0]
    return won / 10 / rounds


def gymnasium_blackjack(rounds: int) -> float:
    """Gymnasium's `Blackjack-v1`, without the wrappers that `make` adds."""
    import gymnasium

    env, won = gymnasium.make("Blackjack-v1", natural=True, sab=False).unwrapped, 0.0
    env.reset(seed=1)
    for _ in range(rounds):
        seen, _ = env.reset()
        over = False
        while not over:
            seen, reward, over, _, _ = env.step(int(seen[0] < _STAND_ON))
        won += reward
    return won / rounds


def openspiel_blackjack(rounds: int) -> float:
    """OpenSpiel's `blackjack`, where 0 hits and 1 stands."""
    import pyspiel

    rules, roll, won = pyspiel.load_game("blackjack"), random.Random(1).random, 0.0
    for _ in range(rounds):
        state = rules.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                legal = state.legal_actions()
                state.apply_action(legal[int(roll() * len(legal))])
            else:
                state.apply_action(int(state.get_best_player_total(0) >= _STAND_ON))
        won += state.returns()[0]
    return won / rounds
