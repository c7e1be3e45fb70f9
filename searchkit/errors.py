"""Everything that searchkit raises. Each message says what to change."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from searchkit.results import Reason, Solution, Stats

_MOST_SHOWN = 12
_brief = reprlib.Repr()
_brief.maxtuple = _brief.maxlist = 25
_brief.maxstring = _brief.maxother = 120
brief = _brief.repr
"""A value for a message: its `repr`, cut short."""


class SearchError(Exception):
    """The base of searchkit's errors. An exception from your own method is not wrapped in one.

    It is raised itself when a feature needs an extra that is not installed, or an executor is lost.

        >>> from problems.queens import Queens
        >>> from searchkit import SearchError
        >>> try:
        ...     Queens(0)
        ... except SearchError as error:
        ...     print(error)
        the number of queens must be a whole number from 1 to 60, not 0
    """


class ProblemError(SearchError):
    """A problem breaks its contract: it lacks a method, say, or gives a negative cost.

    >>> from searchkit import Problem, ProblemError, solve
    >>> class Empty(Problem):
    ...     pass
    >>> try:
    ...     solve(Empty())
    ... except ProblemError as error:
    ...     print(error)
    Empty has no initial() method: define it
    """


class StrategyError(SearchError):
    """A strategy does not fit the problem or the function that was called, or breaks its contract.

    >>> from problems.queens import Queens
    >>> from searchkit import Minimax, StrategyError, solve
    >>> try:
    ...     solve(Queens(4), Minimax())
    ... except StrategyError as error:
    ...     print(error)
    Minimax needs a Game; these fit: ...
    """


class InputError(SearchError, ValueError):
    """A file, a text or an argument cannot be used. It is a `ValueError` too.

    Raise it from your own `parse`, and the command line and the page show its message.

        >>> from searchkit import Beam, InputError
        >>> try:
        ...     Beam(width=0)
        ... except InputError as error:
        ...     print(error)
        width must be a whole number, 1 or more, not 0
    """


class NotCompilable(SearchError):
    """`engine="native"` or `prepare` met code that cannot be compiled. The message says which.

    The default engine never raises it, and searches in Python instead.

        >>> from decimal import Decimal
        >>> from searchkit import NotCompilable, from_successors, solve
        >>> halving = from_successors(Decimal(8), lambda n: [n / 2], lambda n: n == 1)
        >>> try:
        ...     result = solve(halving, engine="native")  # A Decimal cannot be a compiled state.
        ... except NotCompilable:
        ...     result = solve(halving)
        >>> result.stats.engine
        'python'
    """


class LimitReached(SearchError):
    """`solutions`, `count` or `distances` stopped before the end.

        >>> from problems.queens import Queens
        >>> from searchkit import Backtracking, LimitReached, count
        >>> try:
        ...     count(Queens(8), Backtracking(), node_limit=500)
        ... except LimitReached as limit:
        ...     print(limit.reason, 0 < limit.count < 92)
        node_limit True

    Attributes:
        reason (Reason): Why it stopped.
        count (int): How many solutions, or distances, were found by then.
        solutions (tuple[Solution, ...]): The first of those that `solutions` yielded, up to 10,000.
        stats (Stats): The work done.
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
        digits = int(math.log10(self.count or 1))  # Python will not write thousands of them.
        count = f"{self.count:,}" if digits < 100 else f"about 10^{digits}"
        return f"the search stopped early ({why}) with {count} found; there may be more"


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


def bad_reward(state: object, action: object, reward: object) -> ProblemError:
    """The error for a reward that is infinite or NaN."""
    return ProblemError(
        f"reward({brief(state)}, {brief(action)}) is {reward!r}: it must be a number below infinity"
    )


def bad_number(method: str, answer: object, *arguments: object) -> ProblemError:
    """The error for an answer that is NaN."""
    given = ", ".join(map(brief, arguments))
    return ProblemError(f"{method}({given}) is {answer!r}: it must be a number")


def cycle_of(loop: Sequence[object]) -> str:
    """States for a message. `loop` ends where it begins."""
    shown = list(map(brief, loop))
    if left_out := shown[_MOST_SHOWN:-1]:
        shown[_MOST_SHOWN:-1] = [f"{len(left_out):,} more"]
    return " → ".join(shown)


def false_acyclic(loop: Sequence[object]) -> ProblemError:
    """The error for a cycle in a problem that promised none."""
    return ProblemError(
        f"acyclic is True, but these states form a cycle: {cycle_of(loop)}. "
        "Remove acyclic, or put into the state what tells the two visits apart"
    )


def no_result(state: object, action: object) -> ProblemError:
    """The error for a `result` that returns None."""
    return ProblemError(
        f"result({brief(state)}, {brief(action)}) returned None: return the new state, "
        "and leave an illegal action out of actions()"
    )


def no_moves(state: object) -> ProblemError:
    """The error for a game that can neither go on nor end."""
    return ProblemError(
        f"actions({brief(state)}) is empty, but the game is not over: "
        "make is_over() true there, or offer a move that passes"
    )
