"""Whether the data that a program has read is still as it was, item by item and by identity."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from operator import is_
from types import ModuleType
from typing import Any

from searchkit.compiler.types.inference import is_users, kinds_in, own_names
from searchkit.compiler.types.shapes import same

_ATOMS = frozenset({int, float, complex, bool, str, bytes, range, type(None)})

Look = Callable[[], Sequence[Any]]


class Snapshot:
    """Each of `looks` gives some values. The containers within `data` are watched as well."""

    def __init__(self, looks: Iterable[Look], data: Iterable[Any]) -> None:
        ways = [*looks, *(look for part in parts_of(data) for look in _looks(part))]
        self._seen = [(look, look()) for look in ways]

    def has_changed(self) -> bool:
        """Whether anything is another object now, though it may be an equal one."""
        for look, before in self._seen:
            now = look()
            if type(now) is bytes:
                if now != before:
                    return True
            elif len(now) != len(before) or not all(map(is_, now, before)):
                return True
        return False

    def has_other_values(self) -> bool:
        return not all(same(look(), before) for look, before in self._seen)


def parts_of(values: Iterable[Any]) -> Iterator[Any]:
    """Each container and object among `values` and within them, once."""
    seen: set[int] = set()
    rows: list[Sequence[Any]] = [tuple(values)]
    while rows:
        row = rows.pop()
        for part in () if kinds_in(row).keys() <= _ATOMS else row:
            is_code = isinstance(part, type | ModuleType | Enum) or hasattr(part, "__code__")
            if not (type(part) in _ATOMS or is_code or id(part) in seen):
                seen.add(id(part))
                yield part
                rows += [tuple(part)] if isinstance(part, tuple | frozenset) else []
                rows += [one for look in _looks(part) if type(one := look()) is not bytes]


def _looks(part: Any) -> Iterator[Look]:
    """Ways to see all that can change in `part` itself."""
    if isinstance(part, Mapping):
        yield lambda: (*part, *part.values())
    elif isinstance(part, list | set | deque):
        yield lambda: (*part,)
    elif isinstance(part, bytearray | array):
        yield lambda: bytes(part)
    elif type(part).__name__ == "ndarray":
        yield lambda: b"%a%b" % ((part.shape, part.dtype.str), part.tobytes())
    if is_users(type(part)) and (names := sorted(own_names(part))):
        yield lambda: [getattr(part, name, None) for name in names]
