"""Refusing a prefix long before a line is full, by checks that are worked out once for the order.

Sets of numbers are bit masks, in which `spare` holds those not yet used.
"""

from collections.abc import Sequence
from typing import NamedTuple

from problems.magic_square.algebra import Formula, forced_cells
from problems.magic_square.rules import Rules


class Checks(NamedTuple):
    """The checks for one cell."""

    own: list[Formula]
    """The cell's formula, if it is forced."""
    ahead: list[Formula]
    """The later cells that are forced once this one is filled."""
    rising: list[Formula]
    """The later cells that will be so much plus the next free cell."""
    falling: list[Formula]
    """The later cells that will be so much minus the next free cell."""
    lines: list[tuple[list[int], int]]
    """The lines through the cell: the cells that are filled, and how many are not."""


class Pruned(Rules):
    def __init__(self, order: int) -> None:
        super().__init__(order)
        self._checks = plan_checks(self.size, self._lines, self.total)
        self._numbers = (1 << self.size + 1) - 2

    def accepts(self, prefix: Sequence[int]) -> bool:
        if len(prefix) == self.size:
            return super().accepts(prefix)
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


def plan_checks(size: int, lines: Sequence[Sequence[int]], total: int) -> list[Checks]:
    """The checks for each cell in turn."""
    forced = forced_cells(lines, total)
    free = [cell for cell in range(size) if cell not in forced]
    checks = [Checks([], [], [], [], []) for _ in range(size)]
    for cell, formula in forced.items():
        checks[cell].own.append(formula)
        known = max(formula.latest, 0)
        for earlier in free:
            if known <= earlier < cell:
                checks[earlier].ahead.append(formula)
        if known > 0 and formula.divisor == 1 and abs(slope := formula.terms[-1][1]) == 1:
            before = checks[free[free.index(known) - 1]]
            rest = formula._replace(terms=formula.terms[:-1])
            (before.rising if slope == 1 else before.falling).append(rest)
    for line in lines:
        for filled, cell in enumerate(line, 1):
            if filled < len(line) and cell not in forced:
                checks[cell].lines.append((list(line[:filled]), len(line) - filled))
    return checks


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
