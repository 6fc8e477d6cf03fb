"""
Random games, written as PHH and replayed in PokerKit. Each difference is traced to a rule, or is an error.

`python -m tests.interop.phh.second_opinion GAMES` prints the table in docs/hand-histories.md.
"""

import random
import sys
import warnings
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from pokerkit import HandHistory
from pokerkit.notation import parse_action

import rulekit
from rulekit.engine.game import state_of
from rulekit.interop.phh import replay_phh, write_phh
from rulekit.interop.phh.games import FILES
from rulekit.scoring.shares import share_judges
from rulekit.steps.ante import Ante
from rulekit.steps.blinds import Blinds
from rulekit.steps.pot import BIDS
from tests.invariants import random_action

DEEP, SHORT = (60, 100, 150, 200, 500), (1, 2, 3, 5, 7, 11, 20, 50, 200)
VARIANTS = {code: rulekit.load(name) for code, name in FILES.items()}
# So fine that every pot divides exactly, between two shares and up to ten winners.
DUST = Fraction(1, 2 * 2520)


def forced_bets(variant, rng):
    """The variant as shipped, or with a straddle or another kind of ante."""
    steps = [step for step in variant.steps if not isinstance(step, Ante)]
    if isinstance(steps[0], Blinds) and rng.random() < 0.25:
        steps[0] = Blinds(amounts=(1, 2, 4))
    ante = rng.choice([variant.rule_of(Ante)] * 3 + [Ante(amount=2), Ante(amount=2, dead=True), Ante(amounts=(0, 2))])
    return replace(variant, play=replace(variant.play, steps=(*([ante] if ante else []), *steps)))


def random_game(code, seed, stacks):
    rng = random.Random(f"{code} {seed}")
    variant = forced_bets(VARIANTS[code], rng)
    game = rulekit.Game(variant, stacks=rng.choices(stacks, k=rng.choice(variant.seats)), seed=seed)
    game_at_start, actions = game.copy(), []
    while not game.over:
        (option,) = rng.choices(game.options, [0.4 if option.name == "fold" else 1 for option in game.options])
        actions.append(random_action(option, rng))
        game.act(actions[-1])
    return game_at_start, actions, game


def compare(start, actions, game):
    """`same`, or the rule on which the two libraries differ."""
    text = write_phh(game)
    (again,) = replay_phh(text)
    assert (again.status, again.finished, list(again.stacks)) == ("ok", True, game.stacks), text
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if _final_stacks(text) == game.stacks:
            return "same"
        rule = _in_the_betting(text, start.copy(), actions) or _in_the_pots(text, game)
    assert rule, f"PokerKit differs for no known reason on\n{text}"
    return rule


def _final_stacks(text, **options):
    try:
        *_, state = HandHistory.loads(text, **options)
    except (ValueError, KeyError, AssertionError):
        # PokerKit guesses at repairs when it refuses an action, and then fails in one of these ways.
        return None
    return state.stacks


def _in_the_betting(text, game, actions):
    """Step both games together, and name the rule at the first point where they part."""
    history = HandHistory.loads(text)
    theirs, ours = history.create_state(), iter(actions)
    lowered = False
    for line in history.actions:
        verb = line.split()[1]
        stakes = state_of(game).notes.get(BIDS)
        if theirs.actor_index is not None and not theirs.completion_betting_or_raising_count:
            lowered = theirs.street_index == 0 and bool(stakes) and max(theirs.bets) < stakes.price
        if verb not in ("f", "cc", "cbr", "pb"):
            if theirs.actor_index is not None:
                assert theirs.checking_or_calling_amount == 0, text
                theirs.check_or_call()
            if theirs.can_burn_card():
                theirs.burn_card("??")
            if verb == "db" and not game.variant.boards and any(theirs.hole_dealing_statuses):
                assert theirs.mucked_cards, text
                return "folded cards are dealt again"
            parse_action(theirs, line)
            if verb == "sd":
                game.act(next(ours))
            continue
        action = next(ours)
        if (
            theirs.actor_index != game.to_act
            or (action.name == "call" and theirs.checking_or_calling_amount != game.options[1].cost)
            or (action.name == "raise" and not theirs.can_complete_bet_or_raise_to(action.argument))
        ):
            rule = "short blind or bring-in" if lowered else action.name == "raise" and _why_no_raise(game, theirs)
            assert rule, f"the libraries part at {line} in\n{text}"
            return rule
        parse_action(theirs, line)
        game.act(action)
    return None


def _why_no_raise(game, theirs):
    notes = state_of(game).notes
    capped = theirs.completion_betting_or_raising_count == theirs.street.max_completion_betting_or_raising_count
    if notes[BIDS].short or (capped and notes[BIDS].raises < theirs.completion_betting_or_raising_count):
        return "completing after a short all-in"
    if game.variant.betting.limit == "fixed" and notes[BIDS].acted and notes[BIDS].acted[game.to_act] is not None:
        return "half a bet reopens"
    return None


def _in_the_pots(text, game):
    exactly = _final_stacks(text, divmod=lambda chips, parts: (Fraction(chips, parts), 0))
    (ours,) = replay_phh(text, chip=DUST)
    if exactly == list(ours.stacks):
        return "odd chips"
    shares = [{e.name for e in game.events if e.kind == "win" and e.pot == pot} for pot in range(len(game.stacks))]
    if len(share_judges(game.variant)) == 2 and "ace-to-five" in shares[0] and {"high"} in shares:
        return "side pot with no low"
    return None


def survey(codes, games, stacks):
    return Counter(compare(*random_game(code, seed, stacks)) for code in codes for seed in range(games))


if __name__ == "__main__":
    for name, stacks in (("deep", DEEP), ("short", SHORT)):
        print(name, dict(survey(FILES, int(sys.argv[1]), stacks).most_common()))  # noqa: T201
