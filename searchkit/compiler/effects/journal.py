"""What compiled code has done to the user's data in one search, so that it can be taken back."""

from collections.abc import Iterable, Iterator
from typing import Any

from searchkit.compiler.effects.cached import Mark, caches_near
from searchkit.compiler.effects.tallies import Tallies


class Journal:
    """It is begun with the search, before any of that has run in Python.

    Args:
        kind: The class of the problem.
        is_shared: Whether other threads fill the same dicts, so that nothing may be taken out.
    """

    def __init__(self, kind: type, is_shared: bool = False) -> None:
        self.is_shared = is_shared
        self.has_yielded = False
        """Whether the user has had control while the search ran in Python."""
        self.tallies = Tallies()
        self._near = caches_near(kind)
        self._marks = {wrapper: Mark(wrapper) for wrapper in self._near} if self._near else {}
        self._used: dict[Any, None] = {}
        self._added: list[tuple[dict[Any, Any], list[Any]]] = []

    def add(self, memo: dict[Any, Any], entries: Iterable[tuple[Any, Any]]) -> None:
        """Write back, in order, those of `entries` that `memo` lacks."""
        new = {key: value for key, value in entries if key not in memo}
        memo.update(new)
        if new and not self.is_shared:
            self._added.append((memo, list(new)))

    @property
    def has_added(self) -> bool:
        return bool(self._added)

    def undo(self) -> None:
        """The work is to be done again, so take out what has been written back."""
        while self._added:
            memo, keys = self._added.pop()
            for key in keys:
                memo.pop(key, None)

    def entries_found(self, wrapper: Any) -> Iterator[tuple[Any, Any]]:
        """Those of a `functools` cache that may have been worked out from other data."""
        self._near.add(wrapper)
        self._used[wrapper] = None
        mark = self._marks.setdefault(wrapper, Mark(wrapper, is_known=False))
        return (Mark(wrapper, is_known=False) if self.has_yielded else mark).entries()

    @property
    def has_cached(self) -> bool:
        return bool(self._used)

    def restore_cached(self) -> None:
        """Leave as they were found the `functools` caches for which compiled code has stood in."""
        for wrapper in self._used:
            self._marks[wrapper].restore()

    def mark_cached(self) -> None:
        """What the user has put into those caches meanwhile is to stay."""
        for wrapper in self._used:
            self._marks[wrapper] = Mark(wrapper)
