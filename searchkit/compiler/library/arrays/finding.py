"""Finding items by a condition, and reading or setting those that other arrays choose."""

from typing import Any

from searchkit.compiler.library.arrays.arithmetic import (
    at,
    common_shape,
    fitted,
    operand,
    shape_of,
    spread,
)
from searchkit.compiler.library.arrays.ndarray import (
    as_array,
    assign,
    gives_rows,
    items_of,
    product,
    require,
    row_of,
    stands_for,
)
from searchkit.compiler.library.primitives import (
    address,
    decline,
    dtype_of,
    has_dtype,
    in_rows,
    is_number,
    is_short,
    length,
    named_dtype,
    nesting,
    new_items,
    peek,
    promoted,
    put,
)


def _indices(array: Any, is_faithful: bool) -> Any:
    """A row for each item that is not zero, with its index on each axis."""
    items, axes = items_of(array), len(array.shape)
    count = sum(bool(one) for one in items)
    made, done = new_items(named_dtype(int), count * axes), 0
    for place in range(length(items)):
        if peek(items, place):
            _put_index(made, done, place, array.shape)
            done += axes
    return in_rows(made, (count, axes), is_faithful)


def _put_index(made: Any, first: int, place: int, shape: Any) -> None:
    if len(shape) > 1:
        _put_index(made, first, place // shape[-1], shape[:-1])
    put(made, first + len(shape) - 1, place % shape[-1] if len(shape) > 1 else place)


def _columns(table: Any, axes: Any) -> Any:
    return (table[:, -len(axes)], *_columns(table, axes[1:])) if axes else ()


def _with_axes(a: Any) -> Any:
    return None if is_number(a) else operand(a)


@stands_for("argwhere")
def _argwhere(a: Any) -> Any:
    a = _with_axes(a)
    return None if a is None else _indices(a, False)


@stands_for("nonzero ndarray.nonzero")
def _nonzero(a: Any) -> Any:
    a = _with_axes(a)
    return None if a is None else _columns(_indices(a, True), a.shape)


@stands_for("flatnonzero")
def _flatnonzero(a: Any) -> Any:
    a = _with_axes(a)
    return None if a is None else _indices(row_of(items_of(a)), True)[:, 0]


@stands_for("where")
def _where(condition: Any, *choices: Any) -> Any:
    if len(choices) != 2:
        return None if choices else _nonzero(condition)
    test, a, b = _with_axes(condition), operand(choices[0]), operand(choices[1])
    if test is None or promoted(a, b) is None:
        return None
    dtype = promoted(a, b)
    a, b = fitted(a, dtype), fitted(b, dtype)
    shape = common_shape(test.shape, common_shape(shape_of(a), shape_of(b)))
    tests, xs, ys = spread(test, shape), spread(a, shape), spread(b, shape)
    made = new_items(dtype, product(shape))
    for place in range(length(made)):
        if peek(tests, place):
            put(made, place, at(xs, place))
        else:
            put(made, place, at(ys, place))
    return in_rows(made, shape, gives_rows(test) & gives_rows(a) & gives_rows(b))


def _chosen(array: Any, index: Any) -> Any:
    """For each axis, a row of the positions that `index` takes; None for another kind of index."""
    if has_dtype(index, "array") and has_dtype(index._items, "bool"):
        if len(index.shape) != len(array.shape):
            return None
        require(index.shape == array.shape)
        return _rows_of(_nonzero(index))
    rows = index if isinstance(index, tuple) else (index,)
    return _rows_of(rows) if is_short(rows) and len(rows) == len(array.shape) else None


def _rows_of(parts: Any) -> Any:
    if not parts:
        return ()
    found = nesting(parts[0])
    if found is None or len(found[1]) != 1 or not has_dtype(found[0], "any int"):
        return None
    rest = _rows_of(parts[1:])
    if rest is None:
        return None
    row = items_of(as_array(parts[0], found[0]))
    require(not rest or length(row) == length(rest[0]))
    return (row, *rest)


def _offset(number: int, rows: Any, shape: Any, strides: Any) -> Any:
    if not rows:
        return 0
    position = int(peek(rows[0], number))
    position += shape[0] if position < 0 else 0
    if not 0 <= position < shape[0]:
        raise IndexError
    return position * strides[0] + _offset(number, rows[1:], shape[1:], strides[1:])


@stands_for("operator.getitem")
def _taken(array: Any, index: Any) -> Any:
    if not (has_dtype(array, "array") and array.shape):
        return None
    if (rows := _chosen(array, index)) is None:
        return _parts_taken(array, index)
    made = new_items(dtype_of(array), length(rows[0]))
    for number in range(length(made)):
        place = array._start + _offset(number, rows, array.shape, array._strides)
        put(made, number, peek(array._items, place))
    return row_of(made)


def _parts_taken(array: Any, index: Any) -> Any:
    """`table[numbers]`: for each int in an array of any shape, that row or item of `array`."""
    if not (has_dtype(index, "array") and index.shape and has_dtype(index._items, "any int")):
        return None
    numbers, items, size = items_of(index), items_of(array), product(array.shape[1:])
    made = new_items(dtype_of(array), length(numbers) * size)
    for number in range(length(numbers)):
        first = _offset(number, (numbers,), array.shape, (size,))
        for place in range(size):
            put(made, number * size + place, peek(items, first + place))
    return in_rows(made, (*index.shape, *array.shape[1:]), gives_rows(array) & gives_rows(index))


def _require_steady(mask: Any, array: Any) -> None:
    """Decline if a write to `array` could change a part of `mask` that NumPy has yet to read."""
    gap = (address(mask) - mask._start) - (address(array) - array._start)
    is_same = address(mask) == address(array) and mask._strides == array._strides
    if -length(mask._items) < gap < length(array._items) and not is_same:
        decline("an array was set through a mask that it overlaps")


@stands_for("operator.setitem")
def _set(array: Any, index: Any, value: Any) -> Any:
    rows = _chosen(array, index) if array.shape else None
    if rows is None:
        return None
    if has_dtype(index, "array") and dtype_of(index) is dtype_of(array) is named_dtype(bool):
        _require_steady(index, array)
    count = length(rows[0])
    values, places = new_items(dtype_of(array), count), new_items(named_dtype(int), count)
    assign(row_of(values), value)
    for number in range(count):  # NumPy checks all before it writes.
        put(places, number, array._start + _offset(number, rows, array.shape, array._strides))
    for number in range(count):
        put(array._items, peek(places, number), peek(values, number))
    return (None,)
