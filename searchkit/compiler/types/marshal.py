"""Turns Python data into the leaves of a shape.

    flatten(Record(tuple, (INT, WORD)), (3, "up"))  ->  [3, -1]

The same walk serves data that is handed over at run time and constants that are compiled in; the
two differ in where the items of a sequence are put.
"""

import ctypes
import math
import struct
import sys
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import accumulate, chain, repeat
from operator import attrgetter, countOf, mul
from typing import Any

from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.complexes import Complex
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.library.grids import HEAD
from searchkit.compiler.types import inference, int_rows, shapes
from searchkit.compiler.types.identity import serial_of
from searchkit.compiler.types.inference import chunks, kinds_in, own_names, own_values
from searchkit.compiler.types.set_order import table_of
from searchkit.compiler.types.shapes import Known, Record, Scalar, Seq, Shape, Union
from searchkit.support.read_only import PLAIN

HASH_BASE = 0x9E3779B97F4A7C15
"""A sequence's hash is the sum of its items' hashes, each times the next power of this."""

_EMPTY_BY_DEFAULT = (int, float, bool, str, tuple, list, set, frozenset, dict, Counter, deque)
_BYTES_HEAD = bytes.__basicsize__ - 1
"""How far into a `bytes` object its items begin."""
_OF_A_SET, _NO_INDEX = ("_items", "_index"), (0, 0)
_FEW, _MANY = 3, 100
_LEAST, _MOST = -(2**63), 2**63 - 1


class Mismatch(Exception):
    """A value does not have the shape that it was expected to."""


@cache
def members(kind: type[Enum]) -> tuple[Enum, ...]:
    """The members of an enum, in the order of their numbers."""
    return tuple(kind)


@cache
def _numbers(kind: type[Enum]) -> dict[int, int]:
    """By identity, since an enum may have an equality of its own."""
    return {id(member): number for number, member in enumerate(members(kind))}


def is_kind(value: Any, shape: Any) -> bool:
    """Whether `value` is of the type that `shape` describes, whatever is inside it."""
    if isinstance(shape, Known):
        return shapes.same(value, shape.value)
    if type(value) is shape.kind:
        return not shape.dtype
    if isinstance(shape, Scalar) and shape.dtype:
        return getattr(value, "dtype", None) == shape.dtype and not getattr(value, "ndim", 1)
    kind = PLAIN.get(type(value), type(value))
    if shape.kind is NdArray and kind is sys.modules["numpy"].ndarray:
        item, axes = inference.array_type(shape)
        return bool(value.dtype == item.dtype and value.ndim == axes)
    if kind is shape.kind or (shape == shapes.WORD and inference.is_carried(kind)):
        return True
    is_standard = kind.__module__ in ("builtins", "collections", "numpy")
    return is_standard and kind.__name__ in getattr(shape.kind, "_stands_for", ())


class Flattener:
    """Flattens values, and numbers the strings that it meets."""

    def __init__(self, words: Sequence[str] = ()) -> None:
        self.words = {word: ~number for number, word in enumerate(words)}

    def place(self, item: Shape, values: Any) -> Any:
        """Put `values` in memory, and return the pointer to them."""
        raise NotImplementedError

    def fields(self, shape: Record, value: Any) -> Sequence[Any]:
        return fields_of(shape, value)

    def word(self, text: str) -> int:
        return ord(text) if len(text) == 1 else self.words.setdefault(text, ~len(self.words))

    def flatten(self, shape: Shape, value: Any) -> list[Any]:
        if isinstance(shape, Union):
            return self._option(shape, value)
        if not is_kind(value, shape):
            raise Mismatch
        if isinstance(shape, Scalar):
            return [self._scalar(shape, value)] if shape.bits <= 64 else _words(shape, value)
        if isinstance(shape, Seq):
            return [self.place(shape.item, value), len(value)]
        if not isinstance(shape, Record):
            return []
        if shape.names == _OF_A_SET:  # Its items are not copied, as they may be many.
            items: Any = shape.items[0]
            index = _empty_index(len(value))
            slots = self.flatten(shape.items[1], index) if index else _NO_INDEX
            return [self.place(items.item, value), len(value), *slots]
        fields = map(self.flatten, shape.items, self.fields(shape, value))
        return list(chain.from_iterable(fields))

    def _option(self, shape: Union, value: Any) -> list[Any]:
        tag = next((n for n, one in enumerate(shape.options) if is_kind(value, one)), None)
        if tag is None:
            raise Mismatch
        leaves = [tag]
        for number, option in enumerate(shape.options):
            leaves += self.flatten(option, value) if number == tag else [0] * len(option.leaves)
        return leaves

    def _scalar(self, shape: Scalar, value: Any) -> Any:
        if shape.dtype:
            return value.item()
        if shape.kind is int:
            if not _LEAST <= value <= _MOST:
                raise Mismatch
        elif shape.kind is str:
            return self.word(value)
        elif isinstance(value, Enum):
            if id(value) not in _numbers(shape.kind):
                raise Mismatch
            return _numbers(shape.kind)[id(value)]
        return value


def _words(shape: Scalar, number: int) -> list[int]:
    """Those of a wide int."""
    if number.bit_length() >= shape.bits:
        raise Mismatch
    data = number.to_bytes(shape.size, "little", signed=True)
    return list(struct.unpack(f"<{len(shape.leaves)}q", data))


def fields_of(shape: Record, value: Any) -> Sequence[Any]:
    """The parts of `value`, in the order of `shape.items`."""
    parts: Sequence[Any]
    if type(value) is tuple:
        parts = value
    elif isinstance(value, tuple):
        parts = () if own_names(value) else tuple(tuple.__iter__(value))
    elif shape.kind is NdArray:
        parts = _parts_of_array(shape, value)
    elif hasattr(shape.kind, "_type") and not isinstance(value, range | complex):
        parts = [_part_of_container(value, name) for name in shape.names]
    elif shapes.BASE in shape.names:
        is_whole = own_names(value) == set(shape.names[1:])
        base = inference.container_base(type(value))
        parts = [base(value), *(getattr(value, n) for n in shape.names[1:])] if is_whole else ()
    elif not own_names(value).issubset(shape.names):
        raise Mismatch
    else:
        parts = own_values(value, (name for name in shape.names if name != shapes.SERIAL))
        parts = [serial_of(value), *parts] if shapes.SERIAL in shape.names else parts
    if len(parts) != len(shape.items):
        raise Mismatch
    return parts


def _parts_of_array(shape: Record, value: Any) -> Sequence[Any]:
    """A copy, row by row."""
    if not is_kind(value, shape):
        raise Mismatch
    code = inference.array_type(shape)[0].leaves[0].code.replace("?", "B")
    strides = tuple(math.prod(value.shape[axis + 1 :]) for axis in range(value.ndim))
    return array(code, value.tobytes()), value.shape, strides, 0, value.flags.c_contiguous


def _part_of_container(value: Any, name: str) -> Any:
    """A field of the library's stand-in for a set, a dict or a deque."""
    if isinstance(value, deque):
        if value.maxlen is not None:
            raise Mismatch
        return list(value)
    match name:
        case "_values":
            return tuple(value.values())
        case "_index":
            return _empty_index(len(value))
        case "_table":
            return table_of(value)
        case "_factory":
            return value.default_factory
    return tuple(value)


def _empty_index(keys: int) -> "array[int]":
    """As `library/index.py` has it."""
    return array("i", [0]) * (HEAD + (2 << keys.bit_length()) if keys > inference.INDEXED else 0)


class Memory(Flattener):
    """The data of one search. Pointers into it are good for as long as it lives."""

    def __init__(self, words: Sequence[str] = ()) -> None:
        super().__init__(words)
        self._kept: list[object] = []
        self.may_have_grown = False
        """Whether a `defaultdict` ends with an entry that a look-up may have added."""

    def sibling(self) -> "Memory":
        """Memory that can be freed apart from this, and that numbers strings alike."""
        other = Memory()
        other.words = self.words
        return other

    def fields(self, shape: Record, value: Any) -> Sequence[Any]:
        if type(value) is defaultdict and value and (factory := value.default_factory):
            last = next(reversed(value.values()))
            is_default = type(last) is factory and not last
            self.may_have_grown |= is_default or factory not in _EMPTY_BY_DEFAULT
        return fields_of(shape, value)

    def pack(self, shape: Shape, value: Any) -> bytes:
        try:
            return struct.pack(shape.codes, *self.flatten(shape, value))
        except struct.error:
            raise Mismatch from None

    def place(self, item: Shape, values: Any) -> int:
        if isinstance(values, array):
            code = item.leaves[0].code
            if values.itemsize != item.size or _sort(values.typecode) != _sort(code):
                raise Mismatch
            self._kept.append(memoryview(values))
            return values.buffer_info()[0]
        if isinstance(values, bytearray):
            shared = (ctypes.c_char * len(values)).from_buffer(values)
            self._kept.append(shared)
            return ctypes.addressof(shared)
        if isinstance(values, bytes):
            return self.address(values)
        try:
            if len(values) <= _FEW:
                leaves = chain.from_iterable(map(self.flatten, repeat(item), values))
                return self.address(struct.pack("=" + item.codes[1:] * len(values), *leaves))
            return self.address(b"".join(self._chunk(item, chunk) for chunk in chunks(values)))
        except (OverflowError, struct.error):
            raise Mismatch from None

    def _chunk(self, item: Shape, values: Sequence[Any]) -> bytes | bytearray:
        width = len(item.inner())
        is_cell = len(values) > _MANY and item == Record(tuple, (shapes.INT,) * width)
        words = int_rows.packed(values, width) if is_cell else None
        return words or _rows(item, self._columns(item, values))

    def _columns(self, shape: Shape, values: Any) -> list[Sequence[Any]]:
        """`flatten` for many values at once: each leaf of them all. Large data needs this."""
        if not values:
            return [() for _ in shape.leaves]
        if shape == inference.INDEX and not any(values):
            return [[0] * len(values)] * 2
        if not _is_regular(shape):
            return list(zip(*(self.flatten(shape, value) for value in values), strict=True))
        if not all(is_kind(one, shape) for one in kinds_in(values).values()):
            raise Mismatch
        if isinstance(shape, Seq):
            return self._rows_in_one(shape, values, list(map(len, values)))
        if shape.kind is Complex:
            return [list(map(attrgetter(name), values)) for name in shape.names]
        if shape.kind is Dict and _are_small(shape, values):
            keys, entries, _ = shape.inner()
            lengths = list(map(len, values))
            return [
                *self._rows_in_one(keys, values, lengths),
                *self._rows_in_one(entries, map(dict.values, values), lengths),
                *[[0] * len(values)] * 2,
            ]
        if isinstance(shape, Record):
            rows = values if shape.kind is tuple else [self.fields(shape, one) for one in values]
            width, flat = len(shape.items), list(chain.from_iterable(rows))
            if countOf(map(len, rows), width) != len(rows):
                raise Mismatch
            parts = ((field, flat[place::width]) for place, field in enumerate(shape.items))
            return [column for field in parts for column in self._columns(*field)]
        if shape in (shapes.WORD, shapes.CHARACTER):
            numbers = {text: self.word(text) for text in dict.fromkeys(values)}
            return [list(map(numbers.__getitem__, values))]
        if isinstance(shape, Scalar) and issubclass(shape.kind, Enum):
            return [self._members(shape.kind, values)]
        return [values]

    def _rows_in_one(self, shape: Any, rows: Iterable[Any], lengths: list[int]) -> list[Any]:
        """Put `rows` end to end in memory. Gives where each begins, and the lengths."""
        first = self.place(shape.item, list(chain.from_iterable(rows)))
        sizes = map(shape.item.size.__mul__, lengths[:-1])
        return [list(accumulate(sizes, initial=first)), lengths]

    def _members(self, kind: type[Enum], values: Sequence[Enum]) -> list[int]:
        try:
            return list(map(_numbers(kind).__getitem__, map(id, values)))
        except KeyError:
            raise Mismatch from None

    def address(self, data: bytes) -> int:
        self._kept.append(data)
        return id(data) + _BYTES_HEAD

    def word_table(self) -> int:
        text, rows = _word_table(tuple(self.words))
        self._kept.append(text)
        return self.address(rows)


def _are_small(shape: Shape, dicts: Sequence[Any]) -> bool:
    """Whether none needs an index, as the roads from one junction do not."""
    return "_index" in shape.names and max(map(len, dicts)) <= inference.INDEXED


@lru_cache(maxsize=1)
def _word_table(words: tuple[str, ...]) -> tuple[bytes, bytes]:
    """The characters of all; and for each, the address of its own, their number, and its hash."""
    encoding = f"utf-{shapes.CHARACTER.bits}-{sys.byteorder[0]}e"
    text = "".join(words).encode(encoding, "surrogatepass")
    powers = [pow(HASH_BASE, place, 2**64) for place in range(max(map(len, words), default=0))]
    at, rows = id(text) + _BYTES_HEAD, array("Q")
    for word in words or [""]:
        rows.extend((at, len(word), sum(map(mul, map(ord, word), powers)) % 2**64))
        at += len(word) * shapes.CHARACTER.size
    return text, rows.tobytes()


def _rows(shape: Shape, columns: list[Sequence[Any]]) -> bytes:
    """The columns, side by side in memory."""
    leaves = shape.leaves
    if not leaves or any(leaf.size != leaves[0].size or leaf.code == "?" for leaf in leaves):
        return b"".join(map(struct.Struct(shape.codes).pack, *columns)) if columns else b""
    rows = memoryview(bytearray(shape.size * len(columns[0])))
    for place, (leaf, column) in enumerate(zip(leaves, columns, strict=True)):
        if column:
            rows.cast(leaf.code)[place :: len(leaves)] = array(leaf.code, column)  # type: ignore[call-overload]
    return rows.tobytes()


def _is_regular(shape: Shape) -> bool:
    """Whether values of `shape` can be taken a column at a time."""
    if isinstance(shape, Scalar):
        return not shape.dtype and shape.bits <= 64
    if isinstance(shape, Seq):
        return shape.kind in (tuple, list, str)
    return isinstance(shape, Record)


def _sort(code: str) -> str:
    return "float" if code == "d" else "signed" if code.islower() else "unsigned"
