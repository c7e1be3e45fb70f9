"""An array index from a function that could fall off its end (None), though it never does."""

import numpy as np

from searchkit import BreadthFirst, Problem


class Paint(Problem):
    def initial(self):
        return np.zeros((5, 6))

    def actions(self, grid):
        return [c for c in range(6) if grid[4][c] == 0]

    def lowest(self, grid, c):
        for r in range(5):
            if grid[r][c] == 0:
                return r

    def result(self, grid, c):
        grid = grid.copy()
        grid[self.lowest(grid, c)][c] = 1
        return grid

    def is_goal(self, grid):
        return all(grid[4][c] == 1 for c in range(6))

    def key(self, grid):
        return grid.tobytes()


def problem():
    return Paint()


def strategy():
    return BreadthFirst()
