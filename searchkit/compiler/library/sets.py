"""Sets: a row of distinct items, in no particular order, and perhaps an index to them.

One that the problem holds keeps the order that Python gave it.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from searchkit.compiler.library.index import make_room, new_index, note_removal, position_of
from searchkit.compiler.library.primitives import (
    AnyOrder,
    alike,
    append,
    decline,
    each_way,
    expect,
    expect_all,
    hash_of,
    is_shuffled,
    new_list,
    peek,
    pour,
    refuse,
    same_item,
    seal,
    set_item,
    stir,
    truncate,
)
from searchkit.compiler.library.sequences import ROOM

UNCHECKED = True

BY_ORDER = "the order of a set's items could matter here"


def alike_sets(a: Any, b: Any) -> bool:
    return len(a) == len(b) and all(any(alike(x, y) for y in b._items) for x in a._items)


def _as_set(items: Any) -> Any:
    return items if isinstance(items, (set, frozenset)) else set(items)


def operand(other: Any) -> Any:
    if not isinstance(other, (set, frozenset)):
        refuse("a set operator on {}", other)
    return other


@dataclass(frozen=True, eq=False)
class FrozenSet:
    _items: Any
    _index: Any

    _stands_for = ("frozenset",)
    _type: ClassVar[type] = frozenset

    def _like(self, items: Any) -> Any:
        return _changeable(items) if isinstance(self, set) else FrozenSet(seal(items, tuple), ())

    def _those(self, other: Any, inside: bool) -> Any:
        kept = new_list(list, len(self))
        for one in self._items:
            if (one in other) == inside:
                append(kept, one)
        return kept

    def __len__(self) -> Any:
        return len(self._items)

    def __contains__(self, wanted: Any) -> bool:
        return position_of(self._items, wanted, self._index) >= 0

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
            total += stir(hash_of(one) + 1)
        return total

    def issubset(self, other: Any) -> bool:
        whole = each_way(_as_set, other)
        return all(one in whole for one in self._items)

    def issuperset(self, other: Any) -> bool:
        return all(one in self for one in other)

    def isdisjoint(self, other: Any) -> bool:
        return not any(one in self for one in other)

    def union(self, *others: Any) -> Any:
        whole = _changeable(list(self._items))
        for other in others:
            _add_all(whole, other)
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
        return self.issubset(operand(other))

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self.issubset(operand(other))

    def __ge__(self, other: Any) -> bool:
        return self.issuperset(operand(other))

    def __gt__(self, other: Any) -> bool:
        return len(self) > len(other) and self.issuperset(operand(other))

    def __or__(self, other: Any) -> Any:
        return self.union(operand(other))

    def __sub__(self, other: Any) -> Any:
        return self.difference(operand(other))

    def __and__(self, other: Any) -> Any:
        return self.intersection(operand(other))

    def __xor__(self, other: Any) -> Any:
        return self.symmetric_difference(operand(other))


class Set(FrozenSet):
    _stands_for = ("set",)
    _type = set

    def add(self, new: Any) -> None:
        expect(self._items, new)
        if new not in self:
            append(self._items, new)
            make_room(self._items, self._index)

    def update(self, *others: Any) -> None:
        for other in others:
            pour(_add_all, self, other)

    def discard(self, old: Any) -> None:
        position = position_of(self._items, old, self._index)
        if position >= 0:
            set_item(self._items, position, self._items[-1])
            self._items.pop()
            note_removal(self._items, self._index, position)

    def remove(self, old: Any) -> None:
        if old not in self:
            raise KeyError
        self.discard(old)

    def pop(self: Any) -> Any:
        taken = next(iter(self))
        self.discard(taken)
        return taken

    def clear(self) -> None:
        truncate(self._items, 0)
        truncate(self._index, 0)

    def _become(self, other: Any) -> Any:
        self._items[:] = other._items
        truncate(self._index, 0)
        make_room(self._items, self._index)
        return self

    def intersection_update(self, other: Any) -> None:
        self._become(self.intersection(other))

    def difference_update(self, other: Any) -> None:
        if isinstance(other, (set, frozenset)):
            self._become(self.difference(other))
        else:
            pour(_discard_all, self, other)

    def symmetric_difference_update(self, other: Any) -> None:
        self._become(self.symmetric_difference(other))

    def __ior__(self, other: Any) -> Any:
        for new in operand(other)._items:
            self.add(new)
        return self

    def __isub__(self, other: Any) -> Any:
        self.difference_update(operand(other))
        return self

    def __iand__(self, other: Any) -> Any:
        self.intersection_update(operand(other))
        return self

    def __ixor__(self, other: Any) -> Any:
        self.symmetric_difference_update(operand(other))
        return self


class HeldFrozenSet(FrozenSet):
    _stored_as = FrozenSet

    def __iter__(self) -> Iterator[Any]:
        yield from self._items


class HeldSet(HeldFrozenSet, Set):
    _stands_for = ("set",)
    _type = set
    _stored_as = Set


def _add_all(target: Any, items: Any) -> bool:
    """Add `items`, and say whether a loop over a set has made them."""
    were_shuffled = False
    expect_all(target._items, items)
    for new in AnyOrder(items):
        expect(target._items, new)
        if is_shuffled() and not isinstance(items, (set, frozenset)):
            were_shuffled = True
            position = position_of(target._items, new, target._index)
            if position >= 0 and not alike(peek(target._items, position), new):
                decline(BY_ORDER)
        target.add(new)
    return were_shuffled


def _discard_all(target: Any, items: Any) -> bool:
    were_shuffled = False
    for old in AnyOrder(items):
        were_shuffled = is_shuffled()
        target.discard(old)
    return were_shuffled


def _changeable(items: Any) -> Any:
    return Set(items, new_index(items))


def new_set(items: Any) -> Any:
    if isinstance(items, (set, frozenset)):
        return _changeable(list(items._items))  # type: ignore[union-attr]
    made = Set(new_list(list, ROOM), new_list(array, 0))
    _add_all(made, items)
    return made


def new_frozenset(items: Any) -> Any:
    made = new_set(items)
    return FrozenSet(seal(made._items, tuple), seal(made._index, array))
