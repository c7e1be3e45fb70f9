"""The types of arrays' items. Compiled code knows each as a constant, NumPy's own `dtype`."""

import sys
from array import array
from typing import Any

from searchkit.compiler.library import primitives
from searchkit.compiler.lower.data import enums, numbers
from searchkit.compiler.lower.emit.compiler import Compiler, for_each_type, implements
from searchkit.compiler.lower.emit.values import NONE, Value, integer, known, record
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import array_type, is_exact_dtype, item_of_dtype
from searchkit.compiler.types.shapes import INT, List, Record, Scalar, Seq, Shape

_MOST_AXES = 4


def _supported(dtype: Any) -> Value:
    return known(dtype) if is_exact_dtype(dtype) else NONE


def _number(shape: Shape) -> Any:
    """A number of that shape, for NumPy to look at; or None."""
    if not isinstance(shape, Scalar) or shape.kind not in (int, float, bool) or shape.bits > 64:
        return None
    return sys.modules["numpy"].dtype(shape.dtype).type(1) if shape.dtype else shape.kind(1)


def _like_an_item(value: Value) -> Any:
    """A number like `value`, or like the items of an array."""
    shape = joins.general(value.shape)
    return _number(array_type(shape)[0] if value.is_array else shape)


@implements(primitives.dtype_of, primitives.promoted)
def _promoted(c: Compiler, *values: Value) -> Value:
    examples = [_like_an_item(value) for value in values]
    if any(one is None for one in examples):
        return NONE
    return _supported(sys.modules["numpy"].result_type(*examples))


@implements(primitives.named_dtype)
def _named_dtype(c: Compiler, name: Value) -> Value:
    numpy = sys.modules["numpy"]
    if not isinstance(name.constant, str | type | numpy.dtype):
        return NONE
    try:
        return _supported(numpy.dtype(name.constant))
    except TypeError:
        return NONE


@implements(primitives.has_dtype)
def _has_dtype(c: Compiler, value: Value, name: Value) -> Value:
    if name.constant == "array":
        return known(value.is_array)
    shape = enums.plain(c, value).shape if value.is_known else value.shape
    if type(value.constant).__module__ == "numpy.dtypes":
        shape = item_of_dtype(value.constant)
    elif isinstance(shape, Seq) and shape.kind is array:
        shape = shape.item
    if not isinstance(shape, Scalar):
        return known(False)
    if name.constant in ("any int", "unsigned"):
        return known(shape.kind is int and (name.constant == "any int" or not shape.signed))
    return known(shape.dtype == name.constant)


@implements(primitives.is_whole_row)
def _is_whole_row(c: Compiler, row: Value) -> Value:
    shape = joins.general(row.shape)
    is_row = isinstance(shape, Record) and shape.kind is tuple
    return known(is_row and all(one.kind is int for one in shape.inner()))


@implements(primitives.nesting)
def _nesting(c: Compiler, value: Value) -> Value:
    shape, axes = joins.general(value.shape), 0
    while isinstance(shape, Seq | List | Record) and shape.kind in (list, tuple):
        shape, axes = joins.general(joins.item_shape(shape)), axes + 1
    shape, within = array_type(shape) if Value(shape).is_array else (shape, 0)
    if (dtype := _promoted(c, Value(shape))) is NONE or axes + within > _MOST_AXES:
        return NONE
    return record(tuple, [dtype, record(tuple, [NONE] * (axes + within)), known(within < 2)])


@implements(primitives.as_dtype)
def as_dtype(c: Compiler, dtype: Value, number: Value) -> Value:
    return converted(c, item_of_dtype(dtype.constant), number)


@for_each_type
def converted(c: Compiler, item: Scalar, number: Value) -> Value:
    """`number` as NumPy makes it an item of an array. Where that wraps around, this declines."""
    number = enums.plain(c, number)
    if not numbers.is_number(number):
        raise c.mistyped("putting {} into an array", number)
    if number.shape.dtype == item.dtype:
        return number
    plain = c.opened(c.library(item.kind, number))
    if item.kind is int:
        plain = plain if plain.shape == INT else integer(numbers.index(c, plain))
        numbers.require_in_range(c, plain.only, item.dtype)
    return Value(Scalar(item.kind, dtype=item.dtype), plain.parts)
