"""Showing a magic square, and reading its order."""

import re
from collections import Counter
from typing import Any, Self

from problems._frame import framed
from problems._reading import shown, tidy, whole_number
from problems.magic_square.heuristics import Pruned
from problems.magic_square.rules import Rules
from searchkit import Arrangement, Cell, InputError, Phrased, Playable, Validated, versioned

MAX_ORDER = 30


@versioned("magic-square", 1, derived=("_lines", "_checks", "_numbers"))
class MagicSquare(Pruned, Phrased, Playable, Validated):
    """Arrange 1 to n² so that every row, column and diagonal has the same sum.

    It is a `PermutationProblem`, whose items are the numbers row by row.

        >>> from problems.magic_square import MagicSquare
        >>> from searchkit import count
        >>> count(MagicSquare(3))
        8

    Args:
        order: The side of the square, from 1 to 30.

    Raises:
        InputError: If the order is out of range.
    """

    def __init__(self, order: int = 3) -> None:
        super().__init__(whole_number("the order", order, 1, MAX_ORDER))

    def why_invalid(self, state: Any) -> str | None:
        if not isinstance(state, Arrangement) or Counter(state.items) != Counter(self.items()):
            return f"it must be an Arrangement of the numbers 1 to {self.size}, each once"
        if state.placed not in range(self.size + 1):
            return f"it must have 0 to {self.size} numbers placed"
        if not Rules.accepts(self, state.items[: state.placed]):
            return f"a full line does not add up to {self.total}"
        return None

    def describe(self) -> str:
        return f"magic square of order {self.order}; every line adds up to {self.total}"

    def render(self, state: Arrangement[int]) -> str:
        settled = [str(number) for number in state.items[: state.placed]]
        return framed(settled + [""] * (self.size - state.placed), self.order)

    def picture(self, state: Arrangement[int]) -> list[list[Cell]]:
        """The settled numbers are marked, and the others wait in the cells after them."""
        swaps = set(self.actions(state)) if state.placed < self.size else set()
        cells = [
            Cell(str(number), "tile", at if at in swaps else None, marked=at < state.placed)
            for at, number in enumerate(state.items)
        ]
        return [cells[at : at + self.order] for at in range(0, self.size, self.order)]

    def label(self, action: int) -> str:
        return "swap {},{}".format(*divmod(action, self.order))

    def phrase(self, state: Arrangement[int], action: int) -> str:
        return f"place {state.items[action]}"

    def why_no_move(self, state: Arrangement[int], cell: int) -> str:
        number, (row, column) = state.items[cell], divmod(state.placed, self.order)
        if cell < state.placed:
            return f"{number} is placed already: press Undo to take it back"
        where = f"the next cell (row {row + 1}, column {column + 1})"
        return f"with {number} in {where}, the lines could not all add up to {self.total}"

    @classmethod
    def example(cls, *, order: int = 3) -> Self:
        return cls(order)

    @classmethod
    def parse(cls, text: str, /) -> Self:
        """Read the order, as `4` or `4x4`."""
        match = re.fullmatch(r"(?:order\W*)?(\d{1,9})(?:\s*[x×]\s*\1)?", tidy(text).strip().lower())
        if not match:
            raise InputError(f"expected the order of the square, such as 4, not {shown(text)}")
        return cls(int(match[1]))
