"""For a program whose sets have CPython's order: their shapes, and the tables of real ones."""

import ctypes
import struct
from array import array
from itertools import count

from searchkit.compiler.library.ordered_sets import OrderedFrozenSet, OrderedSet
from searchkit.compiler.library.sets import FrozenSet
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import INDEX
from searchkit.compiler.types.shapes import BASE, Record, Shape

_HEAD = struct.Struct("nnnPnn")
"""After an object's header: slots that are not empty, items, mask, table, hash, and finger."""


def ordered(shape: Shape) -> Shape:
    """`shape` with all its sets in order."""
    if isinstance(shape, Record) and issubclass(shape.kind, set) and BASE in shape.names:
        raise Refusal("the order of a subclass of set is not known", "use a plain set")
    shape = shape.map(ordered)
    if not (isinstance(shape, Record) and issubclass(shape.kind, FrozenSet)):
        return shape
    kind = OrderedSet if shape.kind._type is set else OrderedFrozenSet
    return Record(kind, (shape.items[0], INDEX), ("_items", "_table"))


def table_of(real: set[object] | frozenset[object]) -> "array[int]":
    """The table of `ordered_sets.py` for `tuple(real)`."""
    head = ctypes.string_at(id(real) + object.__basicsize__, _HEAD.size)
    fill, _, mask, slots, _, finger = _HEAD.unpack(head)
    entries = struct.iter_unpack("Pn", ctypes.string_at(slots, (mask + 1) * struct.calcsize("Pn")))
    positions = count(1)
    row = (key and (-1 if code == -1 else next(positions)) for key, code in entries)
    return array("i", (fill, finger, *row))
