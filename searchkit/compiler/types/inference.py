"""Finds the shape of Python data.

shape_of([(0, 1), (2, 3)])  ->  Record(tuple, (INT, INT))
shape_of([{"a": 1.5}])      ->  Record(Dict, keys, values and an index)
"""

import collections
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property, lru_cache
from itertools import chain, islice
from operator import countOf
from types import BuiltinFunctionType, FunctionType, MappingProxyType, MemberDescriptorType
from typing import Any, Generic

from searchkit.compiler.library.arrays.ndarray import NdArray
from searchkit.compiler.library.collections import Counter, Deque, HeldDefaultDict
from searchkit.compiler.library.complexes import Complex
from searchkit.compiler.library.dicts import Dict, Proxy
from searchkit.compiler.library.ranges import Range
from searchkit.compiler.library.sets import HeldFrozenSet, HeldSet, Set
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types import int_rows, joins, shapes
from searchkit.compiler.types.shapes import Known, Record, Scalar, Seq, Shape
from searchkit.support.origin import is_ours
from searchkit.support.read_only import PLAIN

SHORT = 4
"""A tuple of like items lives in registers up to this length."""
INDEX = Seq(array, Scalar(int, 32))
"""The hash index of a set or dict. Compiled code fills it on first use."""
INDEXED = 8
"""Up to this many keys are searched one by one."""


_PART = 8192
_DEEPEST = 12
_MOST_FUNCTIONS = 120
"""In one table, since a tag of one byte tells them apart."""
_CHUNK = 1024
IMMUTABLE_TYPE, _HEAP_TYPE = 1 << 8, 1 << 9
_MAPPINGS: dict[type, type] = {
    dict: Dict,
    MappingProxyType: Proxy,
    collections.defaultdict: HeldDefaultDict,
    collections.Counter: Counter,
}
_STANDARD = ("enum", "typing", "collections")
_NOT_OPERATORS = ("__init__", "__new__", "__new_member__", "__str__", "__repr__", "__format__")
_UNCHANGING = (int, float, complex, str, bytes, range, frozenset, Enum)
_DATA = (int, float, complex, str, bytes, tuple, list, dict, range, Enum)


def is_data(value: object) -> bool:
    """Whether a constant has a form at run time, as a function or a module has not."""
    if isinstance(value, tuple | list):
        return all(item is None or is_data(item) for item in value)
    return isinstance(value, _DATA)


def is_carried(kind: type) -> bool:
    """Whether it is a subclass of `str` whose extra data compiled code passes along unread."""
    return "__carried__" in vars(kind) and issubclass(kind, str)


def is_users(kind: type) -> bool:
    """Whether a class was written in Python, and is not a base that Python or searchkit offers."""
    is_offered = kind.__module__ in _STANDARD or is_ours(kind)
    return kind.__flags__ & (_HEAP_TYPE | IMMUTABLE_TYPE) == _HEAP_TYPE and not is_offered


def has_own(kind: type, *names: str) -> bool:
    """Whether a class of the user's gives `kind` one of these methods; or any operator at all."""
    return any(
        (name in names if names else name.startswith("__") and name not in _NOT_OPERATORS)
        and callable(member)
        and getattr(member, "__module__", "enum") not in _STANDARD
        for base in kind.__mro__
        if is_users(base)
        for name, member in vars(base).items()
    )


def is_inert(value: object) -> bool:
    """Whether Python's operators on a constant run no code of the user's."""
    if isinstance(value, tuple | list):
        return type(value) in (tuple, list) and all(map(is_inert, value))
    if isinstance(value, dict):
        return is_inert([*value.items()])
    kind = type(value)
    return not kind.__flags__ & _HEAP_TYPE or (isinstance(value, Enum) and not has_own(kind))


def is_plain_class(kind: type) -> bool:
    """Whether objects of `kind` are nothing but their attributes."""
    bases = [base for base in kind.__mro__[:-1] if base is not Generic]
    written = (base.__flags__ & (_HEAP_TYPE | IMMUTABLE_TYPE) == _HEAP_TYPE for base in bases)
    return bool(bases) and all(written) and not any("__getattribute__" in vars(b) for b in bases)


def has_shared_parts(value: object) -> bool:
    """Whether one object that can change is in two places within `value`."""
    seen: set[int] = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if part is None or callable(part) or isinstance(part, _UNCHANGING):
            continue
        if not is_frozen_class(type(part)):
            if id(part) in seen:
                return True
            seen.add(id(part))
        if isinstance(part, dict | tuple | list):
            waiting += part.values() if isinstance(part, dict) else part
        waiting += [getattr(part, name) for name in own_names(part)]
    return False


def is_frozen_class(kind: type) -> bool:
    options = getattr(kind, "__dataclass_params__", None)
    return issubclass(kind, tuple) or getattr(options, "frozen", False)


def kinds_in(values: Sequence[Any]) -> dict[type, Any]:
    """An example of each type among `values`. Most rows have one type, and many are long."""
    if values and countOf(map(type, values), type(values[0])) == len(values):
        return {type(values[0]): values[0]}
    return dict(zip(map(type, values), values, strict=True))


def chunks(values: Iterable[Any]) -> Iterator[Sequence[Any]]:
    """Parts that stay in the processor's cache while one pass after another goes over them."""
    rest = iter(values)
    return iter(lambda: list(islice(rest, _CHUNK)), [])


def first_part(value: Any) -> Any:
    """A very large container's first items, to guess its shape by. Converting checks the rest."""
    kind = PLAIN.get(type(value), type(value))
    if kind not in (set, frozenset, list, dict) or len(value) < 8 * _PART:
        return value
    return kind(islice(value.items() if kind is dict else value, _PART))


def shape_of(values: Sequence[Any], depth: int = 0) -> Shape:
    """The least shape that holds each of `values`."""
    if depth > _DEEPEST:
        raise Refusal("data nests too deeply, or refers to itself", "use numbers as references")
    if len(values) > _CHUNK and _is_row_of_atoms(values[0]):
        return joins.join_all([_shape_of_rows(chunk, depth) for chunk in chunks(values)])
    kinds = kinds_in(values)
    groups = ([v for v in values if type(v) is k] if len(kinds) > 1 else values for k in kinds)
    return joins.join_all([_shape_of_kin(group, depth + 1) for group in groups])


def _is_row_of_atoms(value: object) -> bool:
    return type(value) is tuple and all(type(item) in (int, float, str) for item in value)


def _shape_of_rows(rows: Sequence[Any], depth: int) -> Shape:
    are_alike = type(rows[0]) is tuple and int_rows.dumped(rows, len(rows[0]))
    return shape_of(rows[:1] if are_alike else rows, depth)


def _shape_of_kin(values: Sequence[Any], depth: int) -> Shape:
    first = values[0]
    kind = PLAIN.get(type(first), type(first))

    def items(groups: Any) -> Shape:
        return shape_of(list(chain.from_iterable(groups)), depth)

    if first is None:
        return Known(None)
    if isinstance(first, type | FunctionType | BuiltinFunctionType):
        if len(distinct := dict.fromkeys(values)) > _MOST_FUNCTIONS:
            raise Refusal(f"a table has over {_MOST_FUNCTIONS} different functions", "use fewer")
        return joins.join_all(map(Known, distinct))
    if kind is int:
        return Scalar(int, bits_for(max(max(values), ~min(values))))
    if kind in (float, bool, str) or isinstance(first, Enum):
        return Scalar(kind)
    if is_carried(kind):
        return shapes.WORD
    if kind in (bytes, bytearray):
        return Seq(kind, shapes.BYTE)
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
    if kind is collections.deque and first.maxlen is None:
        return Record(Deque, (Seq(list, items(values)),), ("_items",))
    if kind is range:
        return Record(Range, (shapes.INT, shapes.INT, shapes.INT), ("start", "stop", "step"))
    if kind is complex:
        return Record(Complex, (shapes.FLOAT, shapes.FLOAT), ("real", "imag"))
    if base := container_base(kind):
        return _shape_of_subclass(values, base, depth)
    if kind.__module__ == "numpy":
        kinds = {(getattr(one, "dtype", 0), getattr(one, "ndim", 0)): one for one in values}
        return joins.join_all(map(_shape_of_numpy, kinds.values()))
    values = list({id(value): value for value in values}.values())  # Many may point to one.
    if names := field_names(values):
        return Record(kind, _shapes_of_fields(values, names, depth), names)
    raise Refusal(
        f"a value of type {kind.__name__} does not compile",
        "use numbers, strings, enums, tuples, NamedTuples, frozen dataclasses or frozensets",
    )


def _shapes_of_fields(values: Sequence[Any], names: Sequence[str], depth: int) -> tuple[Shape, ...]:
    columns = zip(*(own_values(value, names) for value in values), strict=True)
    return tuple(shape_of(column, depth) for column in columns)


def own_values(value: object, names: Iterable[str]) -> list[Any]:
    """Its attributes of these names. One that it lacks, or takes from its class, is `Absent`."""
    if isinstance(value, tuple):
        return [getattr(value, name) for name in names]
    own = own_names(value)
    return [getattr(value, name) if name in own else shapes.Absent for name in names]


def container_base(kind: type) -> Any:
    """`dict`, `list` or `set`, if `kind` is a user's subclass of it that holds what it seems to."""
    others = [base for base in kind.__mro__[:-1] if not is_users(base) and base is not Generic]
    if not is_users(kind) or others not in ([dict], [list], [set]):
        return None
    hiding = ("__contains__",) * (others == [set])
    is_plain = not has_own(kind, "__iter__", "__len__", "__getattribute__", "__new__", *hiding)
    return others[0] if is_plain else None


def _shape_of_subclass(values: Sequence[Any], base: Any, depth: int) -> Shape:
    contents = shape_of([base(value) for value in values], depth)
    if base is set:  # The order of a copy is not that of the original.
        contents = Record(Set, contents.inner(), contents.names)
    names = sorted(set().union(*map(own_names, values)))
    attributes = _shapes_of_fields(values, names, depth)
    return Record(type(values[0]), (contents, *attributes), (shapes.BASE, *names))


def bits_for(number: int) -> int:
    """How wide an int must be to hold `number` and a sign."""
    if number.bit_length() >= shapes.WIDEST:
        raise Refusal(f"an integer has {shapes.WIDEST} bits or more", "split it into a tuple")
    return max(64, 1 << number.bit_length().bit_length())


def _shape_of_tuples(values: Sequence[tuple[Any, ...]], depth: int) -> Shape:
    length = len(values[0])
    items = list(chain.from_iterable(values))
    if length <= 4 * SHORT and set(map(len, values)) == {length}:
        columns = tuple(shape_of(items[column::length], depth) for column in range(length))
        unlike = {isinstance(column, Record | Seq) for column in columns} == {True, False}
        if length <= SHORT or unlike:
            return Record(tuple, columns)
    return Seq(tuple, shape_of(items, depth))


def _shape_of_numpy(value: Any) -> Shape:
    dtype: Any = getattr(value, "dtype", None)
    if dtype is None or not is_exact_dtype(dtype):
        raise Refusal(f"NumPy's {dtype} does not compile", "use bool, float64 or a signed int")
    item = item_of_dtype(dtype)
    if not isinstance(value, sys.modules["numpy"].ndarray):
        return Scalar(item.kind, dtype=dtype.name)
    row = Record(tuple, (shapes.INT,) * value.ndim)
    fields = Seq(array, item), row, row, shapes.INT, shapes.BOOL
    return Record(NdArray, fields, NdArray.__match_args__)


def is_exact_dtype(dtype: Any) -> bool:
    """Whether compiled code has numbers that behave as those of this dtype do."""
    is_number = dtype.kind in "biu" or dtype.name == "float64"
    return bool(is_number and dtype.isnative and dtype.name != "uint64")


def item_of_dtype(dtype: Any) -> Scalar:
    number = {"b": bool, "f": float}.get(dtype.kind, int)
    return Scalar(number, 8 * dtype.itemsize, dtype.kind != "u", dtype.name)


def array_type(shape: Shape) -> tuple[Scalar, int]:
    """Of an array, the shape of its items and the number of its axes."""
    items, extents, *_ = shape.inner()
    assert isinstance(items, Seq) and isinstance(items.item, Scalar)
    return items.item, len(extents.inner())


def field_names(values: Sequence[Any]) -> tuple[str, ...]:
    """The attributes that make up NamedTuples, dataclasses or other plain objects of one class.

    An attribute that only some have is among them.
    """
    first = values[0]
    if isinstance(first, tuple):
        return () if any(map(own_names, values)) else tuple(getattr(first, "_fields", ()))
    if not is_plain_class(type(first)) or isinstance(first, Mapping):
        return ()
    declared = [field.name for field in fields(first)] if is_dataclass(first) else []
    return tuple(sorted(set(declared).union(*map(own_names, values))))


def own_names(value: object) -> set[str]:
    """The attributes that `value` has in itself, but for what a frozen one has merely cached."""
    kind: type = type(value)
    slots, cached = _members(kind)
    names = {*getattr(value, "__dict__", ()), *(name for name in slots if hasattr(value, name))}
    return names - cached


@lru_cache(maxsize=256)
def _members(kind: Any) -> tuple[list[str], set[str]]:
    members = [pair for base in kind.__mro__ for pair in vars(base).items()]
    slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
    return slots, {
        name for name, one in members if is_frozen_class(kind) and isinstance(one, cached_property)
    }
