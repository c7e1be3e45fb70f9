"""Fill a grid so that every row, column and box holds each digit once."""

from problems.sudoku.rules import Sudoku

__all__ = ["Sudoku"]
