"""Whether the data that a program has read is still as it was, item by item and by identity."""

import gc
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from ctypes import string_at
from enum import Enum
from itertools import chain
from operator import is_
from types import ModuleType
from typing import Any

from searchkit.compiler.types.inference import is_users, kinds_in, own_names
from searchkit.compiler.types.shapes import same
from searchkit.support.introspection import ATOMS
from searchkit.support.read_only import is_intact

_CONTAINERS = frozenset({list, set, dict, defaultdict, deque})

Look = Callable[[], Sequence[Any]]


class Snapshot:
    """Each of `looks` gives some values. The containers within `data` are watched as well."""

    def __init__(self, looks: Iterable[Look], data: Iterable[Any]) -> None:
        parts: list[Any] = []
        frozen: list[Any] = []
        for part in parts_of(data):
            (frozen if is_intact(part) else parts).append(part)
        self._plain = [part for part in parts if type(part) in _CONTAINERS]
        self._worded = [one for one in self._plain if isinstance(one, dict) and _has_words(one)]
        others = (part for part in parts if type(part) not in _CONTAINERS)
        ways = [*looks, *(look for part in others for look in _looks(part))]
        ways += [lambda: [all(map(is_intact, frozen))]] if frozen else []
        self._seen = [(look, look()) for look in ways]
        self._sizes, self._items = list(map(len, self._plain)), self._plain_items()
        self._addresses = _addresses(self._items)

    def has_changed(self) -> bool:
        """Whether anything is another object now, though it may be an equal one."""
        for look, before in self._seen:
            now = look()
            if type(now) is bytes:
                if now != before:
                    return True
            elif len(now) != len(before) or not all(map(is_, now, before)):
                return True
        return self._has_other_sizes() or _addresses(self._plain_items()) != self._addresses

    def has_other_values(self) -> bool:
        if self._has_other_sizes() or not same(self._plain_items(), self._items):
            return True
        return not all(same(look(), before) for look, before in self._seen)

    def _has_other_sizes(self) -> bool:
        return list(map(len, self._plain)) != self._sizes

    def _plain_items(self) -> tuple[Any, ...]:
        """By one call, as each solution pays for this. That leaves out keys which are all words."""
        return (*gc.get_referents(*self._plain), *chain.from_iterable(self._worded))


def _has_words(table: dict[Any, Any]) -> bool:
    return type(next(iter(table), None)) is str


def _addresses(items: tuple[Any, ...]) -> bytes:
    return string_at(id(items) + tuple.__basicsize__, tuple.__itemsize__ * len(items))


def parts_of(values: Iterable[Any]) -> Iterator[Any]:
    """Each container and object among `values` and within them, once; none within frozen data."""
    seen: set[int] = set()
    rows: list[Sequence[Any]] = [tuple(values)]
    while rows:
        row = rows.pop()
        for part in () if kinds_in(row).keys() <= ATOMS else row:
            is_code = isinstance(part, type | ModuleType | Enum) or hasattr(part, "__code__")
            if not (type(part) in ATOMS or is_code or id(part) in seen):
                seen.add(id(part))
                yield part
                if is_intact(part):
                    continue
                rows += [tuple(part)] if isinstance(part, tuple | frozenset) else []
                rows += [one for look in _looks(part) if type(one := look()) is not bytes]


def _looks(part: Any) -> Iterator[Look]:
    """Ways to see all that can change in `part` itself."""
    if isinstance(part, Mapping):
        yield lambda: (*part, *part.values())
    elif isinstance(part, list | set | deque):
        yield lambda: (*part,)
    elif isinstance(part, bytearray | array):
        yield lambda: bytes(part)
    elif type(part).__name__ == "ndarray":
        yield lambda: b"%a%b" % ((part.shape, part.dtype.str), part.tobytes())
    if is_users(type(part)) and (names := sorted(own_names(part))):
        yield lambda: [getattr(part, name, None) for name in names]
