"""Tile boards as people write them: `867/254/301`, `1 2 3 4 5 6 7 8 _`, a table or an array."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from problems._reading import Span, numeral, rows, shown, stated_size, without_prose
from problems.sliding_puzzle.tray import MAX_CELLS, Tray
from searchkit import InputError

_BLANKS = ("", "_", "__", ".", "x", "-", "*", "none", "null")
_MAX_TEXT = 100_000


class Reading(NamedTuple):
    tiles: tuple[int, ...]
    tray: Tray
    notes: list[str]


def read_board(board: Any, columns: int | None) -> Reading:
    """From text, rows of numbers, or numbers. One row is `columns` wide, or else a square."""
    grid, notes = _text_cells(board) if isinstance(board, str) else (_value_cells(board), [])
    for row in grid[1:]:
        if len(row) != len(grid[0]):
            raise row[min(len(row) - 1, len(grid[0]))].error(
                f"this row has {len(row)} cells, and the first has {len(grid[0])}"
            )
    cells = [cell for row in grid for cell in row]
    if not 2 <= len(cells) <= MAX_CELLS:
        raise InputError(f"a board has 2 to {MAX_CELLS} cells, not {len(cells):,}")
    tiles = _tiles(cells)
    if len(grid) > 1 and len(grid[0]) > 1:
        if columns not in (None, len(grid[0])):
            raise InputError(f"expected {columns} columns, but the board has {len(grid[0])}")
        columns = len(grid[0])
    elif columns is None:
        columns = math.isqrt(len(cells))
        if columns**2 != len(cells):
            raise InputError(f"{len(cells)} cells make no square: write rows, or give --columns")
    if len(cells) % columns:
        raise InputError(f"{len(cells)} cells do not fill rows of {columns}")
    blank = cells[tiles.index(0)].text
    notes.insert(0, f"{shown(blank) if blank else 'the empty cell'} is the blank")
    return Reading(tiles, Tray(len(cells) // columns, columns), notes)


def _tiles(cells: Sequence[Span]) -> tuple[int, ...]:
    tiles: list[int] = []
    for cell in cells:
        tile = 0 if cell.text.lower() in _BLANKS else numeral(cell.text)
        if tile is None:
            raise cell.error(f"unknown tile {cell!r}: write a number, or 0 _ . or x for the blank")
        if tile in tiles:
            raise cell.error(f"tile {tile} is there twice" if tile else "a second blank")
        if tile >= len(cells):
            raise cell.error(
                f"tile {tile} is too high: {len(cells)} cells hold 1 to {len(cells) - 1}, "
                "and 0 for the blank"
            )
        tiles.append(tile)
    return tuple(tiles)


def _value_cells(board: Any) -> list[list[Span]]:
    try:
        items = list(board.tiles if hasattr(board, "tiles") else board)
    except TypeError:
        raise InputError(f"a board is text, numbers or rows of them, not {shown(board)}") from None
    nested = items and all(hasattr(item, "__len__") for item in items)
    nested = nested and not all(isinstance(item, str) and len(item) < 3 for item in items)
    grid = [[Span(str(tile).strip()) for tile in row] for row in (items if nested else [items])]
    if not all(grid):
        raise InputError("the board has an empty row")
    return grid


def _text_cells(text: str) -> tuple[list[list[Span]], list[str]]:
    if len(text) > _MAX_TEXT:
        raise InputError(f"a board is at most {_MAX_TEXT:,} characters long")
    unframed = re.sub("[|│┃]", "," if re.search(r"\d *[|│┃]+ *\d", text) else " ", text)
    found, notes = without_prose([row for row in rows(unframed) if not _is_rule(row)])
    found = [row for row in found if not row.is_blank]
    if len(found) > 1 and (size := stated_size(found[0])):
        grid = _grid(found[1:])
        count = sum(map(len, grid))
        fits = size[0] * size[1] == count and (len(grid) == 1 or len(grid) in size)
        names = {*map(str, range(count)), *_BLANKS}
        if fits and sum(cell.text.lower() in names for row in grid for cell in row) > count / 2:
            notes.append(f"line {found[0].line} is the size")
            if len(grid) == 1:  # The size says rows, then columns.
                width = int(re.findall(r"\d+", found[0].text)[-1])
                grid = [grid[0][at : at + width] for at in range(0, count, width)]
            return grid, notes
    return _grid(found), notes


def _is_rule(row: Span) -> bool:
    return bool(re.fullmatch(r"[-+=─-╿ ,]*", row.text)) and bool(re.search("[-=─━]{2}", row.text))


def _grid(found: list[Span]) -> list[list[Span]]:
    """The cells of each row, with an empty one where spaces alone show the blank."""
    found = [row.stripped() if row.text.count('"') == 2 else row for row in found]
    grid = [row.fields() or [row] for row in found]
    widest = max(len(row.text.rstrip()) for row in found)
    if widest * len(found) <= 10 and any(len(row[0].text) == widest for row in grid):
        grid = [row.part(0, widest).find_all(r"\S") or [row] for row in found]
    elif all(len(row) == 1 for row in grid) and sum(len(row[0].text) for row in grid) <= 10:
        grid = [row[0].find_all(".") or row for row in grid]
    for edge in (0, -1):  # A frame, or a spreadsheet's empty columns.
        while len(grid) > 1 and all(len(row) > 1 and not row[edge].text for row in grid):
            grid = [row[1:] if edge == 0 else row[:-1] for row in grid]
    if len(grid) == 1 and not grid[0][-1].text and any(map(_is_blank, grid[0][:-1])):
        grid[0].pop()
    if not any(_is_blank(cell) for row in grid for cell in row):
        _restore_blank(grid, found)
    return grid


def _is_blank(cell: Span) -> bool:
    return cell.text.lower() in _BLANKS or numeral(cell.text) == 0


def _restore_blank(grid: list[list[Span]], found: list[Span]) -> None:
    """Put the blank into the one short row, where its tiles line up with a full row's."""
    width = max(map(len, grid))
    short = [at for at, row in enumerate(grid) if len(row) < width]
    if len(short) != 1 or len(grid[short[0]]) != width - 1:
        return
    row, line = grid[short[0]], found[short[0]]
    full = 1 if short == [0] else 0
    if line.separator:  # An editor has trimmed a tab.
        row.append(line.part(len(line.text)))
        return
    for side in (len, lambda text: 0):
        stops = [cell.offset - found[full].offset + side(cell.text) for cell in grid[full]]
        own = [cell.offset - line.offset + side(cell.text) for cell in row]
        if len(missing := set(stops) - set(own)) == 1:
            row.insert(stops.index(missing.pop()), line.part(0, 0))
            return
