"""Load a variant file of your own, change one rule, and deal the same cards under both."""

from pathlib import Path

import rulekit

path = Path(__file__).with_name("thirty-one.xml")
for changes in ({}, {"dealer.stands-on": 25}):
    variant = rulekit.load(path, changes=changes)
    game = rulekit.Game(variant, cards="K Q 8  T 9  6 4")
    game.act("wager", 10)
    game.act("stand")
    dealer = game.view(0).dealer
    assert dealer is not None  # Only a game for a pot has none.
    print(f"{variant.title}: 28 against {dealer.total} pays {game.payoffs[0]}")
