"""Dicts: a row of keys and a row of values, in order of insertion.

One that the problem holds has a hash index too. One that a method makes is searched key by key.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.engines.native.library.primitives import append, peek, refuse, replaces, set_item
from searchkit.engines.native.library.sets import position_of


@dataclass(frozen=True, eq=False)
class View:
    """What `keys`, `values` and `items` give: its `first` row, paired with the `second` if any."""

    _first: Any
    _second: Any = None

    def __len__(self) -> int:
        return len(self._first)

    def __iter__(self) -> Any:
        return self._first if self._second is None else zip(self._first, self._second, strict=True)


@dataclass(frozen=True, eq=False)
class Dict:
    _keys: Any
    _values: Any
    _index: Any

    _stands_for = ("dict", "defaultdict", "mappingproxy")
    _type = dict

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Any]:
        yield from self._keys

    def __contains__(self, key: Any) -> bool:
        return position_of(self._keys, key, self._index) >= 0

    def __getitem__(self, key: Any) -> Any:
        position = position_of(self._keys, key, self._index)
        if position < 0:
            raise KeyError
        return peek(self._values, position)

    def __setitem__(self, key: Any, value: Any) -> None:
        position = position_of(self._keys, key)
        if position < 0:
            append(self._keys, key)
            append(self._values, value)
        else:
            set_item(self._values, position, value)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __eq__(self, other: object) -> Any:
        refuse("comparing dicts")

    def get(self, key: Any, default: Any = None) -> Any:
        position = position_of(self._keys, key, self._index)
        return default if position < 0 else peek(self._values, position)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Any) -> Any:
        position = self._keys.index(key)
        self._keys.pop(position)
        return self._values.pop(position)

    def keys(self) -> View:
        return View(self._keys)

    def values(self) -> View:
        return View(self._values)

    def items(self) -> View:
        return View(self._keys, self._values)

    def copy(self) -> Any:
        return Dict(list(self._keys), list(self._values), ())


@replaces(dict)
def _dict(pairs: Any = ()) -> Any:
    if isinstance(pairs, dict):
        return pairs.copy()
    made = Dict([], [], ())
    for key, value in pairs:
        made[key] = value
    return made
