"""Stands for searchkit on PyPy, where a script's own loop needs only the defaults of `Problem`."""

from typing import Any


class Problem:
    def __class_getitem__(cls, types: object) -> Any:
        return cls

    def cost(self, state: object, action: object) -> int:
        return 1

    def heuristic(self, state: object) -> int:
        return 0


Game = Problem
AStar = AlphaBeta = Backtracking = BreadthFirst = solutions = solve = None
