"""Slide and merge the tiles of 2048."""

from problems.twenty48.rules import Board, Drop, Twenty48

__all__ = ["Board", "Drop", "Twenty48"]
