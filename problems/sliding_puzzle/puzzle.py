"""Where sliding puzzles come from: text, numbers or a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any, Self, cast

from problems._options import options_in, with_options, without_options
from problems._reading import numeral, whole_number
from problems.sliding_puzzle.boards import Board
from problems.sliding_puzzle.collection import chosen_board
from problems.sliding_puzzle.display import Display
from problems.sliding_puzzle.formats import read_board
from problems.sliding_puzzle.heuristics import Heuristic
from problems.sliding_puzzle.tray import MAX_CELLS
from searchkit import Adjustable, InputError, Savable, Validated, versioned
from searchkit.text import Ambiguous

_OPTIONS = "goal", "columns", "heuristic"


@versioned("sliding-puzzle", 1, derived=("_notes", "_moves", "_distances", "_solved", "_guide"))
class SlidingPuzzle(Display, Adjustable, Savable, Validated):
    """Slide the tiles into order.

    A move is named for the way that the blank goes.

    It is a `Problem`. A board that cannot be solved gives `NO_SOLUTION` without a search.

        >>> from problems.sliding_puzzle import SlidingPuzzle
        >>> from searchkit import solve
        >>> puzzle = SlidingPuzzle([[1, 2, 3], [4, 0, 5], [7, 8, 6]])
        >>> [puzzle.label(move) for move in solve(puzzle).solution.actions]
        ['right', 'down']

    Args:
        tiles: The start: rows of numbers, one run of numbers, or text. 0 is the blank.
        goal: The same for the goal. By default it is 1, 2, 3 and so on, with the blank last.
        columns: The width, where `tiles` is one run and the tray is not square.
        heuristic: "auto" is Manhattan up to 3×3, pattern databases for a 15-puzzle that is not
            easy, and linear conflict for the rest.

    Raises:
        InputError: If the tiles cannot be read, or a tile is missing or there twice.
    """

    def __init__(
        self,
        tiles: Any,
        goal: Any = None,
        *,
        columns: int | None = None,
        heuristic: Heuristic = "auto",
    ) -> None:
        tiles, stated = without_options(tiles, *_OPTIONS) if isinstance(tiles, str) else (tiles, {})
        goal = stated.get("goal") if goal is None else goal
        if heuristic == "auto":
            heuristic = cast(Heuristic, stated.get("heuristic", heuristic))
        if columns is None and "columns" in stated:
            columns = numeral(stated["columns"]) or 0
        if columns is not None:
            columns = whole_number("columns", columns, 1, MAX_CELLS)
        start, self.tray, self._notes = read_board(tiles, columns)
        end = (*range(1, len(start)), 0) if goal is None else self._read("the goal", goal)
        super().__init__(self.tray, start, end, heuristic)
        if goal is None and not super().is_solvable(self.initial()):
            self._notes.append(
                f"the goal is taken to be {self._goal_text()}, unless --goal is given"
            )

    def board(self, tiles: Any) -> Board:
        """The state in which the tiles lie so, to pass as `start=`."""
        return self._board(self._read("the board", tiles))

    def is_solvable(self, board: Board) -> bool:
        self._read("the start", board)
        return super().is_solvable(board)

    def why_invalid(self, board: Any) -> str | None:
        self.key(board)
        if sorted(tiles := board.tiles) != list(range(self.size)):
            self._read("the start", board)
        elif board == self._board(tiles):
            return None
        return "it was made for another tray or goal, so use this puzzle's board(tiles)"

    def describe(self) -> str:
        parts = (f"{self.rows}×{self.columns} sliding puzzle", *self._notes)
        return f"{'; '.join(parts)}; heuristic {self._guide_name}"

    def file_text(self, board: Board) -> str:
        is_usual = self.goal == (*range(1, self.size), 0)
        return with_options(
            "\n".join(self._rows(board.tiles)),
            columns=self.columns if min(self.tray) == 1 else None,
            goal=None if is_usual else self._goal_text(),
            heuristic=self._guide_name if self._guide_name != self._best_guide() else None,
        )

    def stated_options(self, text: str) -> set[str]:
        try:
            has_goal = chosen_board(text, None, None, self.columns)[1] is not None
        except Ambiguous:  # The person is to say whether the second board is a goal.
            has_goal = True
        return options_in(text) | ({"goal"} if has_goal else set())

    def current_options(self) -> dict[str, str]:
        return {"goal": self._goal_text(), "heuristic": self._guide_name}

    def adjusted(self, **options: Any) -> Self:
        kept: dict[str, Any] = {"goal": self.goal, "heuristic": self._guide_name}
        puzzle = type(self)(self.tiles, columns=self.columns, **(kept | options))
        puzzle._notes = self._notes
        return puzzle

    def _goal_text(self) -> str:
        text = "/".join(self._rows(self.goal))
        return text.replace(" ", "") if self.size < 10 else text

    def _rows(self, tiles: Sequence[int]) -> list[str]:
        starts = range(0, self.size, self.columns)
        return [" ".join(map(str, tiles[at : at + self.columns])) for at in starts]

    def _read(self, name: str, board: Any) -> tuple[int, ...]:
        try:
            tiles, tray, _ = read_board(board, self.tray.columns)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if tray != self.tray:
            raise InputError(f"{name} has {tray.rows} rows, and the puzzle has {self.tray.rows}")
        return tiles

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
        number: int | None = None,
    ) -> Self:
        """Read a board such as `867/254/301`, `1 2 3 4 5 6 7 _ 8`, a table or an array."""
        text, goal, notes = chosen_board(text, number, goal, columns)
        puzzle = cls(text, goal, columns=columns, heuristic=heuristic)
        puzzle._notes += notes
        return puzzle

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
        """Any board that can be solved and is not yet, each as likely. By default it is square."""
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
