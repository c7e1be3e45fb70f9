"""The pictures of many states of one problem, kept as their differences from the first."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from searchkit.errors import ProblemError, brief
from searchkit.problem import Problem
from searchkit.visual.axes import axes_of
from searchkit.visual.cells import Cell, Kind
from searchkit.visual.diagram import diagram_of
from searchkit.visual.families import presenter
from searchkit.visual.sketch import Sketch, paint, sketch_of

Picture = Sequence[Sequence[Cell]]

_BUDGET = 4_000_000
"""The budget of work for all the pictures: 1 for a cell that is compared, more if it is stored."""
_LONGEST_TEXT = 20_000
_LONG_ROW = 200
_CHARACTERS = bytes(range(ord("0"), ord("z")))
_KINDS = frozenset(get_args(Kind))


class Snapshots:
    """Numbers the pictures, which `static/snapshots.js` unpacks.

    A picture is a text, or rows of numbers in `palette`, or a flat list of (row, column, number)
    for the cells in which it differs from `first`. That of a sketch holds the parts that differ.
    """

    def __init__(self, problem: Problem, start: Any) -> None:
        self.room = _BUDGET
        """What is left of the budget."""
        self.largest_cost = 1
        """The most of the budget that any one picture has taken."""
        self._problem = problem
        self._palette: dict[tuple[str, str, bool, str], int] = {}
        self._pictures: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._first = picture_of(problem, start) or []
        self._first_rows = self._rows(self._first)
        self._sketch = sketch_of(problem, start)
        self.is_sketched = self._sketch is not None
        self._colours: set[int | None] = set()

    def add(self, state: Any) -> int:
        """The number of the picture of `state`."""
        try:
            if state in self._numbers:
                return self._numbers[state]
            self._numbers[state] = len(self._pictures)
        except TypeError:  # Only a state's key has to be hashable.
            pass
        room = self.room
        self._pictures.append(self._pack(state))
        self.largest_cost = max(self.largest_cost, room - self.room)
        return len(self._pictures) - 1

    def data(self) -> dict[str, Any]:
        """The pictures as plain data."""
        problem, sketch = self._problem, self._sketch
        paints = {colour: paint(colour) for colour in self._colours if colour is not None}
        opening = self._first and picture_of(problem, problem.initial())
        is_graph = presenter(problem).has_diagram and not (opening or sketch)
        return {
            "palette": [*self._palette],
            "first": self._first_rows,
            "pictures": self._pictures,
            "axes": axes_of(problem, opening) if opening else None,
            "diagram": diagram_of(problem) if is_graph else None,
            "sketch": sketch and sketch._asdict() | sketch.frame() | {"paints": paints},
        }

    def _pack(self, state: Any) -> Any:
        if self._sketch and (sketch := sketch_of(self._problem, state)):
            return self._pack_sketch(sketch, self._sketch)
        picture = picture_of(self._problem, state)
        if picture is None:
            text = presenter(self._problem).text(state)
            self.room -= len(text)
            return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        if list(map(len, picture)) != list(map(len, self._first)):
            self.room -= 4 * sum(map(len, picture))
            return {"rows": self._rows(picture)}
        changes: list[int] = []
        for r, (row, first) in enumerate(zip(picture, self._first, strict=True)):
            if row is not first:
                self.room -= len(row)
                for c, cell in enumerate(row if row != first else ()):
                    if cell != first[c] and (number := self._code(cell)) != self._first_rows[r][c]:
                        changes += r, c, number
        self.room -= len(picture) + 3 * len(changes)
        return changes

    def _pack_sketch(self, sketch: Sketch, first: Sketch) -> dict[str, Any]:
        self._colours.update(sketch.colours)
        parts = zip(Sketch._fields, sketch, first, strict=True)
        self.room -= 10 * len(sketch.points) + len(sketch.lines) // 2
        changes = {name: part for name, part, usual in parts if part != usual}
        return changes | sketch.frame() if "points" in changes else changes

    def _rows(self, picture: Picture) -> list[list[int]]:
        return list(map(self._row, picture))

    def _row(self, row: Sequence[Cell]) -> list[int]:
        """A large map is made of a few cells, each used many times, and each is looked at once."""
        cells = list(row)
        identities = list(map(id, cells))
        distinct = dict(zip(identities, cells, strict=True))
        codes = {identity: self._code(cell) for identity, cell in distinct.items()}
        return list(map(codes.__getitem__, identities))

    def _code(self, cell: Cell) -> int:
        check_cell(cell)
        look = str(cell.text), cell.kind, bool(cell.marked), cell.colour
        return self._palette.setdefault(look, len(self._palette))


def compacted(data: dict[str, Any]) -> dict[str, Any]:
    """`data` with the long rows of its `album` as text, which a browser reads far more quickly."""
    return data | {"album": data["album"] | {"first": list(map(_as_text, data["album"]["first"]))}}


def _as_text(row: list[int]) -> list[int] | str:
    if len(row) < _LONG_ROW or max(row) >= len(_CHARACTERS):
        return row
    return bytes(row).translate(_CHARACTERS.ljust(256)).decode()


def picture_of(problem: Problem, state: Any) -> Picture | None:
    """The picture of `state`; None if it has none, or an empty one."""
    picture = problem.picture(state)
    if picture is None:
        return None
    if not isinstance(picture, Sequence) or any(
        isinstance(row, Cell) or not isinstance(row, Sequence) for row in picture
    ):
        raise ProblemError(f"picture() returned {brief(picture)}: return a list of rows of Cell")
    return picture if any(picture) else None


def check_cell(cell: object) -> None:
    """Raise unless `cell` can be drawn."""
    if not isinstance(cell, Cell):
        raise ProblemError(f"picture() holds {brief(cell)}: make each cell a searchkit.Cell")
    if cell.kind not in _KINDS:
        kinds = ", ".join(get_args(Kind))
        raise ProblemError(f"picture() holds a cell of kind {brief(cell.kind)}: use {kinds}")
    if cell.colour != "" and not re.fullmatch(r"#[0-9a-fA-F]{6}", str(cell.colour)):
        raise ProblemError(
            f"picture() holds the colour {brief(cell.colour)}: give six hex digits, as in #f2b179"
        )
