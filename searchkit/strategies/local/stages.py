"""What the local strategies have in common: they spend their steps, or their time, in stages."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, NamedTuple, cast

from searchkit.families.local import LocalProblem
from searchkit.problem import Problem
from searchkit.results import LocalResult, Reason
from searchkit.run import Run, Solver, Stop, Verb, require_whole
from searchkit.run.peaks import local_result, offer, peak_at
from searchkit.strategies.local.wandering import BEST, HERE, Wandering

ENDLESS: Final = 2**62

_USUAL_STEPS = 1_000_000
_MOST_STAGES = 400
_SHORTEST_STAGE = 0.0005
_USABLE = 0.98
"""The share of a time limit that is planned for."""
_DRIFT = 1e-6


class Stage(NamedTuple):
    """One `among` so many parts of a search, after which the share `done` of them is behind."""

    steps: int
    done: float
    among: int


@dataclass(frozen=True)
class LocalSolver(Solver):
    """A strategy whose `run_solve` returns a `LocalResult`."""

    steps: int | None = None
    seed: int = 0

    families = (LocalProblem,)

    def __post_init__(self) -> None:
        if self.steps is not None:
            require_whole("steps", self.steps, least=1)
        require_whole("seed", self.seed, least=0)

    def objection(self, problem: Problem, verb: Verb) -> str | None:
        return None if verb == "solve" else f"finds one state, so it cannot do {verb}()"

    def kernel(self, problem: LocalProblem) -> Wandering:
        raise NotImplementedError

    def steps_for(self, run: Run) -> int | None:
        """None leaves their number to the clock."""
        if self.steps is not None:
            return min(self.steps, ENDLESS)
        if run.time_limit < math.inf:
            return None
        nodes = run.options.node_limit
        return _USUAL_STEPS if nodes is None or nodes >= ENDLESS else int(nodes)

    def after_stage(self, kernel: Any, stage: Stage) -> None:
        """Get the kernel ready for the next."""

    def run_solve(self, run: Run) -> LocalResult:
        steps, reason = self.steps_for(run), None
        run.is_repeatable = steps is not None
        try:
            self._wander(run, _by_the_clock(run) if steps is None else _by_number(steps))
        except Stop as stop:
            if (
                steps is not None
                or stop.reason is not Reason.TIME_LIMIT
                or not run.stats().expanded
            ):
                reason = stop.reason
        return local_result(run, self, reason)

    def _wander(self, run: Run, stages: Iterator[Stage]) -> None:
        kernel = run.begin(self.kernel(cast(LocalProblem, run.problem)))
        run.at_pause = look = _Lookout(run, kernel)
        try:
            for stage in stages:
                kernel.until += stage.steps
                run.share_done = partial(float, stage.done - 1 / stage.among)
                goes_on = run.advance()
                look()
                if run.sighted:
                    run.sighted(kernel.expanded, kernel.states[HERE])
                if not goes_on:
                    break
                self.after_stage(kernel, stage)
        except Stop:
            look()
            raise


class _Lookout:
    """Hands the kernel's best state to the run, where it outlasts a change of engine."""

    def __init__(self, run: Run, kernel: Wandering) -> None:
        self._run, self._kernel = run, kernel
        self._seen = math.nan
        self._has_warned = False

    def __call__(self) -> None:
        kernel = self._kernel
        if kernel.least != self._seen or kernel.is_done:
            self._seen = kernel.least
            offer(self._run, peak := peak_at(self._run, kernel.states[BEST]))
            slack = _DRIFT * kernel.greatest
            if not (self._has_warned or math.isclose(peak.loss, kernel.least, abs_tol=slack)):
                self._has_warned = True
                warnings.warn(
                    "change() does not add up to value(), which misleads the search: "
                    "check_problem shows where",
                    stacklevel=1,
                )


def _by_number(steps: int) -> Iterator[Stage]:
    if steps == ENDLESS:
        yield from (Stage(1 + int(1.02**number), 1, 1) for number in range(1900))
        return
    count = min(max(math.isqrt(steps), 1), _MOST_STAGES)
    for number in range(1, count + 1):
        yield Stage(steps * number // count - steps * (number - 1) // count, number / count, count)


def _by_the_clock(run: Run) -> Iterator[Stage]:
    """Each gets an equal share of the time that is left, at the pace of the one before."""
    end, steps = _USABLE * run.time_limit, 1
    count = int(max(1, min((end - run.seconds) / _SHORTEST_STAGE, _MOST_STAGES)))
    for left in reversed(range(count)):
        began = run.seconds
        yield Stage(steps, 1 - left / count, count)
        pace = steps / max(run.seconds - began, 1e-6)
        steps = max(1, int(min(pace * (end - run.seconds) / max(left, 1), 4 * steps + 1000)))
