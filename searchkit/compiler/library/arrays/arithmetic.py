"""Operators on arrays, item by item, and the reductions."""

import operator
import sys
from typing import Any

from searchkit.compiler.library.arrays.ndarray import (
    as_array,
    broadcast,
    checked_axis,
    gives_rows,
    items_of,
    product,
    require,
    stands_for,
    swapped,
    weighted_sum,
)
from searchkit.compiler.library.primitives import (
    alike,
    as_dtype,
    c_math,
    dtype_of,
    has_dtype,
    in_rows,
    is_number,
    length,
    named_dtype,
    new_items,
    peek,
    promoted,
    put,
    window,
)

_ALL_WHOLE = 2.0**53
_COUNTS_IN_INTS = type(sys.modules["numpy"].count_nonzero([])) is int
"""Later versions give one of NumPy's own."""
_ONE_BLOCK = 128
"""NumPy splits a longer sum of floats in two."""


# Item by item


def operand(value: Any) -> Any:
    """A number or an array that has axes; or None."""
    if is_number(value):
        return None if dtype_of(value) is None else value
    array = as_array(value)
    return array if array is not None and array.shape else None


def fitted(value: Any, dtype: Any) -> Any:
    """NumPy gives a number the type of the result first, and raises if it does not fit."""
    return as_dtype(dtype, value) if is_number(value) else value


def common_shape(a: Any, b: Any) -> Any:
    if len(a) != len(b):
        return (a[0], *common_shape(a[1:], b)) if len(a) > len(b) else common_shape(b, a)
    return (b[0] if a[0] == 1 else a[0], *common_shape(a[1:], b[1:])) if a else ()


def shape_of(value: Any) -> Any:
    return () if is_number(value) else value.shape


def spread(value: Any, shape: Any) -> Any:
    """What `at` reads from, for a result of this shape."""
    return value if is_number(value) else items_of(broadcast(value, shape))


def at(items: Any, place: int) -> Any:
    return items if is_number(items) else peek(items, place)


def _mapped(function: Any, dtype: Any, a: Any, b: Any) -> Any:
    """`function` of each two items. `a` and `b` come from `operand`."""
    shape = common_shape(shape_of(a), shape_of(b))
    if not shape:
        return as_dtype(dtype, function(a, b))
    xs, ys, made = spread(a, shape), spread(b, shape), new_items(dtype, product(shape))
    for place in range(length(made)):
        put(made, place, function(at(xs, place), at(ys, place)))
    return in_rows(made, shape, gives_rows(a) & gives_rows(b))


def compared(function: Any, a: Any, b: Any) -> Any:
    a, b = operand(a), operand(b)
    return None if promoted(a, b) is None else _mapped(function, named_dtype(bool), a, b)


def calculated(function: Any, a: Any, b: Any) -> Any:
    """For `+`, `-` and `*`."""
    a, b = operand(a), operand(b)
    dtype = promoted(a, b)
    if dtype is None or dtype is named_dtype(bool):
        return None
    return _mapped(function, dtype, fitted(a, dtype), fitted(b, dtype))


def divided(function: Any, a: Any, b: Any) -> Any:
    a, b = operand(a), operand(b)
    is_taken = promoted(a, b) is not None and promoted(a, b) is not named_dtype(bool)
    return _mapped(_quotient, named_dtype(float), a, b) if is_taken else None


def _quotient(a: Any, b: Any) -> Any:
    require(b)
    return float(a) / float(b)


def on_ints(function: Any, a: Any, b: Any) -> Any:
    """For `//`, `%` and `**`."""
    a, b = operand(a), operand(b)
    if function is operator.pow and dtype_of(a) is named_dtype(bool):
        return None  # NumPy squares booleans as `int8`.
    return None if promoted(a, b) is named_dtype(float) else calculated(function, a, b)


def on_bits(function: Any, a: Any, b: Any) -> Any:
    a, b = operand(a), operand(b)
    dtype = promoted(a, b)
    if dtype is None or dtype is named_dtype(float):
        return None
    return _mapped(function, dtype, fitted(a, dtype), fitted(b, dtype))


OPERATORS = {
    **dict.fromkeys((operator.eq, operator.ne, operator.lt, operator.le), compared),
    **dict.fromkeys((operator.gt, operator.ge), compared),
    **dict.fromkeys((operator.add, operator.sub, operator.mul), calculated),
    operator.truediv: divided,
    **dict.fromkeys((operator.floordiv, operator.mod, operator.pow), on_ints),
    **dict.fromkeys((operator.and_, operator.or_, operator.xor), on_bits),
}
"""Each is given the operator first."""


def _of_one(function: Any, x: Any) -> Any:
    x = operand(x)
    if x is None or dtype_of(x) is named_dtype(bool):
        return None
    return _mapped(function, dtype_of(x), x, 0)


def _negated(x: Any, _: Any) -> Any:
    return -x


def _size(x: Any, _: Any) -> Any:
    return abs(x)


def _complement(x: Any, _: Any) -> Any:
    return not x if has_dtype(x, "bool") else ~x


@stands_for("operator.neg")
def _negative(x: Any) -> Any:
    return _of_one(_negated, x)


@stands_for("absolute operator.abs")
def _absolute(x: Any) -> Any:
    return _of_one(_size, x)


@stands_for("operator.invert")
def _invert(x: Any) -> Any:
    return on_bits(_complement, x, False)


def _both(a: Any, b: Any) -> bool:
    return bool(a) & bool(b)


def _either(a: Any, b: Any) -> bool:
    return bool(a) | bool(b)


def _neither(a: Any, b: Any) -> bool:
    return not _either(a, b)


@stands_for("logical_and")
def _logical_and(x1: Any, x2: Any) -> Any:
    return compared(_both, x1, x2)


@stands_for("logical_or")
def _logical_or(x1: Any, x2: Any) -> Any:
    return compared(_either, x1, x2)


@stands_for("logical_not")
def _logical_not(x: Any) -> Any:
    return compared(_neither, x, False)


def _greater(a: Any, b: Any) -> Any:
    return max(int(a), int(b))


def _lesser(a: Any, b: Any) -> Any:
    return min(int(a), int(b))


@stands_for("maximum")
def _maximum(x1: Any, x2: Any) -> Any:
    return on_ints(_greater, x1, x2)


@stands_for("minimum")
def _minimum(x1: Any, x2: Any) -> Any:
    return on_ints(_lesser, x1, x2)


@stands_for("array_equal")
def _array_equal(a1: Any, a2: Any) -> Any:
    a, b = as_array(a1), as_array(a2)
    if a is None or b is None:
        return None
    if len(a.shape) != len(b.shape) or a.shape != b.shape:
        return False
    xs, ys = items_of(a), items_of(b)
    return all(peek(xs, place) == peek(ys, place) for place in range(length(xs)))


# Reductions


def _reduced(function: Any, dtype: Any, array: Any, axis: Any) -> Any:
    """`function` of all the items, or of each run of them along `axis`."""
    if dtype is None or not (axis is None or (has_dtype(axis, "any int") and is_number(axis))):
        return None
    if axis is None:
        return as_dtype(dtype, function(items_of(array)))
    if len(array.shape) not in (1, 2):
        return None
    if len(array.shape) == 1:
        checked_axis(array, axis)
        return as_dtype(dtype, function(items_of(array)))
    runs = swapped(array, axis, 1)
    items, width, made = items_of(runs), runs.shape[1], new_items(dtype, len(runs))
    require(width)
    for run in range(len(runs)):
        put(made, run, function(window(items, run * width, (run + 1) * width)))
    return in_rows(made, (len(runs),), True)


def _count(items: Any) -> int:
    return sum(bool(one) for one in items)


def _whole_sum(items: Any) -> Any:
    """Whole numbers have one sum in any order, even as floats."""
    if not has_dtype(items, "float64"):
        return sum(int(one) for one in items)
    total = size = 0.0
    for one in items:
        total += float(one)
        size += abs(float(one))
        require(c_math("llvm.floor.f64", one) == one and size < _ALL_WHOLE)
    return total


def _row_sum(items: Any) -> Any:
    """In NumPy's order, so that it is rounded alike: eight running totals, and then the rest."""
    size = length(items)
    if size > _ONE_BLOCK:
        return _whole_sum(items)
    total, done = 0.0, size - size % 8
    if done:
        a, b, c, d, e, f, g, h = window(items, 0, 8)
        for first in range(8, done, 8):
            s, t, u, v, w, x, y, z = window(items, first, first + 8)
            a, b, c, d, e, f, g, h = a + s, b + t, c + u, d + v, e + w, f + x, g + y, h + z
        total += float(((a + b) + (c + d)) + ((e + f) + (g + h)))
    for position in range(done, size):
        total += float(peek(items, position))
    return total


@stands_for("sum ndarray.sum")
def _sum(a: Any, axis: Any = None) -> Any:
    a = as_array(a)
    if a is None or has_dtype(a._items, "unsigned"):
        return None
    if not has_dtype(a._items, "float64"):
        return _reduced(_whole_sum, named_dtype(int), a, axis)
    return _reduced(_row_sum if len(a.shape) == 1 else _whole_sum, dtype_of(a), a, axis)


@stands_for("dot ndarray.dot operator.matmul")
def _dot(a: Any, b: Any) -> Any:
    """With a row of ints on the right. How floats are rounded is up to the BLAS library."""
    a, b = as_array(a), as_array(b)
    if a is None or b is None or len(a.shape) not in (1, 2) or len(b.shape) != 1:
        return None
    if promoted(a, b) is not named_dtype("int64"):
        return None
    require(a.shape[-1] == len(b))
    weights = items_of(b)
    return _reduced(lambda items: weighted_sum(items, weights), named_dtype("int64"), a, -1)


@stands_for("trace ndarray.trace")
def _trace(a: Any) -> Any:
    return _sum(a.diagonal()) if has_dtype(a, "array") and len(a.shape) == 2 else None


@stands_for("count_nonzero")
def _count_nonzero(a: Any, axis: Any = None) -> Any:
    a = as_array(a)
    if a is None:
        return None
    count = _reduced(_count, named_dtype(int), a, axis)
    return int(count) if axis is None and _COUNTS_IN_INTS else count


def _first_best(items: Any, is_better: Any) -> int:
    require(length(items))
    best = 0
    for place in range(length(items)):
        one, other = peek(items, place), peek(items, best)
        if has_dtype(items, "float64"):  # A NaN wins, and of 0.0 and -0.0 either may.
            require(one == one and (one != other or alike(float(one), float(other))))
        best = place if is_better(one, other) else best
    return best


def _first_greatest(items: Any) -> int:
    return _first_best(items, operator.gt)


def _first_least(items: Any) -> int:
    return _first_best(items, operator.lt)


def _greatest(items: Any) -> Any:
    return peek(items, _first_greatest(items))


def _least(items: Any) -> Any:
    return peek(items, _first_least(items))


def _reduction(function: Any, kind: type | None = None) -> Any:
    """NumPy's function that reduces by `function`. With no `kind`, it keeps the array's dtype."""

    def reduce(a: Any, axis: Any = None) -> Any:
        if (a := as_array(a)) is None:
            return None
        return _reduced(function, dtype_of(a) if kind is None else named_dtype(kind), a, axis)

    return reduce


stands_for("any ndarray.any")(_reduction(any, bool))
stands_for("all ndarray.all")(_reduction(all, bool))
stands_for("max amax ndarray.max")(_reduction(_greatest))
stands_for("min amin ndarray.min")(_reduction(_least))
stands_for("argmax ndarray.argmax")(_reduction(_first_greatest, int))
stands_for("argmin ndarray.argmin")(_reduction(_first_least, int))
