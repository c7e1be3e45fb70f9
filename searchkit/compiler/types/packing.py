"""How containers store values: in place, and as narrowly as a sample of them suggests.

    a 16-tuple of small numbers     ->  16 bytes
    a tuple that grows to 8 items   ->  a length, and room for 16

Compiled code checks each value that it stores. If one does not fit, the program is compiled again
with roomier layouts, so a poor guess costs time and never an answer.
"""

import struct
import sys
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from itertools import accumulate, chain, zip_longest
from typing import Any

from searchkit.compiler.assumptions import Assumptions
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.library.sets import FrozenSet
from searchkit.compiler.types import shapes
from searchkit.compiler.types.identity import with_serial
from searchkit.compiler.types.inference import kinds_in
from searchkit.compiler.types.marshal import Mismatch, fields_of, is_kind, members
from searchkit.compiler.types.shapes import Known, Leaf, Record, Scalar, Seq, Shape, Union

COUNT = Leaf("i64", "i32", "i", 4)
"""The length in front of the items of a sequence whose length varies."""

_UNSEEN_LENGTH = 9
"""A guess for a sequence that can have items, but has none in any sample."""

Decode = Callable[[bytes, int], Any]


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
            room = (longest * 5 // 4 // 4 + 1) * 4
            return Seq(kind, item, room * 4 ** (assumptions.length - seems_fixed))
        case Union():
            return shape.map(lambda option: fitted(option, samples, assumptions, in_row))
    return shape


def _with_room_for_all(layout: Shape, sets: Sequence[Any]) -> Shape:
    """A set may well come to hold all that was seen in any, if that is not far more."""
    if not isinstance(layout, Seq) or layout.fixed:
        return layout
    known = len(set().union(*sets))
    return replace(layout, room=known) if layout.room < known <= 2 * layout.room else layout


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


def is_plain(layout: Shape) -> bool:
    """Whether it is a number that is just what `struct` makes of its bytes."""
    is_number = isinstance(layout, Scalar) and layout.kind in (int, float, bool)
    return is_number and not layout.dtype and layout.bits <= 64  # type: ignore[attr-defined]


def decoder(layout: Shape, words: Sequence[str]) -> Decode:
    """A function that rebuilds the Python value stored at an offset in some bytes."""
    if isinstance(layout, Known):
        return lambda data, at: layout.value
    if isinstance(layout, Scalar):
        unpack, meaning = struct.Struct(layout.codes).unpack_from, scalar_maker(layout, words)
        return lambda data, at: meaning(*unpack(data, at))
    if isinstance(layout, Seq):
        return _sequence_decoder(layout, decoder(layout.item, words))
    parts = [
        (decoder(s, words), at) for s, at in zip(layout.inner(), offsets(layout), strict=False)
    ]
    if isinstance(layout, Record):
        return lambda data, at: rebuilt(layout, [part(data, at + more) for part, more in parts])
    return lambda data, at: parts[data[at]][0](data, at + parts[data[at]][1])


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


def _sequence_decoder(layout: Seq, item: Decode) -> Decode:
    size = packed_size(layout.item)

    def decode(data: bytes, at: int) -> Any:
        length = layout.room
        if not layout.fixed:
            (length,), at = struct.unpack_from("=" + COUNT.code, data, at), at + COUNT.size
        return resequenced(layout, [item(data, at + index * size) for index in range(length)])

    return decode


def resequenced(layout: Seq, items: Sequence[Any]) -> Any:
    """The Python sequence that has these items."""
    if layout.kind is array:
        code = layout.item.leaves[0].code
        return array("B", map(int, items)) if code == "?" else array(code, items)
    return "".join(items) if layout.kind is str else layout.kind(items)


def rebuilt(layout: Record, fields: Sequence[Any]) -> Any:
    """The Python object that has these fields."""
    kind = getattr(layout.kind, "_type", layout.kind)
    named = dict(zip(layout.names, fields, strict=False))
    if kind is NdArray:
        dtype = layout.items[0].item.dtype  # type: ignore[attr-defined]
        return sys.modules["numpy"].frombuffer(bytearray(fields[0]), dtype).reshape(fields[1])
    if kind is not layout.kind:
        return _standard(kind, named)
    if (original := with_serial(named.pop(shapes.SERIAL, 0))) is not None:
        return original
    if shapes.BASE in named:
        made = _subclassed(kind, named.pop(shapes.BASE))
    elif issubclass(kind, tuple):
        return tuple.__new__(kind, fields)
    else:
        made = object.__new__(kind)
    for name, value in named.items():
        object.__setattr__(made, name, value)
    return made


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
