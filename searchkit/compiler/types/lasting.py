"""The memory of a search's caches, which `runtime.ll` takes from the C library in blocks.

Each table has four words: its newest block, the two ends of the free part of that, and its bytes in
all. Then come the headers of its keys, its values and its index. Each block begins with the address
of the one before.
"""

import ctypes
import weakref
from typing import Any, NamedTuple

from searchkit.compiler.backend.jit import LIBC
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.types.shapes import NEVER, Shape

FIRST_HEADER, HEADER_SIZE, TABLE_SIZE = 32, 24, 104

KEYWORD = "="
"""The name of a source that gives the name of a keyword argument."""

_BYTES, _KEYS, _VALUES = 3, 4, 7


class Table(NamedTuple):
    """What a table stands for."""

    source: Source | None
    """A memo dict, or a function that has a `functools` cache; None for one of searchkit's own."""
    is_memo: bool = False
    arguments: tuple[Source | None, ...] = ()
    """Of such a function, as its cache has them. None stands for each part of the table's key."""
    keys: Shape = NEVER
    values: Shape = NEVER


class Rows:
    """One table. Between steps nothing points into it."""

    def __init__(self, words: Any) -> None:
        self._words = words

    def __len__(self) -> int:
        return int(self._words[_KEYS + 1])

    @property
    def size(self) -> int:
        """In bytes."""
        return int(self._words[_BYTES])

    @property
    def addresses(self) -> tuple[int, int]:
        """Of the first key and the first value."""
        return self._words[_KEYS], self._words[_VALUES]

    def clear(self) -> None:
        block = self._words[0]
        ctypes.memset(self._words, 0, TABLE_SIZE)
        while block:
            block, newer = ctypes.c_uint64.from_address(block).value, block
            LIBC.free(newer)


class Lasting:
    def __init__(self, tables: int) -> None:
        memory = (ctypes.c_uint64 * (TABLE_SIZE // 8) * tables)()
        self.address = ctypes.addressof(memory)
        self.tables = [Rows(words) for words in memory]
        weakref.finalize(self, _free, self.tables).atexit = False


def _free(tables: list[Rows]) -> None:
    for rows in tables:
        rows.clear()
