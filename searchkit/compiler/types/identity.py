"""For a program that tells objects apart by identity: each has a serial number as one more field.

Compiled code copies objects freely, and a copy keeps the number. Those that it makes count down
from zero, and Python's own count up, so that each of these can be found again.
"""

import ctypes
from enum import Enum
from itertools import count
from typing import Any
from weakref import WeakValueDictionary, finalize

from searchkit.compiler.types.inference import is_plain_class, is_users
from searchkit.compiler.types.shapes import INT, SERIAL, Record, Shape

last_made = ctypes.c_int64(0)
"""Compiled code lowers it. It is one for the whole process, as a table may outlive a search."""

_numbers = count(1)
_serials: dict[int, int] = {}
_objects: WeakValueDictionary[int, Any] = WeakValueDictionary()


def can_have_serial(kind: type) -> bool:
    is_plain = is_users(kind) and is_plain_class(kind) and not issubclass(kind, Enum)
    return is_plain and hasattr(kind, "__weakref__")


def identified(shape: Shape) -> Shape:
    """`shape` with a serial in each of its objects."""
    shape = shape.map(identified)
    if isinstance(shape, Record) and can_have_serial(shape.kind) and SERIAL not in shape.names:
        return Record(shape.kind, (INT, *shape.items), (SERIAL, *shape.names))
    return shape


def serial_of(thing: object) -> int:
    if id(thing) not in _serials:
        _objects[_serials.setdefault(id(thing), next(_numbers))] = thing
        finalize(thing, _serials.pop, id(thing), None).atexit = False
    return _serials[id(thing)]


def with_serial(serial: int) -> Any:
    """Python's own object, or None for one that compiled code has made."""
    return _objects.get(serial)
