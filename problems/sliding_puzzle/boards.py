"""The states of a sliding puzzle: one kind for trays of up to 16 cells, and one for any tray.

Both hold the tiles in `cells`, the cell of the blank, and the Manhattan `distance` to the goal.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

_PLACED = array(
    "q", [((tile << 4 * cell) + 2**63) % 2**64 - 2**63 for cell in range(16) for tile in range(16)]
)
"""The bits of each tile in each cell, as a signed word so that all 64 fit the native engine."""


class SmallBoard(NamedTuple):
    """Four bits a cell, in one word."""

    cells: int
    blank: int
    distance: int

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tile in each cell, row by row; 0 is the blank."""
        tiles = [self.tile(cell) for cell in range(16)]
        return tuple(tiles[: max(tiles) + 1])

    def tile(self, cell: int) -> int:
        return self.cells >> (4 * cell & 60) & 15

    def slid(self, tile: int, cell: int, distance: int) -> "SmallBoard":
        """The board after `tile` has left `cell` for the blank's."""
        cells = self.cells ^ _PLACED[cell << 4 | tile] ^ _PLACED[self.blank << 4 | tile]
        return SmallBoard(cells, cell, distance)

    def __repr__(self) -> str:
        return f"Board{self.tiles}"


class LargeBoard(NamedTuple):
    """A number a cell."""

    cells: tuple[int, ...]
    blank: int
    distance: int

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tile in each cell, row by row; 0 is the blank."""
        return self.cells

    def tile(self, cell: int) -> int:
        return self.cells[cell]

    def slid(self, tile: int, cell: int, distance: int) -> "LargeBoard":
        """The board after `tile` has left `cell` for the blank's."""
        cells = list(self.cells)
        cells[self.blank], cells[cell] = tile, 0
        return LargeBoard(tuple(cells), cell, distance)

    def __repr__(self) -> str:
        return f"Board{self.tiles}"


Board = SmallBoard | LargeBoard


def make_board(tiles: Sequence[int], distance: int) -> Board:
    if len(tiles) > 16:
        return LargeBoard(tuple(tiles), tiles.index(0), distance)
    word = sum(_PLACED[cell << 4 | tile] for cell, tile in enumerate(tiles))
    return SmallBoard(word, tiles.index(0), distance)
