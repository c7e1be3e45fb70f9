"""Each column slice of a NumPy board is a call into Python."""

import numpy as np

from searchkit import BreadthFirst, Problem


class Paint(Problem):
    def initial(self):
        return np.zeros((3, 5))

    def actions(self, grid):
        return [(r, c) for r in range(3) for c in range(5) if grid[r][c] == 0]

    def result(self, grid, cell):
        grid = grid.copy()
        grid[cell[0]][cell[1]] = 1
        return grid

    def is_goal(self, grid):
        return sum(sum(list(grid[:, c])) for c in range(5)) == 15

    def key(self, grid):
        return grid.tobytes()


def problem():
    return Paint()


def strategy():
    return BreadthFirst()
