"""The heuristics that need no tables. None is ever too high."""

from array import array
from collections.abc import Sequence
from typing import Protocol

from problems.sliding_puzzle.boards import Board
from problems.sliding_puzzle.tray import Tray


class Guide(Protocol):
    def estimate(self, board: Board) -> int: ...


class Misplaced:
    """How many tiles are not at home."""

    def __init__(self, tray: Tray, goal: Sequence[int]) -> None:
        self.goal = array("q", goal)

    def estimate(self, board: Board) -> int:
        return sum(tile != 0 and tile != board.tile(cell) for cell, tile in enumerate(self.goal))


class Manhattan:
    """How far the tiles are from home, in rows and columns. The board keeps that up to date."""

    def __init__(self, tray: Tray, goal: Sequence[int]) -> None:
        pass

    def estimate(self, board: Board) -> int:
        return board.distance


class LinearConflict:
    """Manhattan, and two moves for each tile that must leave its home line to let others pass.

    Hansson, Mayer and Yung, "Criticizing solutions to relaxed models yields powerful admissible
    heuristics", 1992.
    """

    def __init__(self, tray: Tray, goal: Sequence[int]) -> None:
        self.rows, self.columns = tray
        homes = [divmod(goal.index(tile), tray.columns) for tile in range(1, tray.size)]
        self.home_rows = array("q", [-1, *(row for row, _ in homes)])
        self.home_columns = array("q", [-1, *(column for _, column in homes)])

    def estimate(self, board: Board) -> int:
        rows, columns = self.rows, self.columns
        leaving = 0
        for row in range(rows):
            cells = range(row * columns, (row + 1) * columns)
            leaving += _leaving(board, cells, row, self.home_rows, self.home_columns)
        for column in range(columns):
            cells = range(column, rows * columns, columns)
            leaving += _leaving(board, cells, column, self.home_columns, self.home_rows)
        return board.distance + 2 * leaving


def _leaving(
    board: Board, cells: range, line: int, home_lines: Sequence[int], ranks: Sequence[int]
) -> int:
    """How many of the tiles that belong in this line are outside its longest rising sequence."""
    leaving = 0
    ends = 0  # As bits: the least rank that ends a rising sequence of each length.
    for cell in cells:
        tile = board.tile(cell)
        if home_lines[tile] == line:
            rank = 1 << ranks[tile]
            higher = ends & -rank
            ends ^= rank | (higher & -higher)
            leaving += higher != 0
    return leaving
