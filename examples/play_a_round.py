"""Play one round of house blackjack from Python, hitting below 17."""

import rulekit

game = rulekit.Game(rulekit.load(), seed=7)
game.act("wager", 20)
while not game.over:
    hand = game.view(0).seats[0].hands[0]
    assert hand.total is not None  # Only a game with no points has no totals.
    game.act("hit" if hand.total < 17 else "stand")

view = game.view(0)
assert view.dealer is not None  # Only a game for a pot has none.
print("Player:", *view.seats[0].cards)
print("Dealer:", *view.dealer.cards)
print("Result:", game.payoffs[0])
