"""What a cache does with its table. All that goes in is copied, and can then only be read."""

from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import alike, decline, expect, peek, refuse, written_back


def find(table: Any, key: Any, checks_types: bool) -> Any:
    position = table._find(key)
    if checks_types and position >= 0 and not alike(peek(table._keys, position), key):
        decline("a cache met equal keys of two types")
    return position


def keep(table: Any, key: Any, value: Any) -> int:
    """Add an entry, and return its position."""
    table._add(key, value)
    return len(table) - 1


def entry(table: Any, position: int) -> Any:
    return peek(table._values, position)


@dataclass(frozen=True, eq=False)
class MemoDict:
    """A dict of the user's that is a cache: its `_earlier` entries, and those made since.

    A search may be begun again with some entries already there. So outside the lines that fill it,
    no code may ask which entries it has.
    """

    _earlier: Any
    _table: Any

    _type = dict

    def __getitem__(self, key: Any) -> Any:
        position = self._table._find(key)
        if position < 0 and key not in self._earlier:
            decline("a key was missing from a cache")
        return self._earlier[key] if position < 0 else entry(self._table, position)

    def _is_used_otherwise(self, *arguments: Any) -> Any:
        refuse("a dict that is a cache, and is used otherwise too,")

    __contains__ = __eq__ = __iter__ = __len__ = __setitem__ = _is_used_otherwise
    copy = get = items = keys = values = _is_used_otherwise


class OpenMemoDict(MemoDict):
    """The same, in the lines that `effects/memos.py` has marked."""

    def __contains__(self, key: Any) -> bool:
        return key in self._table or key in self._earlier

    def __getitem__(self, key: Any) -> Any:
        position = self._table._find(key)
        return self._earlier[key] if position < 0 else entry(self._table, position)

    def get(self, key: Any, default: Any = None) -> Any:
        position = self._table._find(key)
        return self._earlier.get(key, default) if position < 0 else entry(self._table, position)

    def __setitem__(self, key: Any, value: Any) -> None:
        written_back(key, value)
        expect(self._table._keys, key)
        if key not in self:
            self._table._add(key, value)
        elif not alike(self[key], value):
            decline("an entry of a cache was replaced")
