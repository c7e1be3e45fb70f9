"""How much memory is free, and how large a search or a problem is in Python."""

import gc
import sys
import time
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

_SAMPLE = 4


def default_limit() -> int:
    """Most of what is free now."""
    return _free(int(time.monotonic())) * 4 // 5


@lru_cache(maxsize=1)
def _free(second: int) -> int:
    """Free bytes, read at most once a `second`: the least that the system or a container allows."""
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # psutil knows only of the whole machine.
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()) - resident())
    return free


def resident() -> int:
    """The bytes that this process holds."""
    import psutil

    return psutil.Process().memory_info().rss


def footprint(workspace: object) -> int:
    """An estimate of the bytes in `workspace`, from the newest few items of each container."""
    return _size(workspace, set(), depth=7)


def _size(value: object, seen: set[int], depth: int) -> int:
    is_shared = value is None or (isinstance(value, int) and -5 <= value <= 256)
    if id(value) in seen or depth == 0 or callable(value) or is_shared:
        return 0
    seen.add(id(value))
    if isinstance(value, dict | list):
        parts = list(islice(reversed(value), _SAMPLE))
        parts += [value[key] for key in parts] if isinstance(value, dict) else []
        share = max(1.0, len(value) / _SAMPLE)
    else:
        parts = _parts(value)
        share = len(value) / (len(parts) or 1) if isinstance(value, tuple | set | frozenset) else 1
    return sys.getsizeof(value) + int(share * sum(_size(part, seen, depth - 1) for part in parts))


def _parts(value: object) -> list[object]:
    """Its first items, or its attributes. Unlike `vars`, this sees slots and slows nothing down."""
    if isinstance(value, tuple | set | frozenset):
        return list(islice(value, 64))
    parts = [part for part in gc.get_referents(value) if not callable(part)]
    in_a_dict = list(map(type, parts)) == [dict] and parts[0] is getattr(value, "__dict__", None)
    return list(vars(value).values()) if in_a_dict else parts
