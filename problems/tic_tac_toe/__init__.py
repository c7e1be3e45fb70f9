"""Tic-tac-toe: the smallest game, and the one to copy for a game of your own."""

from problems.tic_tac_toe.rules import TicTacToe

__all__ = ["TicTacToe"]
