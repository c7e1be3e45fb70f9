"""The strategies that pick a move in a game."""
