"""Pattern databases: a simplified problem's exact distances, as a heuristic for the real one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any, Final, Generic, Unpack

from searchkit.engines import Holds
from searchkit.errors import InputError, ProblemError, brief
from searchkit.families import overrides
from searchkit.families.losses import CLOSED
from searchkit.problem import Problem, S
from searchkit.results import Reason
from searchkit.run import Request, Run, Stop
from searchkit.run.contract import check_class
from searchkit.run.driver import running
from searchkit.run.execution import within_running
from searchkit.run.options import Keywords, read_options
from searchkit.strategies.paths.sweep import Sweep
from searchkit.support import cache

_UNREACHED: Final = 255
_FARTHEST: Final = 254
_HOOKS = ("state_count", "state_index", "goal_states", "predecessors")
_building: dict[str, Lock] = {}
"""For each entry of the cache, what its builder holds."""


class PatternDatabase(Generic[S]):
    """The cost from every state of `problem` to its nearest goal, in one byte a state.

    Make `problem` a simplification of the real one, such as one that tells only some pieces apart.
    Its distances are then never too high for the real problem, and those of several add up if no
    move is paid for in more than one.

    Culberson and Schaeffer, "Pattern databases", 1998.

        >>> from problems.maze import Maze
        >>> from searchkit import PatternDatabase
        >>> PatternDatabase(Maze.parse("S#.G/....")).distance((0, 0))
        5

    Args:
        problem: It defines `state_count`, `state_index`, `goal_states` and `predecessors`, and its
            costs are whole numbers.
        name: Keeps the table in the cache folder. It is built again when the problem's data or code
            changes, or any that the code names.
        **options: The engine, limits and progress, as for `solve`. The bar is on by default.

    Raises:
        ProblemError: If the problem lacks one of the four methods, or a cost is no whole number.
        LimitReached: At a limit. Nothing is cached then.
    """

    def __init__(
        self, problem: Problem[S, Any], name: str | None = None, **options: Unpack[Keywords]
    ) -> None:
        check_class(problem)
        if lacking := [hook for hook in _HOOKS if not overrides(problem, hook)]:
            raise ProblemError(
                f"for a PatternDatabase, {type(problem).__name__} must define {', '.join(lacking)}"
            )
        entry = None if name is None else _entry(name, problem)
        if (table := _recalled(entry, problem)) is None:
            with _turn(entry):
                if (table := _recalled(entry, problem)) is None:
                    table = _build(problem, {"progress": True, **options})
                    if entry:
                        cache.store(entry, table)
        self.problem: Any = problem
        self._table = table

    def distance(self, state: S) -> int:
        """The cost from `state` to a goal: 254 stands for that or more, and 255 for no way."""
        index: int = self.problem.state_index(state)
        return self._table[index]


class Backwards(Sweep):
    """From the goals, into a byte for each `state_index`. What waits is the state itself."""

    def __init__(self, size: int) -> None:
        super().__init__(Holds.STATES, priced=True)
        self.table = bytearray([_UNREACHED]) * size

    def begin(self, problem: Problem, start: Any) -> None:
        for goal in problem.goal_states():
            self.reach(problem, goal, 0)

    def expand(self, problem: Problem, state: Any) -> None:
        for earlier, action in problem.predecessors(state):
            self.generated += 1
            if (cost := problem.cost(earlier, action)) == CLOSED:
                continue
            if not (cost >= 0 and cost == int(cost)):
                raise ProblemError(
                    f"cost({brief(earlier)}, {brief(action)}) is {cost!r}: "
                    "a PatternDatabase needs whole numbers, 0 or more"
                )
            self.reach(problem, earlier, min(self.distance + int(cost), _FARTHEST))

    def reach(self, problem: Problem, state: Any, distance: int) -> None:
        index = problem.state_index(state)
        if not 0 <= index < len(self.table):
            raise ProblemError(
                f"state_index({brief(state)}) is {index}: it must be from 0 to state_count() - 1"
            )
        if distance < self.table[index]:
            self.table[index] = distance
            self.schedule(state, distance)

    def least_so_far(self, problem: Problem, state: Any) -> float:
        return self.table[problem.state_index(state)]

    def share_done(self) -> float:
        return self.expanded / len(self.table)


def _recalled(entry: str | None, problem: Problem) -> bytes | None:
    table = cache.recall(entry) if entry else None
    return table if table is not None and len(table) == problem.state_count() else None


@contextmanager
def _turn(entry: str | None) -> Iterator[None]:
    """Wait for any other thread that builds `entry`. A search that waits can still stop."""
    lock = _building.setdefault(entry, Lock()) if entry else Lock()
    while True:
        if outer := running.get():
            outer.check()
        if lock.acquire(timeout=0.02):
            break
    try:
        yield
    finally:
        lock.release()


def _build(problem: Problem, keywords: Keywords) -> bytes:
    options = read_options(keywords)
    if options.split or options.start is not None or options.starts is not None:
        raise InputError("a PatternDatabase takes no start, workers, executor or checkpoint")
    goal = next(iter(problem.goal_states()), None)
    if goal is None:
        raise ProblemError(f"{type(problem).__name__}.goal_states() gives no state")
    return within_running(
        Run(Request(problem, "count", options), goal), partial(_sweep, problem.state_count())
    )


def _sweep(size: int, run: Run) -> bytes:
    if size > run.budget.memory_limit:
        raise Stop(Reason.MEMORY_LIMIT)
    kernel = run.begin(Backwards(size))
    run.advance()
    return bytes(kernel.table)


def _entry(name: str, problem: Problem) -> str:
    """The name in the cache, which changes with the problem's data and code."""
    from searchkit.support.fingerprint import fingerprint

    plain = re.sub(r"[^A-Za-z0-9-]", "_", name)[:60]
    return f"pattern-2-{plain}-{fingerprint(problem, name).digest}"
