"""`solve` with a time limit and no strategy named: an anytime search steps in if time runs short.

At half time the strategy that was picked is paused. The anytime one looks for a solution to fall
back on, and then the first goes on where it was. So a search that ends early is not slowed at all.
"""

import math
from dataclasses import replace

from searchkit.families.losses import has_heuristic
from searchkit.results import Reason, Result, Solution, Stats, Status, loss
from searchkit.run.budget import Stop
from searchkit.run.driver import Run
from searchkit.run.execution import execute
from searchkit.run.options import Options
from searchkit.run.request import Request
from searchkit.run.solver import Solver

_HALF_TIME = 0.5
_ENOUGH = 0.2
"""After this share of the time limit, the anytime search ends as soon as it has a solution."""
_MOST_GUIDED, _MOST_BLIND = 0.4, 0.1
"""The share after which it ends in any case, with a heuristic and with none."""
_WORTH_COMPILING = 1.5
"""In fewer seconds, compiling would take more from the anytime search than it gives."""


class Hedged(Solver):
    """`picked`, for the one search of `run`. A rehearsal of that runs `picked` alone."""

    def __init__(self, run: Run, picked: Solver, anytime: Solver) -> None:
        self._run, self._picked, self._anytime = run, picked, anytime
        self._fallback: Result | None = None
        self._is_cut = False

    def run_solve(self, run: Run) -> Result:
        if run is not self._run:
            return self._picked.run_solve(run)
        with run.at_each_pause(self._mind_the_clock):
            result = self._picked.run_solve(run)
        if self._is_cut or (result.reason is Reason.MEMORY_LIMIT and not self._fallback):
            run.free_kernel()
            run.engine.before_yield()
            self._fall_back(run.budget.seconds_left, run.budget.seconds_left)
        return self._merged(result, self._fallback) if self._fallback else result

    def _mind_the_clock(self) -> None:
        run, limit = self._run, self._run.budget.time_limit
        if self._fallback or run.budget.seconds < _HALF_TIME * limit:
            return
        if run.engine.name == "native" and run.engine.fills_memos:
            self._is_cut = True  # Compiled code cannot go on once another has filled its dicts.
            raise Stop(Reason.TIME_LIMIT)
        most = _MOST_GUIDED if has_heuristic(run.unwatched) else _MOST_BLIND
        resume = run.engine.before_yield()
        self._fall_back(_ENOUGH * limit, most * limit)
        resume()

    def _fall_back(self, enough: float, most: float) -> None:
        """Run the anytime search for `enough` seconds, or if it has nothing by then, at `most`."""
        run = self._run
        may_compile = run.request.options.engine != "python" and most > _WORTH_COMPILING
        options = Options(
            engine="auto" if may_compile else "python",
            time_limit=max(0, most),
            node_limit=(run.budget.node_limit - run.work_done()[0]) // 2,
            memory_limit=max(0, run.budget.memory_limit - run.memory()),
        )
        other = Run(Request(run.unwatched, "solve", options, on_better=run.request.on_better))
        other.set_out_from(run.starts)
        other.outer = run

        def end_if_content() -> None:
            if other.incumbent.solution and other.budget.seconds > enough:
                raise Stop(Reason.TIME_LIMIT)

        with other.at_each_pause(end_if_content):
            self._fallback = execute(other, self._anytime.run_solve)
        run.incumbent.offer(self._fallback.solution)
        run.budget.node_limit -= self._fallback.stats.expanded
        run.engine.leave_out(self._fallback.stats.seconds)

    def _merged(self, result: Result, fallback: Result) -> Result:
        """`result`, with the better of the two solutions and the work of both searches."""
        own, other = result.stats, fallback.stats
        stats = replace(
            own,
            expanded=own.expanded + other.expanded,
            generated=own.generated + other.generated,
            seconds=self._run.budget.seconds,
        )
        if _is_better(fallback.solution, result.solution):
            return _with_solution(result, fallback, stats)
        return replace(result, stats=stats)


def _is_better(found: Solution | None, held: Solution | None) -> bool:
    """By more than the rounding of a sum."""
    if found is None or held is None:
        return found is not None
    return loss(found) < loss(held) and not math.isclose(loss(found), loss(held), rel_tol=1e-12)


def _with_solution(result: Result, fallback: Result, stats: Stats) -> Result:
    """If `result` claimed to have the best, its heuristic was too high, and its bound is void."""
    bound = stats.bound if result.reason else None
    return replace(
        result,
        status=Status.STOPPED if result.reason else Status.SOLVED,
        solution=fallback.solution,
        optimal=False,
        closest=None,
        stats=replace(stats, best=fallback.stats.best, bound=bound),
    )
