"""Numbered jobs that share nothing, done by this process and by workers."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import cloudpickle

from searchkit.parallel.pool import explaining_loss, processes
from searchkit.parallel.shipping import pack, unpack

T = TypeVar("T")


def shared_out(
    job: Callable[[int], T], count: int, workers: int, owners: Sequence[object]
) -> Iterator[tuple[int, T]]:
    """`job` of each number below `count`. The code of the classes of `owners` is sent along.

    The workers begin with the first numbers. This process takes the last, and so loses no time
    while they start.
    """
    parcel, executor = pack(job, *owners), processes(workers - 1)
    try:
        with explaining_loss():
            waiting = {number: executor.submit(_do, parcel, number) for number in range(count)}
            while waiting:
                first, last = next(iter(waiting)), next(reversed(waiting))
                if not waiting[first].done() and waiting[last].cancel():
                    del waiting[last]
                    yield last, job(last)
                else:
                    yield first, pickle.loads(waiting.pop(first).result())
    finally:
        executor.shutdown(kill_workers=True)


_unpacked = lru_cache(maxsize=1)(unpack)


def _do(parcel: bytes, number: int) -> Any:
    """What a worker calls."""
    return cloudpickle.dumps(_unpacked(parcel)(number))
