"""Computer players and hints. They see a view, never the game."""
