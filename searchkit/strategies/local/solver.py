"""What the local strategies have in common: their settings, and the care of the best state."""

import math
from dataclasses import dataclass
from typing import Any, cast

from searchkit.families.local import LocalProblem
from searchkit.problem import Problem
from searchkit.results import LocalResult, Reason
from searchkit.run import Run, Solver, Stop, Verb, require_whole
from searchkit.run.changes import disagree, drifted
from searchkit.run.local_results import judged, local_result
from searchkit.run.request import NOBODY
from searchkit.strategies.local.stages import ENDLESS, Stage, Stages
from searchkit.strategies.local.wandering import BEST, HERE, Wandering

_USUAL_STEPS = 1_000_000


@dataclass(frozen=True)
class LocalSolver(Solver):
    """A strategy whose `run_solve` returns a `LocalResult`."""

    steps: int | None = None
    seed: int = 0

    families = (LocalProblem,)
    answer = "state"

    def __post_init__(self) -> None:
        if self.steps is not None:
            require_whole("steps", self.steps, least=1)
        require_whole("seed", self.seed, least=0)

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return None if verb == "solve" else f"finds one state, so it cannot do {verb}()"

    def kernel(self, problem: LocalProblem, start: Any) -> Wandering:
        raise NotImplementedError

    def steps_for(self, run: Run) -> int | None:
        """None leaves their number to the clock."""
        if self.steps is not None:
            return min(self.steps, ENDLESS)
        if run.budget.time_limit < math.inf:
            return None
        nodes = run.request.options.node_limit
        return _USUAL_STEPS if nodes is None or nodes >= ENDLESS else int(nodes)

    def after_stage(self, kernel: Any, stage: Stage) -> None:
        """Get the kernel ready for the next."""

    def run_solve(self, run: Run) -> LocalResult:
        steps, reason = self.steps_for(run), None
        try:
            self._wander(run, steps)
        except Stop as stop:
            has_worked = run.stats().expanded > 0
            if not (steps is None and stop.reason is Reason.TIME_LIMIT and has_worked):
                reason = stop.reason
        return local_result(run, self, reason)

    def best_so_far(self, run: Run) -> LocalResult:
        return local_result(run, self, None)

    def _wander(self, run: Run, steps: int | None) -> None:
        fresh = self.kernel(cast(LocalProblem, run.problem), run.start)
        fresh.pauses_at_best = run.request.options.on_best is not None
        kernel = run.begin(fresh)
        keep_best, stages = _BestKeeper(run, kernel), Stages(run, kernel, steps)

        def at_pause() -> None:
            keep_best()
            stages.mind_the_clock()

        run.follow(stages)
        try:
            for stage in stages:
                with run.at_each_pause(at_pause):
                    goes_on = run.advance()
                at_pause()
                if (observer := run.request.observer) is not NOBODY:
                    observer.state_visited(
                        kernel.expanded, kernel.states[HERE], run.incumbent.state
                    )
                if not goes_on:
                    break
                self.after_stage(kernel, stage)
        except Stop:
            keep_best()
            raise


class _BestKeeper:
    """Hands the kernel's best state to the run, where it outlasts a change of engine."""

    def __init__(self, run: Run, kernel: Wandering) -> None:
        self._run, self._kernel = run, kernel
        self._seen = math.nan

    def __call__(self) -> None:
        kernel = self._kernel
        if kernel.least != self._seen or kernel.is_done:
            self._seen = kernel.least
            self._run.incumbent.offer_state(best := judged(self._run, kernel.states[BEST]))
            if kernel.has_change and disagree(kernel.least, float(best.loss), kernel.greatest):
                raise drifted(best.state)
