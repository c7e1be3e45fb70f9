"""Find the way through a maze."""

from problems.maze.puzzle import Maze

__all__ = ["Maze"]
