"""
A card counter of your own, for blackjack.

From this folder, `rulekit simulate casino --bots counting_bot:HiLo` tries it. Run as a script, it plays a few shoes.
"""

from functools import cache

import rulekit
from rulekit import Action, Counting, Variant, View, make_bot


@cache
def learn(variant: Variant) -> Counting:
    """The tags, the stakes and the indices are calculated, so one round is enough to learn them."""
    return rulekit.count(variant, "hi-lo", (1, 12), rounds=1, engine=True)


class HiLo:
    """Stakes by the true count, and plays as `strong` does except where an index says otherwise."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.strong = make_bot("strong", seed)

    def choose(self, view: View) -> Action:
        """Pick one of `view.options`."""
        assert view.seat is not None and view.dealer is not None  # A bot has a seat, and blackjack a dealer.
        system, deck = learn(view.variant), view.variant.deck
        options = {option.name: option for option in view.options}
        seen = [*view.seen, *view.dealer.cards, *(card for seat in view.seats for card in seat.cards)]
        count = sum(system.tags[card.rank] for card in seen) * len(deck.pack) // max(1, len(deck.cards) - len(seen))
        if "wager" in options:
            stake = system.ramp[max(min(system.ramp), min(count, max(system.ramp)))]
            wager = options["wager"]
            assert wager.min is not None and wager.max is not None
            return Action("wager", min(stake * wager.min, wager.max))
        if "side-bet" in options:
            return Action("decline")

        hand, action = view.seats[view.seat].hands[view.hand], self.strong.choose(view).name
        total, pair = f"{'soft' if hand.soft else 'hard'} {hand.total}", f"pair {worth(hand.cards[0].rank)}"
        for index in system.indices:
            fits = index.hand in (total, pair, "insurance") and index.dealer == worth(view.dealer.cards[0].rank)
            if fits and action in (index.below, index.action) and {index.below, index.action} <= options.keys():
                action = index.action if count >= index.count else index.below
        return Action(action)


def worth(rank: str) -> str:
    """What an index calls a card."""
    return "10" if rank in "TJQK" else rank


if __name__ == "__main__":
    casino = rulekit.load("casino")
    table, bot, stakes = rulekit.Table(casino, ["HiLo"], seed=1, rebuy=True), HiLo(), []
    for _ in range(200):
        game = table.deal()
        while not game.over:
            game.act(bot.choose(game.view(0)))
        stakes += [event.amount for event in game.events if event.kind == "wager" and event.amount]
    print(f"Staked {min(stakes)} to {max(stakes)}, and won {float(table.winnings[0]):+} chips")
