"""`Counter`, `defaultdict` and `deque`, on the library's dicts and lists."""

import collections
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.dicts import Dict, ItemsView, KeysView, ValuesView, steady, take_out
from searchkit.compiler.library.index import new_index
from searchkit.compiler.library.primitives import (
    decline,
    defines,
    each_way,
    expect,
    peek,
    refuse,
    replaces,
    stamp,
)


class Counter(Dict):
    _stands_for = ("Counter",)
    _type = collections.Counter

    def __getitem__(self, key: Any) -> Any:
        return self.get(key, 0)

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def _with_rows(self, keys: Any, values: Any) -> Any:
        return Counter(keys, values, new_index(keys))

    def update(self, items: Any = (), /) -> None:
        if isinstance(items, dict) or defines(items, "keys"):
            refuse("counting {}", items)
        for key in items:
            self[key] += 1

    def total(self) -> Any:
        return sum(self._values)

    def most_common(self, number: Any = None) -> Any:
        pairs = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return pairs if number is None else pairs[: max(number, 0)]


@replaces(collections.Counter)
def _counter(items: Any = (), /) -> Any:
    made = Counter([], [], new_index(()))
    made.update(items)
    return made


class HeldDefaultDict(Dict):
    """One that the problem holds. A missing key would change it, and so is left to Python."""

    _stands_for = ("defaultdict",)
    _type = collections.defaultdict

    def __getitem__(self, key: Any) -> Any:
        position = self._find(key)
        if position < 0:
            decline("a key was missing from a defaultdict of the problem's")
        return peek(self._values, position)

    def _with_rows(self, keys: Any, values: Any) -> Any:
        refuse("a copy of the problem's defaultdict")


@dataclass(frozen=True, eq=False)
class DefaultDict(HeldDefaultDict):
    _factory: Any

    def __getitem__(self, key: Any) -> Any:
        expect(self._keys, key)
        if key not in self:
            self[key] = self._factory()
        return Dict.__getitem__(self, key)

    def _with_rows(self, keys: Any, values: Any) -> Any:
        return DefaultDict(keys, values, new_index(keys), self._factory)


@replaces(collections.defaultdict)
def _defaultdict(factory: Any) -> Any:
    return DefaultDict([], [], new_index(()), factory)


@dataclass(frozen=True, eq=False)
class Deque:
    _items: Any

    _stands_for = ("deque",)
    _type = collections.deque

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return steady(self._items)

    def __getitem__(self, index: int) -> Any:
        return self._items[range(len(self))[index]]

    def append(self, new: Any) -> None:
        self._items.append(new)

    def appendleft(self, new: Any) -> None:
        self._items.insert(0, new)

    def extend(self, items: Any) -> None:
        self._items.extend(items._items if isinstance(items, collections.deque) else items)  # type: ignore[attr-defined]

    def pop(self) -> Any:
        return take_out(self._items, -1)

    def popleft(self) -> Any:
        return self._items.pop(0)

    def copy(self) -> Any:
        return Deque(list(self._items))

    def rotate(self, steps: int = 1) -> None:
        cut = -steps % max(len(self), 1)
        self._items[:] = self._items[cut:] + self._items[:cut]
        if len(self) > 1:
            self.append(self.pop())  # So that a loop over it notices.


@replaces(collections.deque)
def _deque(items: Any = ()) -> Any:
    return Deque(list(items))


_RESIZABLE = dict, set, KeysView._type, ValuesView._type, ItemsView._type


def size_mark(items: Any) -> Any:
    """What an iterator over `items` notes when it is made, so as to tell of a change."""
    if isinstance(items, collections.deque):
        return len(items), stamp(items._items)  # type: ignore[attr-defined]
    return len(items) if isinstance(items, _RESIZABLE) else 0  # type: ignore[arg-type]


def require_size_mark(items: Any, mark: Any) -> None:
    if each_way(size_mark, items) != mark:
        decline("a container changed while an iterator over it was waiting")
