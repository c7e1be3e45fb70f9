"""Where the cities are, and how far apart."""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from numbers import Real
from typing import Any, NamedTuple

from problems._reading import Span, shown
from problems._tables import check_thousands
from searchkit import InputError

MAX_CITIES = 5_000
"""The table has a distance for every pair."""
LARGEST = 1e15
NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?")

Point = tuple[float, float]


class Cities(NamedTuple):
    """What a reader finds: the arguments of `Salesman`, and how it read them."""

    points: dict[str, Point]
    distances: Iterable[Iterable[float]] | None
    note: str


def number(field: Span) -> float:
    if not (
        NUMBER.fullmatch(field.text) and abs(n := float(field.text.replace(",", "."))) < LARGEST
    ):
        raise field.error(f"expected a number, below 1e15 in size, not {field!r}")
    return n


def coordinate(field: Span) -> float:
    """A number as a person types it."""
    check_thousands(field)
    return number(field)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_CITIES:
        raise InputError(f"a tour has from 1 to {MAX_CITIES:,} cities, not {count:,}")


def checked_points(points: Any) -> list[Point]:
    if isinstance(points, str | bytes) or not isinstance(points, Iterable):
        raise InputError(f"expected a list of points, not {shown(points)}: parse reads text")
    checked = []
    for point in points:
        pair = list(point) if isinstance(point, Iterable) else []
        if len(pair) != 2 or not all(map(_is_coordinate, pair)):
            raise InputError(f"a point is two numbers, each below 1e15 in size, not {shown(point)}")
        checked.append((float(pair[0]), float(pair[1])))
    check_count(len(checked))
    return checked


def distance_table(points: list[Point], rows: Iterable[Iterable[float]] | None) -> Sequence[float]:
    """All the rows in one array, which compiled code shares. Whole numbers stay whole."""
    size, table = len(points), array("d")
    if rows is None:
        for point in points:
            table.extend(map(math.dist, repeat(point), points))
        return table
    try:
        for row in rows:
            table.extend(_checked_row(array("d", row), len(table) // size, size))
    except (TypeError, OverflowError):
        raise InputError("distances must be rows of numbers") from None
    if len(table) != size * size:
        raise InputError(f"{size} cities need {size} rows of distances, not {len(table) // size}")
    for city in range(size):
        table[city * size + city] = 0
        if table[city * size : (city + 1) * size] != table[city::size]:
            _make_symmetric(table, city, size)
    is_whole = max(table) < 2**31 and all(map(float.is_integer, table))
    return array("i", map(int, table)) if is_whole else table


def _make_symmetric(table: "array[float]", city: int, size: int) -> None:
    """The two ways between `city` and another may differ by no more than a float's rounding."""
    for other in range(size):
        forth, back = table[city * size + other], table[other * size + city]
        if not math.isclose(forth, back):
            raise InputError(
                f"row {city + 1} has {forth:.12g} in column {other + 1}, but the way back is "
                f"{back:.12g}: distances must be the same in both directions"
            )
        table[other * size + city] = forth


def _is_coordinate(value: Any) -> bool:
    return isinstance(value, Real) and value < LARGEST and not value <= -LARGEST


def _checked_row(row: "array[float]", city: int, size: int) -> "array[float]":
    if len(row) != size:
        raise InputError(f"row {city + 1} has {len(row)} distances, and should have {size}")
    if not (min(row) >= 0 and math.isfinite(sum(row))):
        raise InputError(f"row {city + 1} has a distance that is negative or not finite")
    return row
