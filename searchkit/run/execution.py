"""Taking a run to its end: for one answer, or for a stream of solutions."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TypeVar

from searchkit.errors import LimitReached
from searchkit.results import Solution
from searchkit.run.budget import Stop
from searchkit.run.contract import explain
from searchkit.run.driver import Run, running
from searchkit.run.rehearsal import rehearse
from searchkit.run.solver import Solver
from searchkit.signals import Rescuing

R = TypeVar("R")

_KEPT = 10_000
"""So many of the solutions that were yielded are in a `LimitReached`."""


def execute(run: Run, work: Callable[[Run], R]) -> R:
    """Do `work`, and then close `run`."""
    with closing(run), OnBehalfOf(run):
        return run.persist(work, partial(rehearse, work))


def within_running(run: Run, work: Callable[[Run], R]) -> R:
    """`execute` work that a search may be waiting for, such as a table for its heuristic.

    Raises:
        LimitReached: At a limit of `run`. At one of the search that waits, that search stops.
    """
    if outer := running.get():
        run.outer, outer.inner = outer, run
    try:
        return execute(run, work)
    except Stop as stop:
        if outer:
            outer.check()
        raise LimitReached(stop.reason, run.found, (), run.stats()) from None
    finally:
        if outer:
            outer.inner = None


def stream(run: Run, solver: Solver, spent: float = 0) -> Iterator[Solution]:
    """The solutions of `run`, each once. Its clock goes on from the seconds `spent` so far."""
    kept: list[Solution] = []
    rest: Iterator[Solution] | None = None

    def take_next(run: Run) -> Solution | None:
        """After a restart the solver begins again, and what was yielded is skipped."""
        nonlocal rest
        solutions, rest = rest or _not_yet_yielded(solver, run), None
        solution, rest = next(solutions, None), solutions
        return solution

    run.budget.discount(run.budget.seconds - spent)
    rehearse_stream = partial(rehearse, partial(_give_to_nobody, solver))
    try:
        while True:
            with OnBehalfOf(run):
                solution = run.persist(take_next, rehearse_stream)
            if solution is None:
                return
            run.yielded += 1
            if run.yielded <= _KEPT:
                kept.append(solution)
            resume, paused = run.engine.before_yield(), time.perf_counter()
            yield solution
            run.budget.discount(time.perf_counter() - paused)
            resume()
    except Stop as stop:
        raise LimitReached(stop.reason, run.yielded, tuple(kept), run.stats()) from None
    finally:
        rest = None
        run.close()


def _not_yet_yielded(solver: Solver, run: Run) -> Iterator[Solution]:
    solutions = iter(solver.run_solutions(run))
    for _ in islice(solutions, run.yielded):
        run.engine.journal.tallies.rewind()
    return solutions


def _give_to_nobody(solver: Solver, trial: Run) -> None:
    """The work of `stream`, for a rehearsal. The watch on the user's data counts in its pace."""
    for _ in solver.run_solutions(trial):
        trial.yielded += 1
        trial.engine.journal.tallies.rewind()
        resume = trial.engine.before_yield()
        began = time.perf_counter()
        resume()
        trial.pace.stepping += (time.perf_counter() - began) * (1 + trial.engine.fills_memos)


class OnBehalfOf(Rescuing):
    """Within this, the user's methods are called as part of `run`. It explains a broken contract.

    It is a class, since a generator would cost as much as a solution.
    """

    def __init__(self, run: Run | None) -> None:
        self._run = run

    def __enter__(self) -> None:
        Rescuing.__enter__(self)
        self._token = running.set(self._run)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        running.reset(self._token)
        Rescuing.__exit__(self, kind, error, traceback)
        if isinstance(error, TypeError) and (explanation := explain(error)):
            raise explanation from error
