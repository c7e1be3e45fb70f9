"""The rules of a magic square.

The numbers are placed row by row. A *line* is a row, a column or a diagonal, and must add up to
the *total*. Sets of numbers are bit masks, in which `spare` holds those not yet used.
"""

import re
from collections.abc import Sequence
from typing import Self

from problems._frame import framed
from problems._reading import shown, tidy, whole_number
from problems.magic_square.lookahead import Checks, plan_checks
from searchkit import Arrangement, Cell, InputError, PermutationProblem

MAX_ORDER = 30


class MagicSquare(PermutationProblem[int]):
    """Arrange 1 to n² so that every row, column and diagonal has the same sum."""

    __shipped__ = "magic-square", 1, ("_checks", "_numbers")

    def __init__(self, order: int = 3) -> None:
        self.order = order = whole_number("the order", order, 1, MAX_ORDER)
        self.size = size = order * order
        self.total = order * (size + 1) // 2
        rows = [range(first, first + order) for first in range(0, size, order)]
        columns = [range(first, size, order) for first in range(order)]
        diagonals = [[row[at] for at, row in enumerate(way)] for way in (rows, rows[::-1])]
        lines = [sorted(line) for line in (*rows, *columns, *diagonals)]
        self._checks = plan_checks(size, lines, self.total)
        self._numbers = (1 << size + 1) - 2

    def items(self) -> range:
        return range(1, self.size + 1)

    def accepts(self, prefix: Sequence[int]) -> bool:
        checks = self._checks[len(prefix) - 1]
        for formula in checks.own:
            if formula.divisor * prefix[-1] != formula.total(prefix):
                return False
        return self._leaves_room(prefix, checks) if checks.ahead or checks.lines else True

    def _leaves_room(self, prefix: Sequence[int], checks: Checks) -> bool:
        """Whether the spare numbers can still fill the cells that `prefix` constrains."""
        unplaced = self._numbers
        for number in prefix:
            unplaced ^= 1 << number
        spare = unplaced
        for formula in checks.ahead:
            number, remainder = formula.total(prefix), 0
            if formula.divisor != 1:
                number, remainder = divmod(number, formula.divisor)
            if remainder or not 0 < number <= self.size or not spare >> number & 1:
                return False
            spare ^= 1 << number

        choices = spare  # for the next free cell
        for formula in checks.rising:
            choices &= self._lowered(spare, formula.total(prefix))
            if not choices:
                return False
        for formula in checks.falling:
            choices = self._taken_from(formula.total(prefix), choices, spare)
            if not choices:
                return False
        return all(
            _can_sum(unplaced, empty, self.total - sum(prefix[cell] for cell in filled))
            for filled, empty in checks.lines
        )

    def _lowered(self, numbers: int, by: int) -> int:
        """Each of `numbers`, less `by`."""
        return numbers >> by if by >= 0 else (numbers & self._numbers >> -by) << -by

    def _taken_from(self, whole: int, choices: int, spare: int) -> int:
        """Those `choices` that leave a spare number when they are taken from `whole`."""
        kept = 0
        while choices:
            choice = choices & -choices
            choices ^= choice
            rest = whole - choice.bit_length() + 1
            if 0 < rest <= self.size and (spare ^ choice) >> rest & 1:
                kept |= choice
        return kept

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


def _can_sum(numbers: int, count: int, total: int) -> bool:
    """Whether `total` lies between the sums of the least and the greatest `count` of `numbers`."""
    least = greatest = 0
    low = high = numbers
    for _ in range(count):
        least += (low & -low).bit_length() - 1
        low &= low - 1
        greatest += high.bit_length() - 1
        high ^= 1 << high.bit_length() - 1
    return least <= total <= greatest
