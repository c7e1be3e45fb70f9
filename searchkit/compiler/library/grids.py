"""An index as a grid: for a set or dict of cells that is only read, and fills its rectangle well.

    {(0, 0), (0, 1), (1, 1)}  ->  a slot for each of the 2 × 2 cells

Cells that are neighbours then have neighbouring slots, and no key need be compared. A cell is a
pair of ints, or a complex number with whole parts. `index.py` describes the rest of an index.
"""

from typing import Any

from searchkit.compiler.library.primitives import (
    defines,
    each_way,
    is_short,
    length,
    peek,
    poke,
    seldom,
    truncated,
    whole,
    written_once,
)

UNCHECKED = True

ENTERED, STALE, FORM, _LEFT, _TOP, _WIDTH, _HEIGHT, HEAD = range(8)
"""The places of the numbers that come before the slots."""
_UNTRIED, HASHED, _OF_PAIRS, _OF_COMPLEX = range(4)
"""What `FORM` may be. An index that is untried is a hash index too."""
_FAR = 2**29
"""No coordinate is so large. It also stands for a part that is no coordinate."""


@written_once
def as_cell(key: Any) -> tuple[int, int, int]:
    """The form of index that `key` could be in, and its two coordinates there."""
    if type(key) is complex:
        form, x, y = _OF_COMPLEX, _of_float(key.real), _of_float(key.imag)
    elif is_short(key) and length(key) == 2 and not defines(key, "__eq__"):
        form, x, y = _OF_PAIRS, each_way(_of_int, key[0]), each_way(_of_int, key[1])
    else:
        return HASHED, 0, 0
    return HASHED if (x == _FAR) | (y == _FAR) else form, x, y


def _of_int(part: Any) -> Any:
    return whole(part) if type(part) is int and (part > -_FAR) & (part < _FAR) else _FAR


def _of_float(part: float) -> Any:
    return truncated(part) if (part > -_FAR) & (part < _FAR) and truncated(part) == part else _FAR


def is_grid(keys: Any, index: Any, form: int) -> Any:
    """Whether the index is a grid of this form. It is made one at the first call, if it can be."""
    if peek(index, FORM) == _UNTRIED:
        _try_grid(keys, index, whole(form))
    return peek(index, FORM) == form


def position_in_grid(index: Any, x: int, y: int) -> Any:
    across, down = x - peek(index, _LEFT), y - peek(index, _TOP)
    if 0 <= across < peek(index, _WIDTH) and 0 <= down < peek(index, _HEIGHT):
        return peek(index, HEAD + across * peek(index, _HEIGHT) + down) - 1
    return -1


@seldom
def _try_grid(keys: Any, index: Any, form: int) -> None:
    poke(index, FORM, HASHED)
    left = top = _FAR
    right = bottom = -_FAR
    for key in keys:
        its_form, x, y = each_way(as_cell, key)
        if its_form != form:
            return
        left, right = x if x < left else left, x if x > right else right
        top, bottom = y if y < top else top, y if y > bottom else bottom
    width, height = right - left + 1, bottom - top + 1
    if not 0 < width * height <= length(index) - HEAD:
        return
    clear(index, form)
    poke(index, _LEFT, left)
    poke(index, _TOP, top)
    poke(index, _WIDTH, width)
    poke(index, _HEIGHT, height)
    for position, key in enumerate(keys):
        _, x, y = each_way(as_cell, key)
        poke(index, HEAD + (x - left) * height + y - top, position + 1)


def clear(index: Any, form: int) -> None:
    """Empty the index, to be filled in another form. A grid counts as having nothing entered."""
    place = length(index)
    while place:
        place -= 1
        poke(index, place, 0)
    poke(index, FORM, form)
