"""What the shapes and threats of an empty cell are worth."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Points for each of a cell's four shapes, then for its threat, in the order of their kinds."""

    shapes: tuple[int, ...]
    threats: tuple[int, ...]
    turn: int = 0
    """Points for being the player to move."""


# For the player to move and for the other one. benchmarks/gomoku_tuning.py fits these.
MOVING = Weights((0, 1, 2, 4, 9, 10, 26, 22, 40, 0), (0, 0, 2, 6, 90, 0, 30, 150, 0, 0))
WAITING = Weights((0, 1, 2, 3, 7, 8, 18, 18, 20, 0), (0, 0, 2, 4, 30, 0, 16, 50, 20, 0))

# For choosing which move to search first.
URGENCY = Weights((0, 0, 1, 2, 6, 6, 14, 10, 100, 900), (0, 0, 0, 0, 40, 0, 4, 70, 200, 0))
