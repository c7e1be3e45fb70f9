"""Dicts: a row of keys and a row of values, in order of insertion, and perhaps an index."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from searchkit.compiler.library.index import make_room, new_index, position_of
from searchkit.compiler.library.primitives import (
    append,
    decline,
    decline_write,
    defines,
    each_way,
    expect,
    peek,
    refuse,
    replaces,
    restamp,
    same_item,
    set_item,
    stamp,
    truncate,
)


def steady(items: Any) -> Iterator[Any]:
    """`items`, which Python does not let grow or shrink while they are looped over."""
    size, before = len(items), stamp(items)
    for one in items:
        yield one
        if len(items) != size:
            raise RuntimeError
        if stamp(items) != before:
            decline("items were taken out and others put in, under a loop over them")


def take_out(items: Any, position: int) -> Any:
    """`items.pop(position)`, in a way that `steady` notices even if another takes its place."""
    taken = items.pop(position)
    restamp(items)
    return taken


@dataclass(frozen=True, eq=False)
class ValuesView:
    _row: Any

    _type: ClassVar[type] = type({}.values())

    def __len__(self) -> int:
        return len(self._row)

    def __iter__(self) -> Any:
        return steady(self._row)


class KeysView(ValuesView):
    _type: ClassVar[type] = type({}.keys())

    def __eq__(self: Any, other: Any) -> bool:
        if not _is_like_a_set(other):
            return NotImplemented
        return len(self) == len(other) and all(one in other for one in self)


@dataclass(frozen=True, eq=False)
class ItemsView(KeysView):
    _values: Any

    _type: ClassVar[type] = type({}.items())

    def __iter__(self) -> Any:
        return zip(steady(self._row), self._values, strict=False)


def _is_like_a_set(value: Any) -> bool:
    return isinstance(value, (set, frozenset, KeysView._type, ItemsView._type))


@dataclass(frozen=True, eq=False)
class Dict:
    _keys: Any
    _values: Any
    _index: Any

    _stands_for: ClassVar[tuple[str, ...]] = ("dict",)
    _type: ClassVar[type] = dict

    def _find(self, key: Any) -> int:
        return position_of(self._keys, key, self._index)

    def _add(self, key: Any, value: Any) -> None:
        append(self._keys, key)
        append(self._values, value)
        make_room(self._keys, self._index)

    def _with_rows(self, keys: Any, values: Any) -> Any:
        return Dict(keys, values, new_index(keys))

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Any]:
        return steady(self._keys)

    def __contains__(self, key: Any) -> bool:
        return self._find(key) >= 0

    def __getitem__(self, key: Any) -> Any:
        position = self._find(key)
        if position < 0:
            raise KeyError
        return peek(self._values, position)

    def __setitem__(self, key: Any, value: Any) -> None:
        expect(self._keys, key)
        position = self._find(key)
        if position < 0:
            self._add(key, value)
        else:
            set_item(self._values, position, value)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, dict):
            return NotImplemented
        if isinstance(self, Counter) and isinstance(other, Counter):
            refuse("comparing Counters")
        return len(self) == len(other) and all(
            key in other and same_item(value, other.get(key)) for key, value in self.items()
        )

    def __or__(self, other: Any) -> Any:
        if type(other) is not dict:
            refuse("| on {} and {}", self, other)
        return self.copy().__ior__(other)

    def __ior__(self: Any, other: Any) -> Any:
        if type(self) is not dict:
            refuse("|= on {}", self)
        self.update(other)
        return self

    def get(self, key: Any, default: Any = None, /) -> Any:
        position = self._find(key)
        return default if position < 0 else peek(self._values, position)

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        expect(self._keys, key)
        if key not in self:
            if isinstance(self._keys, tuple):
                decline_write("setdefault() would add to a dict that is no copy")
            self[key] = default
        return self[key]

    def update(self, pairs: Any = (), /) -> None:
        if defines(pairs, "keys") and not isinstance(pairs, dict):
            refuse("reading {} as a mapping", pairs)
        for key, value in pairs.items() if isinstance(pairs, dict) else pairs:
            self[key] = value

    def pop(self, key: Any, /, *default: Any) -> Any:
        position = self._find(key)
        if position < 0:
            if default:
                return default[0]
            raise KeyError
        truncate(self._index, 0)  # The positions change. The next new key brings another index.
        take_out(self._keys, position)
        return take_out(self._values, position)

    def popitem(self) -> Any:
        if not self:
            raise KeyError
        truncate(self._index, 0)
        return take_out(self._keys, -1), take_out(self._values, -1)

    def clear(self) -> None:
        for row in (self._keys, self._values, self._index):
            truncate(row, 0)
            restamp(row)

    def keys(self) -> KeysView:
        return KeysView(self._keys)

    def values(self) -> ValuesView:
        return ValuesView(self._values)

    def items(self) -> ItemsView:
        return ItemsView(self._keys, self._values)

    def copy(self) -> Any:
        return self._with_rows(list(self._keys), list(self._values))


class Proxy(Dict):
    """A `MappingProxyType`, which only the library takes for a dict."""

    _stands_for = ("mappingproxy",)

    def __getitem__(self, key: Any) -> Any:
        position = self._find(key)
        if position < 0:  # What lies behind it may have a default.
            decline("a key was missing from a MappingProxyType")
        return peek(self._values, position)


@replaces(dict)
def _dict(pairs: Any = (), /) -> Any:
    return each_way(_as_dict, pairs)


def _as_dict(pairs: Any) -> Any:
    if isinstance(pairs, dict):
        return Dict._with_rows(pairs, list(pairs._keys), list(pairs.values()))  # type: ignore[arg-type, attr-defined]
    made = Dict([], [], new_index(()))
    made.update(pairs)
    return made


def item_or_missing(table: Any, key: Any) -> Any:
    """`table[key]`, for a subclass that has `__missing__`."""
    position = table._find(key)
    return table.__missing__(key) if position < 0 else peek(table._values, position)


@replaces(dict.fromkeys)
def _fromkeys(keys: Any, value: Any = None) -> Any:
    return {key: value for key in keys}  # noqa: C420
