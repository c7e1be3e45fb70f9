"""The plain data in which a problem describes its picture."""

import copyreg
from typing import Any, Literal, NamedTuple

Kind = Literal[
    "floor", "shade", "wall", "start", "goal", "agent", "tile", "gap", "point", "black", "white"
]


class Cell(NamedTuple):
    """One cell of a picture. `Problem.picture` returns rows of them.

    Give the fields in the order below, or by name. `Cell()` is an empty cell of floor.

        >>> from problems.queens import Queens
        >>> from searchkit import Cell, record
        >>> class Row(Queens):  # Shows only the columns that are free for the next queen.
        ...     def picture(self, state):
        ...         return [[Cell(str(column), "tile", column) for column in self.actions(state)]]
        >>> record(Row(4)).save("row.html")

    Attributes:
        text: What is written on it. Tiles with the same text slide from picture to picture.
        kind: How it is drawn. A map has `floor`, `wall`, `start`, `goal` and one `agent`; a tray
            has `tile` and `gap`; a board has empty `point`s, and `black` and `white` stones.
            `shade` is a darker floor, for the squares of a chessboard or the boxes of a sudoku.
        action: The action that a click takes, if any.
        marked: Whether it stands out, as the last move or a winning line does.
        colour: For a tile, six hex digits such as "#f2b179". Dark text must be readable on it.
    """

    text: str = ""
    kind: Kind = "floor"
    action: Any = None
    marked: bool = False
    colour: str = ""

    def __reduce__(self) -> tuple[Any, ...]:
        """Stored checkpoints know a problem's cells by their first four fields."""
        fields = self if self.colour else self[:4]
        return copyreg.__newobj__, (Cell, *fields)  # type: ignore[attr-defined]
