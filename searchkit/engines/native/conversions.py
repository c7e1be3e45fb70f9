"""Frozen data as compiled code has it, kept for as long as that data lives."""

import weakref
from contextlib import suppress
from typing import Any, NamedTuple

from searchkit.compiler.types.inference import is_users
from searchkit.compiler.types.marshal import Memory
from searchkit.compiler.types.shapes import Shape

_MOST_KEPT = 3
"""For one object. Programs may need it in different shapes."""

Words = dict[str, int]


class Conversion(NamedTuple):
    terms: tuple[Shape, object, Words]
    """It serves where these agree: the shape, the code of `__hash__`, and the strings so far."""
    leaves: bytes
    memory: Memory


_idle: dict[int, list[Conversion]] = {}
"""By the identity of the data. Compiled code fills in hash indexes, so searches take turns."""


def borrow(data: Any, shape: Shape, program: object, words: Words, user: object) -> Conversion:
    """`data` in that shape, until `user` is collected. It numbers its strings on from `words`."""
    if (idle := _idle.get(id(data))) is None:
        idle = _idle[id(data)] = []
        weakref.finalize(data, _idle.pop, id(data), None).atexit = False
    has_own_hash = any(is_users(getattr(part, "kind", object)) for part in shape.walk())
    terms = shape, program if has_own_hash else None, words
    conversion = _take(idle, terms)
    if conversion is None:
        memory = Memory(list(words))
        conversion = Conversion(terms, memory.pack(shape, data), memory)
    weakref.finalize(user, _give_back, idle, conversion).atexit = False
    return conversion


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


def _give_back(idle: list[Conversion], conversion: Conversion) -> None:
    idle.append(conversion)
    del idle[:-_MOST_KEPT]
