"""A maze's symbols as a rectangle, before anything is known of what they mean.

Nothing here loops over the cells in Python, so that a large maze is read as fast as it is copied.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from problems._reading import Span, shown, stated_size, without_prose
from problems.maze.plan import check_size
from searchkit import InputError

FLOORS = ".0O_-·░⬜"
"""The usual symbols for floor, other than a space."""

_DIGITS = bytes.maketrans(bytes(range(10)) + b"0123456789", b"0123456789" + bytes(range(10)))
_WORDS = {"": " ", "true": "1", "false": "0"}
_TOO_LONG = "\ufffe"


class Sheet(NamedTuple):
    """One symbol a cell, row by row, with the rows of text that they came from, if any."""

    symbols: str
    width: int
    rows: Sequence[Span] = ()
    pitch: int = 1
    """How many characters apart the cells of a row are; 0 where they are fields."""
    notes: tuple[str, ...] = ()

    def locate(self, row: int, column: int) -> Span:
        """The text of a cell."""
        if not self.rows:
            return Span(self.symbols[row * self.width + column])
        span = self.rows[row]
        if self.pitch:
            return span.part(column * self.pitch, column * self.pitch + 1)
        fields = span.fields()
        return fields[column] if column < len(fields) else span.part(len(span.text))


def symbol(value: Any) -> str:
    """The symbol for a value in a matrix: its digit, where it has one."""
    if isinstance(value, str):
        return _field_symbol(value)
    return chr(_DIGITS[int(value)]) if value in range(256) else _TOO_LONG


def sheet_of_array(array: Any) -> Sheet:
    """From a NumPy array."""
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        return sheet_of_rows(array.tolist())
    check_size(*array.shape)
    if array.dtype.kind == "b" or (array.min() >= 0 and array.max() <= 255):
        small = array.astype("uint8", copy=False)
        if array.dtype.kind != "f" or (small == array).all():
            return Sheet(small.tobytes().translate(_DIGITS).decode("latin-1"), array.shape[1])
    return sheet_of_rows(array.tolist())


def sheet_of_rows(rows: Iterable[Any]) -> Sheet:
    """From strings, or from lists of numbers or symbols."""
    try:
        lines = [_row_symbols(number, row) for number, row in enumerate(rows)]
    except TypeError:
        raise InputError(f"a maze is text, rows or an array, not {shown(rows)}") from None
    check_size(len(lines), len(lines[0]) if lines else 0)
    for number, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(f"row {number} has {len(line)} cells, and row 0 has {len(lines[0])}")
    return Sheet("".join(lines), len(lines[0]))


def _row_symbols(number: int, row: Any) -> str:
    if isinstance(row, str):
        return row
    if isinstance(row, bytes | bytearray):
        return row.translate(_DIGITS).decode("latin-1")
    line = "".join(map({value: symbol(value) for value in set(row)}.__getitem__, row))
    if (column := line.find(_TOO_LONG)) >= 0:
        raise InputError(
            f"cell ({number}, {column}) is {shown(row[column])}: "
            "a cell is one symbol, or a whole number from 0 to 255"
        )
    return line


def sheet_of_text(found: Sequence[Span], alphabet: str) -> Sheet:
    """From rows of text, above which may be a title and a size, and below which remarks."""
    rows, notes = without_prose(found, alphabet)
    size, body = stated_size(rows[0]), [row for row in rows[1:] if row.text]
    if size and body:
        lone = len(body[0].fields()) if len(body[0].text) < 20 else None
        if len(rows[0].text.rstrip(",;\t ")) != len(body[0].text) and lone != 2:
            rest, _ = without_prose(rows[1:], alphabet)
            sheet = _rectangle(rest, found, [*notes, f"line {rows[0].line} is the size"])
            height = len(sheet.symbols) // sheet.width
            if size == (min(height, sheet.width), max(height, sheet.width)):
                return sheet
            if not set(rows[0].text) <= set("012 \t,;"):
                raise rows[0].error(f"the size is {rows[0]!r}, but {height}×{sheet.width} follow")
    return _rectangle(rows, found, notes)


def _rectangle(rows: list[Span], found: Sequence[Span], notes: list[str]) -> Sheet:
    filled = [row for row in rows if not row.is_blank]
    text = "\n".join(row.text for row in filled)
    has_floor = any(floor in text for floor in FLOORS + "o")
    if _has_fields(filled, text, has_floor):
        rows = filled if has_floor else [row for row in rows if row.text.strip()]
        lines, pitch = [_fields_symbols(row) for row in rows], 0
    else:
        rows, pitch = _dedented(filled if _has_own_floor(filled, text) else _kept(rows, found)), 1
        if len(filled) > 2 and " " in text and not any(row.text[1::2].strip() for row in rows):
            pitch = 2
        lines = [row.text.rstrip("\t")[::pitch] for row in rows]
    spacious = pitch and not _has_own_floor(filled, text)
    if not spacious:
        lines = [line.rstrip() for line in lines] if has_floor else lines
    lengths = Counter(map(len, lines))
    width = max(lengths) if spacious else lengths.most_common(1)[0][0]
    check_size(len(lines), width)
    if spacious:
        width = _trimmed_width(lines, width)
        lines = [line[:width].ljust(width) for line in lines]
    for row, line in zip(rows, lines, strict=True):
        if len(line) != width:
            at = Sheet("", 0, [row], pitch).locate(0, min(width, len(line)))
            raise at.error(f"this row has {len(line)} cells, where others have {width}")
    sheet = Sheet("".join(lines), width, rows, pitch, tuple(notes))
    if has_floor and not pitch and (at := sheet.symbols.find(" ")) >= 0 and "." not in text:
        raise sheet.locate(*divmod(at, width)).error("this cell is empty: fill it in")
    return sheet


def _has_fields(rows: list[Span], text: str, has_floor: bool) -> bool:
    """Whether cells are parted by separators, quotes, or spaces that cannot be floor."""
    first = rows[0].part(0, len(rows[0].text[:4096].rstrip())).stripped()
    if first.separator or (rows[0].text.lstrip()[0] in "'\"" and len(first.text) < 2):
        return True
    parts = first.text.split()
    if len(parts) < 2 or not has_floor:
        return False
    if all(re.fullmatch(r"-?\d[\d.e+]*", part) for part in parts):
        return True
    return all(len(part) == 1 for row in rows[:50] for part in row.text[:200].split()) and (
        len({len(row.text.split()) for row in rows[:50]}) == 1 or "  " not in text.strip()
    )


def _has_own_floor(rows: list[Span], text: str) -> bool:
    """Whether floor has a symbol, and spaces are no more than margins."""
    has_floor = any(floor in text for floor in FLOORS + "o")
    return " " not in text or (has_floor and not any(" " in row.text.strip() for row in rows))


def _kept(rows: list[Span], found: Sequence[Span]) -> list[Span]:
    """The rows of a maze whose floor is spaces, so that a blank line may be all floor."""
    filled = [row for row in rows if not row.is_blank]
    widths = {len(row.text) for row in filled}
    trimmed = len(widths) > 1 and not any(row.text.endswith(" ") for row in filled)
    if trimmed and len(rows) != 2 * len(filled) - 1 and any(row.text[0] == " " for row in filled):
        return rows
    first, last = rows[0].offset, rows[-1].offset
    return [
        row
        for row in found
        if (row.text == " " * max(widths)) or (first <= row.offset <= last and not row.is_blank)
    ]


def _dedented(rows: list[Span]) -> list[Span]:
    """Without an indent. One space is no indent in a maze whose floor is spaces."""
    filled = [row.text for row in rows if not row.is_blank]
    indent = min(len(text) - len(text.lstrip()) for text in filled)
    if indent == 0 or (indent == 1 and any(" " in text.strip() for text in filled)):
        return rows
    return [row.part(indent) for row in rows]


def _trimmed_width(lines: list[str], width: int) -> int:
    """The width without stray spaces after the wall on the right, where there is such a wall."""
    ends = Counter(len(line.rstrip()) for line in lines)
    return max(ends) if 2 * ends[max(ends)] > len(lines) > 2 else width


def _fields_symbols(row: Span) -> str:
    text, separator = row.text, row.separator
    if text[1::2] == (separator or " ") * (len(text) // 2) and len(text) % 2:
        symbols = text[::2]
        if (separator or " ") not in symbols:
            return symbols
    if not separator and ("'" in text or '"' in text):
        parts = [field.text for field in row.fields()]
    else:
        parts = text.split(separator)
    return "".join(map(_field_symbol, parts))


@lru_cache(maxsize=1024)
def _field_symbol(field: str) -> str:
    text = Span(field).stripped().text.strip()
    if number := re.fullmatch(r"(\d)\.0*(?:e\+00)?", text):
        return number[1]
    return text if len(text) == 1 else _WORDS.get(text.lower(), _TOO_LONG)
