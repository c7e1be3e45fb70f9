"""Holds the making of a problem's tables to the limits of the search that they are made for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

_FEW = 64
_LARGEST_CHUNK = 4096
_CHUNK_BYTES = 2**20
_CHUNK_SECONDS = 0.002

_payee: ContextVar[Callable[[int], None]] = ContextVar("payee", default=lambda size: None)


@contextmanager
def charging(payee: Callable[[int], None]) -> Iterator[None]:
    """Within this, `payee` is often told of further bytes that the tables take. It may raise."""
    token = _payee.set(payee)
    try:
        yield
    finally:
        _payee.reset(token)


def charge(size: int = 0) -> None:
    """Ask for `size` bytes more, and let a limit end the work."""
    _payee.get()(size)


def in_chunks(
    items: Iterable[T], size: int = 0, *, may_be_slow: bool = False
) -> Iterable[Iterable[T]]:
    """`items` in parts that each take a moment to deal with. Each item takes `size` bytes."""
    if not may_be_slow and isinstance(items, list | range) and not items[_FEW:]:
        charge(size * len(items))
        return (items,)
    return _chunks(items, size, may_be_slow)


def _chunks(items: Iterable[T], size: int, may_be_slow: bool) -> Iterator[list[T]]:
    rest = iter(items)
    length = 1 if may_be_slow else min(1 + _CHUNK_BYTES // max(size, 1), _LARGEST_CHUNK)
    while chunk := list(islice(rest, length)):
        charge(size * len(chunk))
        began = perf_counter()
        yield chunk
        is_quick = perf_counter() - began < _CHUNK_SECONDS
        length = min(2 * length, _LARGEST_CHUNK) if is_quick else max(length // 2, 1)


class Agenda(list[int]):
    """The variables whose change is still to be followed. A limit may end the work between two."""

    _taken = 0

    def pop(self) -> int:  # type: ignore[override]
        self._taken += 1
        if self._taken % 8 == 0:
            charge()
        return list.pop(self)
