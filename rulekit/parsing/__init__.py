"""The action that a player's words mean, at the console or in a chat."""
