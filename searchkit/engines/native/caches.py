"""Python's side of a program's caches. Between two steps, the user's are as Python would have them.

A memo dict is read as it stands, and its new entries are written back in order. A function with a
`functools` cache is worked out afresh, and must agree with what that cache already holds.
"""

import ctypes
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

from searchkit.compiler.backend.jit import LIBC
from searchkit.compiler.bindings import KEYWORD, TABLE_SIZE, Table
from searchkit.compiler.effects.cached import arguments_of
from searchkit.compiler.effects.journal import Journal
from searchkit.compiler.effects.tallies import Log
from searchkit.compiler.refusal import Declined
from searchkit.compiler.types.marshal import Mismatch
from searchkit.compiler.types.unmarshal import Reader
from searchkit.support.values import is_copy_of

_BYTES, _KEYS, _VALUES = 3, 4, 7
"""Words in the head of a table, which `bindings.py` describes."""


class TableLog:
    """One table of compiled code. Its entries are a log, in the order of their arrival.

    `runtime.ll` gives it blocks of memory, each linked to the one before. Between two steps
    nothing points into those. This base class keeps the entries to itself.
    """

    def __init__(self, table: Table, head: Any) -> None:
        self.table, self._head = table, head
        self._seen = 0
        weakref.finalize(self, _empty, head).atexit = False

    def __len__(self) -> int:
        return int(self._head[_KEYS + 1])

    @property
    def size(self) -> int:
        """In bytes."""
        return int(self._head[_BYTES])

    def commit(self, words: Sequence[str]) -> None:
        """Deal with the new entries, after a step that has ended well."""

    def forget(self) -> None:
        _empty(self._head)
        self._seen = 0

    def _new_entries(self, words: Sequence[str], keeps_order: bool) -> Iterator[tuple[Any, Any]]:
        first, self._seen = self._seen, len(self)
        if not (number := self._seen - first):
            return iter(())

        keys, values = Reader(self.table.keys, words), Reader(self.table.values, words, keeps_order)
        return zip(
            keys.all_at(self._head[_KEYS] + first * keys.size, number),
            values.all_at(self._head[_VALUES] + first * values.size, number),
            strict=True,
        )


def _empty(head: Any) -> None:
    block = head[0]
    ctypes.memset(head, 0, TABLE_SIZE)
    while block:
        block, newer = ctypes.c_uint64.from_address(block).value, block
        LIBC.free(newer)


class MemoLog(TableLog):
    def __init__(self, table: Table, head: Any, memo: dict[Any, Any], journal: Journal) -> None:
        super().__init__(table, head)
        self.memo, self._journal = memo, journal
        self.converted = len(memo)
        """How many entries the dict had when it was handed to the program."""

    @property
    def is_behind(self) -> bool:
        """Whether Python has added entries, or taken some back, without the program knowing."""
        is_even = len(self.memo) == self.converted + len(self)
        return not (is_even or self._journal.is_shared)

    def commit(self, words: Sequence[str]) -> None:
        self._journal.add(self.memo, self._new_entries(words, keeps_order=True))


class CachedLog(TableLog):
    """`arguments` are the values of `table.arguments`."""

    def __init__(
        self, table: Table, head: Any, wrapper: Any, arguments: Sequence[Any], journal: Journal
    ) -> None:
        super().__init__(table, head)
        self._wrapper, self._arguments = wrapper, arguments
        self._most = wrapper.cache_parameters()["maxsize"]
        count = sum(not (source and source.name == KEYWORD) for source in table.arguments)
        found = journal.entries_found(wrapper)
        self._found = {arguments_of(wrapper, key, count): value for key, value in found}

    def commit(self, words: Sequence[str]) -> None:
        for key, value in self._new_entries(words, keeps_order=False) if self._found else ():
            parts, pairs = iter(key), zip(self.table.arguments, self._arguments, strict=True)
            call = tuple(fixed if source else next(parts) for source, fixed in pairs)
            if call in self._found and not is_copy_of(value, self._found[call]):
                name = self._wrapper.__name__
                raise Declined(f"the cache of {name}() holds an answer that it no longer gives")
        if self._most is not None and len(self) > self._most:
            self.forget()


class ListLog(TableLog):
    """The items that compiled code has appended in one step."""

    def __init__(self, table: Table, head: Any, log: Log) -> None:
        super().__init__(table, head)
        self.log = log

    def commit(self, words: Sequence[str]) -> None:
        if self.log.value is not self.log.items:
            raise Declined(f"{self.log.name} is now another list")
        if len(self):
            reader = Reader(self.table.keys, words, keeps_order=True)
            self.log.items.extend(reader.all_at(self._head[_KEYS], len(self)))
            self.forget()


def log_for(table: Table, head: Any, found: Sequence[Any], journal: Journal) -> TableLog:
    """`found` is what lies at the table's source, and at those of its arguments."""
    cache, *arguments = found
    if table.source is None:
        return TableLog(table, head)
    if table.log:
        return ListLog(table, head, journal.tallies.use(cache, table.log, Log))
    if not table.is_memo:
        return CachedLog(table, head, cache, arguments, journal)
    if type(cache) is not dict:
        raise Mismatch(table.source.name)
    return MemoLog(table, head, cache, journal)
