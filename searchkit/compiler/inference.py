"""Finds the shape of Python data.

shape_of([(0, 1), (2, 3)])  ->  Record(tuple, (INT, INT))
shape_of([{"a": 1.5}])      ->  Record(Dict, keys, values and an index)
"""

import collections
import sys
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import chain
from types import MappingProxyType
from typing import Any

from searchkit.compiler import joins
from searchkit.compiler.library.arrays import NdArray
from searchkit.compiler.library.collections import Counter, HeldDefaultDict
from searchkit.compiler.library.dicts import Dict
from searchkit.compiler.library.ranges import Range
from searchkit.compiler.library.sets import HeldFrozenSet, HeldSet
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import BYTE, INT, Known, Record, Scalar, Seq, Shape

SHORT = 4
"""A tuple of like items lives in registers up to this length."""
INDEX = Seq(array, Scalar(int, 32))
"""The hash index of a set or dict. Compiled code fills it on first use."""
INDEXED = 8
"""Up to this many keys are searched one by one."""

_DEEPEST = 12
_HEAP_TYPE = 1 << 9
_MAPPINGS: dict[type, type] = {
    dict: Dict,
    MappingProxyType: Dict,
    collections.defaultdict: HeldDefaultDict,
    collections.Counter: Counter,
}
_DATA = (int, float, str, bytes, tuple, list, dict, range, Enum)


def is_data(value: object) -> bool:
    """Whether a constant has a form at run time, as a function or a module has not."""
    if isinstance(value, tuple | list):
        return all(item is None or is_data(item) for item in value)
    return isinstance(value, _DATA)


def is_plain_class(kind: type) -> bool:
    """Whether objects of `kind` are nothing but their attributes."""
    return kind is not object and all(
        base.__flags__ & _HEAP_TYPE and "__getattribute__" not in vars(base)
        for base in kind.__mro__[:-1]
    )


def shape_of(values: Sequence[Any], depth: int = 0) -> Shape:
    """The least shape that holds each of `values`."""
    if depth > _DEEPEST:
        raise Refusal("data nests too deeply, or refers to itself", "use numbers as references")
    kinds = dict.fromkeys(map(type, values))
    groups = ([v for v in values if type(v) is k] if len(kinds) > 1 else values for k in kinds)
    return joins.join_all([_shape_of_kin(group, depth + 1) for group in groups])


def _shape_of_kin(values: Sequence[Any], depth: int) -> Shape:
    first = values[0]
    kind = type(first)

    def items(groups: Any) -> Shape:
        return shape_of(list(chain.from_iterable(groups)), depth)

    if first is None:
        return Known(None)
    if kind in (int, float, bool, str) or isinstance(first, Enum):
        return Scalar(kind)
    if kind in (bytes, bytearray):
        return Seq(kind, BYTE)
    if kind is list:
        return Seq(list, items(values))
    if kind is tuple:
        return _shape_of_tuples(values, depth)
    if kind is array and first.typecode in "bBhHiIlqd":
        number = float if first.typecode == "d" else int
        return Seq(array, Scalar(number, 8 * first.itemsize, first.typecode.islower()))
    if kind in (set, frozenset):
        held = HeldSet if kind is set else HeldFrozenSet
        return Record(held, (Seq(tuple, items(values)), INDEX), ("_items", "_index"))
    if kind in _MAPPINGS:
        keys, entries = items(values), items(value.values() for value in values)
        rows = Seq(tuple, keys), Seq(tuple, entries), INDEX
        return Record(_MAPPINGS[kind], rows, ("_keys", "_values", "_index"))
    if kind is range:
        return Record(Range, (INT, INT, INT), ("start", "stop", "step"))
    if kind.__module__ == "numpy":
        return _shape_of_numpy(first)
    if names := field_names(first):
        try:
            columns = [[getattr(value, name) for value in values] for name in names]
        except AttributeError:
            raise Refusal(f"{kind.__name__} objects differ in their attributes") from None
        return Record(kind, tuple(shape_of(column, depth) for column in columns), names)
    raise Refusal(
        f"a value of type {kind.__name__} does not compile",
        "use numbers, strings, enums, tuples, NamedTuples, frozen dataclasses or frozensets",
    )


def _shape_of_tuples(values: Sequence[tuple[Any, ...]], depth: int) -> Shape:
    length = len(values[0])
    if length <= 4 * SHORT and all(len(value) == length for value in values):
        columns = tuple(shape_of(column, depth) for column in zip(*values, strict=True))
        unlike = {isinstance(column, Record | Seq) for column in columns} == {True, False}
        if length <= SHORT or unlike:
            return Record(tuple, columns)
    return Seq(tuple, shape_of(list(chain.from_iterable(values)), depth))


def _shape_of_numpy(value: Any) -> Shape:
    dtype = getattr(value, "dtype", None)
    exact = dtype is not None and dtype.isnative and dtype.name not in ("uint64",)
    if not (exact and (dtype.kind in "biu" or dtype.name == "float64")):  # type: ignore[union-attr]
        raise Refusal(f"NumPy's {dtype} does not compile", "use bool, float64 or a signed int")
    assert dtype is not None
    number = {"b": bool, "f": float}.get(dtype.kind, int)
    if not isinstance(value, sys.modules["numpy"].ndarray):
        return Scalar(number, dtype=dtype.name)
    item = Scalar(number, 8 * dtype.itemsize, dtype.kind != "u", dtype.name)
    extents = Record(tuple, (INT,) * value.ndim)
    return Record(NdArray, (Seq(array, item), extents), ("_items", "shape"))


def field_names(value: object) -> tuple[str, ...]:
    """The attributes that make up a NamedTuple, a dataclass or another plain object."""
    if isinstance(value, tuple):
        return tuple(getattr(value, "_fields", ()))
    if not is_plain_class(type(value)) or isinstance(value, Mapping):
        return ()
    if is_dataclass(value):
        return tuple(sorted({field.name for field in fields(value)} | _own_names(value)))
    return tuple(sorted(_own_names(value)))


def _own_names(value: object) -> set[str]:
    slots = chain.from_iterable(vars(base).get("__slots__", ()) for base in type(value).__mro__)
    return {*getattr(value, "__dict__", ()), *(name for name in slots if hasattr(value, name))}
