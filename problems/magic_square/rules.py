"""The rules of a magic square.

The numbers are placed row by row, so a square is an ordering of them. A *line* is a row, a column
or a diagonal, and must add up to the *total*.
"""

from collections.abc import Sequence

from searchkit import PermutationProblem


class Rules(PermutationProblem[int]):
    """The numbers 1 to n² in a square of `order` n."""

    def __init__(self, order: int) -> None:
        self.order = order
        self.size = size = order * order
        self.total = order * (size + 1) // 2
        rows = [range(first, first + order) for first in range(0, size, order)]
        columns = [range(first, size, order) for first in range(order)]
        diagonals = [[row[at] for at, row in enumerate(way)] for way in (rows, rows[::-1])]
        self._lines = [sorted(line) for line in (*rows, *columns, *diagonals)]

    def items(self) -> range:
        return range(1, self.size + 1)

    def accepts(self, prefix: Sequence[int]) -> bool:
        """Whether each line that is full adds up."""
        return all(
            sum(prefix[cell] for cell in line) == self.total
            for line in self._lines
            if line[-1] < len(prefix)
        )
