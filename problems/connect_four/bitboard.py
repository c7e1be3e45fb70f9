"""Sets of cells as the bits of one integer, seven to a column, from the bottom left.

The top bit of each column is never set, so that no line wraps around.

    6 13 20 27 34 41 48
    5 12 19 26 33 40 47
    ...
    0  7 14 21 28 35 42
"""

WIDTH, HEIGHT = 7, 6
STRIDE = HEIGHT + 1

COLUMN = (1 << HEIGHT) - 1
BOTTOM = sum(1 << STRIDE * column for column in range(WIDTH))
BOARD = BOTTOM * COLUMN
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth from the bottom."""


def playable(taken: int) -> int:
    """The lowest empty cell of each column."""
    return (taken + BOTTOM) & BOARD


def landing(taken: int, column: int) -> int:
    """The cell where a stone dropped into `column` comes to rest; none if it is full."""
    return playable(taken) & COLUMN << STRIDE * column


def completing(stones: int) -> int:
    """The cells, empty or not, that make four in a row with three of `stones`."""
    stones &= BOARD
    upright = stones << 1 & stones << 2 & stones << 3
    across = _along(stones, STRIDE) | _along(stones, STRIDE - 1) | _along(stones, STRIDE + 1)
    return (upright | across) & BOARD


def has_four(stones: int) -> bool:
    return bool(completing(stones) & stones)


def _along(stones: int, step: int) -> int:
    behind, ahead = stones << step, stones >> step
    two_behind = behind & (behind & BOARD) << step
    two_ahead = ahead & ahead >> step
    three_behind, three_ahead = behind & (two_behind & BOARD) << step, ahead & two_ahead >> step
    return three_behind | two_behind & ahead | behind & two_ahead | three_ahead
