"""What can be checked as each cell of a magic square is filled, worked out once for the order."""

from collections.abc import Sequence
from typing import NamedTuple

from problems.magic_square.algebra import Formula, forced_cells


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
            if filled == len(line):
                checks[-1].lines.append((list(line), 0))
            elif cell not in forced:
                checks[cell].lines.append((list(line[:filled]), len(line) - filled))
    return checks
