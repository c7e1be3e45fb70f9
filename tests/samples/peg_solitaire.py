"""Triangular peg solitaire: jump pegs over one another until only one is left."""

from searchkit import Problem

DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1))


class PegSolitaire(Problem):
    def __init__(self, side, empty):
        self.holes = {(row, col) for row in range(side) for col in range(row + 1)}
        self.empty = empty

    def initial(self):
        return frozenset(self.holes - {self.empty})

    def actions(self, pegs):
        for row, col in sorted(pegs):
            for dr, dc in DIRECTIONS:
                over = (row + dr, col + dc)
                land = (row + 2 * dr, col + 2 * dc)
                if over in pegs and land in self.holes and land not in pegs:
                    yield (row, col), over, land

    def result(self, pegs, jump):
        start, over, land = jump
        return (pegs - {start, over}) | {land}

    def is_goal(self, pegs):
        return len(pegs) == 1
