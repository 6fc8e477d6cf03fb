"""The rules of a game as frozen, comparable data: one class for each element of a variant file."""
