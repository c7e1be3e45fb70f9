"""Large data as compiled code has it, kept from one search to the next.

That of frozen data is kept for as long as the data lives. That of plain data is kept up to a fixed
size in all, and serves a later search whose data has exactly the same contents. To note those takes
time, and most scripts have one search, so plain data is kept from its second search on.
Compiled code fills in hash indexes, so a conversion is lent to one search at a time.
"""

import time
import weakref
from contextlib import suppress
from typing import Any, NamedTuple

from searchkit.compiler.bindings import Slot
from searchkit.compiler.cache.sources import Source
from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.marshal import Memory
from searchkit.compiler.types.shapes import Shape
from searchkit.engines.native.contents import contents_of
from searchkit.support.read_only import PLAIN, is_intact

_MOST_KEPT = 3
"""For one frozen object. Programs may need it in different shapes."""
_CONTAINERS = frozenset({*PLAIN.values(), tuple, frozenset})
_WORTH_KEEPING = 1000
"""A plain container with fewer items is converted anew."""
_MOST_CONTENTS = 2**25
"""Bytes, for all the plain data that is kept. Its conversions take a few times as many."""

Words = dict[str, int]


class Conversion(NamedTuple):
    terms: tuple[object, ...]
    """It serves where these agree."""
    leaves: bytes
    memory: Memory


class Loan(NamedTuple):
    conversion: Conversion
    seconds_spared: float
    """What went on making it, if the next search can be expected not to spend that again."""


_frozen: dict[int, list[Conversion]] = {}
"""By the identity of the data."""
_plain: dict[Source, tuple[Conversion, int]] = {}
"""By where the data was found, with the size of its contents. The last to be used comes last."""
_met: set[Source] = set()
"""Where large plain data has been found before."""


def borrow(data: Any, slot: Slot, program: object, words: Words, user: object) -> Loan | None:
    """`data` for that slot, until `user` is collected; None if it is not of a kind that is kept.

    It numbers its strings on from `words`.
    """
    if is_intact(data):
        return _borrow_frozen(data, slot.shape, program, words, user)
    if type(data) in _CONTAINERS and len(data) >= _WORTH_KEEPING:
        return _borrow_plain(data, slot, words, user)
    return None


def _converted(data: Any, shape: Shape, words: Words, terms: tuple[object, ...]) -> Conversion:
    memory = Memory(list(words))
    return Conversion(terms, memory.pack(shape, data), memory)


def _borrow_frozen(data: Any, shape: Shape, program: object, words: Words, user: object) -> Loan:
    began = time.perf_counter()
    if (idle := _frozen.get(id(data))) is None:
        idle = _frozen[id(data)] = []
        weakref.finalize(data, _frozen.pop, id(data), None).atexit = False
    has_own_hash = any(map(is_users, shape.kinds))
    terms = shape, program if has_own_hash else None, words
    conversion = _take(idle, terms) or _converted(data, shape, words, terms)
    weakref.finalize(user, _give_back_frozen, idle, conversion).atexit = False
    return Loan(conversion, time.perf_counter() - began)


def _take(idle: list[Conversion], terms: object) -> Conversion | None:
    """Each is popped before it is looked at, since another thread may be looking too."""
    others, found = [], None
    with suppress(IndexError):
        while found is None:
            one = idle.pop()
            found = one if one.terms == terms else None
            others += [] if found else [one]
    idle += reversed(others)
    return found


def _give_back_frozen(idle: list[Conversion], conversion: Conversion) -> None:
    idle.append(conversion)
    del idle[:-_MOST_KEPT]


def _borrow_plain(data: Any, slot: Slot, words: Words, user: object) -> Loan | None:
    if any("_table" in getattr(part, "names", ()) for part in slot.shape.walk()):
        return None  # The layout of a set is more than its contents show.
    if slot.source not in _met:
        _met.add(slot.source)
        began = time.perf_counter()
        return Loan(_converted(data, slot.shape, words, ()), time.perf_counter() - began)
    if (contents := contents_of(data, _MOST_CONTENTS)) is None:
        return None
    place, terms = slot.source, (slot.shape, contents, words)
    kept, _ = _plain.pop(place, (None, 0))
    began = time.perf_counter()
    conversion = (
        kept if kept and kept.terms == terms else _converted(data, slot.shape, words, terms)
    )
    size = sum(map(len, contents))
    weakref.finalize(user, _give_back_plain, place, conversion, size).atexit = False
    # What has changed once is likely to change again, so only a first conversion is spared.
    return Loan(conversion, 0 if kept else time.perf_counter() - began)


def _give_back_plain(place: Source, conversion: Conversion, size: int) -> None:
    _plain[place] = conversion, size
    room = _MOST_CONTENTS
    for older, (_, taken) in reversed(_plain.copy().items()):
        if (room := room - taken) < 0:
            _plain.pop(older, None)
