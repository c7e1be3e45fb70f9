"""`heapq`. Items are compared in the same order as there, so ties fall the same way."""

import heapq
from typing import Any

from searchkit.compiler.library.primitives import defines, refuse, replaces


def _require_list(heap: Any) -> None:
    """`heapq` goes past a subclass's own indexing, and the code here would not."""
    if not isinstance(heap, list) or defines(heap, "__getitem__") or defines(heap, "__setitem__"):
        refuse("using {} as a heap", heap)


def _rise(heap: Any, place: int, top: int, moving: Any) -> None:
    """Put `moving` into the hole at `place`, or as far toward `top` as it belongs."""
    while place > top and moving < heap[(place - 1) // 2]:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = moving


def _sink(heap: Any, top: int, moving: Any) -> None:
    """Move the hole at `top` down to a leaf, and let `moving` rise from there."""
    place = top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], place = heap[child], child
    _rise(heap, place, top, moving)


@replaces(heapq.heappush)
def _heappush(heap: Any, new: Any) -> None:
    _require_list(heap)
    heap.append(new)
    _rise(heap, len(heap) - 1, 0, new)


@replaces(heapq.heappop)
def _heappop(heap: Any) -> Any:
    _require_list(heap)
    least, last = heap[0], heap.pop()
    if heap:
        _sink(heap, 0, last)
    return least


@replaces(heapq.heapify)
def _heapify(heap: Any) -> None:
    _require_list(heap)
    for top in reversed(range(len(heap) // 2)):
        _sink(heap, top, heap[top])


@replaces(heapq.heapreplace)
def _heapreplace(heap: Any, new: Any) -> Any:
    _require_list(heap)
    least = heap[0]
    _sink(heap, 0, new)
    return least


@replaces(heapq.heappushpop)
def _heappushpop(heap: Any, new: Any) -> Any:
    _require_list(heap)
    return _heapreplace(heap, new) if heap and heap[0] < new else new
