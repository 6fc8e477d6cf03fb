"""Hand histories and learning environments."""
