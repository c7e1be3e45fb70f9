"""The containers of `engines/containers.py` as the native engine has them: over flat arrays.

Their methods are compiled along with the kernel that uses them.
"""

from typing import Any

from searchkit.compiler.library.primitives import (
    has_effects,
    hash_of,
    seldom,
    stir,
    uncounted,
    written_once,
)
from searchkit.compiler.types.shapes import Scalar
from searchkit.engines.containers import Holds, group_of
from searchkit.engines.native.arrays import Array
from searchkit.families import overrides

UNCHECKED = True
"""Tells the compiler that arithmetic here cannot overflow, or is meant to wrap."""

_SLOT = Scalar(int, 32, signed=False)
_LOW = 2**32 - 1
_PROBES = 4


def _spread(key: Any) -> Any:
    return stir(hash_of(key))


class Heap:
    """A binary heap whose top stays vacant after a pop, since the next push often belongs there."""

    def __init__(self) -> None:
        self.rows = Array(Holds.RANKS)
        self.is_vacant = False

    @property
    def items(self) -> Array:
        if self.is_vacant:
            self.is_vacant, last = False, self.rows.pop()
            if self.rows:
                self._raise(self._leaf(), last)
        return self.rows

    def push(self, entry: Any) -> None:
        rows = self.rows
        entry, hole = rows.expect(entry), len(rows)
        if self.is_vacant:
            self.is_vacant = False
            is_least = len(rows) > 2 and entry < rows[1] and entry < rows[2]
            hole = 0 if is_least else self._leaf()
        else:
            rows.append(entry)
        self._raise(hole, entry)

    def pop(self) -> Any:
        least = self.items[0]
        self.is_vacant = True
        return least

    @written_once
    def _leaf(self) -> int:
        """Move the hole at the top down to a leaf, and return its place."""
        rows, hole = self.rows, 0
        while (child := 2 * hole + 1) < len(rows):
            if child + 1 < len(rows):
                child += rows[child + 1] < rows[child]
            rows[hole] = rows[child]
            hole = child
        return hole

    @written_once
    def _raise(self, hole: int, entry: Any) -> None:
        items = self.rows
        while hole and entry < items[(hole - 1) >> 1]:
            items[hole] = items[(hole - 1) >> 1]
            hole = (hole - 1) >> 1
        items[hole] = entry


class Nodes:
    """Open addressing. A slot holds a number plus one, and in its spare bits part of the hash.

    Once a search has met a fair share of a problem's numbered states, `state_index` is the slot.
    """

    def __init__(self) -> None:
        self.states = Array(Holds.STATES)
        self.slots = Array(item=_SLOT)
        self.room = 0
        self.dense = False

    def add(self, problem: Any, state: Any) -> int:
        self.states.expect(state)
        if len(self.states) >= self.room:
            self._grow(problem)
        slot, mark, number = self._seek(problem, state, True)
        if number < 0:
            number = len(self.states)
            self.states.append(state)
            self.slots[slot] = mark | (number + 1)
        return number

    def find(self, problem: Any, state: Any) -> int:
        return self._seek(problem, state, True)[2] if self.room else -1

    def _seek(self, problem: Any, state: Any, may_be_there: bool) -> tuple[int, int, int]:
        """The slot for `state`, the mark that goes with it, and its number or -1."""
        slots = self.slots
        if self._may_be_dense(problem) and self.dense:
            slot = int(uncounted(problem.state_index, state))
            if not 0 <= slot < len(slots):
                raise IndexError
            return slot, 0, slots[slot] - 1
        key, mask = self._key(problem, state), len(slots) - 1
        code = _spread(key)
        slot, mark = code & mask, (code >> 32) & _LOW & ~mask
        while entry := slots[slot]:
            number = (entry & mask) - 1
            is_likely = may_be_there and entry & ~mask == mark
            if is_likely and self._key(problem, self.states[number]) == key:
                return slot, mark, number
            slot = (slot + 1) & mask
        return slot, mark, -1

    @seldom
    def _grow(self, problem: Any) -> None:
        size = max(1024, len(self.slots) * (4 if len(self.slots) < 2**20 else 2))
        room, dense = size * 7 // 10, False
        if self._may_be_dense(problem) and problem.state_count() <= 64 * size:
            size, room, dense = int(problem.state_count()), _LOW, True
        if size > _LOW:
            raise MemoryError
        self.slots.renew(size)
        self.room, self.dense = room, dense
        for number in range(len(self.states)):
            self._enter(problem, number)

    def _enter(self, problem: Any, number: int) -> None:
        slot, mark, _ = self._seek(problem, self.states[number], False)
        self.slots[slot] = mark | (number + 1)

    def _key(self, problem: Any, state: Any) -> Any:
        return uncounted(problem.key, state)

    def _may_be_dense(self, problem: Any) -> bool:
        """The python engine calls `key` instead, which would show in what a memo dict holds."""
        return overrides(problem, "state_index") and not has_effects()


class Groups(Nodes):
    def _enter(self, problem: Any, number: int) -> None:
        slot, mark, first = self._seek(problem, self.states[number], True)
        if first < 0:
            self.slots[slot] = mark | (number + 1)

    def _key(self, problem: Any, state: Any) -> Any:
        return uncounted(group_of, problem, state)

    def _may_be_dense(self, problem: Any) -> bool:
        return False


class Trail:
    """Chained hashing. The newest key is the head of its chain, so it leaves at no cost."""

    def __init__(self) -> None:
        self.rows = Array(keyed=True)
        """The key's hash, the key, and the entry that it displaced from `heads`."""
        self.heads = Array(item=_SLOT)

    def add(self, key: Any) -> bool:
        rows, heads, code = self.rows, self.heads, _spread(key)
        rows.expect((code, key, 0))
        if 2 * len(rows) >= len(heads):
            self._grow()
        entry = first = heads[code & (len(heads) - 1)]
        while entry:
            if rows[entry - 1][0] == code and rows[entry - 1][1] == key:
                return False
            entry = rows[entry - 1][2]
        rows.append((code, key, first))
        heads[code & (len(heads) - 1)] = len(rows)
        return True

    def pop(self) -> None:
        code, _, displaced = self.rows.pop()
        self.heads[code & (len(self.heads) - 1)] = displaced

    @seldom
    def _grow(self) -> None:
        rows, heads = self.rows, self.heads
        heads.renew(max(4096, 4 * len(heads)))
        for number in range(len(rows)):
            code, key, _ = rows[number]
            rows[number] = (code, key, heads[code & (len(heads) - 1)])
            heads[code & (len(heads) - 1)] = number + 1


class Cache:
    """Open addressing over rows of (used, key, entry). When it is full, new rows displace old."""

    def __init__(self, size: int, keeper: Any) -> None:
        self.size = size
        self.keeper = keeper
        """The Python cache that keeps the rows between searches, if any."""
        self.used = 0
        self.full = False
        self.rows = Array(keyed=True)
        self.spare = Array(keyed=True, like=self.rows)

    def get(self, key: Any, default: Any) -> Any:
        self.rows.expect((True, key, default))  # Or the first `put` has the kernel written again.
        if not self.rows:
            return default
        slot, found = self._seek(key)
        return self.rows[slot][2] if found else default

    def put(self, key: Any, entry: Any) -> None:
        self.rows.expect((True, key, entry))
        if not self.full and 2 * self.used >= len(self.rows):
            self._grow()
        slot, found = self._seek(key)
        self.used += not found
        self.rows[slot] = (True, key, entry)

    @written_once
    def _seek(self, key: Any) -> tuple[int, bool]:
        mask = len(self.rows) - 1
        home = slot = _spread(key) & mask
        while True:
            used, other, _ = self.rows[slot]
            if not used or other == key:
                return slot, used
            slot = (slot + 1) & mask
            if self.full and slot == (home + _PROBES) & mask:
                return home, False

    @seldom
    def _grow(self) -> None:
        size = max(256, 4 * len(self.rows))
        while size > 256 and size * 5 // 4 * self.rows.item_size() > self.size:
            size //= 2
        if size <= len(self.rows):
            self.full = True
            return
        self.spare.renew(size)
        self.rows.swap(self.spare)
        for number in range(len(self.spare)):
            row = self.spare[number]
            if row[0]:
                self.rows[self._seek(row[1])[0]] = row
        self.spare.renew(0)
