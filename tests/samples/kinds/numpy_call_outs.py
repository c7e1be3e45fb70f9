"""Small NumPy calls compile as call-outs, and the search is slower than in Python."""

import numpy as np

from searchkit import BreadthFirst, Problem

SORTED = np.arange(8).reshape(2, 4)


class Slide(Problem):
    def initial(self):
        return np.array([[3, 2, 1, 0], [7, 6, 5, 4]])

    def actions(self, grid):
        rows, cols = np.where(grid == 0)
        r, c = int(rows[0]), int(cols[0])
        return [(r, c, y, x) for y, x in ((1 - r, c), (r, c - 1), (r, c + 1)) if 0 <= x < 4]

    def result(self, grid, move):
        r, c, y, x = move
        after = grid.copy()
        after[r, c], after[y, x] = grid[y, x], 0
        return after

    def is_goal(self, grid):
        return np.array_equal(grid, SORTED)

    def key(self, grid):
        return grid.tobytes()


def problem():
    return Slide()


def strategy():
    return BreadthFirst()
