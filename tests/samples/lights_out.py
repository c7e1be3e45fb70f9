"""Lights Out: pressing a light toggles it and its neighbours. Turn them all off."""

import math

from searchkit import Problem


class LightsOut(Problem):
    def __init__(self, rows):
        self.grid = tuple(tuple(cell == "#" for cell in row) for row in rows)
        self.size = len(rows)

    def initial(self):
        return self.grid

    def actions(self, state):
        return [(r, c) for r in range(self.size) for c in range(self.size)]

    def result(self, state, action):
        r, c = action
        grid = [list(row) for row in state]
        for y, x in [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= y < self.size and 0 <= x < self.size:
                grid[y][x] = not grid[y][x]
        return tuple(map(tuple, grid))

    def is_goal(self, state):
        return not any(any(row) for row in state)

    def heuristic(self, state):
        # One press turns off five lights at most.
        return math.ceil(sum(map(sum, state)) / 5)
