"""
What a card counter wins.

Stakes do not change the cards. So every round is played at the least stake, by a kernel or by the engine, and noted
with the count at which it began; the spread is applied to those notes.
"""
