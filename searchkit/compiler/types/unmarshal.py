"""Turns items in compiled code's memory into Python data: the opposite of `marshal.py`."""

import ctypes
import struct
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any

from searchkit.compiler.refusal import Declined
from searchkit.compiler.types.packing import is_plain, rebuilt, resequenced, scalar_maker
from searchkit.compiler.types.set_order import table_of
from searchkit.compiler.types.shapes import SPARE, Known, Record, Scalar, Seq, Shape

Build = Callable[[tuple[Any, ...]], Any]
"""Makes a value from a row of leaves."""


class Reader:
    """For items of one shape. If it `keeps_order`, a set must give its items as it did natively."""

    def __init__(self, shape: Shape, words: Sequence[str], keeps_order: bool) -> None:
        self._shape, self._words, self._keeps_order = shape, words, keeps_order
        is_row = isinstance(shape, Record) and shape.kind is tuple
        is_ready = is_row and all(map(is_plain, shape.inner()))
        self._build = tuple if is_ready else self._builder(shape, 0)

    def read(self, address: int, first: int, end: int) -> Iterator[Any]:
        size = self._shape.size
        if not size or first == end:
            return map(self._build, [()] * (end - first))
        data = ctypes.string_at(address + first * size, (end - first) * size)
        return map(self._build, struct.iter_unpack(self._shape.codes, data))

    def _builder(self, shape: Shape, at: int) -> Build:
        """For a part whose leaves begin `at` that place in the row."""
        if isinstance(shape, Known):
            return lambda row: shape.value
        if is_plain(shape):
            return itemgetter(at)
        if isinstance(shape, Scalar):
            meaning, end = scalar_maker(shape, self._words), at + len(shape.leaves)
            return lambda row: meaning(*row[at:end])
        if isinstance(shape, Seq):
            items = Reader(shape.item, self._words, self._keeps_order)
            return lambda row: resequenced(shape, list(items.read(row[at], 0, row[at + 1])))
        sizes = (len(part.leaves) for part in shape.inner())
        starts = accumulate(sizes, initial=at + (not isinstance(shape, Record)))
        parts = [self._builder(*pair) for pair in zip(shape.inner(), starts, strict=False)]
        if not isinstance(shape, Record):
            return lambda row: parts[row[at]](row)
        for place, name in enumerate(shape.names):
            parts[place] = len if name in SPARE else parts[place]  # What it gives is not used.
        build = _in_order if self._keeps_order and "_table" in shape.names else rebuilt
        return lambda row: build(shape, [part(row) for part in parts])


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
