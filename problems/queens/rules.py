"""The rules of n queens.

Queens are placed one a row, from the top, and an action is the column of the next. What they attack
in that row is kept in three bit masks, one for each direction.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from problems._reading import shown, tidy, whole_number
from searchkit import (
    Backtracking,
    Cell,
    Drawn,
    InputError,
    Phrased,
    Problem,
    Strategy,
    Validated,
    versioned,
)

MAX_SIZE = 60
_MAX_PACKED = 15


class Placement(NamedTuple):
    """The queens so far."""

    down: int
    down_left: int
    down_right: int
    history: int | bytes
    """Their columns: four bits each where they all fit in one word, and else a byte each."""

    @property
    def queens(self) -> tuple[int, ...]:
        """The column of the queen in each row."""
        if isinstance(self.history, bytes):
            return tuple(self.history)
        return tuple(self.history >> 4 * age & 15 for age in range(self.down.bit_count()))[::-1]


@versioned("queens", 1, derived=("_row",))
class Queens(Problem[Placement, int], Drawn, Phrased, Validated):
    """Place n queens on an n×n board so that none attacks another.

    It is a `Problem`. Queens are placed one in each row, from the top, and an action is the column
    of the next, from 0.

        >>> from problems.queens import Queens
        >>> from searchkit import solve
        >>> solve(Queens(6)).solution.actions
        (1, 3, 5, 0, 2, 4)

    Args:
        size: The number of queens, from 1 to 60.

    Raises:
        InputError: If the size is out of range.
    """

    acyclic = True

    def __init__(self, size: int = 8) -> None:
        self.size = whole_number("the number of queens", size, 1, MAX_SIZE)
        self._row = (1 << self.size) - 1

    def initial(self) -> Placement:
        return Placement(0, 0, 0, 0 if self.size <= _MAX_PACKED else b"")

    def actions(self, state: Placement) -> Iterator[int]:
        safe = self._row & ~(state.down | state.down_left | state.down_right)
        while safe:
            yield (safe & -safe).bit_length() - 1
            safe &= safe - 1

    def result(self, state: Placement, column: int) -> Placement:
        queen, history = 1 << column, state.history
        return Placement(
            state.down | queen,
            (state.down_left | queen) >> 1,
            (state.down_right | queen) << 1 & self._row,
            history << 4 | column if isinstance(history, int) else history + bytes([column]),
        )

    def is_goal(self, state: Placement) -> bool:
        return state.down == self._row

    def why_invalid(self, state: Any) -> str | None:
        if not isinstance(state, Placement):
            return "make one with result(), from initial()"
        replayed = self.initial()
        for row, column in enumerate(state.queens):
            if column not in self.actions(replayed):
                return f"the queen of row {row} is attacked, or off the board"
            replayed = self.result(replayed, column)
        return None if replayed == state else f"it was not made for {self.size} queens"

    def default_strategy(self) -> Strategy:
        return Backtracking()

    def describe(self) -> str:
        return f"{self.size} queens"

    def render(self, state: Placement) -> str:
        return "\n".join(" ".join(cell.text or "·" for cell in row) for row in self.picture(state))

    def picture(self, state: Placement) -> list[list[Cell]]:
        queens = state.queens
        side, squares = range(self.size), (Cell(), Cell(kind="shade"))
        cells = [[squares[(row + column) % 2] for column in side] for row in side]
        for row, column in enumerate(queens):
            cells[row][column] = Cell("♛", cells[row][column].kind, marked=row == len(queens) - 1)
        for column in self.actions(state):
            cells[len(queens)][column] = cells[len(queens)][column]._replace(action=column)
        return cells

    def phrase(self, state: Placement, column: int) -> str:
        return f"column {column}"

    def axes(self) -> tuple[range, range]:
        return range(self.size), range(self.size)

    @classmethod
    def example(cls, *, size: int = 8) -> Self:
        return cls(size)

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """Read the number of queens, as `8` or `8x8`."""
        if not (match := re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*\1)?", tidy(text).strip())):
            raise InputError(f"expected the number of queens, such as 8, not {shown(text)}")
        return cls(int(match[1]))
