"""Slide numbered tiles into order: the 8-puzzle, the 15-puzzle and their kin."""

from problems.sliding_puzzle.puzzle import SlidingPuzzle

__all__ = ["SlidingPuzzle"]
