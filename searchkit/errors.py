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
    """`solutions`, `count` or `distances` stopped before the end.

    Attributes:
        reason: Why it stopped.
        count: How many solutions, or distances, were found by then.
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
