"""Finds an item in the row of a set or dict: one by one, or through a hash index once it is large.

An index is a few numbers and then a power of two of slots. A slot is 0, or else holds a position
plus one, and in its spare bits a *mark*: more of the item's hash, which saves most comparisons.
Two of the numbers count the items that have been entered, which each search first brings up to
date, and the slots that a removal has made stale. A stale slot does no harm, as it leads to no
equal item. The other numbers are for `grids.py`.
"""

from array import array
from typing import Any

from searchkit.compiler.library import grids
from searchkit.compiler.library.grids import ENTERED, FORM, HASHED, HEAD, STALE
from searchkit.compiler.library.primitives import (
    each_way,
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
        zero(index, HEAD + (4 << length(keys).bit_length()))


def _is_crowded(keys: int, index: Any) -> Any:
    return not length(index) or 2 * (keys + peek(index, STALE)) > length(index) - HEAD


def position_of(keys: Any, wanted: Any, index: Any = ()) -> int:
    """Where `wanted` is among `keys`, or -1. One function serves all lists, as they are sealed."""
    return _position(seal(keys, tuple), wanted, seal(index, array), isinstance(keys, list))


def _position(keys: Any, wanted: Any, index: Any, is_new: bool) -> int:
    """A row that `is_new` was made by a method, and is mostly too short to have an index."""
    code = hash_of(wanted)
    if length(index):
        if is_new:
            return _rarely(keys, wanted, index)
        form, x, y = each_way(grids.as_cell, wanted)
        if form != HASHED and grids.is_grid(keys, index, form):
            return grids.position_in_grid(index, x, y)  # type: ignore[no-any-return]
        return _by_index(keys, wanted, index, code)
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
    if peek(index, ENTERED) < length(keys):
        if peek(index, FORM) > HASHED:
            grids.clear(index, HASHED)
        _enter(keys, index, peek(index, ENTERED), length(keys))
        poke(index, ENTERED, length(keys))
    mask, slot, mark = _home(index, code)
    while entry := peek(index, HEAD + slot):
        position = (entry ^ mark) - 1  # With another mark, this is far too large.
        if position < length(keys) and same_item(peek(keys, position), wanted):
            return position  # type: ignore[no-any-return]
        slot = (slot + 1) & mask
    return -1


def _home(index: Any, code: int) -> tuple[int, int, int]:
    """The mask of a slot's number, the first slot to try for this hash, and its mark."""
    mask, code = length(index) - HEAD - 1, stir(code)
    return mask, code & mask, (code >> 32) & (2**31 - 1) & ~mask


def _enter(keys: Any, index: Any, position: int, end: int) -> None:
    while position < end:
        mask, slot, mark = _home(index, hash_of(peek(keys, position)))
        while peek(index, HEAD + slot):
            slot = (slot + 1) & mask
        position += 1
        poke(index, HEAD + slot, mark | position)


def note_removal(keys: Any, index: Any, position: int) -> None:
    """The item that a search just found at `position` is gone, and the last has taken its place."""
    if length(index):
        slots = seal(index, array)
        entered = min(peek(slots, ENTERED), length(keys))  # A right guess enters nothing.
        poke(slots, STALE, peek(slots, STALE) + 2)
        _enter(seal(keys, tuple), slots, position, min(position + 1, entered))
        poke(slots, ENTERED, entered)
        if _is_crowded(length(keys), slots):
            zero(index, length(index))
