"""
A computer player of your own.

From this folder, `rulekit simulate holdem --bots own_bot:PairBettor,caller` tries it. Run as a script, it plays a
short match.
"""

import random

import rulekit
from rulekit import Action, View, make_bot


class PairBettor:
    """Bets when it holds a pair, bluffs now and then, and leaves every other choice to `caller`."""

    def __init__(self, seed: int | str | None = None) -> None:
        # With a generator of its own, the bot plays the same way whenever it is given the same seed.
        self.random = random.Random(seed)
        self.otherwise = make_bot("caller", seed)

    def choose(self, view: View) -> Action:
        """Pick one of `view.options`."""
        options = {option.name: option for option in view.options}
        assert view.seat is not None  # A bot is never given an onlooker's view.
        own = [card.rank for card in view.seats[view.seat].cards]
        ranks = own + [card.rank for board in view.boards for card in board.cards]
        paired = any(ranks.count(rank) > 1 for rank in own)
        if "raise" in options and (paired or self.random.random() < 0.05):
            return Action("raise", options["raise"].min)
        return self.otherwise.choose(view)


if __name__ == "__main__":
    table = rulekit.Table(rulekit.load("holdem"), ["PairBettor", "caller"], seed=1, rebuy=True)
    bots = [PairBettor(seed=1), make_bot("caller")]
    for _ in range(500):
        game = table.deal()
        while game.to_act is not None:
            game.act(bots[table.seating[game.to_act]].choose(game.view(game.to_act)))
    for name, chips in zip(table.players, table.winnings, strict=True):
        print(f"{name}: {chips:+} chips")
