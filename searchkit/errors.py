"""Everything that searchkit raises. Each message says what to change."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from searchkit.results import Reason, Solution, Stats


class SearchError(Exception):
    """The base of every error from searchkit."""


class ProblemError(SearchError):
    """A `Problem` subclass breaks its contract."""


class StrategyError(SearchError):
    """A strategy does not fit the problem or the verb, or breaks its contract."""


class InputError(SearchError, ValueError):
    """A file, a text or an argument cannot be used."""


class NotCompilable(SearchError):
    """The native engine was asked for, and the problem is outside what it compiles."""


class LimitReached(SearchError):
    """`solutions` or `count` stopped before the end.

    Attributes:
        reason: Why it stopped.
        count: How many solutions were found by then.
        solutions: The first of those that `solutions` yielded, up to 10,000.
        stats: The work done.
    """

    def __init__(
        self, reason: Reason, count: int, solutions: tuple[Solution[Any, Any], ...], stats: Stats
    ) -> None:
        super().__init__(reason, count, solutions, stats)
        self.reason = reason
        self.count = count
        self.solutions = solutions
        self.stats = stats

    def __str__(self) -> str:
        why = self.reason.replace("_", " ")
        return f"the search stopped early ({why}) with {self.count:,} found; there may be more"
