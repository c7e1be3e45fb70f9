"""Sets that give their items in CPython's order, for a program to which that order matters.

The order is that of a hash table, and so hangs on each step of its history. Such a set has a
`_table` that takes the steps that CPython's would. It holds the number of slots that are not empty,
the slot at which `pop` goes on, and then the slots: each `_EMPTY`, `_VACATED` or a position plus
one. These sets are slower than the others, and a state that has one is larger.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from searchkit.compiler.library.primitives import (
    append,
    append_all,
    decline,
    each_way,
    expect,
    length,
    new_list,
    peek,
    poke,
    python_hash,
    same_item,
    seal,
    set_item,
    stamp,
    truncate,
    zero,
)
from searchkit.compiler.library.sets import FrozenSet, Set, operand

UNCHECKED = True

_EMPTY, _VACATED = 0, -1
_FILL, _FINGER, _HEAD = 0, 1, 2
_NEIGHBOURS = 9
"""After a slot, so many that follow it are tried before the next jump."""


def _mask(table: Any) -> Any:
    return length(table) - _HEAD - 1


def _slot(items: Any, table: Any, wanted: Any, is_new: bool) -> int:
    """The slot of `wanted`; or if it is not there, the negative of the one that it would get."""
    mask, rest = _mask(table), python_hash(wanted)
    first, free = rest & mask, 0
    while True:
        more = _NEIGHBOURS if first + _NEIGHBOURS <= mask else 0
        for slot in range(_HEAD + first, _HEAD + first + more + 1):
            entry = peek(table, slot)
            if entry == _EMPTY:
                return -(free or slot)
            if entry == _VACATED:
                free = slot
            elif not is_new and same_item(peek(items, entry - 1), wanted):
                return slot
        rest = (rest >> 5) & (2**59 - 1)
        first = (5 * first + 1 + rest) & mask


def _entered(items: Any, order: Any, size: int) -> Any:
    """A table of `size` slots, into which the items have gone in the order of the table `order`."""
    made = new_list(array, 0)
    zero(made, _HEAD + size)
    table = seal(made, array)
    poke(table, _FILL, length(items))
    for slot in range(_HEAD, length(order)):
        if (entry := peek(order, slot)) > 0:
            poke(table, -_slot(items, table, peek(items, entry - 1), True), entry)
    return table


def _size_above(count: int) -> int:
    return max(8, 1 << count.bit_length())


@dataclass(frozen=True, eq=False)
class OrderedFrozenSet(FrozenSet):
    _table: Any

    _stands_for = ("frozenset",)

    def _seek(self, wanted: Any) -> int:
        return _slot(seal(self._items, tuple), seal(self._table, array), wanted, False)

    def _view(self) -> Any:
        """The same set, until this one changes. With no list in it, it can go to a function."""
        return OrderedFrozenSet(seal(self._items, tuple), (), seal(self._table, array))

    def _like(self, view: Any) -> Any:
        return _twin(view) if isinstance(self, set) else view

    def __contains__(self, wanted: Any) -> bool:
        return self._seek(wanted) > 0

    def __iter__(self) -> Iterator[Any]:
        slot, size = _HEAD, len(self)
        while slot < length(self._table):
            if (entry := peek(self._table, slot)) > 0:
                yield peek(self._items, entry - 1)
                if len(self) != size:
                    raise RuntimeError
            slot += 1

    def copy(self) -> Any:
        return _twin(_copy(self._view())) if isinstance(self, set) else self

    def union(self, *others: Any) -> Any:
        made = _copy(self._view())
        for other in others:
            made = _or_if_one(self, other, each_way(_merged, other, made), made)
        return self._like(made)

    def intersection(self, other: Any) -> Any:
        mine = self._view()
        return self._like(_or_if_one(self, other, each_way(_shared, other, mine), _copy(mine)))

    def difference(self, other: Any) -> Any:
        return self._like(each_way(_without, other, self._view()))

    def symmetric_difference(self, other: Any) -> Any:
        return self._like(_toggled(each_way(_merged, other, _empty()._view()), self._view()))


class OrderedSet(OrderedFrozenSet, Set):
    _stands_for = ("set",)
    _type = set

    def _resize(self, least: int) -> None:
        finger = peek(self._table, _FINGER)
        table = _entered(seal(self._items, tuple), seal(self._table, array), _size_above(least))
        poke(table, _FINGER, finger)
        truncate(self._table, 0)
        append_all(self._table, table)

    def _grow(self) -> None:
        self._resize(len(self) * (2 if len(self) > 50_000 else 4))

    def _become(self, other: Any) -> Any:
        finger = peek(self._table, _FINGER)
        self._items[:] = other._items
        truncate(self._table, 0)
        append_all(self._table, other._table)
        set_item(self._table, _FINGER, finger)
        return self

    def add(self, new: Any) -> None:
        expect(self._items, new)
        if (slot := -self._seek(new)) > 0:
            table = seal(self._table, array)
            fill = peek(table, _FILL) + (peek(table, slot) == _EMPTY)
            is_full = fill > peek(table, _FILL) and 5 * fill >= 3 * _mask(table)
            append(self._items, new)
            poke(table, _FILL, fill)
            poke(table, slot, len(self))
            if is_full:
                self._grow()

    def update(self, *others: Any) -> None:
        for other in others:
            each_way(_absorb, other, self)

    def _vacate(self, slot: int) -> Any:
        position = peek(self._table, slot) - 1
        old, last = peek(self._items, position), self._items[-1]
        set_item(self._table, self._seek(last), position + 1)
        set_item(self._table, slot, _VACATED)
        set_item(self._items, position, last)
        self._items.pop()
        return old

    def discard(self, old: Any) -> None:
        if (slot := self._seek(old)) > 0:
            self._vacate(slot)

    def pop(self) -> Any:
        if not self:
            raise KeyError
        mask = _mask(self._table)
        place = peek(self._table, _FINGER) & mask
        while peek(self._table, _HEAD + place) <= 0:
            place = (place + 1) & mask
        set_item(self._table, _FINGER, place + 1)
        return self._vacate(_HEAD + place)

    def clear(self) -> None:
        self._become(_empty())

    def difference_update(self, other: Any) -> None:
        if _may_be_one(self, other):
            decline("a set was taken from its double")
        for old in other:
            self.discard(old)
        if peek(self._table, _FILL) - len(self) > _mask(self._table) // 4:
            self._grow()

    def symmetric_difference_update(self, other: Any) -> None:
        if _may_be_one(self, other) or isinstance(other, dict):
            decline("a set was toggled by its double, or by a dict")
        whole: Any = other if isinstance(other, (set, frozenset)) else set(other)
        self._become(_toggled(self._view(), whole._view()))

    def __ior__(self, other: Any) -> Any:
        self.update(operand(other))
        return self


def _empty() -> Any:
    table = new_list(array, 0)
    zero(table, _HEAD + 8)
    return OrderedSet(new_list(list, 8), (), table)


def _twin(view: Any) -> Any:
    """A new set with the same slots. Like any new set, it pops from the first."""
    table = new_list(array, length(view._table))
    append_all(table, view._table)
    set_item(table, _FINGER, 0)
    return OrderedSet(list(view._items), (), table)


def _absorb(other: Any, target: Any) -> None:
    if isinstance(other, (set, frozenset)) or type(other) is dict:
        size = len(other)
        is_short = 5 * (peek(target._table, _FILL) + size) >= 3 * _mask(target._table)
        if is_short and (size or type(other) is dict):
            if _may_be_one(target, other):
                decline("a set was added to its double")
            target._resize(2 * (len(target) + size))
    if isinstance(other, (set, frozenset)) and not peek(target._table, _FILL):
        if other:
            target._become(_taken_over(other._view(), _mask(target._table) + 1))  # type: ignore[union-attr]
    else:
        for new in other:
            target.add(new)


def _taken_over(view: Any, size: int) -> Any:
    """The items of `view`, as an empty set with `size` slots takes them."""
    if size == _mask(view._table) + 1 and peek(view._table, _FILL) == len(view):
        return view
    return OrderedFrozenSet(view._items, (), _entered(view._items, view._table, size))


def _copy(view: Any) -> Any:
    return _taken_over(view, 8 if len(view) < 5 else _size_above(2 * len(view)))


def _may_be_one(a: Any, b: Any) -> bool:
    """Whether they could be one object, for which CPython has shortcuts.

    Two that a method has made are told apart by their memory. Copies cannot tell.
    """
    if type(a) is not type(b):
        return False
    if isinstance(a._items, list) and isinstance(b._items, list):
        return bool(a) and stamp(a._items) == stamp(b._items)
    return bool(a) and _is_laid_out_as(a._view(), b._view())


def _is_laid_out_as(a: Any, b: Any) -> bool:
    if len(a) != len(b) or length(a._table) != length(b._table):
        return False
    for slot in range(_HEAD, length(a._table)):
        x, y = peek(a._table, slot), peek(b._table, slot)
        if not (same_item(a._items[x - 1], b._items[y - 1]) if x > 0 and y > 0 else x == y):
            return False
    return True


def _or_if_one(a: Any, b: Any, answer: Any, shortcut: Any) -> Any:
    if each_way(_may_be_one, b, a) and not _is_laid_out_as(answer, shortcut):
        decline("the order of a set hangs on whether two equal sets are one")
    return answer


def _merged(other: Any, view: Any) -> Any:
    made = _twin(view)
    if isinstance(other, (set, frozenset)) and _may_be_one(made._view(), other._view()):  # type: ignore[union-attr]
        if 5 * (peek(made._table, _FILL) + len(other)) >= 3 * _mask(made._table):
            made._resize(4 * len(other))
    else:
        _absorb(other, made)
    return made._view()


def _shared(other: Any, view: Any) -> Any:
    if isinstance(other, (set, frozenset)) and len(other) > len(view):
        return _filtered(view, other, True)
    return _filtered(other, view, True)


def _filtered(items: Any, other: Any, inside: bool) -> Any:
    made = _empty()
    for one in items:
        if (one in other) == inside:
            made.add(one)
    return made._view()


def _without(other: Any, view: Any) -> Any:
    is_hashed = isinstance(other, (set, frozenset)) or type(other) is dict
    if is_hashed and len(view) >> 2 <= len(other):
        return _filtered(view, other, False)
    made = _twin(_copy(view))
    made.difference_update(other)
    return made._view()


def _toggled(view: Any, other: Any) -> Any:
    made = _twin(view)
    for one in other:
        if one in made:
            made.discard(one)
        else:
            made.add(one)
    return made._view()


def new_set(items: Any) -> Any:
    made = _empty()
    _absorb(items, made)
    return made


def new_frozenset(items: Any) -> Any:
    return items if type(items) is frozenset else new_set(items)._view()
