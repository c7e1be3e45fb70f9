"""The geometry of a sliding puzzle. Cells are numbered row by row from 0."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_CELLS = 400


class Tray(NamedTuple):
    rows: int
    columns: int

    @property
    def size(self) -> int:
        return self.rows * self.columns

    def distance(self, cell: int, other: int) -> int:
        down = cell // self.columns - other // self.columns
        return abs(down) + abs(cell % self.columns - other % self.columns)

    def moves(self) -> list[list[int]]:
        """For each cell, what a step up, left, right or down adds to it, where there is room."""
        steps = dict.fromkeys((-self.columns, -1, 1, self.columns))
        cells = range(self.size)
        return [
            [by for by in steps if cell + by in cells and self.distance(cell, cell + by) == 1]
            for cell in cells
        ]

    def connects(self, tiles: Sequence[int], goal: Sequence[int]) -> bool:
        """Whether slides can turn `tiles` into `goal`.

        A slide is one swap and moves the blank one step, so the swaps that are needed and the
        blank's distance must be both even or both odd. That is also enough (Johnson and Story,
        1879), except in a single row or column, where no tile can pass another.
        """
        if min(self.rows, self.columns) == 1:
            return list(filter(None, tiles)) == list(filter(None, goal))
        home = {tile: cell for cell, tile in enumerate(goal)}
        bound_for = [home[tile] for tile in tiles]
        swaps = 0
        for cell in range(self.size):
            while (other := bound_for[cell]) != cell:
                bound_for[cell], bound_for[other] = bound_for[other], other
                swaps += 1
        return swaps % 2 == self.distance(tiles.index(0), home[0]) % 2
