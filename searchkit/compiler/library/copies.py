"""`copy.copy` and `copy.deepcopy`, for Python's own containers."""

from collections import deque
from typing import Any

from searchkit.compiler.library.arrays.ndarray import copied
from searchkit.compiler.library.primitives import (
    decline,
    expect,
    has_dtype,
    note_places,
    refuse,
    sets_have_order,
    thawed,
)


def shallow(value: Any) -> Any:
    if has_dtype(value, "array"):
        return copied(value)
    if not isinstance(value, (tuple, list, bytearray, dict, set, deque)):
        refuse("a copy of {}", value)
    return value if isinstance(value, tuple) else value.copy()


def _thawed_row(row: Any) -> Any:
    return [thawed(one) for one in row]


def deep(value: Any) -> Any:
    if isinstance(value, dict):
        return value._with_rows(_thawed_row(value._keys), _thawed_row(value._values))  # type: ignore[attr-defined]
    if isinstance(value, (set, frozenset)):
        if sets_have_order():
            return type(value)(_thawed_row(value))
        return value._like(_thawed_row(value._items))  # type: ignore[union-attr]
    if isinstance(value, (tuple, list, deque)):
        return type(value)(thawed(one) for one in value)
    return shallow(value)


def are_same_arrays(a: Any, b: Any) -> Any:
    return a.dtype is b.dtype and a.shape == b.shape and a.tobytes() == b.tobytes()


def note_place(seen: list[int], place: int, size: int) -> None:
    expect(seen, place)
    if size:
        if place in seen:
            decline("one list or object is in two places of what deepcopy may copy")
        seen.append(place)


def note_items(seen: list[int], items: Any) -> None:
    for one in items:
        note_places(one, seen)
