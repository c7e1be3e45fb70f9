"""The heuristics, of which none is ever too high, and the strategy that suits each tray."""

from array import array
from collections.abc import Sequence
from typing import Literal

from problems._reading import shown
from problems.sliding_puzzle.boards import Board
from problems.sliding_puzzle.databases import Patterns
from problems.sliding_puzzle.rules import Rules
from problems.sliding_puzzle.tray import Tray
from searchkit import AStar, IDAStar, InputError, Strategy


class Manhattan:
    """How far the tiles are from home, in rows and columns. The board keeps that up to date."""

    def __init__(self, tray: Tray, goal: Sequence[int]) -> None:
        self.goal = array("q", goal)

    def estimate(self, board: Board) -> int:
        return board.distance


class Misplaced(Manhattan):
    """How many tiles are not at home."""

    def estimate(self, board: Board) -> int:
        return sum(tile != 0 and tile != board.tile(cell) for cell, tile in enumerate(self.goal))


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


Heuristic = Literal["auto", "misplaced", "manhattan", "linear-conflict", "patterns"]

GUIDES: dict[str, type[Manhattan | LinearConflict | Patterns]] = {
    "misplaced": Misplaced,
    "manhattan": Manhattan,
    "linear-conflict": LinearConflict,
    "patterns": Patterns,
}

_EASY = 28
"""A 15-puzzle whose linear conflict is below this is solved sooner than tables are built."""


class Guided(Rules):
    def __init__(
        self, tray: Tray, tiles: tuple[int, ...], goal: tuple[int, ...], heuristic: Heuristic
    ) -> None:
        super().__init__(tray, tiles, goal)
        if heuristic != "auto" and heuristic not in GUIDES:
            raise InputError(f"heuristic is auto, {', '.join(GUIDES)}, not {shown(heuristic)}")
        self._guide_name = self._best_guide() if heuristic == "auto" else heuristic
        self._guide = GUIDES[self._guide_name](self.tray, self.goal)

    def heuristic(self, board: Board) -> int:
        return self._guide.estimate(board)

    def default_strategy(self) -> Strategy:
        """Optimal up to the 15-puzzle. Beyond it that takes too long, and a weight buys speed."""
        if self.size <= 10 or min(self.tray) == 1:
            return AStar()
        if self.size <= 12 or (self.size <= 16 and min(self.tray) > 2):
            return IDAStar()
        return AStar(weight=max(4, self.size // 5))

    def _best_guide(self) -> str:
        if self.size <= 9 or min(self.tray) == 1:
            return "manhattan"
        worth_tables = self.tray in ((4, 4), (3, 5), (5, 3))
        if worth_tables and LinearConflict(self.tray, self.goal).estimate(self.initial()) >= _EASY:
            return "patterns"
        return "linear-conflict"
