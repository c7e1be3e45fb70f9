"""A maze's symbols as a rectangle, before anything is known of what they mean.

Nothing here loops over the cells in Python, so that a large maze is read as fast as it is copied.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from problems._reading import Span, numeral, shown
from problems.maze.plan import check_size
from searchkit import InputError

WALLS = "#█%@X*W12■▓⬛"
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

    @property
    def border(self) -> str:
        text, width = self.symbols, self.width
        return text[:width] + text[-width:] + text[::width] + text[width - 1 :: width]

    def locate(self, row: int, column: int) -> Span:
        """The text of a cell."""
        if not self.rows:
            return Span(self.symbols[row * self.width + column])
        if self.pitch:
            return self.rows[row].part(column * self.pitch, column * self.pitch + 1)
        return [*(span := self.rows[row]).cells(), span.part(len(span.text))][: column + 1][-1]


def symbol(value: Any) -> str:
    """The symbol for a value in a matrix: its digit, where it has one."""
    if not isinstance(value, str):
        return chr(_DIGITS[int(value)]) if value in range(256) else _TOO_LONG
    text = Span(value).stripped().text.strip()
    if (number := numeral(text)) in range(10):
        return str(number)
    return text if len(text) == 1 else _WORDS.get(text.lower(), _TOO_LONG)


def sheet_of_lines(
    lines: list[str], rows: Sequence[Span] = (), pitch: int = 1, notes: Iterable[str] = ()
) -> Sheet:
    """From the symbols of each row, which must be equally many."""
    [(width, _)] = Counter(map(len, lines or [""])).most_common(1)
    check_size(len(lines), width)
    sheet = Sheet("".join(lines), width, rows, pitch, tuple(notes))
    for number, line in enumerate(lines):
        if len(line) != width:
            end = sheet.locate(number, min(width, len(line))) if rows else Span("")
            name = "this row" if rows else f"row {number}"
            raise end.error(f"{name} has {len(line)} cells, where others have {width}")
    return sheet


def sheet_of_array(array: Any) -> Sheet:
    """From a NumPy array."""
    if array.ndim == 2 and (kind := array.dtype.kind) in "biuf":
        check_size(*array.shape)
        if array.min() >= 0 and array.max() <= 255 and (kind != "f" or not (array % 1).any()):
            return Sheet(_row_symbols(0, array.astype("uint8").tobytes()), array.shape[1])
    return sheet_of_rows(array.tolist())


def sheet_of_rows(rows: Iterable[Any]) -> Sheet:
    """From strings, or from lists of numbers or symbols."""
    try:
        return sheet_of_lines([_row_symbols(number, row) for number, row in enumerate(rows)])
    except TypeError:
        raise InputError(f"a maze is text, rows or an array, not {shown(rows)}") from None


def _row_symbols(number: int, row: Any) -> str:
    if isinstance(row, str):
        return row
    if isinstance(row, bytes | bytearray):
        return row.translate(_DIGITS).decode("latin-1")
    line = "".join(map({value: symbol(value) for value in set(row)}.__getitem__, row))
    if (column := line.find(_TOO_LONG)) >= 0:
        wanted = "one symbol, or a whole number from 0 to 255"
        raise InputError(f"cell ({number}, {column}) is {shown(row[column])}: a cell is {wanted}")
    return line
