"""The usual way to list empty cells, zip over np.where, on a state of a plain class."""

import numpy as np

from searchkit import BreadthFirst, Problem


class Sheet:
    def __init__(self, grid):
        self.grid = grid


class Fill(Problem):
    def initial(self):
        return Sheet(np.zeros((3, 5)))

    def actions(self, sheet):
        rows, cols = np.where(sheet.grid == 0)
        return list(zip(rows, cols))

    def result(self, sheet, cell):
        grid = np.copy(sheet.grid)
        grid[cell[0], cell[1]] = 1
        return Sheet(grid)

    def is_goal(self, sheet):
        return np.all(sheet.grid != 0)

    def key(self, sheet):
        return sheet.grid.tobytes()


def problem():
    return Fill()


def strategy():
    return BreadthFirst()
