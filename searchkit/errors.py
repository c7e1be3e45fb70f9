"""Everything that searchkit raises. Each message says what to change."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from searchkit.results import Reason, Solution, Stats

_brief = reprlib.Repr()
_brief.maxtuple = _brief.maxlist = 25
_brief.maxstring = _brief.maxother = 120
brief = _brief.repr
"""A value for a message: its `repr`, cut short."""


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
        self, reason: Reason, count: int, solutions: tuple[Solution, ...], stats: Stats
    ) -> None:
        super().__init__(reason, count, solutions, stats)
        self.reason = reason
        self.count = count
        self.solutions = solutions
        self.stats = stats

    def __str__(self) -> str:
        why = self.reason.replace("_", " ")
        return f"the search stopped early ({why}) with {self.count:,} found; there may be more"


def bad_cost(state: object, action: object, cost: object) -> ProblemError:
    """The error for a cost that is negative or NaN."""
    return ProblemError(
        f"cost({brief(state)}, {brief(action)}) is {cost!r}: a cost must be a number, 0 or more"
    )


def bad_heuristic(state: object, estimate: object) -> ProblemError:
    """The error for an estimate that is negative or NaN."""
    return ProblemError(
        f"heuristic({brief(state)}) is {estimate!r}: it must be a number, 0 or more"
    )


def no_result(state: object, action: object) -> ProblemError:
    """The error for a `result` that returns None."""
    return ProblemError(
        f"result({brief(state)}, {brief(action)}) returned None: return the new state, "
        "and leave an illegal action out of actions()"
    )
