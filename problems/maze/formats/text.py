"""From a maze in text to its sheet: which lines are rows, and where in them the cells are.

Cells are either *fields*, parted by separators or spaces, or *characters*. Only among characters
can a space be floor, and then an editor may have trimmed it from the end of a row.
"""

import re
from collections import Counter
from collections.abc import Sequence

from problems._reading import Span, stated_size, without_prose
from problems.maze.formats.sheet import FLOORS, Sheet, sheet_of_lines, symbol
from problems.maze.plan import check_size

_SAMPLE = 4096
_FLOAT = re.compile(r"(?:^| )\d\.(?:0+(?:e\+00)?)?(?: |$)")


def sheet_of_text(found: Sequence[Span], alphabet: str) -> Sheet:
    """From rows of text, above which may be a title and a size, and below which remarks."""
    rows, notes = without_prose(found, alphabet)
    if len(rows) > 1 and (size := stated_size(rows[0])):
        rest, _ = without_prose(rows[1:], alphabet)
        if not _alike(rows[0], rest[0]):
            sheet = _rectangle(rest, found, [*notes, f"line {rows[0].line} is the size"])
            height = len(sheet.symbols) // sheet.width
            if size == (min(height, sheet.width), max(height, sheet.width)):
                return sheet
            if size[0] > 2:  # Otherwise it may be a row that is too short.
                raise rows[0].error(f"the size is {rows[0]!r}, but {height}×{sheet.width} follow")
    return _rectangle(rows, found, notes)


def _alike(numbers: Span, row: Span) -> bool:
    """Whether a line of one or two numbers has the shape of the row after it."""
    ours, theirs = (_filled_fields(each.part(0, _SAMPLE)) for each in (numbers, row))
    return [len(field.text) for field in ours] == [len(field.text) for field in theirs]


def _filled_fields(row: Span) -> list[Span]:
    return [field for field in row.fields() if field.text]


def _rectangle(rows: list[Span], found: Sequence[Span], notes: list[str]) -> Sheet:
    rows = _unwrapped(rows)
    filled = [row for row in rows if not row.is_blank]
    text = "".join(row.text for row in filled)
    has_floor = any(floor in text for floor in FLOORS + "o")
    if _has_fields(filled, has_floor):
        rows = filled if has_floor else [row for row in rows if row.text.strip()]
        lines = [_field_symbols(row).rstrip(" " if has_floor else "") for row in rows]
        sheet = sheet_of_lines(lines, rows, 0, notes)
        if has_floor and "%" not in text and (at := sheet.symbols.find(" ")) >= 0:
            raise sheet.locate(*divmod(at, sheet.width)).error("this cell is empty: fill it in")
        return sheet
    if has_floor and not any(" " in row.text.strip() for row in filled):
        rows = [row.stripped() for row in filled]
        return sheet_of_lines([row.text for row in rows], rows, 1, notes)
    return _with_spaces(_dedented(_with_blank_rows(rows, found)), notes)


def _unwrapped(rows: list[Span]) -> list[Span]:
    """Without the quotes or commas around each row, if a spreadsheet held it in one cell."""
    first = rows[0].text.strip()
    if first[-1] not in "\"',;\t" and not rows[0].text.endswith("\t"):
        return rows
    fields = _filled_fields(rows[0])
    if len(fields) != 1 or len(fields[0].text) < 2:
        return rows
    bare = [row.part(0, len(row.text.rstrip(",;\t"))) for row in rows]
    return [row.stripped() if row.text.lstrip().startswith(("'", '"')) else row for row in bare]


def _has_fields(rows: list[Span], has_floor: bool) -> bool:
    first = rows[0].part(0, _SAMPLE).stripped()
    if first.separator or any(quote in first.text for quote in "'\""):
        return True
    parts = first.text.split()
    if len(parts) < 2 or not has_floor:
        return False
    if all(part.lstrip("-").isdigit() for part in parts) or _FLOAT.search(first.text):
        return True
    shapes = {re.sub(r"\S", "x", row.text[:200].rstrip()) for row in rows[:50]}
    tight = not any("  " in shape.strip() for shape in shapes)
    return not any("xx" in shape for shape in shapes) and (tight or len(shapes) == 1)


def _field_symbols(row: Span) -> str:
    text, separator = row.text, row.separator
    gap = separator or " "
    if len(text) % 2 and text[1::2] == gap * (len(text) // 2) and gap not in text[::2]:
        return text[::2]
    quoted = not separator and ("'" in text or '"' in text)
    parts = [field.text for field in row.fields()] if quoted else text.split(separator)
    return "".join(map({part: symbol(part) for part in set(parts)}.__getitem__, parts))


def _with_spaces(rows: list[Span], notes: list[str]) -> Sheet:
    """From characters among which a space is floor."""
    lines, pitch = [row.text for row in rows], 1
    if len(lines) > 2 and not any(line[1::2].strip() for line in lines):
        edges = (lines[0].rstrip() + " " + lines[-1].rstrip()).split()
        if 8 * len(edges) >= 7 * max(map(len, lines)):  # Walls such as `# # # #` all around.
            lines, pitch = [line[::2] for line in lines], 2
            notes = [*notes, "cells are two characters apart"]
    width = max(map(len, lines))
    ends = Counter(len(line.rstrip()) for line in lines)
    if 2 * ends[max(ends)] > len(lines) > 2:  # Spaces beyond the wall on the right are strays.
        width = max(ends)
    check_size(len(lines), width)
    return sheet_of_lines([line[:width].ljust(width) for line in lines], rows, pitch, notes)


def _with_blank_rows(rows: list[Span], found: Sequence[Span]) -> list[Span]:
    """Keep the blank lines that are rows of floor: whole, or trimmed in a maze with no border."""
    filled = [row for row in rows if not row.is_blank]
    widths = {len(row.text) for row in filled}
    trimmed = len(widths) > 1 and not any(row.text.endswith(" ") for row in filled)
    borderless = len({row.text[0] == " " for row in filled}) == 2
    if trimmed and borderless and (len(rows) != 2 * len(filled) - 1):
        return rows
    spaces = [row for row in found if row.text == " " * max(widths)]
    return sorted(filled + spaces, key=lambda row: row.offset)


def _dedented(rows: list[Span]) -> list[Span]:
    """Without an indent. One space is taken for a column of floor."""
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if not row.is_blank)
    return [row.part(indent) for row in rows] if indent > 1 else rows
