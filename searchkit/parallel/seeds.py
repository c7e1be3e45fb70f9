"""A local search on many cores: each worker has a seed of its own, and the best state wins."""

import math
import pickle
import time
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from searchkit.errors import InputError
from searchkit.parallel.pool import executor_of, explaining_loss, processes, size_of
from searchkit.results import LocalResult, Reason, Stats
from searchkit.run import Request, Run, Solver, Stop
from searchkit.run.execution import execute
from searchkit.run.incumbent import BestState
from searchkit.run.local_results import local_result
from searchkit.run.options import Options
from searchkit.strategies.local.solver import LocalSolver

_POLL_SECONDS = 0.02
_MAIL_SECONDS = 0.05
"""A worker ends so long before the time limit."""


class _Report(NamedTuple):
    best: BestState | None
    reason: Reason | None
    stats: Stats


@dataclass(frozen=True)
class Seeds(Solver):
    """`asked` with its own seed in this thread, and with those that follow on the workers."""

    asked: LocalSolver

    def run_solve(self, run: Run) -> LocalResult:
        from searchkit.parallel.shipping import pack

        options = run.request.options
        if options.checkpoint is not None:
            raise InputError("a local search takes no checkpoint: go on with start=result.state")
        size = options.workers or size_of(options.executor)
        share = Options(
            engine=options.engine,
            node_limit=None if options.node_limit is None else run.budget.node_limit // size,
            memory_limit=options.memory_limit and options.memory_limit // size,
        )
        deadline = time.time() + run.budget.seconds_left - _MAIL_SECONDS
        parcel = pack((run.unwatched, run.start, self.asked, share), run.unwatched)
        with ExitStack() as stack, explaining_loss():
            if options.executor is None:
                executor = processes(size - 1)
                stack.callback(executor.shutdown, kill_workers=True)
            else:
                executor = executor_of(options.executor)
            futures = [
                executor.submit(_search, parcel, later, deadline) for later in range(1, size)
            ]
            for future in futures:
                stack.callback(future.cancel)
            reason = self._search_here(run, share)
            for future in futures:
                if run.incumbent.state and run.incumbent.state.misses_goal:
                    reason = _take(run, future) or reason
        if reason is Reason.TIME_LIMIT and run.expanded and self.asked.steps_for(run) is None:
            reason = None
        return local_result(run, self.asked, reason)

    def _search_here(self, run: Run, share: Options) -> Reason | None:
        left = None if run.budget.time_limit == math.inf else max(0, run.budget.seconds_left)
        asked = run.request.options
        options = replace(share, time_limit=left, cancel=asked.cancel, progress=asked.progress)
        own = Run(run.request._replace(options=options), run.start)
        return _add(run, _report(own, self.asked))


def _take(run: Run, future: Future[bytes]) -> Reason | None:
    try:
        while not wait([future], _POLL_SECONDS if run.budget.seconds_left > 0 else 0).done:
            run.check()
    except Stop as stop:
        return stop.reason
    report: _Report = pickle.loads(future.result())
    # The result names the engine of this thread's search, and not that of the last worker.
    work = replace(report.stats, engine=run.stats().engine, engine_note="")
    return _add(run, report._replace(stats=work))


def _add(run: Run, report: _Report) -> Reason | None:
    run.count_work(report.stats)
    held = run.incumbent.state
    if report.best and (held is None or report.best[:2] < held[:2]):
        run.incumbent.offer_state(report.best)
    return report.reason


def _search(parcel: bytes, later: int, deadline: float) -> bytes:
    """What an executor calls."""
    import cloudpickle

    from searchkit.parallel.shipping import unpack

    problem, start, strategy, options = unpack(parcel)
    if deadline < math.inf:
        options = replace(options, time_limit=max(0, deadline - time.time()))
    run = Run(Request(problem, "solve", options), start)
    return bytes(cloudpickle.dumps(_report(run, replace(strategy, seed=strategy.seed + later))))


def _report(run: Run, strategy: LocalSolver) -> _Report:
    result = execute(run, strategy.run_solve)
    return _Report(run.incumbent.state, result.reason, result.stats)
