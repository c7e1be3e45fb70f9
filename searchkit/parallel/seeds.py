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
from searchkit.results import LocalResult, Reason
from searchkit.run import Run, Solver, Stop
from searchkit.run.driver import Peak
from searchkit.run.execution import execute
from searchkit.run.options import Options
from searchkit.run.peaks import local_result, offer
from searchkit.strategies.local.solver import LocalSolver

_POLL_SECONDS = 0.02
_MAIL_SECONDS = 0.05
"""A worker ends so long before the time limit."""


class _Report(NamedTuple):
    peak: Peak | None
    reason: Reason | None
    expanded: int
    generated: int


@dataclass(frozen=True)
class Seeds(Solver):
    """`asked` with its own seed in this thread, and with those that follow on the workers."""

    asked: LocalSolver

    def run_solve(self, run: Run) -> LocalResult:
        from searchkit.parallel.shipping import pack

        options = run.options
        if options.checkpoint is not None:
            raise InputError("a local search takes no checkpoint: go on with start=result.state")
        size = options.workers or size_of(options.executor)
        share = Options(
            engine=options.engine,
            node_limit=None if options.node_limit is None else run.node_limit // size,
            memory_limit=options.memory_limit and options.memory_limit // size,
        )
        deadline = time.time() + run.time_limit - run.seconds - _MAIL_SECONDS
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
                if run.peak and run.peak.falls_short:
                    reason = _take(run, future) or reason
        if reason is Reason.TIME_LIMIT and run.expanded and self.asked.steps_for(run) is None:
            reason = None
        return local_result(run, self.asked, reason)

    def _search_here(self, run: Run, share: Options) -> Reason | None:
        left = None if run.time_limit == math.inf else max(0, run.time_limit - run.seconds)
        options = replace(share, time_limit=left, cancel=run.options.cancel)
        own = Run(run.problem, run.start, "solve", replace(options, progress=run.options.progress))
        own.unwatched, own.sighted = run.unwatched, run.sighted
        report = _report(own, self.asked)
        run.engine.name, run.engine.note = own.engine.name, own.engine.note
        return _add(run, report)


def _take(run: Run, future: Future[bytes]) -> Reason | None:
    try:
        while not wait([future], _POLL_SECONDS if run.seconds < run.time_limit else 0).done:
            run.check()
    except Stop as stop:
        return stop.reason
    return _add(run, pickle.loads(future.result()))


def _add(run: Run, report: _Report) -> Reason | None:
    run.expanded += report.expanded
    run.generated += report.generated
    if report.peak and (run.peak is None or report.peak[:2] < run.peak[:2]):
        offer(run, report.peak)
    return report.reason


def _search(parcel: bytes, later: int, deadline: float) -> bytes:
    """What an executor calls."""
    import cloudpickle

    from searchkit.parallel.shipping import unpack

    problem, start, strategy, options = unpack(parcel)
    if deadline < math.inf:
        options = replace(options, time_limit=max(0, deadline - time.time()))
    run = Run(problem, start, "solve", options)
    return bytes(cloudpickle.dumps(_report(run, replace(strategy, seed=strategy.seed + later))))


def _report(run: Run, strategy: LocalSolver) -> _Report:
    result = execute(run, strategy.run_solve)
    return _Report(run.peak, result.reason, result.stats.expanded, result.stats.generated)
