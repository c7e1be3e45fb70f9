"""`bisect`. It looks at the same items as there, so even a row out of order gives its answer."""

import bisect
from typing import Any

from searchkit.compiler.library.primitives import decline, refuse, replaces, whole


def _bounds(row: Any, low: Any, high: Any) -> tuple[int, int]:
    if isinstance(row, dict):
        refuse("bisecting {}", row)
    if whole(low) < 0:
        raise ValueError
    if high is not None and whole(high) < 0:
        decline("bisect() was given a negative end")
    return whole(low), len(row) if high is None else whole(high)


@replaces(bisect.bisect_left)
def _bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    low, high = _bounds(a, lo, hi)
    while low < high:
        middle = (low + high) // 2
        if (a[middle] if key is None else key(a[middle])) < x:
            low = middle + 1
        else:
            high = middle
    return low


@replaces(bisect.bisect_right)
def _bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    low, high = _bounds(a, lo, hi)
    while low < high:
        middle = (low + high) // 2
        if x < (a[middle] if key is None else key(a[middle])):
            high = middle
        else:
            low = middle + 1
    return low


@replaces(bisect.insort_left)
def _insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _bisect_left(a, x if key is None else key(x), lo, hi, key=key)
    a.insert(place, x)


@replaces(bisect.insort_right)
def _insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _bisect_right(a, x if key is None else key(x), lo, hi, key=key)
    a.insert(place, x)
