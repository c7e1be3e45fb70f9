"""Searches that share nothing but their question: each worker has a seed of its own."""

import math
import pickle
import time
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, NamedTuple

from searchkit.errors import InputError
from searchkit.parallel.pool import executor_of, explaining_loss, processes, size_of
from searchkit.results import LocalResult, MoveStats, Reason, Stats
from searchkit.run import Request, Run, Solver, Stop
from searchkit.run.execution import execute
from searchkit.run.incumbent import BestState
from searchkit.run.local_results import local_result
from searchkit.run.options import Options
from searchkit.strategies.games.solver import held_line
from searchkit.strategies.local.solver import LocalSolver

_POLL_SECONDS = 0.02
_MAIL_SECONDS = 0.05
"""A worker ends so long before the time limit."""


class Report(NamedTuple):
    """What a worker sends back. One that did not answer within the limits has only a `reason`."""

    reason: Reason | None
    stats: Stats
    best: BestState | None = None
    """That of a local search. The other fields are those of a game's best line."""
    line: tuple[Any, ...] = ()
    values: tuple[float, ...] = ()
    root_moves: tuple[MoveStats, ...] = ()


@dataclass(frozen=True)
class Seeds(Solver):
    """A local search on many cores. The best state wins."""

    asked: LocalSolver

    def run_solve(self, run: Run) -> LocalResult:
        if run.request.options.checkpoint is not None:
            raise InputError("a local search takes no checkpoint: go on with start=result.state")
        seeds = range(self.asked.seed, self.asked.seed + width(run))
        shares = [replace(self.asked, seed=seed) for seed in seeds]
        reason = None
        with closing(side_by_side(run, shares)) as reports:
            for report in reports:
                held, reason = run.incumbent.state, report.reason or reason
                if report.best and (held is None or report.best[:2] < held[:2]):
                    run.incumbent.offer_state(report.best)
                if not (run.incumbent.state and run.incumbent.state.misses_goal):
                    break
        if reason is Reason.TIME_LIMIT and run.expanded and self.asked.steps_for(run) is None:
            reason = None
        return local_result(run, self.asked, reason)


def width(run: Run) -> int:
    """How many workers the options of `run` ask for."""
    options = run.request.options
    return options.workers or size_of(options.executor)


def side_by_side(
    run: Run, solvers: Sequence[Solver], in_threads: bool = False
) -> Generator[Report, None, None]:
    """Run the first of `solvers` here and the others on workers, each with a share of the limits.

    Their work is added to that of `run`. To close this dismisses the workers.
    """
    options, size = run.request.options, len(solvers)
    share = Options(
        engine=options.engine,
        node_limit=None if options.node_limit is None else run.budget.node_limit // size,
        memory_limit=options.memory_limit and options.memory_limit // size,
    )
    with ExitStack() as stack, explaining_loss():
        hire = _threads if in_threads and options.executor is None else _processes
        futures = hire(stack, run, solvers[1:], share) if size > 1 else []
        for future in futures:
            stack.callback(future.cancel)
        here = replace(share, cancel=options.cancel, progress=options.progress)
        here = replace(here, on_best=options.on_best, time_limit=run.budget.limit_left)
        request = run.request._replace(options=here, is_shared=hire is _threads)
        report = _search(Run(request, run.start), solvers[0])
        run.count_work(report.stats)
        yield report
        for future in futures:
            report = _awaited(run, future)
            # The result names the engine of this thread's search, and not that of the last worker.
            run.count_work(replace(report.stats, engine=run.stats().engine, engine_note=""))
            yield report


def _threads(
    stack: ExitStack, run: Run, solvers: Sequence[Solver], share: Options
) -> list[Future[Any]]:
    """They gain only with compiled code, but start at once."""
    executor, dismissed = stack.enter_context(ThreadPoolExecutor(len(solvers))), Event()
    stack.callback(dismissed.set)
    seconds = run.budget.limit_left
    options = replace(share, cancel=dismissed, time_limit=seconds and 0.95 * seconds)
    request = Request(run.unwatched, "solve", options, is_shared=True)
    return [executor.submit(_search, Run(request, run.start), each) for each in solvers]


def _processes(
    stack: ExitStack, run: Run, solvers: Sequence[Solver], share: Options
) -> list[Future[Any]]:
    from searchkit.parallel.shipping import pack

    parcel = pack((run.unwatched, run.start, solvers, share), run.unwatched, *solvers)
    deadline = time.time() + run.budget.seconds_left - _MAIL_SECONDS
    if run.request.options.executor is None:
        executor = processes(len(solvers))
        stack.callback(executor.shutdown, kill_workers=True)
    else:
        executor = executor_of(run.request.options.executor)
    return [executor.submit(_serve, parcel, place, deadline) for place in range(len(solvers))]


def _awaited(run: Run, future: Future[Any]) -> Report:
    try:
        while not wait([future], _POLL_SECONDS if run.budget.seconds_left > 0 else 0).done:
            run.check()
    except Stop as stop:
        return Report(stop.reason, Stats())
    answer = future.result()
    report: Report = pickle.loads(answer) if isinstance(answer, bytes) else answer
    return report


def _serve(parcel: bytes, place: int, deadline: float) -> bytes:
    """What an executor calls."""
    import cloudpickle

    from searchkit.parallel.shipping import unpack

    problem, start, solvers, options = unpack(parcel)
    if deadline < math.inf:
        options = replace(options, time_limit=max(0, deadline - time.time()))
    run = Run(Request(problem, "solve", options), start)
    return bytes(cloudpickle.dumps(_search(run, solvers[place])))


def _search(run: Run, solver: Solver) -> Report:
    result = execute(run, solver.run_solve)
    if line := held_line(run):
        return Report(result.reason, result.stats, None, line.actions, line.values, line.root_moves)
    return Report(result.reason, result.stats, run.incumbent.state)
