"""The methods of tuples, bytes and lists."""

import operator
from array import array
from typing import Any

from searchkit.compiler.library.primitives import (
    alike,
    append,
    append_all,
    decline,
    drop_first,
    each_way,
    expect_all,
    has_dtype,
    has_plain_order,
    is_number,
    is_stored,
    item,
    length,
    new_list,
    peek,
    recast,
    refuse,
    same_item,
    seal,
    set_item,
    truncate,
    uncaught,
    whole,
    window,
)

ROOM = 32
"""How many items a new list has room for, when there is no telling."""

_LONGEST_SORT = 2000
_NO_ORDER = "a sort met items that have no total order, such as sets or a NaN"


def includes(items: Any, wanted: Any) -> bool:
    for candidate in items:  # noqa: SIM110
        if same_item(candidate, wanted):
            return True
    return False


def equal(a: Any, b: Any) -> bool:
    return length(a) == length(b) and _mismatch(a, b, length(a)) == length(a)  # type: ignore[no-any-return]


def alike_rows(a: Any, b: Any, test: Any = alike) -> bool:
    return length(a) == length(b) and all(test(peek(a, n), peek(b, n)) for n in range(length(a)))


def _mismatch(a: Any, b: Any, size: int) -> int:
    index = 0
    while index < size and same_item(peek(a, index), peek(b, index)):
        index += 1
    return index


def require_length(size: int, wanted: int, exactly: bool) -> None:
    if size != wanted if exactly else size < wanted:
        raise ValueError


def checked_length(answer: Any) -> Any:
    """What `len` makes of the answer of a `__len__`."""
    if whole(answer) < 0:
        raise ValueError
    return whole(answer)


def middle(items: Any, before: int, after: int) -> Any:
    return list(window(items, before, length(items) - after))


def draft_like(model: Any, room: int) -> Any:
    """An empty list for the items of a new sequence of the same type as `model`."""
    if isinstance(model, str):
        return new_list(str, room)
    if isinstance(model, array):  # A list does not keep the width of its items.
        refuse("making a new {}", model)
    return new_list(bytearray if isinstance(model, (bytes, bytearray)) else list, room)


def finish_like(model: Any, draft: Any) -> Any:
    if isinstance(model, (list, bytearray)):
        return draft
    return seal(draft, tuple if isinstance(model, tuple) else type(model))


def _require_kin(a: Any, b: Any) -> None:
    if not isinstance(b, tuple if isinstance(a, tuple) else type(a)):
        refuse("combining {} with {}", a, b)


def _clamped(bound: Any, size: int, default: int, low: int) -> int:
    if bound is None:
        return default
    position: int = whole(bound)
    return max(position + size, low) if position < 0 else min(position, size + low)


def _span(size: int, cut: slice) -> tuple[int, int]:
    start = _clamped(cut.start, size, 0, 0)
    return start, max(_clamped(cut.stop, size, size, 0), start)


def positions_in(size: int, cut: slice) -> range:
    if cut.step is None or cut.step > 0:
        start, stop = _span(size, cut)
        return range(start, stop, 1 if cut.step is None else cut.step)
    first, last = _clamped(cut.start, size, size - 1, -1), _clamped(cut.stop, size, -1, -1)
    return range(first, last, cut.step)


def _sliced(items: Any, cut: slice) -> Any:
    if cut.step is None:
        start, stop = _span(length(items), cut)
        part = window(items, start, stop)
        if not isinstance(items, (list, bytearray)):
            return part
        draft = draft_like(items, stop - start)
        append_all(draft, part)
    else:
        draft = draft_like(items, length(items))
        for position in positions_in(length(items), cut):
            append(draft, peek(items, position))
    return finish_like(items, draft)


def _compare(a: Any, b: Any, holds: Any) -> Any:
    """By the first items that differ, or else by the lengths."""
    _require_kin(a, b)
    if isinstance(a, str):
        a, b = seal(a, str), seal(b, str)  # A label is spelt out once.
    size = min(length(a), length(b))
    index = _mismatch(a, b, size)
    if index == size:
        return holds(length(a), length(b))
    if isinstance(a, str):
        return holds(recast(peek(a, index), int), recast(peek(b, index), int))
    return holds(peek(a, index), peek(b, index))


def require_byte_items(items: Any) -> None:
    """Refuse an array with wider items. A bytearray would take its memory, and not its items."""
    row = items._items if has_dtype(items, "array") else items
    if isinstance(row, array) and not has_dtype(row, "uint8"):
        refuse("making bytes of {}", items)


def extend(items: Any, target: Any) -> None:
    if is_stored(items) and (isinstance(target, list) or isinstance(items, (bytes, bytearray))):
        append_all(target, items)
    else:
        for new in items:
            append(target, new)


def sort(items: Any, key: Any, reverse: bool) -> None:
    """A stable insertion sort, which is the quickest for the few items that a method has."""
    keys = items if key is None else _keys(items, key)
    if length(items) > _LONGEST_SORT:
        decline("a method sorted thousands of items")
    for end in range(length(items)):
        moving, rank, place = peek(items, end), peek(keys, end), end
        if is_number(rank) and rank != rank:
            decline(_NO_ORDER)
        while place and (peek(keys, place - 1) < rank if reverse else rank < peek(keys, place - 1)):
            set_item(items, place, peek(items, place - 1))
            if key is not None:
                set_item(keys, place, peek(keys, place - 1))
            place -= 1
        set_item(items, place, moving)
        if key is not None:
            set_item(keys, place, rank)
    if not has_plain_order(keys) and length(keys) > 1 and not is_number(peek(keys, 0)):
        _require_ranks(list(keys)[::-1] if reverse else keys)


def _keys(items: Any, key: Any) -> Any:
    """As in Python, a list seems empty to the key by which it is being sorted."""
    row = window(items, 0, length(items))
    truncate(items, 0)
    keys = [key(one) for one in row]
    if length(items):
        raise ValueError
    truncate(items, length(row))
    return keys


def _require_ranks(keys: Any) -> None:
    """Decline unless the sorted `keys` fall into rising runs of ties.

    Only then do all stable sorts agree. Sets, which `<` orders by inclusion, need not.
    """
    runs, run = [0], 0
    for place in range(1, length(keys)):
        run += bool(peek(keys, place - 1) < peek(keys, place))
        runs.append(run)
    if run + 1 < length(keys):
        for end in range(length(keys)):
            for place in range(end):
                a, b = peek(keys, place), peek(keys, end)
                if bool(a < b) != (runs[place] < runs[end]) or b < a:
                    decline(_NO_ORDER)


class Readable:
    def __len__(self) -> Any:
        return length(self)

    def __getitem__(self, index: Any) -> Any:
        return _sliced(self, index) if isinstance(index, slice) else item(self, index)


class Frozen(Readable):
    def __add__(self, other: Any) -> Any:
        _require_kin(self, other)
        draft = draft_like(self, length(self) + length(other))
        expect_all(draft, other)
        append_all(draft, self)
        append_all(draft, other)
        return finish_like(self, draft)

    def __mul__(self, times: int) -> Any:
        draft = draft_like(self, length(self) * max(whole(times), 0))
        for _ in range(times):
            append_all(draft, self)
        return finish_like(self, draft)

    __rmul__ = __mul__

    def __lt__(self, other: Any) -> Any:
        return _compare(self, other, operator.lt)

    def __le__(self, other: Any) -> Any:
        return _compare(self, other, operator.le)

    def __gt__(self, other: Any) -> Any:
        return _compare(self, other, operator.gt)

    def __ge__(self, other: Any) -> Any:
        return _compare(self, other, operator.ge)

    def __contains__(self, wanted: Any) -> bool:
        _require_item(self, wanted)
        return includes(_stored(self), wanted)

    def index(self, wanted: Any, start: Any = None, stop: Any = None) -> int:
        position = Frozen.find(self, wanted, start, stop)
        if position < 0:
            raise ValueError
        return position

    def find(self, wanted: Any, start: Any = None, stop: Any = None) -> int:
        _require_item(self, wanted)
        first, last = _span(length(self), slice(start, stop, None))
        for position in range(first, last):
            if same_item(peek(self, position), wanted):
                return position
        return -1

    def count(self: Any, wanted: Any) -> int:
        _require_item(self, wanted)
        return sum(same_item(candidate, wanted) for candidate in _stored(self))


def _stored(items: Any) -> Any:
    """The items of a sequence, even if its class has an `__iter__` that gives others."""
    return items if is_stored(items) else window(items, 0, length(items))


def _require_item(items: Any, wanted: Any) -> None:
    if isinstance(items, (bytes, bytearray)) and not 0 <= whole(wanted) < 256:
        raise ValueError


class Mutable(Frozen):
    def __setitem__(self, index: Any, new: Any) -> None:
        if not isinstance(index, slice):
            set_item(self, index, new)
            return
        if isinstance(self, bytearray):
            each_way(require_byte_items, new)
        if index.step is None or index.step == 1:
            start, stop = _span(length(self), index)
            rest = (*new, *window(self, stop, length(self)))
            truncate(self, start)
            extend(rest, self)
        else:
            positions, items = positions_in(length(self), index), tuple(new)
            require_length(len(items), len(positions), True)
            for number, position in enumerate(positions):
                set_item(self, position, items[number])

    def __delitem__(self: Any, index: Any) -> None:
        if not isinstance(index, slice):
            self.pop(index)
        elif index.step is None:
            self[index] = ()
        else:
            refuse("deleting with a step")

    def __iadd__(self, items: Any) -> Any:
        if isinstance(self, bytearray) and not isinstance(items, (bytes, bytearray)):
            refuse("combining {} with {}", self, items)
        each_way(extend, items, self)
        return self

    def __imul__(self, times: int) -> Any:
        self[:] = self * times
        return self

    def append(self, new: Any) -> None:
        append(self, new)

    def extend(self, items: Any) -> None:
        if isinstance(self, bytearray):
            each_way(require_byte_items, items)
        is_gathered = isinstance(self, bytearray) and not is_stored(items)  # Python's way.
        each_way(extend, tuple(items) if is_gathered else items, self)

    def insert(self, index: int, new: Any) -> None:
        place = _clamped(index, length(self), 0, 0)
        append(self, new)
        for position in range(length(self) - 1, place, -1):
            set_item(self, position, peek(self, position - 1))
        set_item(self, place, new)

    def pop(self, index: int = -1) -> Any:
        taken, last = item(self, index), length(self) - 1
        if index == 0:
            drop_first(self)
            return taken
        for position in range(index if index >= 0 else index + last + 1, last):
            set_item(self, position, peek(self, position + 1))
        truncate(self, last)
        return taken

    def remove(self: Any, wanted: Any) -> None:
        self.pop(self.index(wanted))

    def clear(self) -> None:
        truncate(self, 0)

    def copy(self: Any) -> Any:
        return self[:]

    def reverse(self: Any) -> None:
        for index in range(length(self) // 2):
            self[index], self[~index] = self[~index], self[index]

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        uncaught(sort, self, key, reverse)  # An error would leave Python's list otherwise.
