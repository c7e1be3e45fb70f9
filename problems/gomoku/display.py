"""A gomoku board for people."""

from itertools import count, takewhile

from problems.gomoku.formats import LETTERS, name
from problems.gomoku.heuristics import Guided
from problems.gomoku.rules import Move, Position
from problems.gomoku.survey import DIRECTIONS
from searchkit import Cell, Drawn

_SYMBOLS = {"point": ".", "black": "X", "white": "O"}


class Display(Guided, Drawn):
    def players(self) -> tuple[str, str]:
        return "Black", "White"

    def describe(self) -> str:
        return f"{self.size}×{self.size}, {self.rule}"

    def label(self, move: Move) -> str:
        return name(move, self.size)

    def render(self, position: Position) -> str:
        """The board with its coordinates. A marked stone is in brackets."""
        lines = [
            f"{self.size - number:2} "
            + "".join(("[{}]" if at.marked else " {} ").format(_SYMBOLS[at.kind]) for at in row)
            for number, row in enumerate(self.picture(position))
        ]
        return "\n".join(map(str.rstrip, [*lines, "    " + "  ".join(LETTERS[: self.size])]))

    def picture(self, position: Position) -> list[list[Cell]]:
        size, marked = self.size, self._five(position) if position.won else {position.last}

        def draw(cell: int) -> Cell:
            if not (stone := position.cells[cell]):
                return Cell(kind="point", action=None if position.won else divmod(cell, size))
            return Cell(kind="black" if stone == 1 else "white", marked=cell in marked)

        return [[draw(row * size + column) for column in range(size)] for row in range(size)]

    def axes(self) -> tuple[range, str]:
        return range(self.size, 0, -1), LETTERS[: self.size]

    def _five(self, position: Position) -> set[int]:
        """The winning rows through the last move."""
        size, cells = self.size, position.cells
        row, column = divmod(position.last, size)

        def is_alike(place: Move) -> bool:
            on_board = all(0 <= number < size for number in place)
            return on_board and cells[place[0] * size + place[1]] == cells[position.last]

        def run(down: int, right: int) -> set[int]:
            ray = ((row + n * down, column + n * right) for n in count())
            return {r * size + c for r, c in takewhile(is_alike, ray)}

        runs = [run(down, right) | run(-down, -right) for down, right in DIRECTIONS]
        longest = 5 if self.rule == "exactly-five" else size
        return {cell for stones in runs if 5 <= len(stones) <= longest for cell in stones}
