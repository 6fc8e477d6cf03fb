"""
The hands that a player could hold, and how each of them fares, as NumPy arrays. Nothing here knows of chips.

`numbering` turns cards into numbers, and `holdings` lists what a seat could have. `runouts` deals the rest of the round
to those, and the `evaluator` judges them. A `street` sums that up for one betting round, in a form from which `equity`
quickly finds any hand's chance against any range. `showdowns` deals whole tables, for the chance that a hint shows.
"""
