"""The rules of tic-tac-toe.

A board is nine marks, row by row. A move is a (row, column). X moves first.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from problems.tic_tac_toe.formats import read_board
from searchkit import Cell, Drawn, Game, InputError, Validated, versioned

Board = tuple[int, ...]
Move = tuple[int, int]

EMPTY, X, O = 0, 1, -1  # noqa: E741
SYMBOLS = {EMPTY: ".", X: "X", O: "O"}
ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
LINES = (*ROWS, (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@versioned("tic-tac-toe", 1)
class TicTacToe(Game[Board, Move], Drawn, Validated):
    """Three in a row on a 3×3 board.

    It is a `Game`. A move is a (row, column), and X, who is player 0, moves first.

        >>> from problems.tic_tac_toe import TicTacToe
        >>> from searchkit import solve
        >>> solve(TicTacToe.parse("XX./OO./...")).move
        (0, 2)

    Args:
        board: Nine marks, row by row: 1 for X, -1 for O and 0 for an empty cell. By default all
            are empty.

    Raises:
        InputError: If the marks are no position of the game, as when O has more than X.
    """

    acyclic = True

    def __init__(self, board: Sequence[int] = (EMPTY,) * 9) -> None:
        self.board = tuple(board)
        if flaw := TicTacToe.why_invalid(self, self.board):
            raise InputError(flaw)

    def why_invalid(self, board: Any) -> str | None:
        is_nine = isinstance(board, Sequence) and len(board) == 9
        if not is_nine or any(mark not in (EMPTY, X, O) for mark in board):
            return "a board is nine marks: 1 for X, -1 for O and 0 for an empty cell"
        if sum(board) not in (0, 1):
            return "X moves first, so it must have as many marks as O, or one more"
        if has_line(board, O if self.player(board) else X):
            return "a move was made after the game had been won"
        return None

    def initial(self) -> Board:
        return self.board

    def player(self, board: Board) -> int:
        return sum(board)

    def actions(self, board: Board) -> Iterator[Move]:
        for cell in range(9):
            if board[cell] == EMPTY:
                yield divmod(cell, 3)

    def result(self, board: Board, move: Move) -> Board:
        row, column = move
        marks = list(board)
        marks[3 * row + column] = O if self.player(board) else X
        return tuple(marks)

    def is_over(self, board: Board) -> bool:
        return self.score(board) != 0 or EMPTY not in board

    def score(self, board: Board) -> int:
        return 1 if has_line(board, X) else -1 if has_line(board, O) else 0

    def players(self) -> tuple[str, str]:
        return "X", "O"

    def render(self, board: Board) -> str:
        rows = (" ".join([str(n), *(SYMBOLS[board[cell]] for cell in ROWS[n])]) for n in range(3))
        return "\n".join(["  0 1 2", *rows])

    def picture(self, board: Board) -> list[list[Cell]]:
        won = {cell for line in LINES if abs(sum(board[c] for c in line)) == 3 for cell in line}

        def draw(cell: int) -> Cell:
            if board[cell] == EMPTY:
                return Cell(kind="point", action=None if won else divmod(cell, 3))
            mark = board[cell]
            return Cell(SYMBOLS[mark], "black" if mark == X else "white", marked=cell in won)

        return [[draw(cell) for cell in row] for row in ROWS]

    def transcript(self, moves: Sequence[Move], suffix: str = "") -> str:
        """The board that `moves` lead to, as `parse` reads it."""
        board = self.board
        for move in moves:
            board = self.result(board, move)
        return "".join("".join(SYMBOLS[board[cell]] for cell in row) + "\n" for row in ROWS)

    def axes(self) -> tuple[range, range]:
        return range(3), range(3)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a board such as `XO./.X./...`."""
        return cls(read_board(text))


def has_line(board: Board, mark: int) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)
