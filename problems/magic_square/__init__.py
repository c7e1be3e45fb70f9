"""Arrange 1 to n² so that every row, column and diagonal has the same sum."""

from problems.magic_square.puzzle import MagicSquare

__all__ = ["MagicSquare"]
