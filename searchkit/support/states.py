"""A copy of a state, and whether the state has changed since, without calling its methods."""

import sys
from array import array
from collections import deque
from copy import copy
from enum import Enum
from numbers import Number
from types import MemberDescriptorType, ModuleType
from typing import Any

from searchkit.problem import Problem
from searchkit.signals import tolerating
from searchkit.support.introspection import ATOMS, DEEPEST, are_atoms, compares_by_value, fields_of

_BYTES_A_PART = 2048


class Copier:
    """Makes deep copies. What two values share, their copies share too.

    Args:
        identities: Whether to copy an object that has no `__eq__`, though the copy is not equal.
        most: After so many containers and objects, the rest is left shared with the original.

    Attributes:
        parts: A measure of the work so far.
    """

    def __init__(self, *, identities: bool = False, most: int = sys.maxsize) -> None:
        self.parts = 0
        self._identities, self._most = identities, most
        self._made: dict[int, tuple[object, Any]] = {}

    def fork(self) -> "Copier":
        """One that starts from the copies made so far, and keeps its further ones to itself."""
        other = copy(self)
        other._made = dict(self._made)
        return other

    def __call__(self, value: Any, depth: int = DEEPEST) -> Any:
        if type(value) in ATOMS or depth == 0 or len(self._made) > self._most:
            return value
        if id(value) not in self._made:
            self.parts += 1
            self._made[id(value)] = value, value  # For a cycle that leads back here.
            with tolerating(Exception):  # It is read-only, or in C and cannot be seen into.
                self._made[id(value)] = value, self._copied(value, depth - 1)
        return self._made[id(value)][1]

    def _copied(self, value: Any, depth: int) -> Any:
        if isinstance(value, tuple):
            items = self._items(value, depth)
            is_same = all(new is old for new, old in zip(items, value, strict=True))
            return value if is_same else tuple.__new__(type(value), items)
        if isinstance(value, list | deque | dict):
            twin: Any = copy(value)
            olds = value.values() if isinstance(value, dict) else value
            if twin is not value and (news := self._items(olds, depth)) is not olds:
                places = value if isinstance(value, dict) else range(len(value))
                for place, new in zip(places, news, strict=True):
                    twin[place] = new
            return twin
        if isinstance(value, set | bytearray | array):
            self.parts += len(value) // 64
            return copy(value)
        if isinstance(value, frozenset):
            return value
        if is_numpy_array(value):
            self.parts += value.nbytes // _BYTES_A_PART
            return value.copy("K")
        return self._object(value, depth)

    def _items(self, items: Any, depth: int) -> Any:
        self.parts += len(items) // 16
        return items if are_atoms(items) else [self(item, depth) for item in items]

    def _object(self, value: Any, depth: int) -> Any:
        is_scenery = callable(value) or isinstance(value, Problem | ModuleType | Enum | Number)
        is_wanted = self._identities or compares_by_value(value)
        if is_scenery or not is_wanted or hasattr(type(value), "__del__"):
            return value
        twin = object.__new__(type(value))
        self._made[id(value)] = value, twin
        for name, field in fields_of(value).items():
            if isinstance(getattr(type(value), name, None), MemberDescriptorType):
                object.__setattr__(twin, name, self(field, depth))
            else:
                vars(twin)[name] = self(field, depth)
        return twin


def differs(old: Any, new: Any, *, visibly: bool = False) -> bool:
    """Whether `new` is no longer as it was when a `Copier` made `old` of it.

    With `visibly`, an attribute counts only if it is public and had a value. A cache is neither.
    """
    return _differs(old, new, visibly, DEEPEST, set())


def _differs(old: Any, new: Any, visibly: bool, depth: int, seen: set[tuple[int, int]]) -> bool:
    """Each pair is looked at once, as the pieces of a board may each point back to it."""
    if old is new or depth == 0 or (pair := (id(old), id(new))) in seen:
        return False
    seen.add(pair)
    if type(old) is not type(new):
        return True
    if is_numpy_array(old):
        return bool(old.shape != new.shape or old.tobytes() != new.tobytes())
    if isinstance(old, dict):
        if list(old) != list(new):
            return True
        old, new = list(old.values()), list(new.values())
    elif isinstance(old, str | bytes | Number | range | set | frozenset | bytearray | array):
        return bool(old != new)
    elif not isinstance(old, tuple | list | deque):
        before, now = fields_of(old), fields_of(new)
        names = visible_names(before) if visibly else before.keys() | now.keys()
        old, new = ([fields.get(name) for name in names] for fields in (before, now))
    if are_atoms(old) and are_atoms(new):
        return bool(old != new)
    return len(old) != len(new) or any(
        _differs(one, other, visibly, depth - 1, seen) for one, other in zip(old, new, strict=True)
    )


def visible_names(fields: dict[str, Any]) -> list[str]:
    return [name for name, field in fields.items() if name[:1] != "_" and field is not None]


def is_numpy_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)
