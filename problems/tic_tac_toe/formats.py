"""A tic-tac-toe board as people write it."""

from problems._boards import flattened
from problems._reading import is_prose, rows, stated_size, without_labels
from problems._records import record_lines
from searchkit import InputError

_MARKS = {"x": 1, "o": -1} | dict.fromkeys(["", ".", "_", "-", "none", "null"], 0)


def read_board(text: str) -> list[int]:
    """Nine marks: 1 for X, -1 for O and 0 for an empty cell."""
    record_lines(text)
    found = [
        row for row in without_labels(rows(text)) if row.text.strip(" ") and not is_prose(row, "xo")
    ]
    if not found:
        raise InputError("expected a board, such as XO./.X./...")
    grid = [row.cells() or [row] for row in found[stated_size(found[0]) == (3, 3) :]]
    grid = [row if row[1:] else row[0].find_all(".") or row for row in grid]
    for cell in (cells := flattened(grid, 3 if grid[1:] else 9)):
        if cell.text.lower() not in _MARKS:
            raise cell.error(f"{cell!r} is no mark: write X, O, or . for an empty cell")
    if len(cells) != 9:
        raise InputError(f"a board has 3 rows, not {len(grid)}")
    return [_MARKS[cell.text.lower()] for cell in cells]
