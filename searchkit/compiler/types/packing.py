"""How containers store values: in place, and as narrowly as a sample of them suggests.

    a 16-tuple of small numbers     ->  16 bytes
    a tuple that grows to 8 items   ->  a length, and room for 16

Compiled code checks each value that it stores. If one does not fit, the program is compiled again
with roomier layouts, so a poor guess costs time and never an answer.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from itertools import accumulate, chain, zip_longest
from typing import Any

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.library.sets import FrozenSet
from searchkit.compiler.types import shapes
from searchkit.compiler.types.inference import kinds_in
from searchkit.compiler.types.marshal import Mismatch, fields_of, is_kind, members
from searchkit.compiler.types.shapes import Leaf, Record, Scalar, Seq, Shape, Union

COUNT = Leaf("i64", "i32", "i", 4)
"""The length in front of the items of a sequence whose length varies."""

_UNSEEN_LENGTH = 9
"""A guess for a sequence that can have items, but has none in any sample."""


def fitted(
    shape: Shape, samples: Sequence[Any], assumptions: Assumptions, in_row: bool = False
) -> Shape:
    """The layout for values of `shape` that are like `samples`."""
    if not isinstance(shape, Union):
        kinds = {kind for kind, one in kinds_in(samples).items() if _is_example(one, shape)}
        samples = [sample for sample in samples if type(sample) in kinds]
    match shape:
        case Scalar(kind) if kind not in (bool, float) and shape.bits <= 64:
            return Scalar(kind, _bits(shape, samples, assumptions, in_row), dtype=shape.dtype)
        case Record():
            rows = [row for sample in samples if (row := _fields(shape, sample)) is not None]
            columns = [[row[index] for row in rows] for index in range(len(shape.items))]
            items: Any = (
                fitted(*pair, assumptions, in_row)
                for pair in zip(shape.items, columns, strict=True)
            )
            if issubclass(shape.kind, FrozenSet):
                items = (_with_room_for_all(next(items), columns[0]), *items)
            named = zip_longest(items, shape.names)
            layouts = tuple(shapes.INT if name == shapes.SERIAL else one for one, name in named)
            return Record(shape.kind, layouts, shape.names)
        case Seq(kind):
            lengths = {len(sample) for sample in samples}
            inside = list(chain.from_iterable(samples))
            is_raw = kind in shapes.RAW
            item = shape.item if is_raw else fitted(shape.item, inside, assumptions, in_row=True)
            seems_fixed = len(lengths) == 1 and 0 not in lengths
            if seems_fixed and not assumptions.length:
                return Seq(kind, item, max(lengths), fixed=True)
            longest = max(lengths, default=0) or _UNSEEN_LENGTH * (shape.item != shapes.NEVER)
            return Seq(kind, item, _room_for(longest) * 4 ** (assumptions.length - seems_fixed))
        case Union():
            return shape.map(lambda option: fitted(option, samples, assumptions, in_row))
    return shape


def _with_room_for_all(layout: Shape, sets: Sequence[Any]) -> Shape:
    """A set may well come to hold all that was seen in any, if that is not far more.

    One that grows from nothing has seldom got far in a sample.
    """
    if not isinstance(layout, Seq) or layout.fixed:
        return layout
    known = len(set().union(*sets))
    room = known if layout.room < known <= 2 * layout.room else layout.room
    least = _room_for(_UNSEEN_LENGTH) if known and not sets[0] else 0
    return replace(layout, room=max(room, least))


def _room_for(longest: int) -> int:
    return (longest * 5 // 4 // 4 + 1) * 4


def _is_example(sample: object, shape: Shape) -> bool:
    return isinstance(shape, Scalar | Record | Seq) and is_kind(sample, shape)


def _fields(shape: Record, sample: object) -> Sequence[Any] | None:
    try:
        return fields_of(shape, sample)
    except Mismatch:
        return None


def _bits(shape: Scalar, samples: Sequence[Any], assumptions: Assumptions, in_row: bool) -> int:
    """Items of a sequence are as narrow as can be. A lone number keeps a wide margin."""
    if issubclass(shape.kind, Enum):
        return 8 if len(members(shape.kind)) < 128 else 32
    if shape.kind is str:
        are_ascii = all(len(sample) == 1 and sample.isascii() for sample in samples)
        return 8 if in_row and are_ascii and not assumptions.width else 32
    largest = max((abs(int(sample)) for sample in samples), default=0)
    if not in_row:
        return 32 if largest < 2**20 and not assumptions.width else 64
    least = (8, 32, 64)[min(assumptions.width, 2)]
    return next(
        bits for bits in (8, 16, 32, 64) if bits == 64 or least <= bits > largest.bit_length()
    )


def packed_size(layout: Shape) -> int:
    if isinstance(layout, Seq):
        return (not layout.fixed) * COUNT.size + layout.room * packed_size(layout.item)
    return layout.size if layout.is_flat else offsets(layout)[-1]


def offsets(layout: Shape) -> list[int]:
    """Where each field of a record or option of a union begins, and where the last ends."""
    sizes = map(packed_size, layout.inner())
    return list(accumulate(sizes, initial=int(isinstance(layout, Union))))
