"""NumPy arrays as tables: to read, to copy, and to set an item of. The rest calls NumPy."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import (
    as_bytes,
    call_out,
    duplicate,
    gathered,
    has_dtype,
    item,
    length,
    numpy_zero,
    peek,
    refuse,
    seal,
    set_number,
    whole,
    window,
)


@dataclass(frozen=True, eq=False)
class NdArray:
    _items: Any
    shape: Any
    _is_new: Any
    """Whether a method has made it, and so may change it."""

    _stands_for = ("ndarray",)

    @property
    def size(self) -> Any:
        return length(self._items)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def T(self: Any) -> Any:
        return call_out(type(self).transpose, self)

    def __len__(self) -> Any:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        for index in range(len(self)):
            yield self[index]

    def __getitem__(self, index: Any) -> Any:
        if _is_position(index):
            return self._part(index)
        if isinstance(index, tuple) and all(_is_position(part) for part in index):
            found = self
            for part in index:
                found = found._part(part)
            return found
        if len(self.shape) == 1 and (row := _positions(index)) is not None:
            return NdArray(gathered(self._items, row), (length(row),), True)
        return call_out(operator.getitem, self, index)

    def _part(self, index: Any) -> Any:
        if len(self.shape) == 1:
            return item(self._items, index)
        row, size = range(len(self))[whole(index)], 1
        for extent in self.shape[1:]:
            size *= extent
        return NdArray(
            window(self._items, row * size, (row + 1) * size), self.shape[1:], self._is_new
        )

    def __contains__(self, wanted: Any) -> Any:
        return call_out(operator.contains, self, wanted)

    def __bool__(self) -> Any:
        return call_out(operator.truth, self)

    def __setitem__(self, index: Any, value: Any) -> None:
        if not self._is_new:
            refuse("changing an array that is a view, or part of a state or of the problem,")
        path = index if isinstance(index, tuple) else (index,)
        if len(path) != len(self.shape) or not all(_is_position(part) for part in path):
            refuse("setting several items of an array at once")
        row = self
        for part in path[:-1]:
            row = row._part(part)
        set_number(row._items, path[-1], value)

    def copy(self) -> Any:
        return NdArray(duplicate(self._items), self.shape, True)

    def tobytes(self) -> Any:
        return as_bytes(self._items)

    def sum(self) -> Any:
        if len(self.shape) > 1 or not has_dtype(self._items, "float64") or self.size > 128:
            return call_out(type(self).sum, self)
        return _pairwise_sum(self._items)


def _is_position(index: Any) -> bool:
    return has_dtype(index, "any int")  # type: ignore[no-any-return]


def _positions(index: Any) -> Any:
    """The items of a list or a flat array of ints; otherwise None."""
    if isinstance(index, list):
        return seal(index, tuple) if has_dtype(seal(index, tuple), "any int") else None
    if has_dtype(index, "array") and len(index.shape) == 1 and has_dtype(index._items, "any int"):
        return index._items
    return None


def _pairwise_sum(items: Any) -> Any:
    """In NumPy's order, so that it is rounded alike: eight running totals, and then the rest."""
    size = length(items)
    total, done = numpy_zero(), size - size % 8
    if done:
        a, b, c, d, e, f, g, h = window(items, 0, 8)
        for at in range(8, done, 8):
            s, t, u, v, w, x, y, z = window(items, at, at + 8)
            a, b, c, d, e, f, g, h = a + s, b + t, c + u, d + v, e + w, f + x, g + y, h + z
        total += ((a + b) + (c + d)) + ((e + f) + (g + h))
    for position in range(done, size):
        total += peek(items, position)
    return total
