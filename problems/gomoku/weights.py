"""What the shapes and threats of an empty cell are worth."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Points for each of a cell's four shapes, then for its threat, in the order of their kinds."""

    shapes: tuple[int, ...]
    threats: tuple[int, ...]
    turn: int = 0
    """Points for being the player to move."""


# For the player to move and for the other one. benchmarks/gomoku_tuning.py fits these together,
# so only a cell's total means anything: a negative threat offsets its shapes.
MOVING = Weights(
    shapes=(0, 0, 1, 18, 120, 163, 18, 157, 200, 0),
    threats=(0, -90, -86, 204, 440, 180, 221, 546, 0, 0),
    turn=47,
)
WAITING = Weights(
    shapes=(0, -1, 0, 17, 116, 161, 47, 206, 403, 0),
    threats=(0, -91, -93, 162, 353, 93, 168, 467, 289, 0),
)

# For choosing which move to search first.
URGENCY = Weights((0, 0, 1, 2, 6, 6, 14, 10, 100, 900), (0, 0, 0, 0, 40, 0, 4, 70, 200, 0))
