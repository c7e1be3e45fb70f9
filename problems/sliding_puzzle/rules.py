"""The rules of a sliding puzzle.

A *tray* has rows and columns of *cells*, numbered row by row. A *board* says which *tile* is in
each cell; tile 0 is the *blank*. An action is what a move adds to the blank's cell.
"""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import Any, Literal, Self

from problems._frame import framed
from problems._reading import shown, whole_number
from problems.sliding_puzzle.boards import Board, LargeBoard, SmallBoard, make_board
from problems.sliding_puzzle.guides import Guide, LinearConflict, Manhattan, Misplaced
from problems.sliding_puzzle.patterns import Patterns
from problems.sliding_puzzle.reading import read_board
from problems.sliding_puzzle.tray import MAX_CELLS, Tray
from searchkit import AStar, Cell, IDAStar, InputError, Problem, Strategy

Heuristic = Literal["auto", "misplaced", "manhattan", "linear-conflict", "patterns"]

GUIDES: dict[str, Callable[[Tray, Sequence[int]], Guide]] = {
    "misplaced": Misplaced,
    "manhattan": Manhattan,
    "linear-conflict": LinearConflict,
    "patterns": Patterns,
}

_EASY = 28
"""A 15-puzzle whose linear conflict is below this is solved sooner than tables are built."""


class SlidingPuzzle(Problem[Board, int]):
    """Slide the tiles into order. A move is named for the way that the blank goes.

    Args:
        tiles: The start: rows of numbers, one run of numbers, or text. 0 is the blank.
        goal: The same for the goal. By default it is 1, 2, 3 and so on, with the blank last.
        columns: The width, where `tiles` is one run and the tray is not square.
        heuristic: "auto" is Manhattan up to 3×3, pattern databases for a 15-puzzle that is not
            easy, and linear conflict for the rest.
    """

    __shipped__ = "sliding-puzzle", 1, ("_notes", "_moves", "_distances", "_solved", "_guide")

    def __init__(
        self,
        tiles: Any,
        goal: Any = None,
        *,
        columns: int | None = None,
        heuristic: Heuristic = "auto",
    ) -> None:
        if columns is not None:
            columns = whole_number("columns", columns, 1, MAX_CELLS)
        self.tiles, self.tray, self._notes = read_board(tiles, columns)
        self.rows, self.columns, self.size = *self.tray, self.tray.size
        self.goal = (*range(1, self.size), 0) if goal is None else self._read("the goal", goal)
        self._moves = self.tray.moves()
        self._distances = array("B" if self.size < 256 else "H", [0] * self.size)
        """From each cell to each tile's home, at `tile * size + cell`."""
        for home in map(self.goal.index, range(1, self.size)):
            self._distances.extend(self.tray.distance(cell, home) for cell in range(self.size))
        self._solved = self._board(self.goal)
        if heuristic != "auto" and heuristic not in GUIDES:
            raise InputError(f"heuristic is auto, {', '.join(GUIDES)}, not {shown(heuristic)}")
        self._guide_name = self._best_guide() if heuristic == "auto" else heuristic
        self._guide = GUIDES[self._guide_name](self.tray, self.goal)

    def board(self, tiles: Any) -> Board:
        """The state in which the tiles lie so, to pass as `start=`."""
        return self._board(self._read("the board", tiles))

    def initial(self) -> Board:
        return self._board(self.tiles)

    def actions(self, board: Board) -> Sequence[int]:
        return self._moves[board.blank]

    def result(self, board: Board, move: int) -> Board:
        cell = board.blank + move
        tile = board.tile(cell)
        first = tile * self.size
        gained = self._distances[first + cell] - self._distances[first + board.blank]
        return board.slid(tile, cell, board.distance - gained)

    def is_goal(self, board: Board) -> bool:
        return board.distance == 0

    def key(self, board: Board) -> Hashable:
        if not isinstance(board, (SmallBoard, LargeBoard)):
            raise InputError("a state of this puzzle is made by puzzle.board(tiles)")
        return board.cells

    def heuristic(self, board: Board) -> int:
        return self._guide.estimate(board)

    def is_solvable(self, board: Board) -> bool:
        return self.tray.connects(self._read("the start", board), self.goal)

    def goal_states(self) -> list[Board]:
        return [self._solved]

    def predecessors(self, board: Board) -> Iterator[tuple[Board, int]]:
        for move in self.actions(board):
            yield self.result(board, move), -move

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

    def _board(self, tiles: Sequence[int]) -> Board:
        distance = sum(self._distances[tile * self.size + cell] for cell, tile in enumerate(tiles))
        return make_board(tiles, distance)

    def _read(self, name: str, board: Any) -> tuple[int, ...]:
        try:
            tiles, tray, _ = read_board(board, self.columns)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if tray != self.tray:
            raise InputError(f"{name} has {tray.rows} rows, and the puzzle has {self.rows}")
        return tiles

    # What people see

    def describe(self) -> str:
        parts = (f"{self.rows}×{self.columns} sliding puzzle", *self._notes)
        return f"{'; '.join(parts)}; heuristic {self._guide_name}"

    def render(self, board: Board) -> str:
        return framed([str(tile or "") for tile in board.tiles], self.columns)

    def render_path(self, boards: Sequence[Board]) -> str:
        """The boards from start to goal, side by side as far as 80 columns go."""
        frames = [self.render(board).splitlines() for board in boards]
        across = max(1, 80 // (len(frames[0][0]) + 1))
        bands = (
            zip(*frames[at : at + across], strict=True) for at in range(0, len(frames), across)
        )
        return "\n".join(" ".join(line) for band in bands for line in band)

    def label(self, move: int) -> str:
        return {-1: "left", 1: "right", -self.columns: "up", self.columns: "down"}[move]

    def picture(self, board: Board) -> list[list[Cell]]:
        moves = {board.blank + move: move for move in self.actions(board)}
        cells = [
            Cell(str(tile), "tile", moves.get(cell)) if tile else Cell(kind="gap")
            for cell, tile in enumerate(board.tiles)
        ]
        return [cells[at : at + self.columns] for at in range(0, self.size, self.columns)]

    # Where puzzles come from

    @classmethod
    def example(cls, *, goal: str | None = None, heuristic: Heuristic = "auto") -> Self:
        return cls("867/254/301", goal, heuristic=heuristic)

    @classmethod
    def parse(
        cls,
        text: str,
        /,
        *,
        goal: str | None = None,
        columns: int | None = None,
        heuristic: Heuristic = "auto",
    ) -> Self:
        """Read a board such as `867/254/301`, `1 2 3 4 5 6 7 _ 8`, a table or an array.

        Args:
            goal: The board to reach; by default the tiles in order with the blank last.
            columns: The width, where the tiles are one run and the tray is not square.
            heuristic: How to estimate the moves that remain.
        """
        return cls(text, goal, columns=columns, heuristic=heuristic)

    @classmethod
    def random(
        cls,
        seed: int,
        /,
        *,
        rows: int = 3,
        columns: int | None = None,
        goal: str | None = None,
        heuristic: Heuristic = "auto",
    ) -> Self:
        """Any of the boards that can be solved and are not yet, each as likely as the next.

        Args:
            rows: The height of the tray.
            columns: Its width; by default the same.
            goal: The board to reach; by default the tiles in order with the blank last.
            heuristic: How to estimate the moves that remain.
        """
        rows = whole_number("rows", rows, 1, MAX_CELLS)
        columns = whole_number("columns", rows if columns is None else columns, 1, MAX_CELLS)
        size = whole_number("rows times columns", rows * columns, 2, MAX_CELLS)
        solved = cls(range(size), goal, columns=columns, heuristic="manhattan")
        random, tiles = Random(seed), list(solved.goal)
        while tuple(tiles) == solved.goal or not solved.tray.connects(tiles, solved.goal):
            if min(rows, columns) == 1:
                tiles.remove(0)
                tiles.insert(random.randrange(size), 0)
            else:
                random.shuffle(tiles)
        puzzle = cls(tiles, solved.goal, columns=columns, heuristic=heuristic)
        puzzle._notes = [f"seed {seed}"]
        return puzzle
