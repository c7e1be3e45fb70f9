"""What the shapes and threats of an empty cell are worth."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Points for each of a cell's four shapes, then for its threat, in the order of their kinds."""

    shapes: tuple[int, ...]
    threats: tuple[int, ...]
    turn: int = 0
    """Points for being the player to move."""


# For the player to move and for the other one. benchmarks/gomoku_tuning.py fits these.
MOVING = Weights(
    shapes=(0, 0, -2, 10, 71, 99, -33, 124, 200, 0),
    threats=(0, -44, -36, 183, 394, 100, 189, 625, 0, 0),
    turn=32,
)
WAITING = Weights(
    shapes=(0, 0, -3, 10, 71, 102, 39, 128, 204, 0),
    threats=(0, -47, -48, 101, 259, 74, 148, 253, 196, 0),
)

# For choosing which move to search first.
URGENCY = Weights((0, 0, 1, 2, 6, 6, 14, 10, 100, 900), (0, 0, 0, 0, 40, 0, 4, 70, 200, 0))
