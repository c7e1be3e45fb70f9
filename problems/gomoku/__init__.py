"""Gomoku, or five in a row."""

from problems.gomoku.puzzle import Gomoku

__all__ = ["Gomoku"]
