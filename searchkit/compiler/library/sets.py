"""Sets. One that a method makes is a row of distinct items, searched one by one.

One that the problem holds has a hash index too, and keeps the order that Python gave it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from searchkit.compiler.library.primitives import (
    AnyOrder,
    alike,
    append,
    bit_operation,
    decline,
    each_way,
    expect,
    hash_of,
    is_shuffled,
    length,
    new_list,
    peek,
    poke,
    refuse,
    replaces,
    same_item,
    seal,
    set_item,
)
from searchkit.compiler.library.sequences import ROOM

UNCHECKED = True


def position_of(keys: Any, wanted: Any, index: Any = ()) -> int:
    """Where `wanted` is among `keys`, or -1. `index[0]` says whether the rest has been filled."""
    return _position(seal(keys, tuple), wanted, index)  # One function then serves all lists.


def _position(keys: Any, wanted: Any, index: Any) -> int:
    code = hash_of(wanted)
    if not length(index):
        for position in range(length(keys)):
            if same_item(peek(keys, position), wanted):
                return position
        return -1
    if not peek(index, 0):
        _fill(keys, index)
    slot = bit_operation("stir", code)
    while entry := peek(index, 1 + (slot & (length(index) - 2))):
        if same_item(peek(keys, entry - 1), wanted):
            return entry - 1  # type: ignore[no-any-return]
        slot += 1
    return -1


def _fill(keys: Any, index: Any) -> None:
    for position in range(length(keys)):
        slot = bit_operation("stir", hash_of(peek(keys, position)))
        while peek(index, 1 + (slot & (length(index) - 2))):
            slot += 1
        poke(index, 1 + (slot & (length(index) - 2)), position + 1)
    poke(index, 0, 1)


def alike_sets(a: Any, b: Any) -> bool:
    return len(a) == len(b) and all(any(alike(x, y) for y in b._items) for x in a._items)


def _as_set(items: Any) -> Any:
    return items if isinstance(items, (set, frozenset)) else set(items)


def _operand(other: Any) -> Any:
    if not isinstance(other, (set, frozenset)):
        refuse("a set operator on {}", other)
    return other


@dataclass(frozen=True, eq=False)
class FrozenSet:
    _items: Any

    _stands_for = ("frozenset",)
    _type: ClassVar[type] = frozenset

    def _like(self, items: Any) -> Any:
        return Set(items) if isinstance(self, set) else FrozenSet(seal(items, tuple))

    def _those(self, other: Any, inside: bool) -> Any:
        kept = new_list(list, len(self))
        for one in self._items:
            if (one in other) == inside:
                append(kept, one)
        return kept

    def __len__(self) -> Any:
        return len(self._items)

    def __contains__(self, wanted: Any) -> bool:
        return position_of(self._items, wanted) >= 0

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, (set, frozenset)):
            return NotImplemented
        theirs = other._items  # type: ignore[union-attr]
        return len(self) == len(other) and all(
            same_item(one, theirs[position]) or one in other
            for position, one in enumerate(self._items)
        )

    def __hash__(self) -> int:
        total = 0
        for one in self._items:
            total += bit_operation("stir", hash_of(one) + 1)
        return total

    def issubset(self, other: Any) -> bool:
        whole = each_way(_as_set, other)
        return all(one in whole for one in self._items)

    def issuperset(self, other: Any) -> bool:
        return all(one in self for one in other)

    def isdisjoint(self, other: Any) -> bool:
        return not any(one in self for one in other)

    def union(self, *others: Any) -> Any:
        whole = Set(list(self._items))
        whole.update(*others)
        return self._like(whole._items)

    def difference(self, other: Any) -> Any:
        return self._like(self._those(each_way(_as_set, other), False))

    def intersection(self, other: Any) -> Any:
        theirs = each_way(_as_set, other)
        # Of two equal items, such as 1 and 1.0, Python keeps the one from the smaller set.
        if isinstance(other, (set, frozenset)) and len(theirs) > len(self):
            return self._like(self._those(theirs, True))
        return self._like(theirs._those(self, True))

    def symmetric_difference(self, other: Any) -> Any:
        theirs = each_way(_as_set, other)
        return self._like(self._those(theirs, False) + theirs._those(self, False))

    def copy(self) -> Any:
        return self._like(list(self._items))

    def __le__(self, other: Any) -> bool:
        return self.issubset(_operand(other))

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self.issubset(_operand(other))

    def __ge__(self, other: Any) -> bool:
        return self.issuperset(_operand(other))

    def __gt__(self, other: Any) -> bool:
        return len(self) > len(other) and self.issuperset(_operand(other))

    def __or__(self, other: Any) -> Any:
        return self.union(_operand(other))

    def __sub__(self, other: Any) -> Any:
        return self.difference(_operand(other))

    def __and__(self, other: Any) -> Any:
        return self.intersection(_operand(other))

    def __xor__(self, other: Any) -> Any:
        return self.symmetric_difference(_operand(other))


@dataclass(frozen=True, eq=False)
class Set(FrozenSet):
    _stands_for = ("set",)
    _type = set

    def add(self, new: Any) -> None:
        expect(self._items, new)
        if new not in self:
            append(self._items, new)

    def update(self, *others: Any) -> None:
        for other in others:
            for new in AnyOrder(other):  # type: ignore[attr-defined]
                expect(self._items, new)
                if not is_shuffled() or isinstance(other, (set, frozenset)):
                    self.add(new)
                elif (position := position_of(self._items, new)) < 0:
                    append(self._items, new)
                elif not alike(peek(self._items, position), new):
                    decline("which of two equal items is kept depends on a set's order")

    def discard(self, old: Any) -> None:
        position = position_of(self._items, old)
        if position >= 0:
            set_item(self._items, position, self._items[-1])
            self._items.pop()

    def remove(self, old: Any) -> None:
        if old not in self:
            raise KeyError
        self.discard(old)

    def _become(self, other: Any) -> Any:
        self._items[:] = other._items
        return self

    def __ior__(self, other: Any) -> Any:
        return self._become(self | other)

    def __isub__(self, other: Any) -> Any:
        return self._become(self - other)

    def __iand__(self, other: Any) -> Any:
        return self._become(self & other)

    def __ixor__(self, other: Any) -> Any:
        return self._become(self ^ other)


@dataclass(frozen=True, eq=False)
class HeldFrozenSet(FrozenSet):
    _index: Any

    _stored_as = FrozenSet

    def __contains__(self, wanted: Any) -> bool:
        return position_of(self._items, wanted, self._index) >= 0

    def __iter__(self) -> Iterator[Any]:
        yield from self._items


@dataclass(frozen=True, eq=False)
class HeldSet(HeldFrozenSet, Set):
    _stands_for = ("set",)
    _type = set
    _stored_as = Set


@replaces(set)
def _set(items: Any = ()) -> Any:
    return each_way(_distinct, items)


def _distinct(items: Any) -> Any:
    if isinstance(items, (set, frozenset)):
        return Set(list(items._items))  # type: ignore[union-attr]
    made = Set(new_list(list, ROOM))
    made.update(items)
    return made


@replaces(frozenset)
def _frozenset(items: Any = ()) -> Any:
    return FrozenSet(seal(each_way(_distinct, items)._items, tuple))
