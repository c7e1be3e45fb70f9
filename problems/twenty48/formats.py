"""A board of 2048 as people write it: four rows of four tiles, with 0 or a dot for a gap."""

import re

from problems._boards import flattened, number_in
from problems._reading import Span, rows, stated_size, without_labels, without_prose
from problems.twenty48.lines import TOP_RANK
from searchkit import InputError

_RULE = re.compile(r"[\s+|-]*--[\s+|-]*")
_RANKS = {0: 0} | {2**rank: rank for rank in range(1, TOP_RANK + 1)}


def text_cells(text: str) -> list[list[Span]]:
    found, _ = without_prose(without_labels(rows(text)))
    found = [row for row in found if row.text.strip() and not _RULE.fullmatch(row.text)]
    return [
        _cells(row) or [row] for row in found[len(found) == 5 and stated_size(found[0]) == (4, 4) :]
    ]


def _cells(row: Span) -> list[Span]:
    if "|" in row.text:
        return [cell.stripped() for cell in row.stripped().find_all(r"[^|]+")]
    cells = row.cells()
    if len(cells) == 5 and not cells[4].text:
        return cells[:4]
    return cells if cells[1:] else row.find_all(r"\S")


def ranks_in(grid: list[list[Span]]) -> list[int]:
    """The sixteen ranks, from four rows of cells or from one."""
    if len(grid) != 4 and not (len(grid) == 1 and len(grid[0]) == 16):
        raise InputError(f"a board has 4 rows of 4 tiles, not {len(grid)}")
    return [_rank(cell) for cell in flattened(grid, 16 // len(grid))]


def _rank(cell: Span) -> int:
    if (tile := number_in(cell)) is None or tile not in _RANKS:
        raise cell.error(f"{cell!r} is no tile: write 2, 4, 8 and so on to 32768, or 0 for a gap")
    return _RANKS[tile]
