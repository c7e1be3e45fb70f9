"""The rules of a sliding puzzle.

A *tray* has rows and columns of *cells*, numbered row by row. A *board* says which *tile* is in
each cell; tile 0 is the *blank*. An action is what a move adds to the blank's cell.
"""

from array import array
from collections.abc import Hashable, Iterator, Sequence

from problems.sliding_puzzle.boards import Board, LargeBoard, SmallBoard, make_board
from problems.sliding_puzzle.tray import Tray
from searchkit import InputError, Problem


class Rules(Problem[Board, int]):
    """Slide the `tiles` in `tray` until they lie as in `goal`."""

    def __init__(self, tray: Tray, tiles: tuple[int, ...], goal: tuple[int, ...]) -> None:
        self.tray, self.tiles = tray, tiles
        self.goal = goal
        self.rows, self.columns, self.size = tray.rows, tray.columns, tray.size
        self._moves = self.tray.moves()
        self._distances = array("B" if self.size < 256 else "H", [0] * self.size)
        """From each cell to each tile's home, at `tile * size + cell`."""
        for home in map(self.goal.index, range(1, self.size)):
            self._distances.extend(self.tray.distance(cell, home) for cell in range(self.size))
        self._solved = self._board(self.goal)

    def initial(self) -> Board:
        return self._board(self.tiles)

    def actions(self, board: Board) -> Sequence[int]:
        return self._moves[board.blank]

    def result(self, board: Board, move: int) -> Board:
        """The board keeps its Manhattan distance up to date: only the tile that moves alters it."""
        cell = board.blank + move
        tile = board.tile(cell)
        first = tile * self.size
        gained = self._distances[first + cell] - self._distances[first + board.blank]
        return board.slid(tile, cell, board.distance - gained)

    def is_goal(self, board: Board) -> bool:
        return board.distance == 0

    # What guides a search

    def key(self, board: Board) -> Hashable:
        if not isinstance(board, (SmallBoard, LargeBoard)):
            raise InputError("a state of this puzzle is made by puzzle.board(tiles)")
        return board.cells

    def is_solvable(self, board: Board) -> bool:
        return self.tray.connects(board.tiles, self.goal)

    def goal_states(self) -> list[Board]:
        return [self._solved]

    def predecessors(self, board: Board) -> Iterator[tuple[Board, int]]:
        for move in self.actions(board):
            yield self.result(board, move), -move

    def _board(self, tiles: Sequence[int]) -> Board:
        distance = sum(self._distances[tile * self.size + cell] for cell, tile in enumerate(tiles))
        return make_board(tiles, distance)
