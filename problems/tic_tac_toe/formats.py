"""A tic-tac-toe board as people write it."""

import re

from problems._boards import flattened
from problems._reading import Span, is_prose, rows, stated_size, without_labels
from problems._records import record_lines
from searchkit import InputError

_MARKS = {"x": 1, "o": -1} | dict.fromkeys(["", ".", "_", "-", "none", "null"], 0)
_RULE = re.compile(r"(?=.*(?:[+=]|--))[-+=| ]*")


def read_board(text: str) -> list[int]:
    """Nine marks: 1 for X, -1 for O and 0 for an empty cell."""
    record_lines(text)
    found = [
        row for row in without_labels(rows(text)) if row.text.strip(" ") and not is_prose(row, "xo")
    ]
    if not found:
        raise InputError("expected a board, such as XO./.X./...")
    found = found[stated_size(found[0]) == (3, 3) :]
    if sum(row.text.count("|") > 1 for row in found) >= 3:
        found = [row for row in found if not _RULE.fullmatch(row.text)]
    grid = [_cells(row) for row in found]
    if len(grid) > 3 and all(len(row) == 3 for row in grid[:3]):
        raise found[3].error(f"a board has 3 rows, not {len(grid)}: take out {found[3]!r}")
    for cell in (cells := flattened(grid, 3 if grid[1:] else 9)):
        if cell.text.lower() not in _MARKS:
            raise cell.error(f"{cell!r} is no mark: write X, O, or . for an empty cell")
    if len(cells) != 9:
        raise InputError(f"a board has 3 rows, not {len(grid)}")
    return [_MARKS[cell.text.lower()] for cell in cells]


def _cells(row: Span) -> list[Span]:
    if row.text.count("|") in (2, 4):
        cells = [cell.stripped() for cell in row.split(r"\|")]
        is_framed = len(cells) == 5 and not (cells[0].text or cells[-1].text)
        return cells[1:-1] if is_framed else cells
    cells = row.cells() or [row]
    return cells if cells[1:] else cells[0].find_all(".") or cells
