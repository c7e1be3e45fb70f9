"""Where a selective search spends its depth, which it counts in fractions of a move."""

import math
from typing import Final

PLY: Final = 8
"""The depth of one move among many."""

MOST_PLIES: Final = 500
"""How far from the root threats are answered, should they never run out."""

_LOG: Final = bytes(round(PLY * math.log(max(number, 1))) for number in range(64))


def price(choices: int) -> int:
    """The depth that a move uses up: the fewer `choices` there were, the less."""
    return max(1, min(PLY, _log(choices) // 3))


def reduction(depth: int, tried: int) -> int:
    """How much less deep to look at first, at a move that comes after `tried` others."""
    return _log(tried) * _log(depth // PLY + 1) // PLY


def patience(depth: int) -> int:
    """How many moves to try off the best line before giving up on the rest."""
    return 5 + depth * depth // (PLY * PLY // 2)


def allowance(ply: int) -> int:
    """How many states to expand past the depth, below one that is so far from the root."""
    return max(16, 4096 >> min(ply, 12))


def _log(number: int) -> int:
    return _LOG[min(number, len(_LOG) - 1)]
