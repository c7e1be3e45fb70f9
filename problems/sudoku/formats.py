"""Sudoku as people write it: one line of 81, a table with or without rules, or an array."""

import math
import re
from collections import Counter
from string import ascii_uppercase
from typing import Any

from problems._boards import digit, flattened, number_in, value_cells
from problems._reading import (
    Span,
    chosen_number,
    is_prose,
    rows,
    stated_size,
    without_labels,
    without_prose,
)
from problems.sudoku.layout import BOXES, homes_of_cells
from problems.sudoku.lines import MAX_ROW, WIDTHS, is_rule, row_cells
from searchkit import InputError

_WHOLE_PUZZLE = r"""(?<![^\s,;:|"'])(?:[\dA-P._]{256}|[\d._*xX?-]{81}|[0-6._]{36})(?![^\s,;:|"'])"""
_SIZES = {(side, side) for side in (*BOXES, 2, 3)}
"""Those of a grid, or of its boxes."""
_SAMPLE = 50
_GIVEN = re.compile(r"\s*\d(?:[\s,;]+\d){2}\s*")
_LETTERS = ascii_uppercase[:16]
_LETTERED = re.compile(r"\s*[\dA-P._*-]{16}\s*", re.I)


def read_grid(grid: Any, number: int | None) -> tuple[bytes, int, list[str]]:
    """The givens, the side and some notes; from text, rows of numbers, or numbers."""
    if isinstance(grid, str):
        cells, notes = _text_cells(grid, number)
    else:
        table = value_cells(grid, "sudoku")
        cells, notes = flattened(table, len(table) if table[1:] else len(table[0])), []
    side = math.isqrt(len(cells))
    if side not in BOXES or side * side != len(cells):
        raise InputError(f"a sudoku has 16, 36, 81 or 256 cells, not {len(cells):,}")
    cells, spelling = _with_letters_as_numbers(cells)
    notes += spelling
    givens = bytes(digit(cell, side, "digit") for cell in cells)
    seen = set()
    for at, (cell, homes) in enumerate(zip(cells, homes_of_cells(side), strict=True)):
        for unit, kind in zip(homes, ("row", "column", "box"), strict=True):
            if givens[at] and (unit, givens[at]) in seen:
                raise cell.error(f"a second {givens[at]} in the {kind} of cell {divmod(at, side)}")
            seen.add((unit, givens[at]))
    blanks = sorted({cell.text for cell, given in zip(cells, givens, strict=True) if not given})
    said = " and ".join(repr(blank) if blank else "nothing" for blank in blanks)
    return givens, side, [f"{said} for an empty cell", *notes] if blanks else notes


def _text_cells(text: str, number: int | None) -> tuple[list[Span], list[str]]:
    """The cells of one puzzle. A file may hold many, each as one line or as a block of lines."""
    every = _without_headings([row for row in rows(text) if not is_rule(row)])
    every = _puzzle_column(every) or every
    is_lettered = sum(bool(_LETTERED.fullmatch(row.text)) for row in every) >= 16
    found, notes = without_prose(every, symbols := _LETTERS * is_lettered)
    column = [row.stripped() for row in found if not row.is_blank]
    if len(column) < 81:  # A line that holds only spaces may be an empty cell.
        spaces = [row.stripped() for row in every if row.text.isspace()]
        column = sorted(column + spaces, key=lambda cell: cell.offset)
    if len(column) == 81 and all(len(cell.text) <= 1 for cell in column):
        return column, notes
    if len(found) > 1 and stated_size(found[0]) in _SIZES:
        notes.append(f"line {found.pop(0).line} is the size")
    elif len(found) > 1 and _is_a_header(found):
        notes.append(f"line {found.pop(0).line} is the size or the number of puzzles")
    if listed := _listed_givens(found):
        return listed, [*notes, "each line is a row, a column and a digit"]
    spaced = [row for row in every if re.fullmatch(r"[1-9 ]{1,9}", row.text)]
    worded = (row for row in found if row.text.lstrip('#/" ')[:1].isalpha())
    titles = {row for row in worded if is_prose(row, symbols)}
    found = [row for row in found if row.text.strip(" ") and row not in titles]
    if len(spaced) == 9 and set(found) <= set(spaced):
        return [row.part(at, at + 1).stripped() for row in spaced for at in range(9)], notes
    widths = Counter(len(row_cells(row)) for row in found[:_SAMPLE] if not row.is_blank)
    width = max(widths, key=lambda width: (width in WIDTHS, widths[width]), default=0)
    if width not in WIDTHS:
        raise InputError(f"a row has {width} cells: expected 9 rows of 9, or all 81 in one line")
    filled = [row for row in found if not row.is_blank]
    # Sixteen cells are a row of the largest grid where they are apart, and else a whole 4×4.
    has_letters = any(re.search(r"[5-9A-Pa-p]", row.text) for row in filled[:16])
    apart = len(filled) > 1 and (len(filled[0].fields()) >= 16 or has_letters)
    height = width if width < 16 or (width == 16 and apart) else 1
    if len(found := filled) < height:  # Then a row of bare separators is a row of empty cells.
        found = [row for row in every if row in filled or (row.is_blank and row.separator)]
    if len(found) % height:
        raise found[-1].error(f"the grid ends after {len(found) % height} rows of {height}")
    total = len(found) // height
    is_solved = all(number_in(cell) for row in found[:height] for cell in row_cells(row, width))
    first = 2 if is_solved and total == 2 else 1  # A solution may stand above its puzzle.
    number = chosen_number(number, total, first)
    if total > 1:
        notes.append(f"puzzle {number:,} of {total:,}, which --number chooses")
    chosen = found[(number - 1) * height : number * height]
    return flattened([row_cells(row, width) or [row] for row in chosen], width), notes


def _is_a_header(found: list[Span]) -> bool:
    """Whether the first line counts the puzzles of 9 rows, or gives a side and those of a box."""
    top, rest = found[0].text.split(), [row for row in found[1:] if not row.is_blank]
    is_sized = " ".join(top) in ("9 3 3", "6 2 3", "6 3 2", "4 2 2") and len(rest) == int(top[0])
    return is_sized or (top == [str(len(rest) // 9)] and len(rest) % 9 == 0)


def _listed_givens(found: list[Span]) -> list[Span]:
    """The cells of a 9×9 grid, from lines such as `1 3 7`, which `-1` may end."""
    lines = [row for row in found if not row.is_blank]
    lines = lines[:-1] if lines[-1].text.strip() == "-1" else lines
    if not 9 < len(lines) <= 81 or not all(_GIVEN.fullmatch(row.text) for row in lines):
        return []
    givens = [row.find_all(r"\d") for row in lines]
    places = {field.text for given in givens for field in given[:2]}
    if ("0" in places) == ("9" in places):
        raise lines[0].error("it is not clear whether the rows and columns count from 0 or from 1")
    first, cells = int("9" in places), [Span("")] * 81
    for row, column, given in givens:
        if cells[at := (int(row.text) - first) * 9 + int(column.text) - first].text:
            raise row.error("an earlier line gives this cell too")
        cells[at] = given
    return cells


def _with_letters_as_numbers(cells: list[Span]) -> tuple[list[Span], list[str]]:
    """A 16×16 grid may be in 1 to 9 and A to G, in 0 to F, or in A to P."""
    used = {cell.text.upper() for cell in cells}
    if not (letters := used & set(_LETTERS)) or len(cells) != 256:
        return cells, []
    has_blanks = any(number_in(cell) == 0 and cell.text != "0" for cell in cells)
    alphabet = "123456789ABCDEF" + ("0" if has_blanks and "G" not in used else "G")
    alphabet = _LETTERS if max(letters) > "G" else alphabet
    numbers = {symbol: str(number) for number, symbol in enumerate(alphabet, 1)}
    cells = [cell._replace(text=numbers.get(cell.text.upper(), cell.text)) for cell in cells]
    return cells, [f"{alphabet} stand for 1 to 16"]


def _without_headings(found: list[Span]) -> list[Span]:
    """Less the letters or the numbers that name the columns of a spreadsheet."""
    found = [row for row in found if not row.text.startswith(("sep=", "```"))]
    filled = [row for row in found if row.text.strip() and not is_prose(row)]
    for row in filled[:_SAMPLE]:
        top = "".join(field.text for field in row.fields()).upper()
        if len(top) in BOXES and "".join(sorted(top)) == ascii_uppercase[: len(top)]:
            if not ascii_uppercase.startswith(top):
                raise row.error("the columns' letters are not in order")
            return [each for each in found if each.offset > row.offset or is_prose(each)]
        if not row.is_blank:
            break
    is_one_over = bool(filled) and len(filled) == len(filled[0].fields()) + 1
    return without_labels(found, may_be_cells=not is_one_over)


def _puzzle_column(found: list[Span]) -> list[Span]:
    """Of lines that have a whole puzzle and more, such as a number or the solution, the puzzles."""
    matches = [row.find_all(_WHOLE_PUZZLE) if len(row.text) <= MAX_ROW else [] for row in found]
    first = next((at for at, each in enumerate(matches) if each), None)
    if first is None:
        return []
    for row in found[:first]:
        if not (row.is_blank or is_prose(row) or stated_size(row)):
            raise row.error(f"other lines have a whole puzzle each, but not this one: {row!r}")
    puzzles = [row for row in found[:first] if not row.separator]
    for row, grids in zip(found[first:], matches[first:], strict=True):
        unsolved = [grid for grid in grids if re.search(r"[^1-9A-P]", grid.text)]
        if len(unsolved) > 1:
            raise unsolved[1].error("a second puzzle on one line: give each a line of its own")
        puzzles += unsolved or grids[:1] or [row]
    return puzzles
