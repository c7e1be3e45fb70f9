"""What follows from the line sums alone.

Each line is a linear equation. Solving them, always for the latest cell, splits the cells into
*free* ones and *forced* ones, each with a formula over earlier free cells. In a square of order 3
the first two cells are free, and the rest is forced: the centre, for one, is 5.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

_CONSTANT = -1
_Equation = dict[int, Fraction]
"""A weight for each cell, and for `_CONSTANT`. The weighted sum is 0."""


class Formula(NamedTuple):
    """A forced cell: `divisor` times its number is `constant` plus a weighted sum of cells."""

    constant: int
    terms: list[tuple[int, int]]
    """(cell, weight), in the order of the cells."""
    divisor: int

    def total(self, prefix: Sequence[int]) -> int:
        total = self.constant
        for cell, weight in self.terms:
            total += weight * prefix[cell]
        return total

    @property
    def latest(self) -> int:
        """The last cell that it needs."""
        return self.terms[-1][0] if self.terms else -1


def forced_cells(lines: Iterable[Sequence[int]], total: int) -> dict[int, Formula]:
    """Gauss-Jordan elimination."""
    solved: dict[int, _Equation] = {}
    for line in lines:
        equation = dict.fromkeys(line, Fraction(1)) | {_CONSTANT: Fraction(-total)}
        for cell, other in solved.items():
            equation = _without(cell, equation, other)
        if (latest := max(equation, default=_CONSTANT)) != _CONSTANT:
            solved = {cell: _without(latest, other, equation) for cell, other in solved.items()}
            solved[latest] = equation
    return {cell: _formula(cell, solved[cell]) for cell in sorted(solved)}


def _without(cell: int, equation: _Equation, other: _Equation) -> _Equation:
    """`equation`, less as much of `other` as takes `cell` out of it."""
    if cell not in equation:
        return equation
    factor = equation[cell] / other[cell]
    weights = equation | {at: equation.get(at, 0) - factor * other[at] for at in other}
    return {at: weight for at, weight in weights.items() if weight}


def _formula(cell: int, equation: _Equation) -> Formula:
    weights = {at: -weight / equation[cell] for at, weight in equation.items() if at != cell}
    divisor = math.lcm(*(weight.denominator for weight in weights.values()))
    whole = {at: int(weight * divisor) for at, weight in weights.items()}
    return Formula(whole.pop(_CONSTANT, 0), sorted(whole.items()), divisor)
