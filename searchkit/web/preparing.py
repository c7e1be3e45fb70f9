"""The slow work that comes before a search. It can be stopped, and has no time limit."""

from collections import deque
from contextlib import suppress
from threading import Event, Lock
from typing import Any

from searchkit import NotCompilable, Problem, Strategy, solutions, solve
from searchkit.errors import LimitReached
from searchkit.families import overrides
from searchkit.run import Request, Run, Stop
from searchkit.run.execution import execute
from searchkit.run.options import Engine, Keywords, Options
from searchkit.web.task import Task

_QUICK_SECONDS = 0.25
"""A search that ends within so many seconds in Python is not worth compiling."""
_TRIAL_NODES = 500
"""Enough expansions to meet most values that would have the search compiled again."""
_COMPILING = Lock()
"""Translating cannot be stopped, so jobs take turns, and a cancelled one leaves the queue."""
_ESTIMATING: list[type] = []
"""The puzzles whose tables a search may be building, under a lock for which no board must wait.

Up to Python 3.11, a `cached_property` has such a lock, for its whole class.
"""


def ready_estimate(problem: Problem, state: Any) -> float | None:
    """The heuristic, unless there is none, or it would first have to build a table."""
    if type(problem) in _ESTIMATING:
        return None
    cancel = Event()
    cancel.set()
    with suppress(Stop):
        return _estimate(Run(Request(problem, "solve", Options(cancel=cancel)), state))
    return None


def prepare(
    task: Task, problem: Problem, state: Any, strategy: Strategy | None, every: bool
) -> Engine:
    """Build the heuristic's tables, and compile a search that is not quick. Raises `Stop`.

    Returns:
        The engine to ask for, which will then have nothing to compile.
    """

    def show_table(_: object) -> None:
        if table := run.inner:
            task.show(table.stats(), "Building the heuristic's tables")

    run = Run(Request(problem, "solve", Options(cancel=task.cancel, progress=show_table)), state)
    _ESTIMATING.append(type(problem))
    try:
        _estimate(run)
    finally:
        _ESTIMATING.remove(type(problem))
    if not task.may_compile:
        task.show()
        return "python"

    def search(engine: Engine, seconds: float | None, nodes: int | None = None) -> None:
        options: Keywords = {**task.limits, "start": state, "engine": engine, "progress": None}
        options |= {"time_limit": seconds, "node_limit": nodes}
        with suppress(LimitReached, NotCompilable):
            if every:
                deque(solutions(problem, strategy, **options), maxlen=0)
            else:
                solve(problem, strategy, **options)

    began = run.budget.seconds
    search("python", _QUICK_SECONDS)
    # A search that uses all of its time limit ends just short of it, and is not quick.
    is_quick = run.budget.seconds - began < 0.8 * _QUICK_SECONDS
    if not is_quick:
        task.show(stage="Compiling the search")
        while not _COMPILING.acquire(timeout=0.05):
            run.check()
        try:
            search("native", None, _TRIAL_NODES)
        finally:
            _COMPILING.release()
    run.check()
    task.show()
    return "python" if is_quick else "auto"


def _estimate(run: Run) -> float | None:
    """The heuristic of the start. A table that it builds stops, and reports, as `run` does."""
    if not overrides(run.problem, "heuristic"):
        return None
    return execute(run, lambda _: run.problem.heuristic(run.start))
