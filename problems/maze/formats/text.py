"""From a maze in text to its sheet: which lines are rows, and where in them the cells are.

cells        parted by separators or spaces; as trimmed-cells, less empty rows at top and bottom
characters   one a cell, less an indent and stray spaces; a space is floor, and may be trimmed
spaced       the same, but only every other character
exact        every character, the indent too
"""

import re
from collections import Counter

from problems._options import two_readings
from problems._reading import Span, is_prose, stated_size, without_labels, without_prose
from problems.maze.formats.sheet import FLOORS, WALLS, Sheet, sheet_of_lines, symbol
from problems.maze.plan import check_size

_SAMPLE = 4096
_MOST_NUMBERS = 20
_NUMBERS = re.compile(r"[\s,]*+-?\d[-\d\s,]*")
_FLOAT = re.compile(r"(?:^| )\d\.(?:0+(?:e\+00)?)?(?: |$)")
_RULE = re.compile(r"\s*([-=_~*])\1\1+\s*")
_EMPTY_ROWS = {
    "cells": "a maze whose empty rows at the top or bottom are floor",
    "trimmed-cells": "a maze without those rows",
}
_LAST_COLUMN = {
    "cells": "a maze whose empty last column is floor",
    "trimmed-cells": "a maze whose rows each end in a separator",
}
_SPACING = {"characters": "a cell for each character", "spaced": "a cell for every other one"}
_MARGINS = {
    "characters": "a maze without the spaces at its sides",
    "exact": "a maze in which those are floor",
}


def sheet_of_text(found: list[Span], alphabet: str, format: str | None) -> Sheet:
    """From rows of text, above which may be a title and a size, and below which remarks."""
    rows, notes = without_prose(found, alphabet)
    width = len(_filled(rows[0]))
    if (cells := without_labels(rows, width < 3 or str(width - 1) in alphabet)) is not rows:
        below = [row for row in found if row.offset > rows[-1].offset]
        return _rectangle(cells, cells + below, [*notes, "the columns are numbered"], "cells")
    _check_asides(found, rows)
    for rule in filter(None, {_RULE.fullmatch(row.text) for row in (rows[0], rows[-1])}):
        if all(_RULE.fullmatch(row.text) for row in rows if rule[1] in row.text):
            unruled = [row for row in found if rule[1] not in row.text or is_prose(row, alphabet)]
            if any(is_prose(row, alphabet) for row in unruled):  # It underlines a title.
                return sheet_of_text(unruled, alphabet, format)
    if rows[3:] and rows[0].text.strip() == "1" and len(rows) - 2 in (stated_size(rows[1]) or ()):
        del rows[0]  # It counts the mazes.
    sides = [row.text.strip() for row in rows[:2]]
    if str(len(rows) - 2) in sides and all(map(str.isdecimal, sides)) and len(rows) > 4:
        rows = [rows[0]._replace(text=" ".join(sides)), *rows[2:]]  # The size is on two lines.
    if len(rows) > 1 and (size := stated_size(rows[0])):
        rest, _ = without_prose(rows[1:], alphabet)
        if stated_size(rest[0]) and len(_filled(rest[0])) == 2 < min(size):
            raise rest[0].error(f"{rest[0]!r} is neither a row nor one of the two ends")
        widths = ([len(each.text) for each in _filled(row)] for row in (rows[0], rest[0]))
        if next(widths) != next(widths):  # Otherwise it is a row like the next.
            sheet = _rectangle(rest, found, [*notes, f"line {rows[0].line} is the size"], format)
            height = len(sheet.symbols) // sheet.width
            if size == (min(height, sheet.width), max(height, sheet.width)):
                return sheet
            top, second = rows[0].text.strip(), rest[0].text.strip()
            is_wall = top.isdecimal() and len(top) == len(second)
            if size[0] > 2 and not is_wall:  # Otherwise it may be a row, perhaps too short.
                raise rows[0].error(f"the size is {rows[0]!r}, but {height}×{sheet.width} follow")
    _check_numbers(rows)
    return _rectangle(rows, found, notes, format)


def _check_numbers(rows: list[Span]) -> None:
    """Numbers above a maze or below it are no row, though spaces could fill one out."""
    outer = rows[:_MOST_NUMBERS] + rows[_MOST_NUMBERS:][-_MOST_NUMBERS:]
    widest = max(len(row.text.strip()) for row in outer)
    numbers = [row for row in outer if len(row.text) < widest and _NUMBERS.fullmatch(row.text)]
    others = "".join(row.text.strip() for row in outer if row not in numbers)
    for row in numbers:
        has_spaces = " " in row.text.strip() and not re.search(r"[\s,;]", others)
        if has_spaces or not re.search(r"\d", others):
            raise row.error(f"{row!r} is no row of the maze, nor its size or an end: take it out")


def _check_asides(found: list[Span], rows: list[Span]) -> None:
    """Words in a line of wall, such as `###exit###`, make it no title."""
    above, below = found.index(rows[0]), found.index(rows[-1]) + 1
    for aside in found[max(above - 1, 0) : above] + found[below : below + 1]:
        text = aside.text.rstrip()
        is_walled = text and text[0] == text[-1] in WALLS and text[0] in rows[0].text
        if is_walled and len(text) == len(rows[0].text.rstrip()):
            raise aside.error(f"{aside!r} is as wide as the maze, but has words in place of cells")


def _filled(row: Span) -> list[Span]:
    return [field for field in row.part(0, _SAMPLE).fields() if field.text]


def _rectangle(rows: list[Span], found: list[Span], notes: list[str], form: str | None) -> Sheet:
    is_wrapped = rows[0].text.rstrip(" ").endswith(tuple("\"',;\t"))
    if is_wrapped and len(first := _filled(rows[0])) == 1 and len(first[0].text) > 1:
        bare = (row.part(0, len(row.text.rstrip(",;\t"))) for row in rows)  # Each was one cell.
        rows = [row.stripped() if row.text.lstrip().startswith(("'", '"')) else row for row in bare]
    filled = [row for row in rows if not row.is_blank]
    has_floor = any(floor in row.text for row in filled for floor in FLOORS + "o")
    if form in ("cells", "trimmed-cells") or (not form and _has_fields(filled, has_floor)):
        empty = [] if has_floor else [row for row in found if row.is_blank and row.separator]
        inner = [row for row in empty if filled[0].offset < row.offset < filled[-1].offset]
        edges = {filled[0 if row.offset < filled[0].offset else -1] for row in {*empty} - {*inner}}
        if not form and any(_field_symbols(edge).strip(WALLS) for edge in edges):
            raise two_readings(_EMPTY_ROWS)
        rows = sorted(filled + (empty if form == "cells" else inner), key=lambda row: row.offset)
        lines = [_field_symbols(row).rstrip(" " if has_floor else "") for row in rows]
        if not has_floor and form != "cells" and _may_end_in_separators(lines):
            if not form:
                raise two_readings(_LAST_COLUMN)
            lines = [line[:-1] for line in lines]
        sheet = sheet_of_lines(lines, rows, 0, notes)
        if has_floor and "%" not in sheet.symbols and (at := sheet.symbols.find(" ")) >= 0:
            raise sheet.locate(*divmod(at, sheet.width)).error("this cell is empty: fill it in")
        return sheet
    if has_floor and form != "exact" and not any(" " in row.text.strip() for row in filled):
        rows = [row.stripped() for row in filled]
        return sheet_of_lines([row.text for row in rows], rows, 1, notes)
    return _with_spaces(_with_blank_rows(rows, found), notes, form)


def _may_end_in_separators(lines: list[str]) -> bool:
    """Whether the last column is empty, and would give a way round a wall in the one before it."""
    before = "".join(line[-2:-1] for line in lines).strip(WALLS)
    return all(line.endswith(" ") for line in lines) and any(cell in WALLS for cell in before)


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
    is_mixed = re.search(r"\S +\S", text) if gap == "\t" else gap == " " and {*"'\""} & {*text}
    parts = [cell.text for cell in row.cells()] if is_mixed else text.split(separator)
    return "".join(map({part: symbol(part) for part in set(parts)}.__getitem__, parts))


def _with_spaces(rows: list[Span], notes: list[str], form: str | None) -> Sheet:
    """From characters among which a space is floor."""
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if not row.is_blank)
    indent = indent if indent > 1 and form != "exact" else 0  # One space is a column of floor.
    rows = [row.part(indent) for row in rows]
    lines, pitch = [row.text for row in rows], 1
    may_be_spaced = len(lines) > 1 < len(lines[0]) and not any(line[1::2].strip() for line in lines)
    if form == "spaced" or (may_be_spaced and not form):
        walls = (lines[0].rstrip() + " " + lines[-1].rstrip()).split()
        if form or (len(lines) > 2 and 8 * len(walls) >= 7 * max(map(len, lines))):  # As `# # # #`.
            lines, pitch = [line[::2] for line in lines], 2
            notes = [*notes, "cells are two characters apart"]
        if not form and (pitch == 1 or len(walls) < 8):
            raise two_readings(_SPACING)
    longest, ends = max(map(len, lines)), Counter(len(line.rstrip()) for line in lines)
    has_right_wall = 2 * ends[max(ends)] > len(lines) > 2 and form != "exact"
    check_size(len(lines), width := max(ends) if has_right_wall else longest)
    sheet = sheet_of_lines([line[:width].ljust(width) for line in lines], rows, pitch, notes)
    cut = [side for side, lost in ((0, indent), (width - 1, longest - width)) if lost]
    if not form and any(_has_two_gaps(sheet.symbols[at::width]) for at in cut):
        raise two_readings(_MARGINS)
    return sheet


def _has_two_gaps(side: str) -> bool:
    """Whether a path could leave the maze on this side, and come in again."""
    return sum(cell not in WALLS for cell in side) > 1


def _with_blank_rows(rows: list[Span], found: list[Span]) -> list[Span]:
    """Keep the blank lines that are rows of floor: whole, or trimmed in a maze with no border."""
    filled = [row for row in rows if not row.is_blank]
    widths = {len(row.text) for row in filled}
    trimmed = len(widths) > 1 and not any(row.text.endswith(" ") for row in filled)
    borderless = len({row.text[0] == " " for row in filled}) == 2
    if trimmed and borderless and (len(rows) != 2 * len(filled) - 1):
        return rows
    spaces = [row for row in found if row.text == " " * max(widths)]
    return sorted(filled + spaces, key=lambda row: row.offset)
