"""How much memory is free, and how large a search or a problem is in Python."""

import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from searchkit.signals import tolerating
from searchkit.support.states import is_numpy_array

_SAMPLE = 4
_ASSUMED_FREE = 2**31
"""Where the system does not say."""
_LEAST_FREE = 2**24


class _Controller(NamedTuple):
    """The files by which one version of Linux's control groups limits memory."""

    name: str
    """As `/proc/self/cgroup` lists it."""
    folder: str
    limit: str
    usage: str
    cache_prefix: str


_CONTROLLERS = (
    _Controller("", "/sys/fs/cgroup", "memory.max", "memory.current", ""),
    _Controller(
        "memory",
        "/sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_",
    ),
)


def default_limit() -> int:
    """Most of what is free now."""
    return _free(int(time.monotonic())) * 4 // 5


@lru_cache(maxsize=1)
def _free(second: int) -> int:
    """Free bytes, read at most once a `second`: the least that the system or a container allows."""
    return min([_free_in_system(), *(max(room, _LEAST_FREE) for room in _free_in_groups())])


def _free_in_system() -> int:
    if kilobytes := _figures("/proc/meminfo").get("MemAvailable:"):  # psutil is slow to import.
        return kilobytes * 1024
    with tolerating(ImportError, OSError):
        import psutil

        return psutil.virtual_memory().available
    return _ASSUMED_FREE


def _free_in_groups() -> Iterator[int]:
    """What is left under the limit of each control group that holds this process."""
    lines = [line.split(":", 2) for line in _text("/proc/self/cgroup").splitlines()]
    for kind in _CONTROLLERS:
        own = next((line[-1] for line in lines if line[2:] and kind.name in line[1].split(",")), "")
        names = [name for name in own.split("/") if name]
        for depth in range(len(names) + 1):
            folder = "/".join([kind.folder, *names[:depth]])
            if (limit := _text(f"{folder}/{kind.limit}")).isdigit():
                yield int(limit) - _used_in(folder, kind)


def _used_in(folder: str, kind: _Controller) -> int:
    """By all the processes of a group. The cache of files is given up when memory is needed."""
    if not (usage := _text(f"{folder}/{kind.usage}")).isdigit():
        return resident()
    figures = _figures(f"{folder}/memory.stat")
    lists = (f"{kind.cache_prefix}{age}_file" for age in ("active", "inactive"))
    return int(usage) - sum(figures.get(name, 0) for name in lists)


def resident() -> int:
    """The bytes that this process holds, or 0 if the system does not say."""
    with tolerating(ImportError, OSError):
        import psutil

        return psutil.Process().memory_info().rss
    return _figures("/proc/self/status").get("VmRSS:", 0) * 1024


def _figures(path: str) -> dict[str, int]:
    """The lines of a file that have a name and then a number."""
    rows = map(str.split, _text(path).splitlines())
    return {row[0]: int(row[1]) for row in rows if len(row) > 1 and row[1].isdigit()}


def _text(path: str) -> str:
    with tolerating(OSError, ValueError), open(path) as file:
        return file.read().strip()
    return ""


@contextmanager
def no_collections() -> Iterator[None]:
    """For work that makes many objects and keeps them.

    The garbage collector would go through all of the user's data again and again, to free nothing.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def footprint(workspace: object) -> int:
    """An estimate of the bytes in `workspace`, from the newest few items of each container."""
    return _size(workspace, set(), depth=7)


def _size(value: object, seen: set[int], depth: int) -> int:
    is_shared = value is None or (isinstance(value, int) and -5 <= value <= 256)
    if id(value) in seen or depth == 0 or callable(value) or is_shared:
        return 0
    seen.add(id(value))
    if is_numpy_array(value):
        return sys.getsizeof(value) + _share_of_base(value, depth)
    if isinstance(value, dict | list):
        parts = list(islice(reversed(value), _SAMPLE))
        parts += [value[key] for key in parts] if isinstance(value, dict) else []
        share = max(1.0, len(value) / _SAMPLE)
    else:
        parts = _parts(value)
        share = len(value) / (len(parts) or 1) if isinstance(value, tuple | set | frozenset) else 1
    return sys.getsizeof(value) + int(share * sum(_size(part, seen, depth - 1) for part in parts))


def _share_of_base(array: Any, depth: int) -> int:
    """A view keeps alive all the data that it looks into, along with whatever else refers to it."""
    if array.base is None:
        return 0
    holders = sys.getrefcount(array.base) - 1  # The call itself is one.
    return _size(array.base, set(), max(depth, 3) - 1) // max(holders, 1)


def _parts(value: object) -> list[object]:
    """Its first items, or its attributes. Unlike `vars`, this sees slots and slows nothing down."""
    if isinstance(value, tuple | set | frozenset):
        return list(islice(value, 64))
    parts = [part for part in gc.get_referents(value) if not callable(part)]
    in_a_dict = list(map(type, parts)) == [dict] and parts[0] is getattr(value, "__dict__", None)
    return list(vars(value).values()) if in_a_dict else parts
