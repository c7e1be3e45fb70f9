"""One line of a sudoku: whether it is a rule between the boxes, and else where its cells are."""

import re

from problems._boards import number_in
from problems._reading import Span
from problems.sudoku.layout import BOXES

WIDTHS = {*BOXES, *(side * side for side in BOXES)}
MAX_ROW = 10_000
_BARS = "|│┃║!"
_SPACES_FOR_EMPTY = re.compile(r"(?:[ \u3000]*+[^\D0]){17,}[ \u3000]*")
"""No sudoku with one solution has fewer givens."""
_GROUPS = re.compile(r"\s*(?:(?:[\d.]{3}, ?){2}[\d.]{3}|(?:[\d.]{9}, ?){8}[\d.]{9})\s*")
"""A row with commas between its boxes, or a puzzle with commas between its rows."""


def row_cells(row: Span, width: int = 0) -> list[Span]:
    """Its cells, less a spreadsheet's empty columns, and with those that an editor has trimmed."""
    cells = _cells(row)
    if width and _framed_cells(row.stripped()) and not any(cell.text for cell in cells):
        return cells[:1] * width  # Nothing in it shows how far apart the cells are.
    while len(cells) > width and not cells[-1].text and (width or len(cells) not in WIDTHS):
        cells.pop()
    if width and row.separator == "\t" and not re.search(r"\S +\S", row.text):
        cells += [row.part(len(row.text))] * (width - len(cells))
    return cells


def is_rule(row: Span) -> bool:
    """Whether it is a line between boxes. Nine dashes alone are nine empty cells."""
    drawn = re.fullmatch(r"(?=.*[-=─━═]{3})[-+=|!*.:'─-╿ ]*", text := row.text.strip(" ,;\t"))
    return bool(drawn) and not (set(text) <= set("- |") and text.count("-") in BOXES)


def _cells(row: Span) -> list[Span]:
    if len(row.text) > MAX_ROW:
        raise row.error(f"a line of a sudoku is at most {MAX_ROW:,} characters long")
    if len(row.text) == 81 and _SPACES_FOR_EMPTY.fullmatch(row.text):
        return [cell.stripped() for cell in row.find_all(".")]  # A space is an empty cell.
    if row.separator:
        fields = row.fields()
        if _GROUPS.fullmatch(row.text):
            return row.find_all(r"[\d.]")
        if sum(bool(field.text) for field in fields) != 1 or len(fields[0].text) < 4:
            return row.cells()
        row = fields[0]
    if any(quote in row.text for quote in "'\"") and len(fields := row.fields()) > 1:
        return fields
    row = row.stripped()
    if framed := _barred_cells(row) or _framed_cells(row):
        return framed
    words = row.find_all(rf"[^\s{_BARS}]+")
    as_floats = all(number_in(word) is not None and "." in word.text[1:] for word in words)
    has_signs = all(number_in(word) is not None for word in words) and "-1" in row.text.split()
    if len(words) in (16, 256) or ((as_floats or has_signs) and len(words) in WIDTHS):
        return words
    if len(words) == 82 and words[0].text in ("3", "9"):  # The size of a box, or of the grid.
        return words[1:]
    return row.find_all(rf"[^\s{_BARS}]")


def _framed_cells(row: Span) -> list[Span]:
    """The cells of a row such as `| 2     | 3   1 |`, where only its place shows an empty one."""
    is_padded = re.fullmatch(rf"[{_BARS}](?:(?: [^{_BARS}])+ [{_BARS}]){{2,}}", row.text)
    is_tight = re.fullmatch(rf"[{_BARS}](?:[^{_BARS}](?: [^{_BARS}])+[{_BARS}]){{2,}}", row.text)
    if not (is_padded or is_tight):
        return []
    boxes, first = row.find_all(rf"[^{_BARS}]+"), 1 if is_padded else 0
    places = ((box, at) for box in boxes for at in range(first, len(box.text), 2))
    cells = [box.part(at, at + 1).stripped() for box, at in places]
    is_even = len({len(box.text) for box in boxes}) == 1
    return cells if is_even and len(cells) in BOXES and len(cells) <= 9 else []


def _barred_cells(row: Span) -> list[Span]:
    """The cells of a row such as `|5| |4|…`, which has a bar between every two."""
    cells = [cell.stripped() for cell in row.split(r"\|")]
    if len(cells) - 2 in BOXES and not (cells[0].text or cells[-1].text):
        cells = cells[1:-1]
    elif len(cells) not in (9, 16):
        return []
    if {"", "."} <= {cell.text for cell in cells}:  # It has lost a cell.
        return []
    return cells if all(len(cell.text) < 2 + (len(cells) > 9) for cell in cells) else []
