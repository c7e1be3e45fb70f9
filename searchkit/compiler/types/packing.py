"""How containers store values: in place, and as narrowly as a sample of them suggests.

    a 16-tuple of small numbers     ->  16 bytes
    a tuple that grows to 8 items   ->  a length, and room for 16

Compiled code checks each value that it stores. If one does not fit, the program is compiled again
with more `Slack`, so a poor guess costs time and never an answer.
"""

import struct
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import accumulate, chain
from typing import Any, NamedTuple

from searchkit.compiler.library.sets import FrozenSet
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import kinds_in
from searchkit.compiler.types.marshal import Mismatch, fields_of, is_kind, members
from searchkit.compiler.types.shapes import NEVER, Known, Leaf, Record, Scalar, Seq, Shape, Union

COUNT = Leaf("i64", "i32", "i", 4)
"""The length in front of the items of a sequence whose length varies."""

_UNSEEN_LENGTH = 9
"""A guess for a sequence that can have items, but has none in any sample."""

Decode = Callable[[bytes, int], Any]


class Slack(NamedTuple):
    """How often a number has been too wide, and a sequence too long."""

    width: int = 0
    length: int = 0


def fitted(shape: Shape, samples: Sequence[Any], slack: Slack, in_row: bool = False) -> Shape:
    """The layout for values of `shape` that are like `samples`."""
    if not isinstance(shape, Union):
        kinds = {kind for kind, one in kinds_in(samples).items() if _is_example(one, shape)}
        samples = [sample for sample in samples if type(sample) in kinds]
    match shape:
        case Scalar(kind) if kind not in (bool, float):
            return Scalar(kind, _bits(shape, samples, slack, in_row), dtype=shape.dtype)
        case Record():
            rows = [row for sample in samples if (row := _fields(shape, sample)) is not None]
            columns = [[row[index] for row in rows] for index in range(len(shape.items))]
            items = (
                fitted(*pair, slack, in_row) for pair in zip(shape.items, columns, strict=True)
            )
            return Record(shape.kind, tuple(items), shape.names)
        case Seq(kind) if kind in (tuple, str, bytes):
            lengths = {len(sample) for sample in samples}
            inside = list(chain.from_iterable(samples))
            item = shape.item if kind is bytes else fitted(shape.item, inside, slack, in_row=True)
            seems_fixed = len(lengths) == 1 and 0 not in lengths
            if seems_fixed and not slack.length:
                return Seq(kind, item, max(lengths), fixed=True)
            longest = max(lengths, default=0) or _UNSEEN_LENGTH * (shape.item != NEVER)
            room = (longest * 5 // 4 // 4 + 1) * 4
            return Seq(kind, item, room * 4 ** (slack.length - seems_fixed))
        case Union():
            return shape.map(lambda option: fitted(option, samples, slack, in_row))
        case Scalar() | Known():
            return shape
    raise Refusal("a state or an action holds a list, a set or a dict", "use a tuple or frozenset")


def _is_example(sample: object, shape: Shape) -> bool:
    return isinstance(shape, Scalar | Record | Seq) and is_kind(sample, shape)


def _fields(shape: Record, sample: object) -> Sequence[Any] | None:
    try:
        return fields_of(shape, sample)
    except Mismatch:
        return None


def _bits(shape: Scalar, samples: Sequence[Any], slack: Slack, in_row: bool) -> int:
    """Items of a sequence are as narrow as can be. A lone number keeps a wide margin."""
    if issubclass(shape.kind, Enum):
        return 8 if len(members(shape.kind)) < 128 else 32
    if shape.kind is str:
        are_ascii = all(len(sample) == 1 and sample.isascii() for sample in samples)
        return 8 if in_row and are_ascii and not slack.width else 32
    largest = max((abs(int(sample)) for sample in samples), default=0)
    if not in_row:
        return 32 if largest < 2**20 and not slack.width else 64
    least = (8, 32, 64)[min(slack.width, 2)]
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


def decoder(layout: Shape, words: Sequence[str]) -> Decode:
    """A function that rebuilds the Python value stored at an offset in some bytes."""
    if isinstance(layout, Known):
        return lambda data, at: layout.value
    if isinstance(layout, Scalar):
        unpack, meaning = (
            struct.Struct("=" + layout.leaves[0].code).unpack_from,
            _meaning(layout, words),
        )
        return lambda data, at: meaning(unpack(data, at)[0])
    if isinstance(layout, Seq):
        return _sequence_decoder(layout, decoder(layout.item, words))
    parts = [
        (decoder(s, words), at) for s, at in zip(layout.inner(), offsets(layout), strict=False)
    ]
    if isinstance(layout, Record):
        return lambda data, at: _rebuilt(layout, [part(data, at + more) for part, more in parts])
    return lambda data, at: parts[data[at]][0](data, at + parts[data[at]][1])


def _meaning(layout: Scalar, words: Sequence[str]) -> Callable[[Any], Any]:
    if layout.dtype:
        return __import__("numpy").dtype(layout.dtype).type  # type: ignore[no-any-return]
    if issubclass(layout.kind, Enum):
        return members(layout.kind).__getitem__
    if layout.kind is str:
        return lambda number: chr(number) if number >= 0 else words[~number]
    return layout.kind


def _sequence_decoder(layout: Seq, item: Decode) -> Decode:
    size, build = packed_size(layout.item), "".join if layout.kind is str else layout.kind

    def decode(data: bytes, at: int) -> Any:
        length = layout.room
        if not layout.fixed:
            (length,), at = struct.unpack_from("=" + COUNT.code, data, at), at + COUNT.size
        return build([item(data, at + index * size) for index in range(length)])

    return decode


def _rebuilt(layout: Record, fields: list[Any]) -> Any:
    if layout.kind is FrozenSet:
        return frozenset(fields[0])
    if hasattr(layout.kind, "_type"):
        return layout.kind._type(
            *(fields[layout.names.index(n)] for n in ("start", "stop", "step"))
        )
    if issubclass(layout.kind, tuple):
        return tuple.__new__(layout.kind, fields)
    made: object = object.__new__(layout.kind)
    for name, value in zip(layout.names, fields, strict=True):
        object.__setattr__(made, name, value)
    return made
