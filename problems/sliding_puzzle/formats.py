"""Tile boards as people write them: `867/254/301`, `1 2 3 4 5 6 7 8 _`, a table or an array.

A board may begin with its size. That number is also a tile, so no board can be read both ways.
"""

import math
import re
from typing import Any

from problems._boards import digit, flattened, number_in, value_cells
from problems._reading import (
    Span,
    rows,
    shown,
    stated_size,
    tidy,
    without_labels,
    without_prose,
)
from problems.sliding_puzzle.tray import MAX_CELLS, Tray
from searchkit import InputError

MAX_TEXT = 100_000
_RULE = re.compile(r"(?=.*[-=─━]{2})[-+=─-╿ ,]*")


def read_board(board: Any, columns: int | None) -> tuple[tuple[int, ...], Tray, list[str]]:
    """The tiles, their tray and some notes. One row is `columns` wide, or else a square."""
    if isinstance(board, str):
        grid, notes = _text_cells(board)
    else:
        grid, notes = value_cells(getattr(board, "tiles", board), "board"), []
    cells = flattened(grid, len(grid[0]))
    if not 2 <= len(cells) <= MAX_CELLS:
        raise InputError(f"a board has 2 to {MAX_CELLS} cells, not {len(cells):,}")
    written, cells = cells, _with_plain_blank(cells)
    # Where the cells hold every number from 1 to their count, the highest is the blank.
    has_no_zero = {*map(number_in, cells)} == {*range(1, len(cells) + 1)}
    tiles: list[int] = []
    for cell in cells:
        if (tile := digit(cell, len(cells) - 1 + has_no_zero, "tile") % len(cells)) in tiles:
            raise cell.error(f"tile {tile} is there twice" if tile else "a second blank")
        tiles.append(tile)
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
    blank = written[tiles.index(0)].text
    notes.insert(0, f"{shown(blank) if blank else 'the empty cell'} is the blank")
    return tuple(tiles), Tray(len(cells) // columns, columns), notes


def _with_plain_blank(cells: list[Span]) -> list[Span]:
    """Where every tile is there, the one cell that is left is the blank, whatever it holds."""
    tiles = {*range(1, len(cells))}
    if len(cells) < 4 or {*map(number_in, cells)} != {None, *tiles}:
        return cells
    return [c._replace(text="0") if re.fullmatch(r"\D{1,5}", c.text) else c for c in cells]


def _uncommented(text: str) -> str:
    """With spaces for the words after a `#`, and for the `$` that may show where each line ends."""
    is_marked = not re.search(r"[^$\s] *\n", text) and text.count("$\n") > 1
    remark = r"(?m)^#.*[^\W\d_]{3}.*|#[ \t]{0,8}[^\W\d_].*" + r"|\$$" * is_marked
    return re.sub(remark, lambda match: " " * len(match[0]), text)


def _text_cells(text: str) -> tuple[list[list[Span]], list[str]]:
    if len(text) > MAX_TEXT:
        raise InputError(f"a board is at most {MAX_TEXT:,} characters long")
    if goal := re.search(r"(?i)goal\W*\d", text):
        advice = "give it with --goal, or on a last line such as --goal 123/804/765"
        raise Span("", text, goal.start()).error(f"a goal cannot be read here: {advice}")
    text = _uncommented(tidy(text))
    unframed = re.sub("[|│┃]", "," if re.search(r"\d *[|│┃]+ *\d", text) else " ", text)
    lines = [row for row in rows(unframed) if not _RULE.fullmatch(row.text)]
    if lines[2:] and lines[0].text.strip() == "#" and lines[1].cells()[1:]:
        del lines[0]  # A comment with no words, since a blank would not have a row to itself.
    found, notes = without_prose(lines)
    has_another_one = any(number_in(cell) == 1 for row in found[1:] for cell in row.cells())
    found = without_labels(found, may_be_cells=not has_another_one)
    first, *rest = (row for row in found if not row.is_blank)
    whole = _grid([first, *rest])
    tiles = [number_in(cell) for row in whole for cell in row]
    if len(set(map(len, whole))) == 1 and set(tiles) == set(range(len(tiles))):
        return whole, notes
    ends = [cell.offset - first.offset for cell in first.cells()[1:3]]
    within_the_line = [(first.part(0, end), [first.part(end)]) for end in ends]
    for head, body in [(first, rest)] if rest else within_the_line:
        grid, size = _grid(body), stated_size(head) or (0, 0)
        cells = [cell for row in grid for cell in row]
        fits = size[0] * size[1] == len(cells) and len(grid) in (1, *size)
        fits |= size == (len(cells) - 1,) * 2 and len(grid) > 1  # As in "8-puzzle".
        if fits and 0 in map(number_in, cells):
            if len(grid) == 1:  # The size says rows, then columns.
                width = int(re.findall(r"\d+", head.text)[-1])
                grid = [cells[at : at + width] for at in range(0, len(cells), width)]
            return grid, [*notes, f"line {head.line} {'is' if rest else 'has'} the size"]
    return whole, notes


def _grid(found: list[Span]) -> list[list[Span]]:
    """The cells of each row, with an empty one where spaces alone show the blank."""
    found = [row.stripped() if row.text.count('"') == 2 else row for row in found]
    grid = [row.cells() or [row] for row in found]
    widest = max(len(row.text.rstrip()) for row in found)
    if widest * len(found) <= 10 and any(len(row[0].text) == widest for row in grid):
        grid = [row.part(0, widest).find_all(r"\S") or [row] for row in found]
    elif all(len(row) == 1 for row in grid) and sum(len(row[0].text) for row in grid) <= 10:
        grid = [row[0].find_all(".") or row for row in grid]
    elif len(found) == 1 and re.fullmatch(r"\s*\w{3} \w{3} \w{3}\s*", found[0].text):
        grid = [row.find_all(".") for row in grid[0]]
    elif len(found) == 1 and re.fullmatch(r"\s*\d+(?:-\d+){8,}\s*", found[0].text):
        grid = [found[0].find_all(r"\d+")]
    for edge in (0, -1):  # A frame, or a spreadsheet's empty columns.
        while len(grid) > 1 and all(len(row) > 1 and not row[edge].text for row in grid):
            grid = [row[1:] if edge == 0 else row[:-1] for row in grid]
    blanks = [cell for row in grid for cell in row if number_in(cell) == 0]
    if len(grid) == 1 and not grid[0][-1].text and len(blanks) > 1:
        grid[0].pop()
    if not blanks:
        _restore_blank(grid, found)
    return grid


def _restore_blank(grid: list[list[Span]], found: list[Span]) -> None:
    """Put the blank into the one short row, where its tiles line up with a full row's."""
    width = max(map(len, grid))
    short = [at for at, row in enumerate(grid) if len(row) < width]
    if len(short) != 1 or len(grid[short[0]]) != width - 1:
        return
    row, line = grid[short[0]], found[short[0]]
    full = 1 if short == [0] else 0
    if line.separator:  # An editor has trimmed a tab.
        return row.append(line.part(len(line.text)))
    for side in (len, lambda text: 0):
        stops = [cell.offset - found[full].offset + side(cell.text) for cell in grid[full]]
        own = [cell.offset - line.offset + side(cell.text) for cell in row]
        if len(missing := set(stops) - set(own)) == 1:
            return row.insert(stops.index(missing.pop()), line.part(0, 0))
