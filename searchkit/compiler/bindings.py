"""What a program takes from the Python objects around it.

    LIMIT = 9          a constant: compiled in, with a guard that it still holds
    self.walls         an input: converted and handed over at each search
    kernel.expanded    a cell of the workspace, which Python and compiled code both change

A program serves again only while every guard holds, so it is never stale.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from functools import _lru_cache_wrapper, cached_property
from types import MethodType
from typing import Any, NamedTuple

from searchkit.compiler.inference import INDEXED, is_plain_class, shape_of
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.shapes import Shape, same
from searchkit.problem import Problem

_MOST_CONSTANT_PARTS = 1024
_ATOMS = (int, float, bool, str, bytes, range)

SCRATCH, BRIM, USED, ALLOWED, FIRST_CELL = range(0, 40, 8)
"""The head of the workspace: the ends of the scratch memory, and the containers' bytes."""


class Roots(NamedTuple):
    problem: Any
    kernel: Any
    start: Any


Fetch = Callable[[Roots], Any]


class Source(NamedTuple):
    """A way from the roots, or from a module, to an object."""

    key: tuple[Hashable, ...]
    fetch: Fetch

    def attribute(self, name: str) -> Source:
        fetch = self.fetch
        return Source((*self.key, name), lambda roots: getattr(fetch(roots), name))

    def item(self, index: int | str) -> Source:
        fetch = self.fetch
        return Source((*self.key, index), lambda roots: fetch(roots)[index])


PROBLEM = Source(("problem",), lambda roots: roots.problem)
KERNEL = Source(("kernel",), lambda roots: roots.kernel)
START = Source(("start",), lambda roots: roots.start)


@dataclass(eq=False)
class Held:
    """An object that stays in Python. Its attributes are taken one by one, as they are used."""

    source: Source
    value: Any
    is_workspace: bool


class Slot(NamedTuple):
    source: Source
    shape: Shape
    offset: int


class Bindings:
    def __init__(self, roots: Roots, earlier: dict[Hashable, Shape]) -> None:
        self.roots = roots
        self.earlier = earlier
        """The shapes that inputs had in other programs for the same class."""
        self.guards: dict[Hashable, Callable[[Roots], bool]] = {}
        self.inputs: dict[Hashable, Slot] = {}
        self.given_size = 8
        self.cells: dict[tuple[Hashable, ...], Slot] = {}
        """The source of each is that of its owner, and its name is the end of its key."""
        self.arrays: dict[Hashable, Slot] = {}
        self.work_size = FIRST_CELL
        self._held: dict[int, Held] = {}

    def guard(self, source: Source, topic: str, holds: Callable[[Any], bool]) -> None:
        fetch = source.fetch
        self.guards.setdefault((source.key, topic), lambda roots: holds(fetch(roots)))

    def constant(self, source: Source, value: object) -> None:
        copy = deepcopy(value) if isinstance(value, tuple | list | dict) else value
        self.guard(source, "value", lambda now: same(now, copy))

    def hold(self, source: Source, value: object, is_workspace: bool) -> Held:
        kind = type(value)
        held = self._held.setdefault(id(value), Held(source, value, is_workspace))
        if held.source.key == source.key:
            self.guard(source, "type", lambda now: type(now) is kind)
        else:
            first, second = held.source.fetch, source.fetch
            self.guards[source.key, "alias"] = lambda roots: first(roots) is second(roots)
        return held

    def input(self, source: Source, shape: Shape) -> Slot:
        slot = self.inputs.get(source.key)
        if slot is None or slot.shape != shape:
            slot = self.inputs[source.key] = Slot(source, shape, self.given_size)
            self.given_size += -(-shape.size // 8) * 8
        return slot

    def reserve(
        self, table: dict[Any, Slot], key: Hashable, source: Source, shape: Shape, size: int
    ) -> int:
        """The offset of a cell or an array's header. Its shape may be revised."""
        if key not in table:
            table[key] = Slot(source, shape, self.work_size)
            self.work_size += size
        table[key] = table[key]._replace(shape=shape)
        return table[key].offset


def is_code(value: object) -> bool:
    """Whether `value` is something to call or to look into, rather than data."""
    if isinstance(value, MethodType | Enum):
        return False
    return (
        value is None
        or value is NotImplemented
        or isinstance(value, type(sys) | type | _lru_cache_wrapper)
        or (callable(value) and not is_plain_class(type(value)))
    )


def is_small_constant(value: object) -> bool:
    """Whether `value` is data that is worth compiling in."""
    waiting, room = [value], _MOST_CONSTANT_PARTS
    while waiting and room > 0:
        part = waiting.pop()
        room -= len(part) if isinstance(part, tuple | list | dict | bytes) else 0
        if type(part) is dict and len(part) <= INDEXED:
            waiting += [*part, *part.values()]
        elif isinstance(part, tuple) or type(part) is list:
            waiting += part[:_MOST_CONSTANT_PARTS]
        elif not (type(part) in _ATOMS or isinstance(part, Enum) or is_code(part)):
            return False
    return room > 0


def data_shape(value: object) -> Shape | None:
    """The shape in which `value` is handed over whole; None if it is better taken apart."""
    if isinstance(value, tuple) and 0 < len(value) <= INDEXED:
        if any((is_code(item) and item is not None) or _is_agent(item) for item in value):
            return None
        with suppress(Refusal):
            return shape_of([value])
        return None
    if isinstance(value, Enum) or not is_plain_class(type(value)):
        return shape_of([value])
    if type(value).__eq__ is not object.__eq__ and not _is_agent(value):
        with suppress(Refusal):
            return shape_of([value])
    return None


def _is_agent(value: object) -> bool:
    """Whether `value` has attributes that should be left alone unless they are used."""
    members = (member for base in type(value).__mro__ for member in vars(base).values())
    return isinstance(value, Problem) or any(isinstance(m, cached_property) for m in members)
