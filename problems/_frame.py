"""A grid of short texts in a frame."""

from collections.abc import Sequence


def framed(cells: Sequence[str], columns: int) -> str:
    """`cells`, row by row, aligned to the right."""
    width = max(len(str(len(cells) - 1)), *map(len, cells))
    rows = [
        " ".join(cell.rjust(width) for cell in cells[at : at + columns])
        for at in range(0, len(cells), columns)
    ]
    rule = "─" * (len(rows[0]) + 2)
    return "\n".join([f"┌{rule}┐", *(f"│ {row} │" for row in rows), f"└{rule}┘"])
