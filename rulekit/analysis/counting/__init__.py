"""How to count a game: the tags, the stake at each count, and the plays that change. All of it is calculated."""
