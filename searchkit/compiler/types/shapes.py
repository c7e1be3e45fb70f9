"""Shapes: what the compiler knows of a value, and how it is laid out.

    3                       Scalar(int)
    (1, "up")               Record(tuple, (Scalar(int), Scalar(str)))
    (4, 0, 7, 1, 2)         Seq(tuple, Scalar(int))
    None or 2.5             Union((Known(None), Scalar(float)))

A value is a flat row of leaves, which live in registers or lie end to end in memory.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from re import Pattern
from types import BuiltinMethodType
from typing import Any, NamedTuple

from searchkit.compiler.types.facts import Fact, Learning, Reader


class Leaf(NamedTuple):
    """One machine word: its LLVM type in a register and in memory, and its `struct` code."""

    register: str
    memory: str
    code: str
    size: int


POINTER = Leaf("ptr", "ptr", "Q", 8)
LENGTH = Leaf("i64", "i64", "q", 8)
TAG = Leaf("i64", "i8", "b", 1)


class Shape:
    kind: type
    """The class of its values. A constant and a union have `object`."""
    names: tuple[str, ...] = ()
    dtype: str = ""

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return tuple(leaf for part in self.inner() for leaf in part.leaves)

    @cached_property
    def size(self) -> int:
        return sum(leaf.size for leaf in self.leaves)

    @cached_property
    def codes(self) -> str:
        """Its format, for `struct`."""
        return "=" + "".join(leaf.code for leaf in self.leaves)

    @cached_property
    def sites(self) -> tuple[Site, ...]:
        """Those of the lists in it, though not of the lists in those."""
        return tuple(part.site for part in self.walk() if isinstance(part, List))

    @cached_property
    def kinds(self) -> frozenset[type]:
        """The classes of all the values within it."""
        return frozenset(part.kind for part in self.walk())

    @property
    def is_flat(self) -> bool:
        """Whether it points to nothing."""
        return POINTER not in self.leaves

    def inner(self) -> tuple[Shape, ...]:
        """The shapes whose leaves are among this one's."""
        return ()

    def map(self, change: Callable[[Shape], Shape]) -> Shape:
        """This shape with `change` applied to the shapes directly within it."""
        return self

    def walk(self) -> Iterator[Shape]:
        yield self
        for part in (self.item,) if isinstance(self, Seq) else self.inner():
            yield from part.walk()


@dataclass(eq=False)
class Known(Shape):
    """An object that is known when compiling, and so takes no room."""

    value: Any
    kind = object

    leaves = sites = ()  # One is made for most expressions, so nothing is worked out.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and same(self.value, other.value)


@dataclass(frozen=True)
class Scalar(Shape):
    """An int, bool or float; or a label: a string or an enum member, as its number.

    Up to 64, `bits` and `signed` matter in memory alone. An int with more is a row of words, the
    lowest first. `dtype` names the type of a NumPy scalar.
    """

    kind: type
    bits: int = 64
    signed: bool = True
    dtype: str = ""

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        if self.kind is float:
            return (Leaf("double", "double", "d", 8),)
        if self.kind is bool:
            return (Leaf("i1", "i8", "?", 1),)
        if self.bits > 64:
            return (LENGTH,) * (self.bits // 64)
        code = {8: "b", 16: "h", 32: "i", 64: "q"}[self.bits]
        code = code if self.signed or self.bits == 64 else code.upper()
        return (Leaf("i64", f"i{self.bits}", code, self.bits // 8),)


@dataclass(frozen=True)
class Record(Shape):
    """A fixed row of fields: a short tuple, a NamedTuple, or an object that never changes."""

    kind: type
    items: tuple[Shape, ...]
    names: tuple[str, ...] = ()

    def inner(self) -> tuple[Shape, ...]:
        return self.items

    def map(self, change: Callable[[Shape], Shape]) -> Shape:
        return Record(self.kind, tuple(map(change, self.items)), self.names)


@dataclass(frozen=True)
class Seq(Shape):
    """A pointer to items that never change, and their number.

    In a container the items are stored in place: always `room` of them if `fixed`, else at most.
    """

    kind: type
    item: Shape
    room: int = 0
    fixed: bool = False

    leaves = POINTER, LENGTH

    def map(self, change: Callable[[Shape], Shape]) -> Shape:
        return replace(self, item=change(self.item))


class Site:
    """A place in the code that makes lists, with what has been learnt about them.

    Sites whose lists meet in one variable are united.
    """

    def __init__(self, learning: Learning, item: Shape) -> None:
        self.item = Fact(learning, item)
        self.within = Fact(learning, item.sites)
        """Those of the lists in its items. That changes more rarely than the items' shape."""
        self.loops = Fact[dict[Reader, tuple[int, ...]]](learning, {})
        """For each function, the loops around every arrival of such a list."""
        self.escapes = False
        """Whether one may still be in use when the next is made."""
        self.table: int | None = None
        """The number of the cache that it is one list of, if any."""
        self.leader: Site | None = None

    def widen(self, item: Shape) -> None:
        self.item.set(item)
        self.within.set(item.sites)

    @property
    def is_cache(self) -> bool:
        """Whether its list belongs to a cache, and so is kept for the whole search."""
        return self.table is not None

    @property
    def root(self) -> Site:
        return self.leader.root if self.leader else self


@dataclass(frozen=True, eq=False)
class List(Shape):
    """A list or bytearray of the method's own: a pointer to its items, length and capacity."""

    kind: type
    site: Site

    leaves = (POINTER,)

    @property
    def item(self) -> Shape:
        return self.site.root.item.read()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, List) and self.site.root is other.site.root


@dataclass(frozen=True)
class Union(Shape):
    """One of several shapes: a tag, then room for each. The ones not in use hold zeros."""

    options: tuple[Shape, ...]
    kind = object

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return (TAG, *(leaf for option in self.options for leaf in option.leaves))

    def inner(self) -> tuple[Shape, ...]:
        return self.options

    def map(self, change: Callable[[Shape], Shape]) -> Shape:
        return Union(tuple(map(change, self.options)))


class Absent:
    """Stands for an attribute that an object lacks, and others of its class have."""


class Unstored:
    """Stands for a link to another object, which the search never follows."""


ABSENT, UNSTORED = Known(Absent), Known(Unstored)
INT = Scalar(int)
BOOL = Scalar(bool)
FLOAT = Scalar(float)
WORD = Scalar(str)
"""A string as a label. One character is its own code; longer strings are numbered from -1 down."""
BYTE = Scalar(int, 8, signed=False)
CHARACTER = Scalar(str, 32)
TEXT = Seq(str, CHARACTER)
"""A string as its characters."""
NEVER = Union(())
"""The items of a sequence that is always empty."""
RAW = (bytes, bytearray, array)
"""The sequences whose items have a width of their own."""
BASE = "'base"
"""In an object of a subclass of `dict`, `list` or the like, the field that has its contents."""
SERIAL = "'serial"
"""The field that stands for an object's identity, where that is needed."""
THEIRS = "'theirs"
"""A field that marks an object as the problem's own, in a class that sets attributes lazily."""
SPARE = {"_index": (), "_is_new": None}
"""The fields that a container of the library's can do without, and what stands for each then."""
WIDEST = 1024
"""The most bits that an int may have."""


def python_type(kind: Any) -> Any:
    """The class of Python's for which one of the library's stands in; any other class as it is."""
    return getattr(kind, "_type", kind)


def options(shape: Shape) -> tuple[Shape, ...]:
    return shape.options if isinstance(shape, Union) else (shape,)


def same(a: object, b: object) -> bool:
    """Whether two constants can stand for each other. 1, 1.0 and True cannot."""
    if a is b:
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, tuple | list) and isinstance(b, tuple | list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return same(list(a.items()), list(b.items()))
    if isinstance(a, float | complex):
        return repr(a) == repr(b)
    return isinstance(a, int | str | bytes | range | BuiltinMethodType | Pattern) and a == b
