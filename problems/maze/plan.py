"""A maze's floor plan: what every reader produces."""

import operator
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from problems._reading import shown
from searchkit import InputError
from searchkit.text import LacksOptions

if TYPE_CHECKING:
    from problems.maze.formats.sheet import Sheet

Place = tuple[int, int]
"""A cell, as (row, column) from 0."""

FLOOR = 0
"""The code of a plain square. Kinds of terrain follow it."""
WATER = 126
"""The code of a square that can be entered only from another such."""
WALL = 127

MAX_SQUARES = 250_000_000


@dataclass(frozen=True)
class Plan:
    """Squares row by row, one code each.

    With a `stride` of 1 every square is a cell. A wall drawing has a stride of 2: its cells are
    the squares in odd rows and columns, and those between them are walls or doorways.
    """

    squares: bytes
    width: int
    stride: int = 1
    starts: tuple[Place, ...] = ()
    goals: tuple[Place, ...] = ()
    terrain: tuple[tuple[str, float], ...] = ()
    """The symbol of each code after `FLOOR`, and the cost of entering it."""
    neighbours: int = 4
    widest_gap: int = 1
    """How wide an opening in the border may be, to count as the way in or out."""
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)
    """How many squares lie outside that border: above, to the left, below and to the right."""
    unclear_ends: str = ""
    """Why the ends that the file gives in numbers cannot be used. Gaps then stand in for none."""
    notes: tuple[str, ...] = ()
    origin: "Sheet | None" = field(default=None, compare=False, repr=False)

    @property
    def height(self) -> int:
        return len(self.squares) // self.width

    def square(self, place: Place) -> Place:
        """The row and column of a cell's square."""
        margin = self.stride - 1
        return place[0] * self.stride + margin, place[1] * self.stride + margin

    def place(self, row: int, column: int) -> Place:
        """The cell at a square, or beside it."""
        rows, columns = self.height // self.stride, self.width // self.stride
        return min(row // self.stride, rows - 1), min(column // self.stride, columns - 1)

    def ends(self, start: Any, goal: Any) -> tuple[Place, list[Place], str]:
        """The start, the goals and a note of them: as given, as marked, or the border's gaps."""
        starts = self.starts if start is None else [start]
        goals = self.goals if goal is None else _listed(goal)
        how = ""
        if not (starts and goals) and not self.unclear_ends and (gaps := self.gaps()):
            how = " (by the gaps in the border)"
            starts = starts or [gap for gap in gaps if gap not in goals][:1]
            goals = goals or [gap for gap in gaps if gap not in starts]
            goals = goals if len(goals) == 1 else []
        if not (starts and goals):
            lacking = [name for name, ends in (("start", starts), ("goal", goals)) if not ends]
            options = " and ".join(f"--{name} ROW,COLUMN" for name in lacking)
            fault = f"the maze marks no {' and no '.join(lacking)}"
            corners = dict(zip(("start", "goal"), self._outermost(), strict=False))
            guesses = {name: pair(corners[name]) for name in lacking if corners}
            advice = f"{fault}, so a corner stands in: pick the tool for it, and click a cell"
            cause = self.unclear_ends or f"{fault}{self._why_no_gap()}"
            raise LacksOptions(f"{cause}: give {options}", guesses, advice)
        if len(starts) > 1:
            fault = str(self.fault(starts[1], "a second start: remove it, or choose with --start"))
            note = "the maze marks several starts, of which the first is taken"
            raise LacksOptions(fault, {"start": pair(starts[0])}, note)
        first = self.checked("start", starts[0])
        ends = list(dict.fromkeys(self.checked("goal", place) for place in goals))
        to = ends[0] if len(ends) == 1 else f"any of {len(ends)} goals"
        return first, ends, f"from {first} to {to}{how}"

    def steps_from(self, square: Place) -> list[Place]:
        """The squares beside it that are no wall."""
        row, column = square
        around = (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)
        return [each for each in around if self._is_open(*each)]

    def joins(self, squares: Sequence[Place]) -> bool:
        """Whether there are two or more, and a path through all of them."""
        reached = {square for square in squares[:1] if self._is_open(*square)}
        waiting = list(reached)
        while waiting:
            new = set(self.steps_from(waiting.pop())) - reached
            reached |= new
            waiting += new
        return len(set(squares)) > 1 and reached.issuperset(squares)

    def _is_open(self, row: int, column: int) -> bool:
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        return is_inside and self.squares[row * self.width + column] != WALL

    def _outermost(self) -> list[Place]:
        """The first and the last cell that is no wall, if there are any."""
        if self.stride > 1:
            return [(0, 0), self.place(self.height, self.width)]
        wall = bytes([WALL])
        first = len(self.squares) - len(self.squares.lstrip(wall))
        last = len(self.squares.rstrip(wall)) - 1
        return [divmod(at, self.width) for at in (first, last) if last >= 0]

    def checked(self, name: str, place: Any) -> Place:
        """`place` as a pair of ints, if one can stand there."""
        try:
            row, column = map(operator.index, place)
        except (TypeError, ValueError):
            raise InputError(f"the {name} must be (row, column), not {shown(place)}") from None
        rows, columns = self.height // self.stride, self.width // self.stride
        if not (0 <= row < rows and 0 <= column < columns):
            raise InputError(
                f"the {name} ({row}, {column}) is outside the maze, "
                f"whose last cell is ({rows - 1}, {columns - 1})"
            )
        down, across = self.square((row, column))
        if self.squares[down * self.width + across] == WALL:
            raise self.fault(
                (row, column),
                f"the {name} ({row}, {column}) is inside a wall: "
                f"give another --{name}, or name the walls with --wall"
                + "; --format open-picture lets paths into the margin"
                * any(self.margins),
            )
        return row, column

    def fault(self, place: Place, message: str) -> InputError:
        """An error that points at a cell, where the plan was read from text."""
        return self.origin.locate(*place).error(message) if self.origin else InputError(message)

    def gaps(self) -> list[Place]:
        """The openings in the border, if it has two; or one, and the other end is marked."""
        found = self._openings()
        has_one_mark = len(self.starts + self.goals) == 1 == self.widest_gap
        is_enough = len(found) == 2 or (len(found) == 1 and has_one_mark)
        if not is_enough or max(found.values()) > self.widest_gap:
            return []
        return [self.place(*divmod(at, self.width)) for at in sorted(found)]

    def _why_no_gap(self) -> str:
        """Why the openings in the border, if it has any, cannot be the ends."""
        widths = self._openings().values()
        if len(widths) > 2:
            return f", and its border has {len(widths)} gaps"
        is_wide = self.widest_gap < max(widths, default=0)
        return ", and a gap in its border is wider than one cell" if is_wide else ""

    def _openings(self) -> dict[int, int]:
        """The width of each gap in the border, by its middle square. An open side is no border."""
        squares, width, (above, left, below, right) = self.squares, self.width, self.margins
        corner, high, wide = above * width + left, self.height - above - below, width - left - right
        sides = [(corner, 1, wide), (corner, width, high), (corner + wide - 1, width, high)]
        found: dict[int, int] = {}
        at_corners = set()
        for first, step, length in [*sides, (corner + (high - 1) * width, 1, wide)]:
            side = squares[first : first + step * length : step]
            for gap in re.finditer(b"[^%c]+" % WALL, side):
                if len(gap[0]) == length:
                    return {}
                middle = first + step * ((gap.start() + gap.end() - 1) // 2)
                found[middle] = max(len(gap[0]), found.get(middle, 0))
                at_corners |= {middle} if gap.start() == 0 or gap.end() == length else set()
        # In a picture, a wall with a rounded end leaves a nick in the corner.
        least = max(found.values(), default=0) / 4 if self.widest_gap > 1 else 0
        return {at: wide for at, wide in found.items() if at not in at_corners or wide >= least}


def pair(place: Place) -> str:
    """`place` as a person types it."""
    return f"{place[0]},{place[1]}"


def check_size(height: int, width: int) -> None:
    if not height * width:
        raise InputError("the maze is empty")
    if height * width > MAX_SQUARES:
        raise InputError(
            f"the maze has {height:,}×{width:,} cells, and the limit is {MAX_SQUARES:,} in all"
        )


def given_ends(start: Any, goal: Any) -> list[Place]:
    """Those of the ends that are pairs of ints. `Plan.ends` refuses the others."""
    places = []
    for place in (start, *_listed(goal)):
        with suppress(TypeError, ValueError):
            row, column = map(operator.index, place)
            places.append((row, column))
    return places


def _listed(goal: Any) -> list[Any]:
    """One place, or several, as a list."""
    try:
        return list(goal) if all(hasattr(place, "__len__") for place in goal) else [goal]
    except TypeError:
        return [goal]
