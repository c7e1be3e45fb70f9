"""The primitives under NumPy's arrays, and its functions that are worth compiling."""

import sys
from array import array

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.lower import attributes, calls, numbers, sequences
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import Value, integer, known, opened, put, record
from searchkit.compiler.types.shapes import BYTE, NEVER, Scalar, Seq

_UINT8 = Scalar(int, 8, signed=False, dtype="uint8")


def _item(items: Value) -> Scalar:
    assert isinstance(items.shape, Seq) and isinstance(items.shape.item, Scalar)
    return items.shape.item


def is_array(value: Value) -> bool:
    return getattr(value.shape, "kind", None) is NdArray


@implements(primitives.has_dtype)
def _has_dtype(c: Compiler, value: Value, name: Value) -> Value:
    if name.constant == "array":
        return known(is_array(value))
    is_row = isinstance(value.shape, Seq) and value.shape.kind in (array, tuple)
    shape = value.shape.item if is_row else calls.plain(c, value).shape  # type: ignore[attr-defined]
    if name.constant == "any int":
        return known(shape == NEVER or (isinstance(shape, Scalar) and shape.kind is int))
    return known(getattr(shape, "dtype", "") == name.constant)


@implements(primitives.gathered)
def _gathered(c: Compiler, items: Value, positions: Value) -> Value:
    item, count = _item(items), positions.parts[1]
    start = c.allocate(count, item.size)

    def take(index: str) -> None:
        position = sequences.peek(c, positions, integer(index))
        put(c, item, start, index, sequences.item(c, items, position))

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
        part, limits = numbers.index(c, number), sys.modules["numpy"].iinfo(item.dtype)
        tests = (
            c.op(f"icmp sge i64 {part}, {limits.min}"),
            c.op(f"icmp sle i64 {part}, {limits.max}"),
        )
        c.check(c.op("and i1 {}, {}".format(*tests)), f"a value outgrew NumPy's {item.dtype}")
        number = integer(part)
    else:
        number = opened(c, calls.library(c, item.kind, number))
    position = sequences.position_in(c, index, items.parts[1])
    put(c, item, items.parts[0], position, number)


@implements(primitives.numpy_zero)
def _numpy_zero(c: Compiler) -> Value:
    return Value(Scalar(float, dtype="float64"), ("0.0",))


def compiled(c: Compiler, function: object, arguments: list[Value]) -> Value | None:
    """`numpy.copy(array)` or `numpy.frombuffer(data, numpy.uint8)`, if that is the call."""
    numpy = sys.modules.get("numpy")
    if numpy and function is numpy.copy and len(arguments) == 1 and is_array(arguments[0]):
        return attributes.send(c, arguments[0], "copy")
    if not numpy or function is not numpy.frombuffer or len(arguments) != 2:
        return None
    data = opened(c, arguments[0])
    if data.shape != Seq(bytes, BYTE) or arguments[1].constant is not numpy.uint8:
        return None
    extents = record(tuple, [integer(data.parts[1])])
    return record(NdArray, [Value(Seq(array, _UINT8), data.parts), extents], ["_items", "shape"])
