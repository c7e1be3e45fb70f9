"""What a program takes from the Python objects around it.

    LIMIT = 9          a constant: compiled in, with a guard that it still holds
    self.walls         an input: converted and handed over at each search
    kernel.expanded    a cell of the workspace, which Python and compiled code both change

A program serves again only while every guard holds, so it is never stale.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import _lru_cache_wrapper, cached_property
from types import BuiltinMethodType, MethodType, SimpleNamespace
from typing import Any, NamedTuple, NewType

from searchkit.compiler.cache.sources import Objects, Roots, Source
from searchkit.compiler.refusal import Refusal
from searchkit.compiler.types.inference import INDEXED, has_own, is_plain_class, shape_of
from searchkit.compiler.types.shapes import NEVER, Shape
from searchkit.support.introspection import ATOMS

_MOST_CONSTANT_PARTS = 1024
_WAYS_TO_ITEMS = ("__iter__", "__getitem__", "__len__")
_BY_VALUE = (tuple, BuiltinMethodType, re.Pattern)
"""A built-in method is made anew at each look-up, and so is compared by value."""

WORDS, CACHES, KEPT, TALLIES, FIRST_INPUT = range(0, 40, 8)
"""The head of the inputs: the strings, the caches, a list for call-outs' results, the tallies."""
TALLY_SIZE = 16
"""A tally has a word for its number, and one that is 1 once the number has been assigned."""
SCRATCH, SCRATCH_END, USED, ALLOWED, FIRST_CELL = range(0, 40, 8)
"""The head of the workspace: the ends of the scratch memory, and the containers' bytes."""
FIRST_HEADER, HEADER_SIZE, TABLE_SIZE = 32, 24, 104
"""A cache's table has four words: its newest block of memory, the two ends of the free part of
that, and its bytes in all. Then come the headers of its keys, its values and its index."""
KEYWORD = "="
"""In `Table.arguments`, the name of a source that gives the name of a keyword argument."""
DEEPEST_RECURSION = 400
"""In calls. They are counted in the word after the scratch memory."""


@dataclass(eq=False)
class Held:
    """An object that stays in Python. Its attributes are taken one by one, as they are used."""

    source: Source
    value: Any
    is_workspace: bool


class Method(NamedTuple):
    """A function with its first argument."""

    function: Any
    receiver: Any


class Slot(NamedTuple):
    source: Source
    shape: Shape
    offset: int


class Counted(NamedTuple):
    """Where a tally is: in an object or a class, or in the dict of a module."""

    owner: Source
    name: str


class Table(NamedTuple):
    """The cache or the log of the user's that a table in compiled code stands for."""

    source: Source | None
    """A memo dict, or a function that has a `functools` cache; None for one of searchkit's own."""
    is_memo: bool = False
    arguments: tuple[Source | None, ...] = ()
    """Of such a function, as its cache has them. None stands for each part of the table's key."""
    log: str = ""
    """If it holds only what is appended to a list, that list's name. `source` is then its owner."""
    keys: Shape = NEVER
    values: Shape = NEVER


class Bindings:
    def __init__(self, roots: Roots, earlier: dict[Source, Shape], problem_class: type) -> None:
        self.roots = roots
        self.earlier = earlier
        """The shapes that inputs had in other programs for the same class."""
        self.problem_class = problem_class
        """Its objects are always held, and never converted or copied whole."""
        self.objects = Objects()
        self.guards: dict[Hashable, str] = {}
        self.inputs: dict[Source, Slot] = {}
        self.given_size = FIRST_INPUT
        self.cells: dict[tuple[Source, str], Slot] = {}
        """By owner and name. The source of each is that of its owner."""
        self.arrays: dict[Source, Slot] = {}
        self.work_size = FIRST_CELL
        self.taken: dict[Source, Any] = {}
        """The constants and the held objects."""
        self.memos: dict[Source, Source] = {}
        """For each source of a memo dict, the first source of that dict, which is an input."""
        self.called_caches: dict[Source, None] = {}
        """The functions with a `functools` cache that calls into Python may fill."""
        self._held: dict[int, Held] = {}

    def fetch(self, source: Source) -> Any:
        return self.objects.fetch(source, self.roots)

    def guard(self, condition: str, topic: Hashable = None) -> None:
        """Note a condition for the program to serve. It replaces any other on its `topic`."""
        self.guards[topic or condition] = condition

    def holds(self, condition: str) -> bool:
        """Whether it does now. If so, it becomes a guard."""
        if is_true := bool(self.fetch(Source(condition))):
            self.guard(condition)
        return is_true

    def pin(self, source: Source, thing: object) -> None:
        """Rely on `source` leading to this very object."""
        self.guard(f"{source.text} is {self.objects.name(thing, source).text}")

    def constant(self, source: Source, value: object) -> None:
        self.taken[source] = value
        if value is None or isinstance(value, bool):
            self.guard(f"{source.text} is {value}")
        elif type(value) in (*ATOMS, list, dict) or isinstance(value, _BY_VALUE):
            self._meet_parts(source, value)
            self.guard(f"same({source.text}, {self.objects.copy(value)})")
        else:
            self.pin(source, value)

    def _meet_parts(self, source: Source, value: object) -> None:
        """Note the way to each function in a constant table, which may have no other name."""
        if isinstance(value, tuple | list | dict):
            parts = value.values() if isinstance(value, dict) else value
            row = Source(f"[*{source.text}.values()]") if isinstance(value, dict) else source
            for index, part in enumerate(parts):
                if type(part) not in ATOMS:
                    self._meet_parts(row.item(index), part)
        else:
            self.objects.meet(value, source)

    def hold(self, source: Source, value: object, is_workspace: bool) -> Held:
        is_workspace &= not isinstance(value, self.problem_class)
        held = self.taken[source] = self._held.setdefault(
            id(value), Held(source, value, is_workspace)
        )
        if held.source == source:
            self.pin(Source(f"type({source.text})"), type(value))
        else:
            self.guard(f"{source.text} is {held.source.text}")
        return held

    def input(self, source: Source, shape: Shape) -> Slot:
        slot = self.inputs.get(source)
        if slot is None or slot.shape != shape:
            slot = self.inputs[source] = Slot(source, shape, self.given_size)
            self.given_size += -(-shape.size // 8) * 8
        return slot

    def reserve(
        self, table: dict[Any, Slot], key: Hashable, source: Source, shape: Shape, size: int
    ) -> int:
        """The offset of a cell or an array's header. Its shape may be revised."""
        offset = table[key].offset if key in table else self.work_size
        self.work_size += 0 if key in table else size
        table[key] = Slot(source, shape, offset)
        return offset


def is_code(value: object) -> bool:
    """Whether `value` is something to call or to look into, rather than data."""
    if isinstance(value, MethodType | Enum):
        return False
    return (
        value is None
        or value is NotImplemented
        or isinstance(value, type(sys) | type | _lru_cache_wrapper | re.Pattern | NewType)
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
        elif isinstance(part, tuple) and has_own(type(part), *_WAYS_TO_ITEMS):
            return False
        elif isinstance(part, tuple) or type(part) is list:
            waiting += part[:_MOST_CONSTANT_PARTS]
        elif not (type(part) in ATOMS or isinstance(part, Enum) or is_code(part)):
            return False
    return room > 0


def data_shape(value: object, problem_class: type) -> Shape | None:
    """The shape in which `value` is handed over whole; None if it is better taken apart."""
    if isinstance(value, tuple) and 0 < len(value) <= INDEXED:
        items = (item for item in value if item is not None)
        if any(is_code(item) or _is_held(item, problem_class) for item in items):
            return None
        with suppress(Refusal):
            return shape_of([value])
        return None
    if type(value) is SimpleNamespace:
        return None
    if isinstance(value, Enum) or not is_plain_class(type(value)):
        return shape_of([value])
    if type(value).__eq__ is not object.__eq__ and not _is_held(value, problem_class):
        with suppress(Refusal):
            return shape_of([value])
    return None


def _is_held(value: object, problem_class: type) -> bool:
    """Whether `value` has attributes that should be left alone unless they are used."""
    members = (member for base in type(value).__mro__ for member in vars(base).values())
    return isinstance(value, problem_class) or any(isinstance(m, cached_property) for m in members)
