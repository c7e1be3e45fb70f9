"""Python's own side of `functools.cache` and `lru_cache`: what one holds, and taking that back.

Compiled code keeps its entries to itself. Were the entries of a search's first moments left behind,
a later search on changed data would mix them with new ones. So a cache is left as it was found.
"""

import gc
import sys
from collections.abc import Iterator
from functools import _lru_cache_wrapper, partial
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from searchkit.compiler.refusal import Refusal
from searchkit.support.origin import is_ours

_near: WeakKeyDictionary[type, WeakSet[Any]] = WeakKeyDictionary()


def caches_near(kind: type) -> WeakSet[Any]:
    """Those that a problem of this class is likely to use. Any that it does use may be added."""
    if kind not in _near:
        bases = [base for base in kind.__mro__[:-1] if not is_ours(base)]
        homes = [*bases, *(sys.modules.get(base.__module__, base) for base in bases)]
        members = [member for home in homes for member in list(vars(home).values())]
        _near[kind] = WeakSet(one for one in members if type(one) is _lru_cache_wrapper)
    return _near[kind]


class Mark:
    """How far a cache had been filled at some moment; or, with `is_known` False, nothing."""

    def __init__(self, wrapper: Any, is_known: bool = True) -> None:
        self._wrapper = wrapper
        _, misses, most, size = wrapper.cache_info()
        self._misses: int = misses if is_known else -1
        self._size: int = size if is_known else 0
        self.is_exact = is_known and (most is None or size == 0)
        """Whether `restore` can keep the earlier entries. If not, it may empty the cache."""

    def entries(self) -> Iterator[tuple[Any, Any]]:
        """Those from before the mark, and perhaps others."""
        stored = _entries(self._wrapper) if self._size or not self.is_exact else {}
        return iter(list(stored.items())[: self._size if self.is_exact else None])

    def restore(self) -> None:
        if self._wrapper.cache_info().misses == self._misses:
            return
        if self.is_exact and self._size:
            _cut(_entries(self._wrapper), self._size)
        else:
            self._wrapper.cache_clear()
        self._misses = self._wrapper.cache_info().misses


class MemoMark:
    """The same for a memo dict, or a `defaultdict`, whose factory may do more if it is no class."""

    def __init__(self, memo: dict[Any, Any]) -> None:
        self.is_exact = isinstance(getattr(memo, "default_factory", None) or dict, type)
        self.restore = partial(_cut, memo, len(memo))


def mark_of(cache: Any) -> Mark | MemoMark:
    return MemoMark(cache) if isinstance(cache, dict) else Mark(cache)


def _cut(entries: dict[Any, Any], size: int) -> None:
    while len(entries) > size:
        entries.popitem()


def arguments_of(wrapper: Any, key: Any, count: int) -> tuple[Any, ...]:
    """What a key stands for, in a call with `count` arguments: a keyword's name comes before it."""
    parts = key if type(key) is tuple else (key,)
    parts = tuple(part for part in parts if type(part) is not object)
    return parts[:-count] if wrapper.cache_parameters()["typed"] and count else parts


def _entries(wrapper: Any) -> dict[Any, Any]:
    """The cache's own dict; for one with a `maxsize`, a copy.

    `functools` shows its entries only to the garbage collector: first its class, then with a
    `maxsize` the key, the value and the class of each link, and then the dict.
    """
    _, _, most, size = wrapper.cache_info()
    _, *parts = gc.get_referents(wrapper)
    links = parts[: 0 if most is None else 3 * size]
    stored = parts[len(links)] if len(links) < len(parts) else None
    if type(stored) is not dict or len(stored) != size:
        raise Refusal(f"the cache of {wrapper.__name__}() cannot be read", "call its cache_clear()")
    return stored if most is None else dict(zip(links[::3], links[1::3], strict=True))
