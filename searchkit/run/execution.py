"""Taking a run to its end, although the engine may change on the way and the work begin again."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from typing import TypeVar

from searchkit.engines.auto import Restart
from searchkit.errors import LimitReached
from searchkit.results import Solution
from searchkit.run.contract import explain
from searchkit.run.driver import Run, Stop, running
from searchkit.run.rehearsal import rehearse
from searchkit.run.solver import Solver

R = TypeVar("R")

_KEPT = 10_000


def execute(run: Run, work: Callable[[Run], R]) -> R:
    """Do `work`, and then close `run`."""
    run.rehearse = partial(rehearse, run, work)
    with closing(run):
        while True:
            try:
                with on_behalf_of(run):
                    return work(run)
            except Restart:
                run.restart()


def stream(run: Run, solver: Solver) -> Iterator[Solution]:
    """The solutions of `run`, each once."""
    kept: list[Solution] = []
    yielded = 0
    found: Iterator[Solution] | None = None
    run.discount(run.seconds)
    run.rehearse = partial(rehearse, run, lambda trial: deque(solver.run_solutions(trial), 0))
    try:
        while True:
            token = running.set(run)  # As `on_behalf_of` does, which costs as much as a solution.
            try:
                found = found or islice(solver.run_solutions(run), yielded, None)
                solution = next(found, None)
            except Restart:
                run.restart()
                found = None
                continue
            except TypeError as error:
                raise _explained(error)  # noqa: B904
            finally:
                running.reset(token)
            if solution is None:
                return
            yielded += 1
            if yielded <= _KEPT:
                kept.append(solution)
            paused = time.perf_counter()
            yield solution
            run.discount(time.perf_counter() - paused)
    except Stop as stop:
        raise LimitReached(stop.reason, yielded, tuple(kept), run.stats()) from None
    finally:
        del found
        run.close()


@contextmanager
def on_behalf_of(run: Run | None) -> Iterator[None]:
    """Call the user's methods as part of `run`, and explain a broken contract."""
    token = running.set(run)
    try:
        yield
    except TypeError as error:
        raise _explained(error)  # noqa: B904
    finally:
        running.reset(token)


def _explained(error: TypeError) -> Exception:
    if explanation := explain(error):
        explanation.__cause__ = error
    return explanation or error
