"""Find the way through a maze."""

from problems.maze.rules import Maze

__all__ = ["Maze"]
