"""A gomoku board for people."""

from collections.abc import Container
from itertools import count, takewhile
from math import isqrt

from problems.gomoku.records import LETTERS, Rule
from problems.gomoku.survey import DIRECTIONS
from searchkit import Cell

_SYMBOLS = {"point": ".", "black": "X", "white": "O"}


def five(cells: bytes, last: int, rule: Rule) -> set[int]:
    """The winning rows through the cell `last`."""
    size = isqrt(len(cells))
    row, column = divmod(last, size)

    def is_alike(place: tuple[int, int]) -> bool:
        on_board = all(0 <= number < size for number in place)
        return on_board and cells[place[0] * size + place[1]] == cells[last]

    def run(down: int, right: int) -> set[int]:
        ray = ((row + n * down, column + n * right) for n in count())
        return {r * size + c for r, c in takewhile(is_alike, ray)}

    runs = [run(down, right) | run(-down, -right) for down, right in DIRECTIONS]
    longest = 5 if rule == "exactly-five" else size
    return {cell for stones in runs if 5 <= len(stones) <= longest for cell in stones}


def picture(cells: bytes, marked: Container[int], playable: bool) -> list[list[Cell]]:
    size = isqrt(len(cells))

    def draw(cell: int) -> Cell:
        if not cells[cell]:
            return Cell(kind="point", action=divmod(cell, size) if playable else None)
        return Cell(kind="black" if cells[cell] == 1 else "white", marked=cell in marked)

    return [[draw(row * size + column) for column in range(size)] for row in range(size)]


def text(rows: list[list[Cell]]) -> str:
    """The board with its coordinates. A marked stone is in brackets."""
    size = len(rows)
    lines = [
        f"{size - number:2} "
        + "".join(("[{}]" if cell.marked else " {} ").format(_SYMBOLS[cell.kind]) for cell in row)
        for number, row in enumerate(rows)
    ]
    return "\n".join(line.rstrip() for line in [*lines, "    " + "  ".join(LETTERS[:size])])
