"""Turns items in compiled code's memory into Python data: the opposite of `marshal.py`."""

import ctypes
import struct
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from operator import itemgetter
from typing import Any

from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.refusal import Declined
from searchkit.compiler.types import shapes
from searchkit.compiler.types.identity import with_serial
from searchkit.compiler.types.inference import array_type
from searchkit.compiler.types.joins import can_change
from searchkit.compiler.types.marshal import members
from searchkit.compiler.types.packing import COUNT
from searchkit.compiler.types.set_order import table_of
from searchkit.compiler.types.shapes import SPARE, Known, Record, Scalar, Seq, Shape
from searchkit.support.introspection import attribute_order

Build = Callable[[tuple[Any, ...]], Any]
"""Makes a value from a row of what `struct` has unpacked."""

_MOST_SHARED = 1024


class Reader:
    """For items of one layout. If it `keeps_order`, a set must keep its native order."""

    def __init__(self, layout: Shape, words: Sequence[str], keeps_order: bool = False) -> None:
        self._words, self._keeps_order = words, keeps_order
        self._codes: list[str] = []
        self._build = self._builder(layout)
        self._row = struct.Struct("=" + "".join(self._codes))
        self.size = self._row.size
        self.is_direct = _is_plain(layout) or _is_plain_row(layout)
        """Whether an item is a number or a tuple of them, which `struct` makes by itself."""
        if _is_plain_row(layout):
            self._build = tuple

    def all_in(self, data: bytes | memoryview, number: int) -> Iterator[Any]:
        if self.is_direct and self._build is not tuple:
            return iter(memoryview(data).cast(self._codes[0]))  # type: ignore[call-overload, no-any-return]
        return map(self._build, self._row.iter_unpack(data) if self.size else [()] * number)

    def all_at(self, address: int, number: int) -> Iterator[Any]:
        return self.all_in(ctypes.string_at(address, number * self.size), number)

    def _builder(self, layout: Shape) -> Build:
        """For the next part of an item. Its codes are added to those of the row."""
        at = len(self._codes)
        if isinstance(layout, Known):
            return lambda row: layout.value
        if isinstance(layout, Seq):
            return self._sequence_builder(layout, at)
        if isinstance(layout, Scalar):
            self._codes += layout.codes[1:]
            meaning, end = scalar_maker(layout, self._words), len(self._codes)
            return itemgetter(at) if _is_plain(layout) else lambda row: meaning(*row[at:end])
        self._codes += [] if isinstance(layout, Record) else [shapes.TAG.code]
        inner: list[Any] = list(layout.inner())
        is_frozenset = isinstance(layout, Record) and shapes.python_type(layout.kind) is frozenset
        if is_frozenset and not self._keeps_order:
            inner[0] = replace(inner[0], kind=frozenset)  # Then all of it is shared, if it recurs.
        parts = list(map(self._builder, inner))
        if not isinstance(layout, Record):
            return lambda row: parts[row[at]](row)
        build = _in_order if self._keeps_order and "_table" in layout.names else rebuilt
        for place, name in enumerate(layout.names):
            if name in SPARE or (name == "_table" and build is rebuilt):
                parts[place] = len  # What it gives is not used.
        return lambda row: build(layout, [part(row) for part in parts])

    def _sequence_builder(self, layout: Seq, at: int) -> Build:
        """Its items lie behind a pointer; or in place, after their number unless that is fixed."""
        items, room = Reader(layout.item, self._words, self._keeps_order), layout.room
        if not room:
            self._codes += layout.codes[1:]
            return lambda row: resequenced(layout, list(items.all_at(row[at], row[at + 1])))
        if layout.fixed and _is_plain(layout.item):
            self._codes += layout.item.codes[1:] * room
            return lambda row: resequenced(layout, row[at : at + room])
        self._codes += [COUNT.code] * (not layout.fixed) + [f"{room * items.size}s"]

        def decoded(data: bytes, length: int) -> Any:
            return resequenced(layout, list(items.all_in(data, length)))

        # States have many parts in common, such as the set of what is left to visit.
        decode = decoded if can_change(layout) else lru_cache(_MOST_SHARED)(decoded)

        def build(row: tuple[Any, ...]) -> Any:
            length, data = (room, row[at]) if layout.fixed else row[at : at + 2]
            return decode(data[: length * items.size], length)

        return build


def _is_plain(layout: Shape) -> bool:
    is_number = isinstance(layout, Scalar) and layout.kind in (int, float, bool)
    return is_number and not layout.dtype and layout.bits <= 64  # type: ignore[attr-defined]


def _is_plain_row(layout: Shape) -> bool:
    if isinstance(layout, Seq):
        return layout.kind is tuple and layout.fixed and _is_plain(layout.item)
    is_row = isinstance(layout, Record) and layout.kind is tuple
    return is_row and all(map(_is_plain, layout.inner()))


def scalar_maker(layout: Scalar, words: Sequence[str]) -> Callable[..., Any]:
    """The function that makes a Python value of the leaves of a scalar."""
    if layout.bits > 64:
        return lambda *leaves: int.from_bytes(
            struct.pack(f"<{len(leaves)}q", *leaves), "little", signed=True
        )
    if layout.dtype:
        return __import__("numpy").dtype(layout.dtype).type  # type: ignore[no-any-return]
    if issubclass(layout.kind, Enum):
        return members(layout.kind).__getitem__
    if layout.kind is str:
        return lambda number: chr(number) if number >= 0 else words[~number]
    return layout.kind


def resequenced(layout: Seq, items: Sequence[Any]) -> Any:
    """The Python sequence that has these items."""
    if layout.kind is array:
        code = layout.item.leaves[0].code
        return array("B", map(int, items)) if code == "?" else array(code, items)
    return "".join(items) if layout.kind is str else layout.kind(items)


def rebuilt(layout: Record, fields: Sequence[Any]) -> Any:
    """The Python object that has these fields."""
    kind = shapes.python_type(layout.kind)
    named = dict(zip(layout.names, fields, strict=False))
    if kind is NdArray:
        return _array(layout, *fields[:4])
    if kind is not layout.kind:
        return _standard(kind, named)
    if (original := with_serial(named.pop(shapes.SERIAL, 0))) is not None:
        return original
    named.pop(shapes.THEIRS, None)
    if shapes.BASE in named:
        made = _subclassed(kind, named.pop(shapes.BASE))
    elif issubclass(kind, tuple):
        return tuple.__new__(kind, fields)
    else:
        made = object.__new__(kind)
    in_order = {name: named[name] for name in attribute_order(kind) if name in named}
    for name, value in (in_order | named).items():  # `vars` shows the order.
        if value is not shapes.Absent and value is not shapes.Unstored:
            object.__setattr__(made, name, value)
    return made


def _array(layout: Record, items: Any, shape: Any, strides: Any, start: int) -> Any:
    numpy, item = sys.modules["numpy"], array_type(layout)[0]
    if 0 in shape:
        return numpy.empty(shape, item.dtype)
    steps = [stride * item.size for stride in strides]
    return numpy.ndarray(shape, item.dtype, bytearray(items), start * item.size, steps)


def _standard(kind: Any, fields: dict[str, Any]) -> Any:
    """An object of Python's own, from the fields of the library's stand-in."""
    if issubclass(kind, dict):
        made = kind(*([fields["_factory"]] if "_factory" in fields else []))
        dict.update(made, zip(fields["_keys"], fields["_values"], strict=True))
        return made
    if "_items" in fields:
        return kind(fields["_items"])
    return kind(
        *(fields[name] for name in ("start", "stop", "step", "real", "imag") if name in fields)
    )


def _subclassed(kind: type, base: Any) -> Any:
    """An object of `kind` with the contents of `base`. None of the user's code runs."""
    standard: Any = type(base)
    made = standard.__new__(kind)
    standard.__init__(made, base)
    return made


def _in_order(shape: Record, fields: Sequence[Any]) -> Any:
    """A set with the same slots as one of `ordered_sets.py`, if a usual way to make it gives it."""
    named = dict(zip(shape.names, fields, strict=True))
    items, slots = named["_items"], named["_table"][2:]
    order, kind = [items[slot - 1] for slot in slots if slot > 0], type(rebuilt(shape, fields))
    for made in map(kind, (items, order, set(items), set(order))):
        is_laid_out = [min(slot, 1) for slot in table_of(made)[2:]] == [min(s, 1) for s in slots]
        if is_laid_out and list(made) == order:
            return made
    raise Declined("a set in a cache could not be written back in its order")
