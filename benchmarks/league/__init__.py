"""
A league of simple opponents for `strong`, in any game for a pot. Run it with `python -m benchmarks.league`.

It uses the engine and its scoring, and nothing of the player that it judges.

| Module | Job |
|---|---|
| `plans`, `spot` | The simple opponents; what they know of the betting |
| `reading`, `starting_hands`, `keeping` | How good a hand is; how good the first cards are; which cards to give up |
| `showdowns` | Dealing the rest of a round at random, and judging it |
| `best_response`, `model`, `history` | The local best response; what it has learned of the defender; what it can see |
| `earlier`, `earlier_process` | A bot of an earlier commit; the process in which that plays |
| `players` | Every player by its name |
| `deals`, `luck` | One deal, played from every seat; the part of a result that later cards explain |
| `results`, `matches` | A mean and its error; playing until that error is small enough |
| `preflop` | A command of its own: hold'em before the flop, beside real players |
"""
