"""The transposition table: what a search has learnt of positions that it may meet again."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, Final, NamedTuple

from searchkit.engines import Cache
from searchkit.run import require_whole

DEFAULT_SIZE: Final = 256 * 2**20

# What an entry's value is, as bits that can share a number with the doubts. Both make it exact.
AT_LEAST: Final = 4
AT_MOST: Final = 8


class Entry(NamedTuple):
    """A search of one position. The value is the mover's, as if the position were the root."""

    score: float
    tie: int
    depth: int
    flags: int
    choice: int
    """The position of the best move among the moves, or -1."""


MISSING: Final = Entry(0.0, 0, -1, 0, -1)


class TranspositionTable:
    """Memory for `AlphaBeta` that you keep from move to move, so each search builds on the last.

    It serves one game object and one kind of search at a time, and starts afresh when either
    changes. A search that finds it in use by another thread goes without.

        >>> from problems.connect_four import ConnectFour
        >>> from searchkit import AlphaBeta, TranspositionTable, solve
        >>> game, player = ConnectFour(), AlphaBeta(depth=4, table=TranspositionTable())
        >>> first, again = (solve(game, player, engine="python") for _ in range(2))
        >>> again.stats.expanded < first.stats.expanded
        True

    Args:
        size: The most bytes to use. A full table forgets old positions.
    """

    def __init__(self, size: int = DEFAULT_SIZE) -> None:
        require_whole("size", size, least=1)
        self._size = size
        self._lock = Lock()
        self._kept: tuple[object, Hashable, Cache[Entry]] | None = None

    def clear(self) -> None:
        """Forget everything, as you must after changing the game object."""
        self._kept = None

    def __repr__(self) -> str:
        return f"TranspositionTable(size={self._size})"

    def __reduce__(self) -> tuple[Any, ...]:
        return TranspositionTable, (self._size,)

    @contextmanager
    def _lend(self, game: object, kind: Hashable) -> Iterator[Cache[Entry]]:
        if not self._lock.acquire(blocking=False):
            yield Cache(self._size)
            return
        try:
            kept = self._kept
            if kept is None or kept[0] is not game or kept[1] != kind:
                kept = self._kept = game, kind, Cache(self._size, kept=True)
            yield kept[2]
        finally:
            self._lock.release()
