"""What the readers of graphs and of tours share: numbers, and a square table of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from problems._reading import Span, numeral, stated_size

NUMBER = r"[-+]?(?:\d{1,18}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_NUMBER = re.compile(NUMBER)
_NOTHING = re.compile(r"|[-–x∞]|inf(?:inity)?|none|null|nan|n/?a", re.I)


class Square(NamedTuple):
    """A row and a column of cells for each name."""

    names: list[str]
    cells: list[list[Span]]

    @property
    def has_empty_diagonal(self) -> bool:
        return all(is_zero(row[at]) for at, row in enumerate(self.cells))

    @property
    def is_symmetric(self) -> bool:
        texts = [tuple(cell.text for cell in row) for row in self.cells]
        return texts == list(zip(*texts, strict=True))

    def mirrored(self) -> "Square | None":
        """If all on one side of the diagonal is left blank, the table with that side filled in."""
        size, cells = len(self.cells), self.cells
        for pick, other in ((min, max), (max, min)):
            if not any(cells[other(a, b)][pick(a, b)].text for a in range(size) for b in range(a)):
                rows = [[cells[pick(a, b)][other(a, b)] for b in range(size)] for a in range(size)]
                return Square(self.names, rows)
        return None


def is_number(field: Span) -> bool:
    return bool(_NUMBER.fullmatch(field.text))


def check_thousands(field: Span) -> None:
    """Raise if the mark in `1,200` may part thousands; or in `1.200`, after a semicolon."""
    grouped = re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}", field.text)
    is_continental = field.source[field.offset - 1 : field.offset] == ";"
    if grouped and (grouped[1] == "," or (is_continental and not _has_points(field.source))):
        raise field.error(f"{field!r} has two readings: use a form such as 1500 or 1.5000")


@lru_cache(maxsize=1)
def _has_points(text: str) -> bool:
    """Whether any number has a point that can only be a decimal one."""
    return bool(re.search(r"(?:^|;) *-?(?:\d+\.(?:\d\d?|\d{4,})|0\.\d+) *(?:;|$)", text, re.M))


def is_nothing(cell: Span) -> bool:
    """Whether the cell is blank, or has a sign such as `-` or `inf` in place of a number."""
    return bool(_NOTHING.fullmatch(cell.text))


def is_zero(cell: Span) -> bool:
    """Whether the cell holds 0, or nothing."""
    return float(cell.text.replace(",", ".")) == 0 if is_number(cell) else is_nothing(cell)


def without_stray_separators(rows: list[Span]) -> list[Span]:
    """Less a tab, a comma or a semicolon at the end of a line, if few lines have one inside."""
    if not any(row.separator for row in rows):
        return rows
    insides = [row.text.strip(" \t,;") for row in rows]
    stray = "".join(
        mark for mark in "\t,;" if 2 * sum(mark in each for each in insides) < len(rows)
    )
    if "\t" in stray:  # Nor does a tab part a line's fields otherwise than its spaces do.
        rows = [_with_spaces_for_tabs(row) for row in rows]
    return [
        row.part(0, len(row.text.rstrip(f" {stray}"))) if row.separator else row for row in rows
    ]


def _with_spaces_for_tabs(row: Span) -> Span:
    """Unless its tabs part three fields or more, of which some may have spaces."""
    is_kept = row.separator != "\t" or (" " in row.text and row.text.strip().count("\t") > 1)
    return row if is_kept else row._replace(text=row.text.replace("\t", " "))


def lone_number(row: Span) -> int | None:
    """The whole number that is all of `row`, as the size of a table is."""
    return numeral(row.text.strip(' ,;\t"'))


def bare_square(rows: list[Span]) -> Square | None:
    """A square with no names, perhaps under its size. Its rows are called 0, 1 and so on."""
    is_sized = stated_size(rows[0]) == (len(rows) - 1,) * 2 and len(rows[-1].fields()) < len(rows)
    body = rows[is_sized:]
    if len(body) < 2 or len(body[-1].fields()) < len(body):
        return None
    square = _square([*map(str, range(len(body)))], [row.fields() for row in body])
    return None if square and _is_surely_headed(square) and named_square(body) else square


def named_square(rows: list[Span]) -> Square | None:
    """A square under its names, which are in a row or one a line; and perhaps under its size."""
    size = lone_number(rows[0]) if rows[1:] else None
    if size is None:
        return _under_a_list(rows) or _under_a_row(rows)
    square = _under_a_list(rows[1:]) or _under_a_row(rows[1:])
    has_names = square and not any(is_number(Span(name)) for name in square.names)
    return square if square and has_names and len(square.names) == size else None


def loose_square(rows: list[Span]) -> Square | None:
    """Rows that may begin with a name, and may begin or end at the diagonal, or next to it."""
    if max(len(row.fields()) for row in rows[:2] + rows[-1:]) < len(rows) - 2:
        return None  # Its longest row would be among these, so a long list need not be split.
    grid = [row.filled_fields() or [row] for row in rows]
    size = lone_number(rows[0])
    if size == len(rows) - 1 > 0:
        del grid[0]
    names = [row[0].text for row in grid]
    if is_named := len(set(names) - {""}) == len(grid) and not any(is_number(r[0]) for r in grid):
        grid = [row[1:] for row in grid]
    elif size == len(rows) > 3:  # A triangle that stops short of the diagonal has a row fewer.
        grid = [*grid[1:], []] if len(grid[-1]) == 1 else [[], *grid[1:]]
    if len(grid) < 3 or sum(not (is_number(c) or is_nothing(c)) for row in grid for c in row) > 1:
        return None
    if not grid[0] and all(row and is_zero(row[-1]) for row in grid[1:]):
        return None  # The rows reach the diagonal, so the first is a title.
    widths, count, blank = [*map(len, grid)], len(grid), [Span("")]
    if widths in ([*range(count)], [*range(1, count + 1)], [count] * count):
        cells = [row + blank * (count - len(row)) for row in grid]
    elif widths[::-1] in ([*range(count)], [*range(1, count + 1)]):
        cells = [blank * (count - len(row)) + row for row in grid]
    else:
        return None
    square = Square(names if is_named else [*map(str, range(count))], cells)
    return square if square.has_empty_diagonal else None


def _under_a_list(rows: list[Span]) -> Square | None:
    """A line for each name, and then a row for each. No word of a name is a number."""
    size = len(rows) // 2
    if size < 3 or len(rows) % 2 or len(rows[-1].filled_fields()) != size:
        return None
    lines = [row.filled_fields() if row.separator else [row.stripped()] for row in rows[:size]]
    names = [line[0] for line in lines if len(line) == 1]
    texts = [name.text for name in names if not any(map(is_number, name.fields()))]
    return _square(texts, [row.fields() for row in rows[size:]]) if len({*texts}) == size else None


def _under_a_row(rows: list[Span]) -> Square | None:
    """The names are along the top, and perhaps down the side too."""
    top, size = [field.text for field in rows[0].filled_fields()], len(rows) - 1
    if size < 2 or len(top) - size not in (0, 1) or len({*top[-size:]} - {""}) != size:
        return None
    names, grid = top[-size:], [row.fields() or [row] for row in rows[1:]]
    side, rest = [row[0].text for row in grid], [row[1:] for row in grid]
    if not top[0] and sorted(side) == sorted(names):  # The rows may be in another order.
        side, rest = names, list(map(dict(zip(side, rest, strict=True)).__getitem__, names))
    is_indexed = not top[0] and side == [*map(str, range(size))]  # As pandas numbers the rows.
    if (side == names or is_indexed) and (square := _square(names, rest)):
        is_numeric = len(top) > size and is_number(Span(names[0]))
        whole = _square(top, [rows[0].fields(), *grid]) if is_numeric else None
        # The first row of any symmetric table is also its first column.
        is_bare = whole and whole.has_empty_diagonal and not _has_a_blank_corner(whole)
        is_mistyped = is_numeric and re.search(r"\s\d", top[0])  # A cell such as `about 0`.
        return None if (is_bare or is_mistyped) and not _is_numbered(names) else square
    return _square(names, grid) if len(top) == size else None


def _has_a_blank_corner(square: Square) -> bool:
    """Whether the corner is blank, though the rest of the diagonal is not."""
    return not square.cells[0][0].text and bool(square.cells[-1][-1].text)


def _is_surely_headed(square: Square) -> bool:
    """Whether the first row names the columns, and cannot well be distances."""
    top, second = ([cell.text for cell in row[1:]] for row in square.cells[:2])
    in_order = sorted(top, key=lambda name: (len(name), name))
    if not all(is_number(cell) or is_nothing(cell) for cell in square.cells[0][1:]):
        return True
    if _has_a_blank_corner(square):
        return _is_numbered(in_order) or top == in_order
    # Evenly spaced places on a line are 1, 2, 3 apart, and so they are in the second row too.
    return len(top) > 3 and _is_numbered(top) and second[1:] != top[:-1]


def _is_numbered(names: list[str]) -> bool:
    return names in ([*map(str, range(first, first + len(names)))] for first in (0, 1))


def _square(names: list[str], grid: list[list[Span]]) -> Square | None:
    size = len(names)
    if any(len(row) < size or any(cell.text for cell in row[size:]) for row in grid):
        return None
    square = Square(names, [row[:size] for row in grid])
    is_numeric = all(is_number(cell) or is_nothing(cell) for row in grid for cell in row)
    return square if is_numeric or square.has_empty_diagonal else None
