"""The rules of sudoku.

*Cells* are numbered row by row. A *unit* is a row, a column or a box, and must hold each *digit*
once. A cell's *candidates* are the digits that none of its units holds yet, as a bit mask.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, Literal, NamedTuple, Self

from problems._reading import shown
from problems.sudoku.formats import read_grid
from problems.sudoku.layout import BOXES, homes_of_cells
from searchkit import (
    Backtracking,
    Cell,
    Drawn,
    InputError,
    Phrased,
    Playable,
    Problem,
    Savable,
    Strategy,
    Validated,
    solve,
    versioned,
)

EXAMPLE = "36...7.4....2....3......57......816..........8..37......9.8....47...2.1......1986"


class Entry(NamedTuple):
    """An action: write `digit` in `cell`."""

    cell: int
    digit: int


@versioned("sudoku", 1, derived=("_notes", "_digits", "_homes", "_units"))
class Sudoku(Problem[bytes, Entry], Drawn, Phrased, Playable, Savable, Validated):
    """Fill a grid so that every row, column and box holds each digit once.

    It is a `Problem`. A state has a byte for each cell, 0 where it is empty. The actions are the
    ways to settle the most constrained choice: which digit goes in some cell, or where a digit goes
    in some row, column or box.

        >>> from problems.sudoku import Sudoku
        >>> from searchkit import solve
        >>> grid = solve(Sudoku("12../..1./2.4./...1")).solution.states[-1]
        >>> list(grid[:4])
        [1, 2, 3, 4]

    Args:
        grid: Text, rows of numbers or one run of them, with 0 for an empty cell. The side is 4, 6,
            9 or 16.
        number: Which puzzle to take from a text that holds several, from 1.

    Raises:
        InputError: If the grid cannot be read, or two of its digits clash.
    """

    acyclic = True

    def __init__(self, grid: Any, *, number: int | None = None) -> None:
        self.givens, self.side, self._notes = read_grid(grid, number)
        self._digits = (2 << self.side) - 2
        self._homes = homes_of_cells(self.side)
        self._units = [
            [cell for cell, homes in enumerate(self._homes) if unit in homes]
            for unit in range(3 * self.side)
        ]

    def initial(self) -> bytes:
        return self.givens

    def why_invalid(self, grid: object) -> str | None:
        digits, size = set(range(self.side + 1)), len(self.givens)
        if not (isinstance(grid, bytes | tuple) and len(grid) == size and digits.issuperset(grid)):
            return f"a grid is {size} bytes from 0 to {self.side}, as Sudoku(text).initial() gives"
        for unit in self._units:
            held = [grid[cell] for cell in unit if grid[cell]]
            if len(set(held)) < len(held):
                return f"it has {max(held, key=held.count)} twice in a row, a column or a box"
        return None

    def actions(self, grid: bytes) -> Iterator[Entry]:
        held = [0] * len(self._units)
        for digit, (row, column, box) in zip(grid, self._homes, strict=True):
            held[row] |= 1 << digit
            held[column] |= 1 << digit
            held[box] |= 1 << digit

        candidates = [0] * len(grid)
        tightest, fewest = -1, self.side + 1
        for cell, (row, column, box) in enumerate(self._homes):
            if not grid[cell] and fewest > 1:
                candidates[cell] = self._digits & ~(held[row] | held[column] | held[box])
                if candidates[cell].bit_count() < fewest:
                    tightest, fewest = cell, candidates[cell].bit_count()

        unit, digit = self._scarcest(candidates, held, fewest) if fewest > 1 else (-1, 0)
        if unit >= 0:
            for cell in self._units[unit]:
                if candidates[cell] >> digit & 1:
                    yield Entry(cell, digit)
        elif tightest >= 0:
            for digit in range(1, self.side + 1):
                if candidates[tightest] >> digit & 1:
                    yield Entry(tightest, digit)

    def _scarcest(self, candidates: list[int], held: list[int], fewest: int) -> tuple[int, int]:
        """A unit and a digit with at most two places in it, if that beats `fewest`; or -1, 0."""
        best = -1, 0
        for unit, cells in enumerate(self._units):
            once = twice = thrice = 0
            for cell in cells:
                thrice |= twice & candidates[cell]
                twice |= once & candidates[cell]
                once |= candidates[cell]
            lacking = self._digits & ~held[unit]
            if lacking & ~twice:
                return unit, (lacking & ~once or lacking & ~twice).bit_length() - 1
            if lacking & ~thrice and fewest > 2:
                best, fewest = (unit, (lacking & ~thrice).bit_length() - 1), 2
        return best

    def result(self, grid: bytes, entry: Entry) -> bytes:
        cells = bytearray(grid)
        cells[entry.cell] = entry.digit
        return bytes(cells)

    def is_goal(self, grid: bytes) -> bool:
        return 0 not in grid

    def default_strategy(self) -> Strategy:
        return Backtracking()

    def describe(self) -> str:
        givens = sum(map(bool, self.givens))
        return "; ".join((f"{self.side}×{self.side} sudoku with {givens} givens", *self._notes))

    def render(self, grid: bytes) -> str:
        (high, wide), width = BOXES[self.side], len(str(self.side))
        cells = [str(digit or "·").rjust(width) for digit in grid]
        parts = [" ".join(cells[at : at + wide]) for at in range(0, len(cells), wide)]
        rows = [" │ ".join(parts[at : at + high]) for at in range(0, len(parts), high)]
        rule = "─┼─".join(["─" * len(parts[0])] * high)
        bands = ("\n".join(rows[at : at + high]) for at in range(0, self.side, high))
        return f"\n{rule}\n".join(bands)

    def label(self, entry: Entry) -> str:
        return "{},{}={}".format(*divmod(entry.cell, self.side), entry.digit)

    def picture(self, grid: bytes) -> list[list[Cell]]:
        """The givens are marked. A cell can be clicked where it has just one entry on offer."""
        entries = list(self.actions(grid))
        offers = {entry.cell: entry for entry in entries}
        offers = offers if len(offers) == len(entries) else {}
        cells = [
            Cell(str(digit or ""), self._kind(cell), offers.get(cell), bool(self.givens[cell]))
            for cell, digit in enumerate(grid)
        ]
        return [cells[at : at + self.side] for at in range(0, len(cells), self.side)]

    def _kind(self, cell: int) -> Literal["floor", "shade"]:
        (row, column), (high, wide) = divmod(cell, self.side), BOXES[self.side]
        return "shade" if (row // high + column // wide) % 2 else "floor"

    def phrase(self, grid: bytes, entry: Entry) -> str:
        return "{} at {},{}".format(entry.digit, *divmod(entry.cell, self.side))

    def entries(self) -> list[str]:
        return [str(digit) for digit in range(1, self.side + 1)]

    def enter(self, grid: bytes, cell: int, text: str) -> tuple[bytes, str]:
        """A person may fill the cells in any order, and change their mind."""
        entry = Entry(cell, int(text or 0))
        if self.givens[cell]:
            raise InputError(f"that {grid[cell]} is a given, and stays")
        if grid[cell] == entry.digit:
            raise InputError(f"that cell {f'has a {text}' if text else 'is empty'} already")
        if not text:
            return self.result(grid, entry), "clear {},{}".format(*divmod(cell, self.side))
        for name, unit in zip(("row", "column", "box"), self._homes[cell], strict=True):
            if any(grid[peer] == entry.digit for peer in self._units[unit]):
                raise InputError(f"that {name} has a {text} already")
        return self.result(grid, entry), self.phrase(grid, entry)

    def axes(self) -> tuple[range, range]:
        return range(self.side), range(self.side)

    def file_text(self, grid: bytes) -> str:
        return self.render(grid).replace("·", ".") + "\n"

    @classmethod
    def example(cls) -> Self:
        return cls(EXAMPLE)

    @classmethod
    def parse(cls, text: str, /, *, number: int | None = None) -> Self:
        """Read rows such as `1.../..2./.3../...4`, 81 characters, a table or an array."""
        return cls(text, number=number)

    @classmethod
    def random(cls, seed: int, /, *, side: Literal[4, 6, 9] = 9) -> Self:
        """A puzzle of `side` rows with just one solution, from which no given can be spared."""
        if side not in (4, 6, 9):
            raise InputError(f"side must be 4, 6 or 9, not {shown(side)}")
        random, empty = Random(seed), cls(bytes(side * side))
        grid = empty.givens
        while not empty.is_goal(grid):
            entries = list(empty.actions(grid))
            random.shuffle(entries)
            ways = (empty.result(grid, entry) for entry in entries)
            grid = next(way for way in ways if len(entries) == 1 or empty._can_fill(way))
        for cell in random.sample(range(len(grid)), len(grid)):
            peers = {grid[peer] for unit in empty._homes[cell] for peer in empty._units[unit]}
            rivals = (Entry(cell, digit) for digit in range(1, side + 1) if digit not in peers)
            if not any(empty._can_fill(empty.result(grid, rival)) for rival in rivals):
                grid = empty.result(grid, Entry(cell, 0))
        return cls(grid)

    def _can_fill(self, grid: bytes) -> bool:
        return solve(self, start=grid, engine="python").solution is not None
