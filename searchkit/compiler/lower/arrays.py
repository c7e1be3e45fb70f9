"""The primitives under NumPy's arrays, and its functions that are worth compiling."""

import sys
from array import array

from searchkit.compiler.library import primitives
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.lower import calls, sequences
from searchkit.compiler.lower.compiler import Compiler
from searchkit.compiler.lower.registry import implements
from searchkit.compiler.lower.values import Value, integer, known, opened, put, record
from searchkit.compiler.types.shapes import BYTE, NEVER, Scalar, Seq

_UINT8 = Scalar(int, 8, signed=False, dtype="uint8")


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
    assert isinstance(items.shape, Seq)
    item, count = items.shape.item, positions.parts[1]
    start = c.allocate(count, item.size)

    def take(index: str) -> None:
        position = sequences.peek(c, positions, integer(index))
        put(c, item, start, index, sequences.item(c, items, position))

    if positions.shape != Seq(tuple, NEVER):
        c.times(count, take)
    return Value(items.shape, (start, count))


@implements(primitives.recast_items)
def _recast_items(c: Compiler, items: Value, kind: Value) -> Value:
    return Value(Seq(kind.constant, BYTE), items.parts)


@implements(primitives.numpy_zero)
def _numpy_zero(c: Compiler) -> Value:
    return Value(Scalar(float, dtype="float64"), ("0.0",))


def view_of_bytes(c: Compiler, function: object, arguments: list[Value]) -> Value | None:
    """`numpy.frombuffer(data, numpy.uint8)`, if that is the call."""
    numpy = sys.modules.get("numpy")
    if not numpy or function is not numpy.frombuffer or len(arguments) != 2:
        return None
    data = opened(c, arguments[0])
    if data.shape != Seq(bytes, BYTE) or arguments[1].constant is not numpy.uint8:
        return None
    extents = record(tuple, [integer(data.parts[1])])
    return record(NdArray, [Value(Seq(array, _UINT8), data.parts), extents], ["_items", "shape"])
