"""The containers that kernels work on, as the python engine has them.

Each has a twin with the same methods in `native/containers.py`.
"""

import heapq
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeVar

from searchkit.families.dominance import Dominance
from searchkit.problem import Problem

T = TypeVar("T")


class Holds(Enum):
    """What a stack is for, which tells the native engine how to store it."""

    STATES = auto()
    ACTIONS = auto()
    KEYS = auto()
    COSTS = auto()
    """Booleans, numbers or tuples of them. Each keeps its type; ints are stored narrowly."""
    RANKS = auto()
    """The same, but only ever compared, so ints that mix with floats may become floats."""
    WORDS = auto()
    """Like `RANKS`, with 64 bits for every int."""


class Stack(list[T]):
    """A list with `append`, `extend`, `pop()`, `clear`, `len`, indexing and `del stack[n:]`."""

    __slots__ = ("holds",)

    def __init__(self, holds: Holds = Holds.WORDS) -> None:
        self.holds = holds


def detached(stack: Stack[T]) -> Sequence[T]:
    """The items of a finished kernel's stack, to keep. Unlike a copy, this needs no memory."""
    return stack if isinstance(stack, list) else stack.detach()


class Heap(Generic[T]):
    """A priority queue of tuples of numbers; `pop` takes the least, and `items[0]` shows it."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.push = partial(heapq.heappush, self.items)
        self.pop = partial(heapq.heappop, self.items)


class Nodes:
    """States numbered from 0 in order of arrival, one for each key."""

    def __init__(self) -> None:
        self.states: list[Any] = []
        self.numbers: dict[Hashable, int] = {}

    def add(self, problem: Problem, state: Any) -> int:
        """The number of `state`, which is the next one if it is new."""
        following = len(self.states)
        number = self.numbers.setdefault(problem.key(state), following)
        if number == following:
            self.states.append(state)
        return number

    def find(self, problem: Problem, state: Any) -> int:
        """The number of `state`, or -1."""
        return self.numbers.get(problem.key(state), -1)


class Groups(Nodes):
    """States numbered from 0, of which the first in each group can be found.

    Whoever wants to keep a later one appends it to `states`.
    """

    def add(self, problem: Problem, state: Any) -> int:
        """The number of the first in the group of `state`, which is kept if it is that first."""
        following = len(self.states)
        first = self.numbers.setdefault(group_of(problem, state), following)
        if first == following:
            self.states.append(state)
        return first


def group_of(problem: Problem, state: Any) -> Hashable:
    return problem.group(state) if isinstance(problem, Dominance) else problem.key(state)


class Trail:
    """A set of keys that leave in the reverse of the order in which they came."""

    def __init__(self) -> None:
        self.keys: dict[Hashable, None] = {}

    def add(self, key: Hashable) -> bool:
        """Add `key`, and say whether it was new."""
        if key in self.keys:
            return False
        self.keys[key] = None
        return True

    def pop(self) -> None:
        self.keys.popitem()


class Cache(Generic[T]):
    """A map from keys to tuples of numbers, which forgets some once it has taken `size` bytes.

    Until then both engines agree. One that is `kept` may be handed to a later kernel.
    """

    _ENTRY_BYTES = 400

    def __init__(self, size: int, *, kept: bool = False) -> None:
        self.size = size
        self.kept = kept
        self.entries: dict[Hashable, T] = {}
        self.has_forgotten = False
        self.twin: Any = None

    def get(self, key: Hashable, default: T) -> T:
        return self.entries.get(key, default)

    def put(self, key: Hashable, entry: T) -> None:
        if len(self.entries) * self._ENTRY_BYTES >= self.size:
            self.entries.clear()
            self.has_forgotten = True
        self.entries[key] = entry
