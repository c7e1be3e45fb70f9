"""Futoshiki: a Latin square in which some cells must be less than their neighbours."""

from searchkit import Problem


class Futoshiki(Problem):
    def __init__(self, n, givens, less_than):
        self.n = n
        self.givens = givens  # {(row, col): number}
        self.less_than = less_than  # [(smaller cell, bigger cell)]

    def initial(self):
        n = self.n
        return tuple(tuple(self.givens.get((r, c), 0) for c in range(n)) for r in range(n))

    def find_empty(self, grid):
        for r in range(self.n):
            for c in range(self.n):
                if grid[r][c] == 0:
                    return r, c
        return None

    def is_valid(self, grid, r, c, num):
        # check the row and the column
        if num in grid[r] or num in [row[c] for row in grid]:
            return False
        # check the signs
        for (r1, c1), (r2, c2) in self.less_than:
            if (r1, c1) == (r, c) and grid[r2][c2] != 0 and num > grid[r2][c2]:
                return False
            if (r2, c2) == (r, c) and num < grid[r1][c1]:
                return False
        return True

    def actions(self, grid):
        empty = self.find_empty(grid)
        if empty is None:
            return []
        r, c = empty
        return [(r, c, num) for num in range(1, self.n + 1) if self.is_valid(grid, r, c, num)]

    def result(self, grid, action):
        r, c, num = action
        new_grid = [list(row) for row in grid]
        new_grid[r][c] = num
        return tuple(map(tuple, new_grid))

    def is_goal(self, grid):
        return self.find_empty(grid) is None
