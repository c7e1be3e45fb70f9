"""The array itself. As in NumPy, a view is the same items with other strides.

board[1, 2]    ->  the item at `_start + 1 * _strides[0] + 2 * _strides[1]`
board.T        ->  the shape and the strides, both reversed
"""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from searchkit.compiler.library.primitives import (
    address,
    as_dtype,
    decline,
    dtype_of,
    each_way,
    has_dtype,
    in_numpy,
    in_rows,
    is_number,
    length,
    nesting,
    new_items,
    peek,
    put,
    refuse,
    require_new,
    selected,
    view,
    window,
    without_none,
)
from searchkit.compiler.refusal import NEEDS_NUMPY

F = TypeVar("F")

UNCHECKED = True

FUNCTIONS: dict[str, Any] = {}
"""By its name in NumPy, or as `operator.add`, the version of a function that is compiled."""


def stands_for(names: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        FUNCTIONS.update(dict.fromkeys(names.split(), function))
        return function

    return register


@dataclass(frozen=True, eq=False)
class NdArray:
    """Only primitives make one. If a method has made it, and so may change it, it has `_is_new`."""

    _items: Any
    shape: Any
    _strides: Any
    """In items."""
    _start: int
    _is_faithful: bool
    """Whether NumPy would have these strides. How it rounds a sum of floats depends on them."""

    _stands_for = ("ndarray",)

    @property
    def size(self) -> Any:
        return product(self.shape)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def dtype(self) -> Any:
        return dtype_of(self)

    @property
    def T(self) -> Any:
        return view(self, self._start, _reversed(self.shape), _reversed(self._strides))

    @property
    def flat(self) -> Iterator[Any]:
        for place in places(self):
            yield peek(self._items, place)

    def __len__(self) -> Any:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        for index in range(len(self)):
            yield self[index]

    def __getitem__(self, index: Any) -> Any:
        part = selected(self, index)
        if part is None:
            return in_numpy(operator.getitem, self, index)
        return part if part.shape else peek(part._items, part._start)

    def __setitem__(self, index: Any, value: Any) -> None:
        require_new(self)
        each_way(_set, without_none(index), self, value)

    def __contains__(self: Any, wanted: Any) -> bool:
        return bool((self == wanted).any())

    def __bool__(self) -> bool:
        require(self.size == 1)
        return bool(peek(self._items, self._start))


def _set(index: Any, array: Any, value: Any) -> None:
    part = selected(array, index)
    if part is None:
        in_numpy(operator.setitem, array, index, value)
    else:
        each_way(_assign_to, value, part)


def _assign_to(value: Any, target: Any) -> None:
    is_row = has_dtype(value, "array") and len(value.shape) == len(target.shape) == 1
    if is_row and dtype_of(value) is dtype_of(target) and len(value) == len(target):
        gap = address(target) - address(value)
        _require_read_in_time(len(target), gap, target._strides[0], value._strides[0])
    assign(target, value)


def _require_read_in_time(size: int, gap: int, target_step: int, source_step: int) -> None:
    """Decline if NumPy would write over an item of a row before it has read that item.

    It takes no copy of a source that runs the same way as its target, which begins `gap` after it.
    """
    if target_step == source_step or target_step * source_step <= 0:
        return
    if target_step < 0:  # It turns both round.
        gap += (size - 1) * (target_step - source_step)
        target_step, source_step = -target_step, -source_step
    if -size * target_step < gap < size * source_step:
        for written in range(size):
            read, rest = divmod(gap + written * target_step, source_step)
            if not rest and (0 <= read < written if gap > 0 else written < read < size):
                decline("a row of an array was set to one that it overlaps")


def require(condition: Any) -> None:
    """Otherwise NumPy may raise, or do what is not written here."""
    if not condition:
        decline(NEEDS_NUMPY)


def product(extents: Any) -> Any:
    return extents[0] * product(extents[1:]) if extents else 1


def weighted_sum(items: Any, weights: Any) -> int:
    """Of ints. It wraps around at 64 bits, as NumPy's does, which some hashes rely on."""
    total = 0
    for place in range(length(items)):
        total += int(peek(items, place)) * int(peek(weights, place))
    return total


def _reversed(row: Any) -> Any:
    return (*_reversed(row[1:]), row[0]) if row else ()


def _swapped(row: Any, one: int, other: int, done: Any = ()) -> Any:
    if len(done) == len(row):
        return done
    axis = len(done)
    taken = row[other] if axis == one else row[one] if axis == other else row[axis]
    return _swapped(row, one, other, (*done, taken))


def checked_axis(array: Any, axis: Any) -> Any:
    require(-len(array.shape) <= axis < len(array.shape))
    return axis % len(array.shape)


def swapped(array: Any, one: Any, other: Any) -> Any:
    """A view with two axes exchanged."""
    one, other = checked_axis(array, one), checked_axis(array, other)
    shape, strides = _swapped(array.shape, one, other), _swapped(array._strides, one, other)
    return view(array, array._start, shape, strides)


# How the items lie in memory


def places(array: Any) -> Iterator[int]:
    """Where each of its items is in `_items`, row by row."""
    return _places(array._start, array.shape, array._strides)


def _places(start: int, shape: Any, strides: Any) -> Iterator[int]:
    if not shape:
        yield start
        return
    for index in range(shape[0]):
        yield from _places(start + index * strides[0], shape[1:], strides[1:])


def is_contiguous(shape: Any, strides: Any) -> Any:
    if not shape:
        return True
    fits = (strides[0] == product(shape[1:])) | (shape[0] == 1)
    return fits & is_contiguous(shape[1:], strides[1:])


def _descend(strides: Any) -> Any:
    return len(strides) < 2 or (abs(strides[0]) >= abs(strides[1])) & _descend(strides[1:])


def gives_rows(operand: Any) -> Any:
    """Whether NumPy lays out in rows what it makes of `operand`. It follows a transposed one."""
    if is_number(operand) or len(operand.shape) < 2:
        return True
    return operand._is_faithful & _descend(operand._strides)


def items_of(array: Any) -> Any:
    """Its items row by row, which may be its own memory."""
    if is_contiguous(array.shape, array._strides):
        return window(array._items, array._start, array._start + array.size)
    return copied_items(array, dtype_of(array))


def copied_items(array: Any, dtype: Any) -> Any:
    made, count = new_items(dtype, array.size), 0
    for place in places(array):
        put(made, count, peek(array._items, place))
        count += 1  # noqa: SIM113
    return made


def broadcast(array: Any, shape: Any) -> Any:
    """A view that repeats `array` to fill `shape`, which has no fewer axes."""
    return view(array, array._start, shape, _stretched(array.shape, array._strides, shape))


def _stretched(shape: Any, strides: Any, wanted: Any) -> Any:
    if not wanted:
        return ()
    if len(shape) < len(wanted):
        return (0, *_stretched(shape, strides, wanted[1:]))
    require(shape[0] in (wanted[0], 1))
    return (strides[0] * (shape[0] == wanted[0]), *_stretched(shape[1:], strides[1:], wanted[1:]))


# Filling one


def as_array(value: Any, dtype: Any = None) -> Any:
    """`value` if it is an array. A number, or nested lists of them, as a new one. Else None."""
    if has_dtype(value, "array"):
        return value
    found = nesting(value)
    if found is None:
        return None
    shape = _extents(value, found[1])
    require(product(shape) or (dtype is not None and len(shape) == 1))  # Else its type changes.
    made = new_items(found[0] if dtype is None else dtype, product(shape))
    _pour(value, shape, made, 0)
    return in_rows(made, shape, found[2])


def _extents(value: Any, axes: Any) -> Any:
    if len(axes) < 2:
        return (len(value),) if axes else ()
    require(len(value))
    return (len(value), *_extents(value[0], axes[1:]))


def _pour(value: Any, shape: Any, items: Any, start: int) -> None:
    if not shape:
        put(items, start, value)
        return
    require(len(value) == shape[0])
    for index in range(shape[0]):
        _pour(value[index], shape[1:], items, start + index * product(shape[1:]))


def assign(target: Any, value: Any) -> None:
    """`target[...] = value`."""
    if is_number(value):
        number = as_dtype(dtype_of(target), value)
        for place in places(target):
            put(target._items, place, number)
        return
    source = as_array(value, dtype_of(target))
    if source is None or len(source.shape) > len(target.shape):
        refuse("putting {} into an array", value)
    items, count = copied_items(broadcast(source, target.shape), dtype_of(target)), 0
    for place in places(target):  # From a copy, since the two may overlap.
        put(target._items, place, peek(items, count))
        count += 1  # noqa: SIM113


def store_in_place(array: Any, answer: Any) -> Any:
    """The end of `array += other`."""
    if dtype_of(answer) is not dtype_of(array) or len(answer.shape) != len(array.shape):
        refuse("an operator that would change the type of an array")
    array[:] = answer
    return array


def copied(array: Any, dtype: Any = None) -> Any:
    """A copy that keeps the order of the axes in memory, as NumPy's usually does."""
    items = copied_items(array, dtype_of(array) if dtype is None else dtype)
    return in_rows(items, array.shape, gives_rows(array))


def row_of(items: Any) -> Any:
    return in_rows(items, (length(items),), True)
