"""Finds an item in the row of a set or dict: one by one, or through a hash index once it is large.

An index is two counts and then a power of two of slots, each 0 or a position plus one. The counts
are of the items that have been entered, which each search first brings up to date, and of the slots
that a removal has made stale. A stale slot does no harm, as it leads to no equal item.
"""

from array import array
from typing import Any

from searchkit.compiler.library.primitives import (
    hash_of,
    length,
    new_list,
    peek,
    poke,
    same_item,
    seal,
    seldom,
    stir,
    whole,
    zero,
)

UNCHECKED = True

_FEW = 24


def new_index(keys: Any) -> Any:
    index = new_list(array, 0)
    make_room(keys, index)
    return index


def make_room(keys: Any, index: Any) -> None:
    """To be called when the row has grown."""
    if length(keys) > _FEW and _is_crowded(length(keys), seal(index, array)):
        zero(index, 2 + (4 << length(keys).bit_length()))


def _is_crowded(keys: int, index: Any) -> Any:
    return not length(index) or 2 * (keys + peek(index, 1)) > length(index) - 2


def position_of(keys: Any, wanted: Any, index: Any = ()) -> int:
    """Where `wanted` is among `keys`, or -1. One function serves all lists, as they are sealed."""
    return _position(seal(keys, tuple), wanted, seal(index, array), isinstance(keys, list))


def _position(keys: Any, wanted: Any, index: Any, is_new: bool) -> int:
    """A row that `is_new` was made by a method, and is mostly too short to have an index."""
    code = hash_of(wanted)
    if length(index):
        return _rarely(keys, wanted, index) if is_new else _by_index(keys, wanted, index, code)
    for position in range(length(keys)):
        if same_item(peek(keys, position), wanted):
            return position
    return -1


@seldom
def _rarely(keys: Any, wanted: Any, index: Any) -> int:
    return _by_index(keys, wanted, index, hash_of(wanted))


def _by_index(keys: Any, wanted: Any, index: Any, code: int) -> int:
    if type(wanted) is int and length(keys) and type(first := peek(keys, 0)) is int:
        guess = wanted - first  # Nodes are often numbered in a row.
        if 0 <= guess < length(keys) and same_item(peek(keys, guess), wanted):
            return whole(guess)  # type: ignore[no-any-return]
    if peek(index, 0) < length(keys):
        _enter(keys, index, peek(index, 0), length(keys))
        poke(index, 0, length(keys))
    slot = stir(code)
    while entry := peek(index, 2 + (slot & (length(index) - 3))):
        if entry <= length(keys) and same_item(peek(keys, entry - 1), wanted):
            return entry - 1  # type: ignore[no-any-return]
        slot += 1
    return -1


def _enter(keys: Any, index: Any, first: int, end: int) -> None:
    for position in range(first, end):
        slot = stir(hash_of(peek(keys, position)))
        while peek(index, 2 + (slot & (length(index) - 3))):
            slot += 1
        poke(index, 2 + (slot & (length(index) - 3)), position + 1)


def note_removal(keys: Any, index: Any, position: int) -> None:
    """The item that a search just found at `position` is gone, and the last has taken its place."""
    if length(index):
        slots = seal(index, array)
        entered = min(peek(slots, 0), length(keys))  # A right guess enters nothing.
        poke(slots, 1, peek(slots, 1) + 2)
        _enter(seal(keys, tuple), slots, position, min(position + 1, entered))
        poke(slots, 0, entered)
        if _is_crowded(length(keys), slots):
            zero(index, length(index))
