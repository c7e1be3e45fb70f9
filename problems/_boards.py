"""What the readers of numbered boards share."""

from typing import Any

from problems._reading import Span, numeral, shown
from searchkit import InputError

_EMPTY = ("", ".", "_", "__", "x", "-", "-1", "*", "?", "#", "·", "none", "null")


def number_in(cell: Span) -> int | None:
    """The number in a cell, which is 0 if it is empty; None if it holds anything else."""
    return 0 if cell.text.lower() in _EMPTY else numeral(cell.text)


def value_cells(board: Any, what: str) -> list[list[Span]]:
    """The cells of rows of numbers; or of one run of them, as one row."""
    try:
        items = list(board)
    except TypeError:
        raise InputError(f"a {what} is text, numbers or rows of them, not {shown(board)}") from None
    nested = all(hasattr(item, "__len__") for item in items)
    nested = nested and not all(isinstance(item, str) and len(item) < 3 for item in items)
    if not (items and all(map(len, items if nested else ()))):
        raise InputError(f"the {what} has an empty row")
    return [[Span(str(cell).strip()) for cell in row] for row in (items if nested else [items])]


def flattened(grid: list[list[Span]], width: int) -> list[Span]:
    """The cells row by row, if every row has `width` of them."""
    for row in grid:
        if len(row) != width:
            at = row[width] if len(row) > width else row[-1].part(len(row[-1].text))
            raise at.error(f"this row has {len(row)} cells, and should have {width}")
    return [cell for row in grid for cell in row]


def digit(cell: Span, most: int, what: str) -> int:
    """The number in a cell of a board, or 0 if that is empty."""
    if (number := number_in(cell)) is None or number > most:
        raise cell.error(f"unknown {what} {cell!r}: write 1 to {most}, or 0 . or _ for no {what}")
    return number
