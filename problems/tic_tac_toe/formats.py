"""A tic-tac-toe board as people write it."""

from problems._reading import Span, is_prose, rows, stated_size
from problems._records import record_lines
from searchkit import InputError

_MARKS = {"x": 1, "o": -1} | dict.fromkeys(["", ".", "_", "-", "none", "null"], 0)


def read_board(text: str) -> list[int]:
    """Nine marks: 1 for X, -1 for O and 0 for an empty cell."""
    record_lines(text)
    found = [row for row in rows(text) if row.text.strip(" ") and not is_prose(row, "xo")]
    if not found:
        raise InputError("expected a board, such as XO./.X./...")
    if stated_size(found[0]) == (3, 3):
        del found[0]
    grid = [_cells(row) for row in found]
    for row, cells in zip(found, grid, strict=True):
        for cell in cells:
            if cell.text.lower() not in _MARKS:
                raise cell.error(f"{cell!r} is no mark: write X, O, or . for an empty cell")
        if len(cells) != (9 if len(grid) == 1 else 3):
            raise row.error(f"this row has {len(cells)} cells: write a board such as XO./.X./...")
    if len(grid) not in (1, 3):
        raise InputError(f"a board has 3 rows, not {len(grid)}")
    return [_MARKS[cell.text.lower()] for cells in grid for cell in cells]


def _cells(row: Span) -> list[Span]:
    fields = row.fields()
    return fields[0].find_all(".") if len(fields) == 1 else fields
