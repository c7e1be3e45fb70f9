"""A sliding puzzle in which only some tiles can be told apart, and only their moves cost."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from problems.sliding_puzzle.tray import Tray
from searchkit import Problem, versioned

BITS: Final = 6
"""For the number of one cell."""
CELL: Final = (1 << BITS) - 1


class Layout(NamedTuple):
    """Where the pattern's tiles and the blank are."""

    places: int
    """The cell of each tile, the first one lowest."""
    blank: int
    taken: int
    """The cells of the tiles, as a mask."""
    rank: int
    """The number of `places` among all the ways to place the tiles."""


@versioned("sliding-puzzle pattern", 1)
class Abstraction(Problem[Layout, int]):
    """Bring the pattern's tiles to their `homes` and the blank to its own.

    An action is the cell that the blank moves to.
    """

    def __init__(self, tray: Tray, homes: Sequence[int], blank: int) -> None:
        self.size, self.tiles = tray.size, len(homes)
        self.moves = tray.moves()
        self.goal = self.layout(sum(home << BITS * at for at, home in enumerate(homes)), blank)

    def layout(self, places: int, blank: int) -> Layout:
        rank = taken = 0
        for at in range(self.tiles):
            cell = places >> BITS * at & CELL
            rank = rank * (self.size - at) + _among_free(cell, taken)
            taken |= 1 << cell
        return Layout(places, blank, taken, rank)

    def initial(self) -> Layout:
        return self.goal

    def actions(self, state: Layout) -> Iterator[int]:
        for step in self.moves[state.blank]:
            yield state.blank + step

    def result(self, state: Layout, cell: int) -> Layout:
        if not state.taken >> cell & 1:
            return Layout(state.places, cell, state.taken, state.rank)
        shift = 0
        while state.places >> shift & CELL != cell:
            shift += BITS
        return self.layout(state.places ^ (cell ^ state.blank) << shift, cell)

    def cost(self, state: Layout, cell: int) -> int:
        return state.taken >> cell & 1

    def is_goal(self, state: Layout) -> bool:
        return state == self.goal

    def goal_states(self) -> list[Layout]:
        return [self.goal]

    def predecessors(self, state: Layout) -> Iterator[tuple[Layout, int]]:
        for cell in self.actions(state):
            yield self.result(state, cell), state.blank

    def state_count(self) -> int:
        return math.perm(self.size, self.tiles + 1)

    def state_index(self, state: Layout) -> int:
        return state.rank * (self.size - self.tiles) + _among_free(state.blank, state.taken)


def _among_free(cell: int, taken: int) -> int:
    """The number of `cell` when those that are `taken` are not counted."""
    return cell - (taken & (1 << cell) - 1).bit_count()
