"""The primitives under NumPy's arrays: their memory, and views of it.

board[r, 1:]    ->  a check of `r`, a new start, and one axis that is left
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from searchkit.compiler.effects.summary import Effect
from searchkit.compiler.library import primitives
from searchkit.compiler.library import sequences as library
from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.primitives import Slice
from searchkit.compiler.lower.data import dtypes, enums, numbers, sequences, writes
from searchkit.compiler.lower.emit.compiler import Compiler, implements
from searchkit.compiler.lower.emit.values import NONE, Value, integer, known, record
from searchkit.compiler.refusal import NEEDS_NUMPY
from searchkit.compiler.types import joins
from searchkit.compiler.types.inference import item_of_dtype
from searchkit.compiler.types.shapes import BOOL, BYTE, NEVER, Record, Scalar, Seq, Union, options

_UINT8 = Scalar(int, 8, signed=False, dtype="uint8")
_FIELDS = (*NdArray.__match_args__, "_is_new")


class _Axis(NamedTuple):
    extent: str
    stride: str


def _item(items: Value) -> Scalar:
    assert isinstance(items.shape, Seq) and isinstance(items.shape.item, Scalar)
    return items.shape.item


def _ints(c: Compiler, row: Value) -> list[str]:
    fields = map(known, row.constant) if row.is_known else row.inner()
    return [numbers.index(c, field) for field in fields]


def _row(parts: Iterable[str]) -> Value:
    return record(tuple, [integer(part) for part in parts])


def _array(items: Value, axes: Sequence[_Axis], start: str, flags: Sequence[Value]) -> Value:
    rows = _row(axis.extent for axis in axes), _row(axis.stride for axis in axes)
    fields = [items, *rows, integer(start), *flags]
    return record(NdArray, fields, _FIELDS[: len(fields)])


def is_left_to_numpy(c: Compiler) -> bool:
    """Whether this line has met a value that only NumPy can deal with."""
    return (c.place, NEEDS_NUMPY) in c.unit.assumptions.learnt


# Memory


@implements(primitives.new_items)
def _new_items(c: Compiler, dtype: Value, count: Value) -> Value:
    item, number = item_of_dtype(dtype.constant), numbers.index(c, count)
    return Value(Seq(array, item), (c.allocate(number, item.size), number))


@implements(primitives.put)
def _put(c: Compiler, items: Value, place: Value, number: Value) -> None:
    item = _item(items)
    c.store_item(item, items.parts[0], numbers.index(c, place), dtypes.converted(c, item, number))


@implements(primitives.in_rows)
def _in_rows(c: Compiler, items: Value, shape: Value, is_faithful: Value) -> Value:
    axes, stride = list[_Axis](), "1"
    for extent in reversed(_ints(c, shape)):
        axes.insert(0, _Axis(extent, stride))
        stride = c.op(f"mul i64 {stride}, {extent}")
    return _array(items, axes, "0", [c.convert(is_faithful, BOOL), NONE])


@implements(primitives.as_bytes)
def _as_bytes(c: Compiler, items: Value) -> Value:
    (start, count), size = items.parts, _item(items).size
    if c.unit.writes_arrays.read():
        source, start = start, c.allocate(count, size)
        c.copy(start, source, count, size)
    return Value(Seq(bytes, BYTE), (start, c.op(f"mul i64 {count}, {size}")))


@implements(primitives.bytes_as_items)
def _bytes_as_items(c: Compiler, data: Value) -> Value:
    return Value(Seq(array, _UINT8), c.opened(data).parts)


@implements(primitives.require_new)
def _require_new(c: Compiler, whole: Value) -> None:
    if "_is_new" not in whole.shape.names:
        raise c.side_effect("an array that is read-only, or part of a state or of the problem")
    c.unit.writes_arrays.set(True)
    writes.note(c, [Effect.WRITES_ARRAY])


@implements(primitives.read_only)
def _read_only(c: Compiler, whole: Value) -> Value:
    return record(NdArray, whole.inner()[: len(NdArray.__match_args__)], NdArray.__match_args__)


# Views


@implements(primitives.view)
def _view(c: Compiler, whole: Value, start: Value, shape: Value, strides: Value) -> Value:
    items, _, _, _, *flags = whole.inner()
    axes = list(map(_Axis, _ints(c, shape), _ints(c, strides)))
    return _array(items, axes, numbers.index(c, start), flags)


@implements(primitives.address)
def _address(c: Compiler, whole: Value) -> Value:
    items, _, _, start, *_ = whole.inner()
    first = c.op(f"udiv i64 {c.op(f'ptrtoint ptr {items.parts[0]} to i64')}, {_item(items).size}")
    return integer(c.op(f"add i64 {first}, {start.only}"))


@implements(primitives.selected)
def _selected(c: Compiler, whole: Value, index: Value) -> Value:
    items, shape, strides, first, *flags = whole.inner()
    left, kept = list(map(_Axis, _ints(c, shape), _ints(c, strides))), []
    path, start = _path(c, index, len(left)), first.only
    if path is None:
        return NONE
    for part in path:
        if part.constant is None:
            kept.append(_Axis("1", "0"))
            continue
        axis = left.pop(0)
        if part.shape.kind is Slice:
            position, cut = _cut(c, axis, part)
            kept.append(cut)
        else:
            position = sequences.position_in(c, part, axis.extent)
        start = c.op(f"add i64 {start}, {c.op(f'mul i64 {position}, {axis.stride}')}")
    if kept or left:
        items, start = _narrowed(c, items, start, kept + left)
    return _array(items, kept + left, start, flags)


def _path(c: Compiler, index: Value, axes: int) -> list[Value] | None:
    """The ints, slices and Nones that make up `index`; None if it has anything else."""
    index = enums.plain(c, index)
    shape, path = index.shape, [index]
    if isinstance(shape, Seq) and shape.kind is tuple:  # As from `board[tuple(place)]`.
        if is_left_to_numpy(c) or shape.item == NEVER:
            return None
        c.check(c.op(f"icmp eq i64 {index.parts[1]}, {axes}"), NEEDS_NUMPY)
        path = [sequences.peek(c, index, known(axis)) for axis in range(axes)]
    elif isinstance(shape, Record) and issubclass(shape.kind, tuple):
        path = index.inner()
    path = [without_none(c, part) for part in path]
    taken = [part for part in path if part.constant is not None]
    is_basic = all(part.shape.kind is Slice or _is_position(part) for part in taken)
    return path if is_basic and len(taken) <= axes else None


def _is_position(part: Value) -> bool:
    kinds = [one.kind for one in options(joins.general(part.shape))]
    return all(issubclass(kind, int) and kind is not bool for kind in kinds)


@implements(primitives.without_none)
def without_none(c: Compiler, index: Value) -> Value:
    """An index that may be None, as from a loop that finds nothing, is no new axis."""

    def if_there(option: Value) -> Value:
        if option.constant is None:
            raise c.decline("an index of an array was None")
        return option

    return c.split(index, if_there) if isinstance(index.shape, Union) else index


def _cut(c: Compiler, axis: _Axis, cut: Value) -> tuple[str, _Axis]:
    """The first position that a slice takes, and what is left of the axis."""
    if all(bound.constant is None for bound in cut.inner()):
        return "0", axis
    taken = c.opened(c.library(library.positions_in, integer(axis.extent), cut))
    first, _, step = (numbers.index(c, bound) for bound in taken.inner())
    extent = numbers.index(c, c.library(len, taken))
    return first, _Axis(extent, c.op(f"mul i64 {axis.stride}, {step}"))


def _narrowed(c: Compiler, items: Value, start: str, axes: list[_Axis]) -> tuple[Value, str]:
    """The stretch of `items` that a view reaches, and its start in that. A state keeps no more."""
    low = high = start
    for extent, stride in axes:
        reach = c.op(f"mul i64 {c.op(f'sub i64 {extent}, 1')}, {stride}")
        low = c.op(f"add i64 {low}, {c.op(f'call i64 @llvm.smin.i64(i64 {reach}, i64 0)')}")
        high = c.op(f"add i64 {high}, {c.op(f'call i64 @llvm.smax.i64(i64 {reach}, i64 0)')}")
    tests = [c.op(f"icmp eq i64 {axis.extent}, 0") for axis in axes]
    is_empty = reduce(lambda a, b: c.op(f"or i1 {a}, {b}"), tests)
    ends = low, c.op(f"add i64 {high}, 1"), start
    low, stop, start = (c.op(f"select i1 {is_empty}, i64 0, i64 {end}") for end in ends)
    stretch = sequences.window(c, items, integer(low), integer(stop))
    return stretch, c.op(f"sub i64 {start}, {low}")
