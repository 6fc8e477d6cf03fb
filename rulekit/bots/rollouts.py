"""Estimates by playing a round out many times, for games against a dealer that are too large to calculate."""

from random import Random

from rulekit.bots.advice import Hint
from rulekit.bots.plain import plain_action, plain_choice
from rulekit.bots.sampling import chance_and_error, mean_and_error
from rulekit.engine.actions import Action
from rulekit.engine.game import Game, state_of
from rulekit.engine.view import View

# Counted in events, at about 8 microseconds each, so that a seed gives the same answer on every machine.
_BUDGET = 8000
_DEAL_COST, _COPY_COST = 12, 4
_FEWEST_DEALS = 4
_SURE = 2.0


def estimate(view: View, seat: int, rng: Random) -> Hint:
    """
    Try each option on the same deals of the unseen cards, with every later choice made as the dealer would.

    The plain action stands unless another clearly does better.
    """
    results = _play_out(view, seat, rng)
    figures = {name: mean_and_error(nets) for name, nets in results.items()}
    ranked = sorted(figures, key=lambda name: -figures[name][0])
    best, plain = ranked[0], plain_action(view).name
    gain, error = mean_and_error([a - b for a, b in zip(results[best], results[plain], strict=True)])
    if best != plain and gain <= _SURE * error:
        best = plain
    reason = (
        "This game is too large to calculate, so sampled deals were played out by the dealer's rule."
        f" {'No other action did clearly better.' if len(ranked) > 1 else 'There is no other choice.'}"
    )
    least = next(option.min for option in view.options if option.name == best)
    win, error = (None, 0.0) if best == "decline" else chance_and_error([float(net > 0) for net in results[best]])
    values, errors = ({name: figures[name][part] for name in ranked} for part in (0, 1))
    return Hint(Action(best, least), win, error, reason, values, errors, len(results[best]))


def _play_out(view: View, seat: int, rng: Random) -> dict[str, list[float]]:
    results: dict[str, list[float]] = {option.name: [] for option in view.options}
    variant, me, first = view.variant, view.seats[seat], view.options[0]
    unit = first.cost if first.name == "insure" else first.min or me.hands[view.hand].stake
    before = view.payoffs[seat] + me.bet
    spent = deals = 0
    while spent < _BUDGET or deals < _FEWEST_DEALS:
        dealt = Game.from_view(view, seed=rng.getrandbits(64))
        spent, deals = spent + _DEAL_COST + len(view.events) // 4 + len(variant.deck.cards) // 500, deals + 1
        for name, nets in results.items():
            game = dealt.copy()
            game.act(name)
            # This game's hidden cards were made up a moment ago, so there is no need to pay for a view of it.
            state = state_of(game)
            while state.to_act is not None:
                game.act(plain_choice(variant, state.options, state.seats[state.to_act].hands[state.hand].cards))
            spent += _COPY_COST + len(view.seats) + len(state.events) - len(view.events)
            nets.append(float((game.payoffs[seat] - before) / (unit or 1)))
    if "decline" in results:
        # What a bet adds is told apart from the hand's own result, as the calculated values are.
        base = results["decline"]
        results = {name: [a - b for a, b in zip(nets, base, strict=True)] for name, nets in results.items()}
    return results
