"""Knight's tour: visit every square of the board exactly once."""

from searchkit import Problem

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


class KnightsTour(Problem):
    """The state is the path so far."""

    acyclic = True

    def __init__(self, rows, cols, first=(0, 0)):
        self.rows = rows
        self.cols = cols
        self.first = first

    def initial(self):
        return (self.first,)

    def actions(self, path):
        row, col = path[-1]
        moves = []
        for dr, dc in JUMPS:
            r, c = row + dr, col + dc
            if 0 <= r < self.rows and 0 <= c < self.cols and (r, c) not in path:
                moves.append((r, c))
        return moves

    def result(self, path, square):
        return path + (square,)

    def is_goal(self, path):
        return len(path) == self.rows * self.cols
