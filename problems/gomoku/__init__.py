"""Gomoku, or five in a row. `rules.py` is the game; the files beside it make it play well."""

from problems.gomoku.rules import Gomoku

__all__ = ["Gomoku"]
