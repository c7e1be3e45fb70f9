"""`bisect`. It looks at the same items as there, so even a row out of order gives its answer."""

import bisect
from typing import Any

from searchkit.compiler.library.primitives import decline, defines, refuse, replaces, whole


def _bisect(row: Any, new: Any, lo: Any, hi: Any, key: Any, after_equals: bool) -> int:
    if isinstance(row, dict):
        refuse("bisecting {}", row)
    if whole(lo) < 0:
        raise ValueError
    if hi is not None and whole(hi) < 0:
        decline("bisect() was given a negative end")
    low: int = whole(lo)
    high = len(row) if hi is None else whole(hi)
    while low < high:
        middle = (low + high) // 2
        rank = row[middle] if key is None else key(row[middle])
        if (not new < rank) if after_equals else (rank < new):
            low = middle + 1
        else:
            high = middle
    return low


@replaces(bisect.bisect_left)
def _bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _bisect(a, x, lo, hi, key, False)


@replaces(bisect.bisect_right)
def _bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _bisect(a, x, lo, hi, key, True)


def _insert(row: Any, place: int, new: Any) -> None:
    if isinstance(row, list) and defines(row, "insert"):  # Here, that would be the list's own.
        refuse("insort() into {}", row)
    row.insert(place, new)


@replaces(bisect.insort_left)
def _insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _bisect_left(a, x if key is None else key(x), lo, hi, key=key)
    _insert(a, place, x)


@replaces(bisect.insort_right)
def _insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _bisect_right(a, x if key is None else key(x), lo, hi, key=key)
    _insert(a, place, x)
