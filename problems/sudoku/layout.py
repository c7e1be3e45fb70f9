"""The units of a sudoku: first the rows, then the columns, then the boxes."""

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}
"""For each side, the height and width of a box."""


def homes_of_cells(side: int) -> list[tuple[int, int, int]]:
    """For each cell, the numbers of its three units."""
    high, wide = BOXES[side]
    return [
        (row, side + column, 2 * side + row // high * high + column // wide)
        for row in range(side)
        for column in range(side)
    ]
