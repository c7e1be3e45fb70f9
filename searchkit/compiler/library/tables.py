"""What a cache does with its table. All that goes in is copied, and can then only be read."""

from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import alike, decline, peek


def find(table: Any, key: Any, checks_types: bool) -> Any:
    position = table._find(key)
    if checks_types and position >= 0 and not alike(peek(table._keys, position), key):
        decline("a cache met equal keys of two types")
    return position


def is_missing(position: int) -> bool:
    return position < 0


def keep(table: Any, key: Any, value: Any) -> int:
    """Add an entry, and return its position."""
    table._add(key, value)
    return len(table) - 1


def entry(table: Any, position: int) -> Any:
    return peek(table._values, position)


@dataclass(frozen=True, eq=False)
class Memo:
    """A dict of the user's that is only a cache: its `_earlier` entries, and those made since."""

    _earlier: Any
    _table: Any

    def __contains__(self, key: Any) -> bool:
        return key in self._table or key in self._earlier

    def __getitem__(self, key: Any) -> Any:
        position = self._table._find(key)
        return self._earlier[key] if position < 0 else entry(self._table, position)

    def get(self, key: Any, default: Any = None) -> Any:
        position = self._table._find(key)
        return self._earlier.get(key, default) if position < 0 else entry(self._table, position)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._table[key] = value
