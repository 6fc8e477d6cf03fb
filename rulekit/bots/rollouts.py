"""Estimates by playing a round out many times, for the decisions that cannot be calculated."""

from random import Random

from rulekit.bots.advice import Hint
from rulekit.bots.plain import plain_action
from rulekit.bots.sampling import chance_and_error, mean_and_error
from rulekit.engine.actions import Action
from rulekit.engine.game import Game
from rulekit.engine.view import View

# Counted in actions played, so that a seed gives the same answer on every machine.
_BUDGET = 1200
_DEAL_COST = 2
_FEWEST_DEALS = 8
_SURE = 2.0


def estimate(view: View, seat: int, rng: Random) -> Hint:
    """Try each option on the same deals of the unseen cards, with every later choice made as the dealer would."""
    results: dict[str, list[float]] = {option.name: [] for option in view.options}
    me = view.seats[seat]
    unit = (me.hands[view.hand].stake if view.options[0].min is None else view.options[0].min) or 1
    before = view.payoffs[seat] + me.bet
    spent = deals = 0
    while spent < _BUDGET or deals < _FEWEST_DEALS:
        dealt = Game.from_view(view, seed=rng.getrandbits(64))
        spent, deals = spent + _DEAL_COST + len(view.variant.deck.cards) // 500, deals + 1
        for name, nets in results.items():
            game = dealt.copy()
            game.act(name)
            spent += 1
            while game.to_act is not None:
                game.act(plain_action(game.view(game.to_act)))
                spent += 1 + len(view.seats) // 2
            nets.append(float((game.payoffs[seat] - before) / unit))
    figures = {name: mean_and_error(nets) for name, nets in results.items()}
    ranked = sorted(figures, key=lambda name: -figures[name][0])
    best = ranked[0]
    reason = "It did best" if len(ranked) > 1 else "It is the only choice, and was valued"
    reason += " on sampled deals, with later choices made by the dealer's rule."
    if "decline" in results and best != "decline":
        gain, error = mean_and_error([a - b for a, b in zip(results[best], results["decline"], strict=True)])
        if gain <= _SURE * error:
            best, reason = "decline", "Sampled deals did not show the bet to be worth taking."
    option = next(option for option in view.options if option.name == best)
    win, error = chance_and_error([float(net > 0) for net in results[best]])
    values, errors = ({name: figures[name][part] for name in ranked} for part in (0, 1))
    return Hint(
        Action(best, option.min), win, error, f"This game is too large to calculate. {reason}", values, errors, deals
    )
