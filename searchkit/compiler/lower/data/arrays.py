"""The primitives under NumPy's arrays, and its functions that are worth compiling."""

import sys
from array import array

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.lower.data import enums, numbers, sequences
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import Value, integer, known, record
from searchkit.compiler.types.shapes import BYTE, NEVER, Scalar, Seq

_UINT8 = Scalar(int, 8, signed=False, dtype="uint8")


def _item(items: Value) -> Scalar:
    assert isinstance(items.shape, Seq) and isinstance(items.shape.item, Scalar)
    return items.shape.item


@implements(primitives.has_dtype)
def _has_dtype(c: Compiler, value: Value, name: Value) -> Value:
    if name.constant == "array":
        return known(value.is_array)
    is_row = isinstance(value.shape, Seq) and value.shape.kind in (array, tuple)
    shape = value.shape.item if is_row else enums.plain(c, value).shape  # type: ignore[attr-defined]
    if name.constant == "any int":
        return known(shape == NEVER or (isinstance(shape, Scalar) and shape.kind is int))
    return known(getattr(shape, "dtype", "") == name.constant)


@implements(primitives.gathered)
def _gathered(c: Compiler, items: Value, positions: Value) -> Value:
    item, count = _item(items), positions.parts[1]
    start = c.allocate(count, item.size)

    def take(index: str) -> None:
        position = sequences.peek(c, positions, integer(index))
        c.store_item(item, start, index, sequences.item(c, items, position))

    if positions.shape != Seq(tuple, NEVER):
        c.times(count, take)
    return Value(items.shape, (start, count))


@implements(primitives.as_bytes)
def _as_bytes(c: Compiler, items: Value) -> Value:
    items = _duplicate(c, items) if c.unit.writes_arrays.read() else items
    size = c.op(f"mul i64 {items.parts[1]}, {_item(items).size}")
    return Value(Seq(bytes, BYTE), (items.parts[0], size))


@implements(primitives.duplicate)
def _duplicate(c: Compiler, items: Value) -> Value:
    (source, count), size = items.parts, _item(items).size
    start = c.allocate(count, size)
    c.copy(start, source, count, size)
    return Value(items.shape, (start, count))


@implements(primitives.set_number)
def _set_number(c: Compiler, items: Value, index: Value, number: Value) -> None:
    item = _item(items)
    c.unit.writes_arrays.set(True)
    c.effects.append(Effect.WRITES_ARRAY)
    if item.kind is int:
        number = integer(numbers.index(c, number))
        numbers.require_in_range(c, number.only, item.dtype)
    else:
        number = c.opened(c.library(item.kind, number))
    position = sequences.position_in(c, index, items.parts[1])
    c.store_item(item, items.parts[0], position, number)


@implements(primitives.numpy_zero)
def _numpy_zero(c: Compiler) -> Value:
    return Value(Scalar(float, dtype="float64"), ("0.0",))


def compiled(c: Compiler, function: object, arguments: list[Value]) -> Value | None:
    """`numpy.copy(array)` or `numpy.frombuffer(data, numpy.uint8)`, if that is the call."""
    numpy = sys.modules.get("numpy")
    if numpy and function is numpy.copy and len(arguments) == 1 and arguments[0].is_array:
        return c.library(NdArray.copy, arguments[0])
    if not numpy or function is not numpy.frombuffer or len(arguments) != 2:
        return None
    data = c.opened(arguments[0])
    if data.shape != Seq(bytes, BYTE) or arguments[1].constant is not numpy.uint8:
        return None
    extents = record(tuple, [integer(data.parts[1])])
    return record(NdArray, [Value(Seq(array, _UINT8), data.parts), extents], ["_items", "shape"])
