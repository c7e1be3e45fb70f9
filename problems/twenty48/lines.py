"""A row or a column of 2048 as one number, and tables of what becomes of each.

A tile's rank is its power of two, and a gap has rank 0. A line is four ranks of four bits each,
with the leftmost, or the top one, lowest.

>>> slid([1, 1, 1, 2])
[2, 1, 2, 0]
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product

Lines = tuple[int, int, int, int]

TOP_RANK = 15
"""Two tiles of 32,768 do not merge."""

_GAP, _PAIR, _DISORDER = 30, 60, 1


def packed(ranks: Sequence[int]) -> int:
    return ranks[0] | ranks[1] << 4 | ranks[2] << 8 | ranks[3] << 12


def rank_at(line: int, place: int) -> int:
    return line >> 4 * place & 15


def transposed(lines: Lines) -> Lines:
    """The columns of these rows, or the rows of these columns."""
    return _across(lines, 0), _across(lines, 1), _across(lines, 2), _across(lines, 3)


def _across(lines: Lines, at: int) -> int:
    a, b, c, d = lines
    return rank_at(a, at) | rank_at(b, at) << 4 | rank_at(c, at) << 8 | rank_at(d, at) << 12


def slid(ranks: Sequence[int]) -> list[int]:
    """The line after a move towards its start. A tile merges once at most."""
    line: list[int] = []
    may_merge = False
    for rank in filter(None, ranks):
        if may_merge and line[-1] == rank < TOP_RANK:
            line[-1], may_merge = rank + 1, False
        else:
            line.append(rank)
            may_merge = True
    return line + [0] * (4 - len(line))


def promise(ranks: Sequence[int]) -> int:
    """How good a line is to play on: it has gaps, equal neighbours, and its tiles in order."""
    tiles = [rank for rank in ranks if rank]
    pairs = sum(one == other for one, other in pairwise(tiles))
    steps = [other**3 - one**3 for one, other in pairwise(ranks)]
    disorder = min(
        sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)
    )
    return _GAP * ranks.count(0) + _PAIR * pairs - _DISORDER * disorder


@cache
def tables() -> "tuple[array[int], array[int], array[int]]":
    """For each line: the line after a move to its start, and to its end; its promise, above 0."""
    lines = [ranks[::-1] for ranks in product(range(16), repeat=4)]
    mirrored = [packed(ranks[::-1]) for ranks in lines]
    to_start = array("H", (packed(slid(ranks)) for ranks in lines))
    to_end = array("H", (mirrored[to_start[mirror]] for mirror in mirrored))
    promises = [promise(ranks) for ranks in lines]
    least = min(promises)
    return to_start, to_end, array("i", (each - least + 1 for each in promises))
