"""Additive pattern databases for any goal.

The tiles are split into *patterns*. A table for each holds the fewest moves of its own tiles that
bring them home, wherever they and the blank are, and these add up because no move counts twice.
The tray is looked at in two *views*, each turned or mirrored so that the blank's home is in the top
left quarter, and the greater sum is the estimate. Where the blank's home is on a diagonal, the two
views share their tables, and so do all goals that differ only by a turn or the names of the tiles.

Korf and Felner, "Disjoint pattern database heuristics", 2002.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from problems.sliding_puzzle.abstraction import BITS, CELL, Abstraction
from problems.sliding_puzzle.boards import Board
from problems.sliding_puzzle.tray import Tray
from searchkit import InputError, PatternDatabase

MAX_CELLS = 36

_MAX_ENTRIES = 60_000_000
_SHAPES = {Tray(4, 4): ("aaaa", "aaac", "bbbc", "bbbc")}
"""Which pattern each cell's tile belongs to, where that beats taking them row by row."""


class View(NamedTuple):
    turned: Sequence[int]
    """Where each cell is in this view."""
    patterns: list[tuple[list[int], PatternDatabase]]
    """The tiles of each pattern, the last one first, and its table."""


class Patterns:
    """The heuristic. Its tables are built, or read from the cache, when it is first asked."""

    def __init__(self, tray: Tray, goal: Sequence[int]) -> None:
        if tray.size > MAX_CELLS:
            raise InputError(f"patterns are for up to {MAX_CELLS} cells: use linear-conflict")
        self.tray, self.goal, self.size = tray, goal, tray.size

    def estimate(self, board: Board) -> int:
        cells = bytearray(self.size)
        for cell in range(self.size):
            cells[board.tile(cell)] = cell
        best = 0
        for turned, patterns in self.views:
            moves = 0
            for tiles, database in patterns:
                places = 0
                for tile in tiles:
                    places = places << BITS | turned[cells[tile]] & CELL
                moves += database.distance(database.problem.layout(places, turned[board.blank]))
            best = max(best, moves)
        return best

    @cached_property
    def views(self) -> list[View]:
        views = []
        for turned in _turns(self.tray, self.goal.index(0)):
            tile_at = dict(zip(turned, self.goal, strict=True))
            blank = turned[self.goal.index(0)]
            patterns = [
                ([tile_at[home] for home in homes[::-1]], _database(self.tray, homes, blank))
                for homes in _split(self.tray, blank)
            ]
            views.append(View(array("q", turned), patterns))
        return views

    def __getstate__(self) -> dict[str, Any]:
        """Another process reads the tables from its own cache."""
        return {name: value for name, value in vars(self).items() if name != "views"}


def _turns(tray: Tray, blank: int) -> Iterator[list[int]]:
    """Where each cell goes, in each view."""
    places = [divmod(cell, tray.columns) for cell in range(tray.size)]
    if 2 * places[blank][0] >= tray.rows:
        places = [(tray.rows - 1 - row, column) for row, column in places]
    if 2 * places[blank][1] >= tray.columns:
        places = [(row, tray.columns - 1 - column) for row, column in places]
    yield [row * tray.columns + column for row, column in places]
    if tray.rows == tray.columns:
        yield [column * tray.columns + row for row, column in places]


def _split(tray: Tray, blank: int) -> list[tuple[int, ...]]:
    """The home cells of each pattern."""
    cells = [cell for cell in range(tray.size) if cell != blank]
    if shape := "".join(_SHAPES.get(tray, ())):
        return [tuple(cell for cell in cells if shape[cell] == name) for name in sorted(set(shape))]
    most = max(
        count
        for count in range(1, tray.size // 2 + 1)
        if math.perm(tray.size, count + 1) <= _MAX_ENTRIES
    )
    return [tuple(cells[at : at + most]) for at in range(0, len(cells), most)]


@lru_cache(maxsize=12)
def _database(tray: Tray, homes: tuple[int, ...], blank: int) -> PatternDatabase:
    return PatternDatabase(Abstraction(tray, homes, blank), name="sliding-puzzle")
